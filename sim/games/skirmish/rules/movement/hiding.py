"""Hiding, and being found."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.engine.events import Event
from sim.engine.rolling import log, on
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.events.ground import Found, Giveaway, Moved, Noted
from sim.games.skirmish.rules.events.support import Pinged, TookOff
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.shooting.aiming import check_fit
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, put
from sim.games.skirmish.rules.turn.seeing import cover
from sim.games.skirmish.rules.wounds.harm import initiative_of
from sim.saved import saved
from sim.table.terrain import Spot, gap


def finds(state: Skirmish, enemy: Fighter, fighter: Fighter, at: Spot | None = None) -> Giveaway | None:
    """How an enemy would find a hiding fighter, if it would."""
    if enemy.down:
        return None
    eye = state.body(enemy)
    body = state.body(fighter, at)
    if gap(eye, body) <= initiative_of(state.rules, enemy):
        return "is too close"
    if cover(state, eye, body) == "none":
        return "has a clear view"
    return None


def _discovery(state: Skirmish, fighter: Fighter) -> Found | None:
    """The event of a fighter being found, if any enemy would find it."""
    for enemy in state.enemies(fighter.side):
        if how := finds(state, enemy, fighter):
            return on(fighter, Found("move.hide", finder=enemy.name, how=how))
    return None


@saved("hide")
@dataclass(frozen=True)
class Hide(Command):
    fighter: str

    def check(self, state: Skirmish) -> None:
        state.require_phase("hiding", "movement", "shooting")
        fighter = state.own_fighter(self.fighter)
        check_fit(state, fighter)
        if fighter.hidden:
            raise Refused(f"{fighter.name} is hiding already.")
        if fighter.shot or fighter.action in ("run", "charge", "fled"):
            raise Refused(f"{fighter.name} cannot hide after running, charging or shooting.")
        if found := _discovery(state, fighter):
            raise Refused(f"{fighter.name} cannot hide: {found.finder} {found.how}.")

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        put(play, replace(fighter, hidden=True))
        log(play, fighter, Noted("move.hide", what="hides"))


@saved("search")
@dataclass(frozen=True)
class Search(Step):
    """Each hiding fighter whom an enemy now finds stops hiding."""

    def run(self, play: Play) -> None:
        hiding = [each for each in play.state.on_table if each.hidden]
        for fighter in hiding:
            if found := _discovery(play.state, fighter):
                put(play, replace(fighter, hidden=False))
                play.emit(found)


def searching(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Moved | Pinged | TookOff) and any(each.hidden for each in state.on_table):
        yield Search()
