"""Hiding, and being found."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.engine.events import Event
from sim.engine.rolling import on
from sim.errors import Refused
from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.events.support import Pinged, TookOff
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.shooting.aiming import unfit
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, change
from sim.games.skirmish.rules.turn.seeing import cover
from sim.saved import saved
from sim.table.terrain import Spot, gap


def finds(state: Skirmish, enemy: Fighter, fighter: Fighter, at: Spot | None = None) -> str | None:
    """How an enemy would find a hiding fighter, if it would."""
    eye, body = state.body(enemy), state.body(fighter, at)
    if enemy.down:
        return None
    if gap(eye, body) <= enemy.initiative:
        return f"{enemy.name} is too close"
    return f"{enemy.name} has a clear view" if cover(state, eye, body) == "none" else None


def _found(state: Skirmish, fighter: Fighter) -> str | None:
    return next(filter(None, (finds(state, enemy, fighter) for enemy in state.enemies(fighter.side))), None)


@saved("hide")
@dataclass(frozen=True)
class Hide(Command):
    fighter: str

    def check(self, state: Skirmish) -> None:
        state.require_phase("hiding", "movement", "shooting")
        fighter = state.own_fighter(self.fighter)
        if reason := unfit(state, fighter):
            raise Refused(reason)
        if fighter.hidden:
            raise Refused(f"{fighter.name} is hiding already.")
        if fighter.shot or fighter.action in ("run", "charge", "fled"):
            raise Refused(f"{fighter.name} cannot hide after running, charging or shooting.")
        if how := _found(state, fighter):
            raise Refused(f"{fighter.name} cannot hide: {how}.")

    def run(self, play: Play) -> None:
        change(play, self.fighter, hidden=True)
        text = "Cannot be shot until found"
        play.emit(Event("move.hide", self.fighter, "Hides", text, side=play.state.side, actor=self.fighter))


@saved("search")
@dataclass(frozen=True)
class Search(Step):
    def run(self, play: Play) -> None:
        for fighter in play.state.on_table:
            if fighter.hidden and (how := _found(play.state, fighter)):
                change(play, fighter.name, hidden=False)
                play.emit(on(fighter, Event("move.hide", fighter.name, "Found", how, "warning")))


def searching(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Moved | Pinged | TookOff) and any(each.hidden for each in state.on_table):
        yield Search()
