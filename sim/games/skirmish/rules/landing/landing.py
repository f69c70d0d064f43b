"""Choosing a landing zone, and where the ship ends up."""

from dataclasses import dataclass
from typing import NamedTuple

from sim.engine.rolling import cup_of, log
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.displacing import make_way
from sim.games.skirmish.rules.events.support import Arrival, CameDown, Mishap, MishapRolled, StayedAloft
from sim.games.skirmish.rules.landing.crash import Crash
from sim.games.skirmish.rules.landing.passengers import Passengers
from sim.games.skirmish.rules.landing.piloting import (
    Flight,
    dice_odds,
    landing_check,
    roll_mishap,
    touches_and_goes,
)
from sim.games.skirmish.rules.landing.stunts import Stunt, declared, flying, goes_under_cover, stunts_of
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import SAME_HEIGHT, on_top, room_for
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import (
    Command,
    Play,
    Skirmish,
    Step,
    put,
)
from sim.orbit.events import Aimed
from sim.orbit.scattering import log_aim, scatter
from sim.saved import saved
from sim.table.scatter import crossing
from sim.table.standing import footing, roof
from sim.table.terrain import Body, Point, Spot, apart, bearing_to
from sim.words import listed


class Approach(NamedTuple):
    """A landing as it is declared, before any dice are rolled."""

    ship: Craft
    flight: Flight
    lz: Spot
    path: tuple[Point, ...]  # to be flown under cover, with a stunt that allows it


def plan_approach(state: Skirmish, ship: Craft, lz: Point | Spot, stunts: tuple[str, ...]) -> Approach:
    """Refuses an LZ without open sky and room for the hull, unless a stunt finds a way in."""
    flight = Flight.of(ship, tuple(each.name for each in declared(state.rules, stunts)))
    spot = lz if len(lz) == 3 else on_top(state, lz)
    obstacle = _obstacle(state, ship, spot)
    if obstacle is None:
        return Approach(ship, flight, spot, path=())
    if not goes_under_cover(state.rules, flight.stunts):
        raise Refused(obstacle)
    return Approach(ship, flight, spot, path=room_for(state, ship).under_cover(spot))


def _obstacle(state: Skirmish, ship: Craft, lz: Spot) -> str | None:
    """What keeps a ship from coming straight down on an LZ. Refuses a spot that is on no floor at all."""
    room = room_for(state, ship)
    open_sky = abs(on_top(state, lz)[2] - lz[2]) < SAME_HEIGHT
    if open_sky:
        return room.refusal(lz)
    if fault := footing(state.table, Body(lz, radius=0, height=0), room.step):
        raise Refused(f"That spot {fault}.")
    overhead = roof(state.table, lz)
    ways_in = [each.title for each in stunts_of(state.rules).values() if each.under_cover]
    advice = f"landing under it takes {listed(ways_in, 'or')}" if ways_in else "no stunt can land under it"
    return f"{overhead.name if overhead else 'A roof'} is overhead; {advice}."


@saved("choose-lz")
@dataclass(frozen=True)
class ChooseLZ(Step):
    """A ship has arrived, and waits for `Land`. If nowhere on the table is clear, it stays aloft."""

    ship: str

    def waits(self, state: Skirmish) -> bool:
        ship = state.craft[self.ship]
        return ship.stage == "aloft" and room_for(state, ship).nearest((0, 0)) is not None

    def run(self, play: Play) -> None:
        ship = play.state.craft[self.ship]
        if ship.stage == "aloft":
            log(play, ship, StayedAloft("landing.obstructed"))


@saved("land")
@dataclass(frozen=True)
class Land(Command):
    """Answers `ChooseLZ`. An LZ with no height is the highest surface there."""

    lz: Point | Spot
    stunts: tuple[str, ...] = ()
    heading: float = 0

    def plan(self, state: Skirmish) -> Approach:
        if not isinstance(state.decision, ChooseLZ):
            raise Refused("No ship is waiting for a landing zone.")
        return plan_approach(state, state.craft[state.decision.ship], self.lz, self.stunts)

    def check(self, state: Skirmish) -> None:
        self.plan(state)

    def run(self, play: Play) -> None:
        """The landing check, the mishap die, the deviation, and then the ship comes down."""
        approach = self.plan(play.state)
        play.pop()
        rules = play.state.rules
        stunts = declared(rules, approach.flight.stunts)
        # Shots at a ship are modified while it is `hot`: see `shooting.to_hit`.
        ship = replace(flying(rules, approach.ship, self.stunts), heading=self.heading)
        put(play, ship)

        total, deviation_dice = _make_landing_check(play, approach)
        mishap = _check_for_mishap(play, ship, total)
        end, scattered = scatter(play, ship, approach.lz, deviation_dice)
        if approach.path and not scattered:
            arrival: CameDown | None = _slip_under_cover(approach, stunts)
        else:
            arrival = come_down(play.state, ship, approach.lz, end, scattered)

        if arrival is None:
            # A rolled crash is dropped on purpose: with nowhere clear the ship never comes down.
            # `ChooseLZ` waits only if somewhere is, so it takes a landing under cover to get here.
            log(play, ship, StayedAloft("landing.obstructed"))
            return
        passengers = Passengers(ship.name)
        if touches_and_goes(rules, approach.flight, total):
            # A house rule may let a ship leave with no such stunt.
            by = next((each.name for each in stunts if each.lifts_off), passengers.stunt)
            passengers = Passengers(ship.name, leaving=True, stunt=by)
        _finish_landing(play, ship, replace(arrival, mishap=mishap), passengers)


