"""Hiding, and being found."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.engine.events import Event
from sim.engine.rolling import log, on
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.effects import Given, multipliers_of, permission, times
from sim.games.skirmish.rules.events.ground import Found, Giveaway, Moved, Noted
from sim.games.skirmish.rules.events.support import Pinged, TookOff
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import check_fit
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, put
from sim.games.skirmish.rules.turn.seeing import cover, lookouts
from sim.games.skirmish.rules.wounds.harm import initiative_of
from sim.saved import saved
from sim.table.kept import kept
from sim.table.terrain import Body, Spot, gap

Eye = tuple[Spot, float]  # where an enemy stands, and its spotting range


def spotting_range(rules: Rules, fighter: Fighter) -> float:
    """Within how many inches a fighter finds hiding enemies."""
    return initiative_of(rules, fighter) * times(fighter.traits, "spotting")


def finds(state: Skirmish, enemy: Fighter, fighter: Fighter, at: Spot | None = None) -> Giveaway | None:
    """How an enemy would find a hiding fighter, if it would."""
    if enemy.down:
        return None
    eye = state.body(enemy)
    body = state.body(fighter, at)
    if gap(eye, body) <= spotting_range(state.rules, enemy):
        return "is too close"
    if cover(state, eye, body) == "none":
        return "has a clear view"
    return None


def _eyes(state: Skirmish, side: int) -> dict[Eye, Fighter]:
    """The enemies who might find one of a side."""
    return {(each.at, spotting_range(state.rules, each)): each for each in lookouts(state, side)}


@kept(1024)
def _missed_by(scenario: Scenario, at: Spot, hulls: tuple[Body, ...]) -> set[Eye]:
    """The eyes that last failed to find a fighter on that spot. Few of them move between two searches."""
    return set()


def _discovery(state: Skirmish, fighter: Fighter, eyes: dict[Eye, Fighter]) -> Found | None:
    """The event of a fighter being found, if any of those enemies would find it."""
    missed = set() if state.sight_rulings else _missed_by(state.scenario, fighter.at, state.hulls())
    found = {}
    for eye in set(eyes) - missed:
        if how := finds(state, eyes[eye], fighter):
            found[eyes[eye].name] = how
    if not found:
        missed.clear()
        missed.update(eyes)
        return None
    enemy = next(each for each in eyes.values() if each.name in found)
    how = found[enemy.name]
    aids = _spotting_aids(state, enemy, fighter) if how == "is too close" else ()
    return on(fighter, Found("move.hide", finder=enemy.name, how=how, thanks_to=aids))


def _spotting_aids(state: Skirmish, enemy: Fighter, fighter: Fighter) -> tuple[str, ...]:
    """The skills and wargear that let an enemy find a fighter from so far off."""
    if gap(state.body(enemy), state.body(fighter)) <= initiative_of(state.rules, enemy):
        return ()
    return tuple(each.name for each in multipliers_of(enemy.traits, "spotting"))


def _leave_to_hide(fighter: Fighter) -> Given | None:
    """What lets a fighter hide after a run, or on overwatch."""
    if fighter.action == "run":
        return permission(fighter.traits, "run-and-hide")
    if fighter.action == "overwatch":
        return permission(fighter.traits, "hide-on-overwatch")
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
        has_leave = _leave_to_hide(fighter) is not None
        if fighter.shot or (fighter.action in ("run", "charge", "fled") and not has_leave):
            raise Refused(f"{fighter.name} cannot hide after running, charging or shooting.")
        if fighter.action == "overwatch" and not has_leave:
            raise Refused(f"{fighter.name} cannot hide and go on overwatch in one turn.")
        if found := _discovery(state, fighter, _eyes(state, fighter.side)):
            raise Refused(f"{fighter.name} cannot hide: {found.finder} {found.how}.")

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        put(play, replace(fighter, hidden=True, just_hid=True))
        leave = _leave_to_hide(fighter)
        log(play, fighter, Noted("move.hide", what="hides", thanks_to=leave.name if leave else ""))


@saved("search")
@dataclass(frozen=True)
class Search(Step):
    """Each hiding fighter whom an enemy now finds stops hiding."""

    def run(self, play: Play) -> None:
        hiding = [each for each in play.state.on_table if each.hidden]
        eyes = {side: _eyes(play.state, side) for side in {each.side for each in hiding}}
        for fighter in hiding:
            if found := _discovery(play.state, fighter, eyes[fighter.side]):
                put(play, replace(fighter, hidden=False))
                play.emit(found)


def searching(state: Skirmish, event: Event) -> Iterator[Step]:
    if isinstance(event, Moved | Pinged | TookOff) and any(each.hidden for each in state.on_table):
        yield Search()
