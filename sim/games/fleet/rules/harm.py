"""Damage, the critical chart, and how wings lose fighters."""

from typing import Annotated

from sim.dice.limits import Bounds
from sim.dice.rolls import Check, Cup, Roll, modifiers
from sim.engine.pools import roll_pool
from sim.engine.rolling import cup_of, on
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.fleet.rules.events import (
    Critical,
    CriticalResult,
    Damaged,
    Destroyed,
    LeftWing,
    Shaken,
    SystemHit,
)
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import DRIVE, FRAME, SYSTEMS, Ship
from sim.games.fleet.rules.state import Play, put
from sim.games.fleet.rules.ties import untangle

D8 = 8


@rule("wing.losses")
def fighters_flying(rules: Rules, fighters: int, hull: int, fighter_hull: int) -> int:
    """How many of a wing's fighters fly on, with that much hull left between them. The last always does."""
    return min(fighters, hull // fighter_hull + 1)


def holed(rules: Rules, ship: Ship, points: int) -> Ship:
    """The ship after losing that many hull points."""
    hull = max(0, ship.hull - points)
    if ship.fighters == 1:
        return replace(ship, hull=hull)
    flying = fighters_flying(rules, ship.fighters, hull, ship.fighter_hull)
    ship = replace(ship, fighters=max(1, min(ship.fighters, flying)))
    return replace(ship, hull=min(hull, ship.full_hull))


@rule("ram.larger")
def larger_ignores(rules: Rules, total: int) -> bool:
    """Whether the larger ship in a collision ignores this critical roll."""
    return str(total) in rules.ram_larger_ignores.split("-")


@rule("fleet.critical")
def chart(rules: Rules, cup: Cup, shaken: bool, larger: bool = False) -> tuple[Roll, CriticalResult]:
    """Roll on the critical chart. `larger` is for the larger ship in a collision."""
    added = modifiers(("shaken", rules.critical.shaken)) if shaken else ()
    roll = Roll(cup.roll("fleet.critical", sides=D8), added, sides=D8)
    total = max(1, roll.total)
    if larger and larger_ignores(rules, total):
        return roll, "ignored"
    if total <= rules.critical.explodes:
        return roll, "explodes"
    if total <= rules.critical.system:
        return roll, "system"
    return roll, "shaken"


@rule("fleet.systems")
def roll_system(rules: Rules, cup: Cup) -> Annotated[int, Bounds(1, len(SYSTEMS))]:
    """The system hit, from 1 to 6: engines, weapons, jump drive, screens, sensors or communications."""
    return cup.roll("fleet.systems")[0]


def after_critical(ship: Ship, result: CriticalResult) -> Ship:
    """The ship after a result on the chart, before any roll for its systems or its crew."""
    if result == "shaken" and not ship.shaken:
        return replace(ship, damaged=(*ship.damaged, FRAME))
    if result != "explodes":
        return ship
    if ship.fighters > 1:
        return _down_to(ship, ship.fighters - 1)
    return replace(ship, stage="destroyed", hull=0)


@rule("critical.crew")
def casualty_check(rules: Rules) -> Check:
    """The roll for each of a shaken crew, who is lost if it passes."""
    return Check(1, rules.critical.crew_lost)


def after_casualties(ship: Ship, lost: int) -> Ship:
    """A wing loses each fighter that is left with no pilot, except the last, which drifts."""
    left = ship.hands - lost
    fighters = max(1, min(ship.fighters, left))
    return replace(_down_to(ship, fighters), crew=min(ship.crew, left))


def _down_to(wing: Ship, fighters: int) -> Ship:
    hull = wing.hull - wing.fighter_hull * (wing.fighters - fighters)
    return replace(wing, fighters=fighters, hull=max(0, hull))


def calls_for_critical(hit: Ship, points: int) -> bool:
    """Whether a ship that has just taken that damage must roll on the critical chart."""
    return points > 0 and hit.hull == 0


def damage(play: Play, name: str, roll: Roll, points: int, rule: str) -> bool:
    """Take hull points off a ship, and say whether that calls for a critical roll."""
    before = play.state.ships[name]
    ship = holed(play.state.rules, before, points)
    put(play, ship)
    play.emit(on(ship, Damaged(rule, roll=roll, points=points, left=ship.hull)))
    lose_fighters(play, before, ship, "wing.losses")
    return calls_for_critical(ship, points)


def critical(play: Play, name: str, rule: str = "fleet.critical", larger: bool = False) -> None:
    """Roll on the critical chart for a ship, and carry out the result."""
    before = play.state.ships[name]
    if before.stage == "destroyed":
        return
    roll, result = chart(play.state.rules, cup_of(play, before), before.shaken, larger)
    ship = after_critical(before, result)
    if ship.stage != "destroyed":  # else the ship stays on show until its dice have fallen
        put(play, ship)
    if result == "ignored":
        rule = "ram.larger"
    play.emit(on(ship, Critical(rule, roll=roll, result=result)))
    if ship.stage == "destroyed":
        _destroy(play, name)
    elif result == "explodes":
        lose_fighters(play, before, ship, "wing.collisions")
    elif result == "system":
        _hit_system(play, ship)
    elif result == "shaken":
        _shake(play, ship)


def _destroy(play: Play, name: str, host: str = "") -> None:
    ship = replace(play.state.ships[name], stage="destroyed", hull=0)
    put(play, ship)
    inside = [each for each in play.state.held(ship) if each.docked]
    untangle(play)
    play.emit(on(ship, Destroyed("dock" if host else "fleet.critical", host=host)))
    for each in inside:
        _destroy(play, each.name, host=name)


def _hit_system(play: Play, ship: Ship) -> None:
    number = roll_system(play.state.rules, cup_of(play, ship))
    system = SYSTEMS[number - 1]
    hit = SystemHit("fleet.systems", roll=Roll((number,)), system=system, result="damaged")
    if system in ship.damaged:
        hit = replace(hit, result="damaged already")
    elif system == DRIVE and not ship.design.jumps:
        hit = replace(hit, result="not fitted")
    else:
        put(play, replace(ship, damaged=(*ship.damaged, system)))
        untangle(play)
    play.emit(on(ship, hit))


def _shake(play: Play, before: Ship) -> None:
    if not before.crew:
        return
    check = casualty_check(play.state.rules)
    faces, lost = roll_pool(cup_of(play, before), "fleet.critical", check, before.hands)
    ship = replace(after_casualties(before, lost), wounded=bool(before.captain))
    put(play, ship)
    untangle(play)
    play.emit(on(ship, Shaken("fleet.critical", roll=Roll(faces, sides=check.sides), lost=lost)))
    lose_fighters(play, before, ship, "wing.pilots")


def lose_fighters(play: Play, before: Ship, wing: Ship, rule: str) -> None:
    """Record each fighter that a wing has lost since `before`. A named pilot leaves the wing instead."""
    for left in reversed(range(wing.fighters, before.fighters)):
        if len(play.state.ships[wing.name].wingmen) < left:
            play.emit(on(wing, Destroyed(rule, fighters_left=left)))
        else:
            _leave_wing(play, play.state.ships[wing.name])


def _leave_wing(play: Play, wing: Ship) -> None:
    """The last named wingman becomes a fighter with 0 hull points, and rolls on the critical chart."""
    pilot = wing.wingmen[-1]
    design = replace(wing.design, name="fighter", hull=wing.fighter_hull, fighters=1)
    fighter = replace(
        Ship.new(pilot, wing.side, design, wing.su),
        hull=0,
        captain=pilot,
        station=wing.station,
        quality=wing.quality,
        piloted=wing.piloted,
        fired=wing.fired,
    )
    put(play, replace(wing, wingmen=wing.wingmen[:-1]), fighter)
    play.emit(on(fighter, LeftWing("wing.named-pilot", wing=wing.name)))
    critical(play, pilot)
