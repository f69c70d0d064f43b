"""Choosing a landing zone, and where the ship ends up."""

from dataclasses import dataclass, replace
from fractions import Fraction

from sim.engine.events import Event, Tone
from sim.engine.rolling import by, cup_of, log
from sim.errors import Refused
from sim.games.skirmish.rules.displacing import make_way
from sim.games.skirmish.rules.events.support import Arrival, CameDown, Faltered, Mishap
from sim.games.skirmish.rules.landing.crash import Crash
from sim.games.skirmish.rules.landing.passengers import Passengers
from sim.games.skirmish.rules.landing.piloting import (
    Flight,
    check_odds,
    landing_check,
    roll_mishap,
    touches_and_goes,
)
from sim.games.skirmish.rules.landing.scattering import aimed, scatter
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import on_top, room_for, surface_name
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, change
from sim.saved import saved
from sim.table.scatter import crossing
from sim.table.standing import footing, roof
from sim.table.terrain import Body, Point, Spot, apart, bearing_to
from sim.words import inches

VERDICTS: dict[Arrival, tuple[str, Tone]] = {
    "on_target": ("On target", "good"),
    "clear": ("Off target", "plain"),
    "obstructed": ("Obstructed", "warning"),
    "overshoot": ("Overshoots", "away"),
}
MISHAPS: dict[Mishap, tuple[str, Tone]] = {
    "sloppy": ("Sloppy approach", "warning"),
    "crash": ("Crash", "harm"),
}
BEYOND_THE_EDGE = {
    "ship": "if it can still fly, it comes back at that edge next turn",
    "pod": "its passengers walk on at that edge next turn",
    "supply": "its supplies are lost",
}


def way_to_lz(state: Skirmish, ship: Craft, lz: Spot, flight: Flight) -> tuple[Point, ...]:
    """The path that a ship must fly under cover to an LZ, if any; or `Refused`."""
    room = room_for(state, ship)
    if abs(on_top(state, lz)[2] - lz[2]) < 1e-6:
        if (reason := room.refusal(lz)) is None:
            return ()
    elif fault := footing(state.table, Body(lz, 0, 0), room.step):
        raise Refused(f"That spot {fault}.")
    else:
        overhead = roof(state.table, lz)
        reason = (
            f"{overhead.name if overhead else 'A roof'} is overhead; landing under it takes Nifty Flying."
        )
    if "nifty-flying" not in flight.stunts:
        raise Refused(reason)
    return room.under_cover(lz)


def stay_aloft(play: Play, craft: Craft) -> None:
    change(play, craft.name, stage="aloft")
    text = f"No point on the table is clear for a hull {inches(2 * craft.radius)} across"
    log(play, craft, Event("landing.obstructed", craft.name, "Stays aloft", text, "away"))


def touch_down(play: Play, craft: Craft, event: CameDown) -> None:
    heading = bearing_to(*event.path[-2:]) if len(event.path) > 1 else craft.heading
    change(play, craft.name, stage="landed", at=event.at, heading=heading, just_landed=True, rolls=0)
    play.emit(event)
    make_way(play, craft.name)


def come_down(
    state: Skirmish, craft: Craft, aim: Spot, end: Point, may_crash: bool = False
) -> CameDown | None:
    """Where a craft that has scattered from above ends up; None if nowhere is clear."""
    room, rule = room_for(state, craft), "landing.clear"
    outcome: Arrival = "clear" if apart(aim, end) else "on_target"
    if not state.table.holds(end):
        at, outcome, rule = (*crossing(state.table, aim, end), 0.0), "overshoot", "landing.overshoot"
        text = f"Leaves the table; {BEYOND_THE_EDGE[craft.kind]}"
    elif reason := room.refusal(end, "the ship" if craft.kind == "ship" else "the pod"):
        outcome, rule = "obstructed", "landing.obstructed"
        on_craft = any(apart(end, other.at) < other.radius + craft.radius for other in room.craft)
        if (spot := on_top(state, end) if may_crash and not on_craft else room.nearest(end)) is None:
            return None
        at, moved = spot, apart(spot, end)
        how = f"Shifts {inches(max(0.1, moved))} to" if moved else "Hits"
        text = f"{reason} {how} {surface_name(state, at)}"
    else:
        at = on_top(state, end)
        text = f"Sets down on {surface_name(state, at)}"
    verdict, tone = VERDICTS[outcome]
    return by(
        craft, CameDown(rule, craft.name, verdict, text, tone, aim=aim, end=end, at=at, outcome=outcome)
    )