def _make_landing_check(play: Play, approach: Approach) -> tuple[int, int]:
    """Roll and log the check. Returns its total, and the number of deviation dice."""
    rules = play.state.rules
    flight = approach.flight
    stunts = declared(rules, flight.stunts)
    roll, dice = landing_check(rules, cup_of(play, approach.ship), flight)
    event = Aimed(
        "landing.check",
        aim=approach.lz,
        dice=dice,
        against=flight.ld,
        stunts=flight.stunts,
        hot=any(each.to_hit for each in stunts),
        precise=any(each.precise for each in stunts),
    )
    log_aim(play, approach.ship, event, roll, dice_odds(rules, flight))
    return roll.total, dice


def _check_for_mishap(play: Play, ship: Craft, total: int) -> Mishap | None:
    """Roll and log the mishap die, if the landing check's total calls for it."""
    rolled = roll_mishap(play.state.rules, cup_of(play, ship), total)
    if rolled is None:
        return None
    roll, mishap = rolled
    log(play, ship, MishapRolled("landing.mishap", roll=roll, mishap=mishap, total=total))
    return mishap


def _slip_under_cover(approach: Approach, stunts: list[Stunt]) -> CameDown:
    """An LZ under cover is reached only with no deviation.

    That any deviation misses the gap, so that the ship comes down from above, is a House ruling.
    """
    lz = approach.lz
    stunt = next(each for each in stunts if each.under_cover)
    return CameDown(stunt.name, aim=lz, end=lz[:2], at=lz, outcome="on_target", path=approach.path)


def crashes_if_obstructed(rules: Rules, craft: Craft) -> bool:
    """A switch makes an obstructed ship crash. Otherwise it shifts to a clear point, as a pod always does."""
    return craft.kind == "ship" and rules.obstructed_landing == "crash"


def come_down(
    state: Skirmish, craft: Craft, aim: Spot, end: Point, scattered: bool = False
) -> CameDown | None:
    """Where a craft that falls at `end` comes to rest; None if nowhere is clear.

    `scattered` matters only if `end` is the aim, to which the wind can bring a craft back.
    """
    if not state.table.holds(end):
        x, y = crossing(state.table, aim, end)
        return CameDown("landing.overshoot", aim=aim, end=end, at=(x, y, 0.0), outcome="overshoot")
    room = room_for(state, craft)
    if room.refusal(end) is None:
        outcome: Arrival = "clear" if scattered or apart(aim, end) else "on_target"
        return CameDown("landing.clear", aim=aim, end=end, at=on_top(state, end), outcome=outcome)
    on_another_craft = any(apart(end, other.at) < other.radius + craft.radius for other in room.craft)
    stays_there = crashes_if_obstructed(state.rules, craft) and not on_another_craft
    at = on_top(state, end) if stays_there else room.nearest(end)
    if at is None:
        return None
    return CameDown("landing.obstructed", aim=aim, end=end, at=at, outcome="obstructed")


def _finish_landing(play: Play, ship: Craft, arrival: CameDown, passengers: Passengers) -> None:
    """Put the ship where it ended up, and log `CameDown`. Then comes any crash, and last the passengers.

    Pot shots come before both: `pot_shots.pot_shots`, one of the reactions in game.py, answers `CameDown`.
    """
    crashes = arrival.mishap == "crash"
    if arrival.outcome == "obstructed" and crashes_if_obstructed(play.state.rules, ship):
        crashes = True
    next_steps: list[Step] = [Crash(ship.name)] if crashes else []
    if arrival.outcome == "overshoot":  # it comes back next turn, by `Return`
        put(play, replace(ship, stage="overshot", at=arrival.at))
        log(play, ship, arrival)
    else:
        touch_down(play, ship, arrival)
        next_steps.append(Passengers(ship.name) if crashes else passengers)
    play.then(*next_steps)


def touch_down(play: Play, craft: Craft, arrival: CameDown) -> None:
    """Put a craft on the table, and move anyone who is under it."""
    path = arrival.path
    heading = bearing_to(path[-2], path[-1]) if len(path) > 1 else craft.heading
    put(play, replace(craft, stage="landed", at=arrival.at, heading=heading, just_landed=True, rolls=0))
    log(play, craft, arrival)
    make_way(play, craft.name)


@saved("return")
@dataclass(frozen=True)
class Return(Step):
    """In the turn after an overshoot, a ship sets down at the clear point nearest to where it left.

    Its stunts, such as Hot and Heavy, have worn off by then: `hot` is cleared as its side's turn begins.
    """

    ship: str

    def run(self, play: Play) -> None:
        ship = play.state.craft[self.ship]
        at = room_for(play.state, ship).nearest(ship.at)
        if at is None:
            put(
                play, replace(ship, stage="aloft")
            )  # it looks for an LZ like any arrival, and is told why not
            return
        touch_down(
            play, ship, CameDown("landing.return", aim=ship.at, end=ship.at[:2], at=at, outcome="clear")
        )
        play.then(Passengers(ship.name))
