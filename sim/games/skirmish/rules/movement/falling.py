"""Falling off a roof, a walkway or a ladder; and leaving a ladder when the fight on it is over."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.engine.events import Event
from sim.engine.rolling import log, on, roll_test
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.effects import multipliers_of, times
from sim.games.skirmish.rules.events.ground import Fell, Hurt, LeftLadder, Noted
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.ladders import ladder_under
from sim.games.skirmish.rules.placing import can_stand, nearest_walk
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish, Step, put
from sim.games.skirmish.rules.wounds.harm import HARMLESS, initiative_check, land_hit, spot_of, taken_out
from sim.saved import saved
from sim.table.arriving import first_fall
from sim.table.paths import drop_near
from sim.table.terrain import Spot


def drop_beside(state: Skirmish, fighter: Fighter, at: Spot | None = None) -> Spot | None:
    """The floor that a fighter would fall to."""
    rules = state.rules
    near = rules.fall.edge + rules.fighter.radius
    return drop_near(state.table, at or fighter.at, near, rules.move.step)


def fall_spot(state: Skirmish, fighter: Fighter) -> Spot | None:
    """The free spot where a fighter would end up after a fall; None if it has nowhere to fall."""
    step = state.rules.move.step
    below = None
    if ladder := ladder_under(state, fighter):
        below = ladder.foot
    elif lip := drop_beside(state, fighter):
        # A gap that is narrower than a base has no footing this near, and no one falls down it.
        over = state.body(fighter, (lip[0], lip[1], fighter.at[2]))
        below = first_fall(state.table, over, step, 2 * over.radius)
    route = nearest_walk(state, fighter, below) if below else None
    if route and fighter.at[2] - route.spots[-1][2] > step:
        return route.spots[-1]
    return None


@rule("move.fall")
def fall_blow(rules: Rules, height: float) -> Blow | None:
    """The hit that a fall gives; None if no one survives it."""
    if height > rules.fall.fatal:
        return None
    nearest_inch = int(height + 0.5)
    return Blow(strength=max(1, nearest_inch), damage="d6" if height > rules.fall.heavy else 1)


def counted_height(fighter: Fighter, height: float) -> float:
    """What a drop counts for, with a fighter's skills and wargear."""
    return height * times(fighter.traits, "fall")


def fall_hit(rules: Rules, fighter: Fighter, height: float) -> Blow | None:
    """The hit that a fall gives this fighter; None if it cannot survive."""
    counted = counted_height(fighter, height)
    return fall_blow(rules, counted) if counted else HARMLESS


def fall(play: Play, name: str, spot: Spot) -> None:
    fighter = play.state.fighters[name]
    height = fighter.at[2] - spot[2]
    blow = fall_hit(play.state.rules, fighter, height)
    fallen = replace(fighter, at=spot)
    put(play, fallen)
    strength = blow.strength if blow else None
    aids = tuple(each.name for each in multipliers_of(fighter.traits, "fall"))
    event = Fell("move.fall", path=(fighter.at, spot), height=height, strength=strength, thanks_to=aids)
    log(play, fighter, event)
    if blow:
        land_hit(play, name, blow)
    else:
        put(play, taken_out(fallen))
        play.emit(on(fallen, Hurt("move.fall", wound="out", at=spot_of(fallen), felled=not fallen.down)))


@saved("teeter")
@dataclass(frozen=True)
class Teeter(Step):
    """A fighter beside a drop falls, unless it passes an Initiative test."""

    fighter: str

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        spot = fall_spot(play.state, fighter) if fighter.place == "table" else None
        if spot and not roll_test(play, fighter, "move.fall", initiative_check(play.state.rules, fighter)):
            fall(play, fighter.name, spot)


def _stranded(state: Skirmish, fighter: Fighter) -> bool:
    """Whether a fighter is on a ladder with no fight to keep it there."""
    if fighter.place != "table" or ladder_under(state, fighter) is None:
        return False
    charging = fighter.action == "charge" and fighter.side == state.side and state.in_contact(fighter)
    return fighter.down or not (charging or state.engaged(fighter))


@saved("leave-ladder")
@dataclass(frozen=True)
class LeaveLadder(Step):
    """To the top if that is free and the fighter is fit to climb, and otherwise to the foot."""

    fighter: str

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        ladder = ladder_under(state, fighter)
        if ladder is None or not _stranded(state, fighter):
            return
        if fighter.steady and can_stand(state, fighter, ladder.head):
            route = nearest_walk(state, fighter, ladder.head)
        else:
            route = nearest_walk(state, fighter, ladder.foot)
        if route is None:
            put(play, replace(fighter, place="edge"))
            log(play, fighter, Noted("move.charge", what="no room"))
        else:
            put(play, replace(fighter, at=route.spots[-1]))
            log(play, fighter, LeftLadder("move.charge", path=(fighter.at, *route.spots)))


def falling(state: Skirmish, event: Event) -> Iterator[Step]:
    """A fighter pinned or felled above the ground may fall, and one with no fight leaves its ladder."""
    if isinstance(event, Hurt) and event.at and event.at[2] and (event.wound == "pinned" or event.felled):
        yield Teeter(event.target)
    for fighter in state.on_table:
        if fighter.at[2] and _stranded(state, fighter):
            yield LeaveLadder(fighter.name)