def _slip_in(state: Skirmish, ship: Craft, lz: Spot, path: tuple[Point, ...]) -> CameDown:
    text = f"Slips in under cover, onto {surface_name(state, lz)}"
    entry = "nifty-flying", ship.name, "On target", text
    return by(ship, CameDown(*entry, "good", aim=lz, end=lz[:2], at=lz, outcome="on_target", path=path))


@saved("choose-lz")
@dataclass(frozen=True)
class ChooseLZ(Step):
    ship: str

    def waits(self, state: Skirmish) -> bool:
        ship = state.craft[self.ship]
        return ship.stage == "aloft" and room_for(state, ship).nearest((0, 0)) is not None

    def run(self, play: Play) -> None:
        if play.state.craft[self.ship].stage == "aloft":
            stay_aloft(play, play.state.craft[self.ship])


@saved("land")
@dataclass(frozen=True)
class Land(Command):
    """Answers `ChooseLZ`. An LZ with no height is the highest surface there."""

    lz: Point | Spot
    stunts: tuple[str, ...] = ()
    heading: float = 0

    def plan(self, state: Skirmish) -> tuple[Craft, Flight, Spot, tuple[Point, ...]]:
        if not isinstance(state.decision, ChooseLZ):
            raise Refused("No ship is waiting for a landing zone.")
        ship = state.craft[state.decision.ship]
        flight, lz = Flight.of(ship, self.stunts), self.lz if len(self.lz) == 3 else on_top(state, self.lz)
        return ship, flight, lz, way_to_lz(state, ship, lz, flight)

    def check(self, state: Skirmish) -> None:
        self.plan(state)

    def run(self, play: Play) -> None:
        ship, flight, lz, path = self.plan(play.state)
        play.pop()
        change(play, ship.name, hot="hot-and-heavy" in flight.stunts, heading=self.heading)
        total, dice, mishap = _fly(play, ship, flight, lz)
        end = scatter(play, ship, lz, dice)
        crashes_there = play.state.rules.obstructed_landing == "crash"
        state, slips_in = play.state, path and not dice
        arrival = (
            _slip_in(state, ship, lz, path) if slips_in else come_down(state, ship, lz, end, crashes_there)
        )
        if arrival is None:
            stay_aloft(play, ship)
            return
        arrival = replace(arrival, mishap=mishap)
        crashes = mishap == "crash" or (crashes_there and arrival.outcome == "obstructed")
        if arrival.outcome == "overshoot":
            change(play, ship.name, stage="overshot", at=arrival.at)
            play.emit(arrival)
        else:
            touch_down(play, play.state.craft[ship.name], arrival)
            play.then(Passengers(ship.name, touches_and_goes(flight, total) and not crashes))
        if crashes:
            play.then(Crash(ship.name))


def _fly(play: Play, ship: Craft, flight: Flight, lz: Spot) -> tuple[int, int, Mishap | None]:
    """Roll the check and any mishap: the total, the deviation dice and the mishap."""
    rules, cup = play.state.rules, cup_of(play, ship)
    roll, dice = landing_check(rules, cup, flight)
    chance = check_odds(rules, flight).distances.get(0, Fraction())
    against = f"Ld {flight.ld}" + " with Precise Placement" * (
        not dice and "precise-placement" in flight.stunts
    )
    log(play, ship, aimed("landing.check", "Landing check", lz, roll, against, dice, chance))
    if not (rolled := roll_mishap(rules, cup, roll.total)):
        return roll.total, dice, None
    (die, mishap), limit, crash_on = rolled, rules.landing.mishap_above, rules.landing.crash_on
    (verdict, tone), text = (
        MISHAPS[mishap],
        f"{roll.total} is over {limit}. {die}; {crash_on} or more crashes",
    )
    log(play, ship, Faltered("landing.mishap", "Mishap", verdict, text, tone, roll=die, mishap=mishap))
    return roll.total, dice, mishap


@saved("return")
@dataclass(frozen=True)
class Return(Step):
    """A ship that overshot sets up at the edge where it left."""

    ship: str

    def run(self, play: Play) -> None:
        state, ship = play.state, play.state.craft[self.ship]
        if (at := room_for(state, ship).nearest(ship.at)) is None:
            change(play, ship.name, stage="aloft")  # it looks for an LZ like any arrival, and is told why not
            return
        text = f"Sets down on {surface_name(state, at)}, near where it left"
        entry = "landing.return", ship.name, "Returns", text
        event = CameDown(*entry, "away", aim=ship.at, end=ship.at[:2], at=at, outcome="clear")
        touch_down(play, ship, by(ship, event))
        play.then(Passengers(ship.name))
