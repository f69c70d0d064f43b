"""Moving, towing and ramming."""

from dataclasses import dataclass

from sim.dice.limits import Score
from sim.dice.rolls import Check, Roll
from sim.engine.rolling import cup_of, log
from sim.engine.rulebook import rule
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.fleet.rules.events import Closed, Flew, Turning
from sim.games.fleet.rules.harm import critical, damage
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import Crew, Ship
from sim.games.fleet.rules.state import (
    Command,
    Fleet,
    Play,
    check_enemy,
    check_exposed,
    check_on_map,
    check_powered,
    check_yours,
    crew_check,
    put,
)
from sim.games.fleet.rules.ties import train
from sim.saved import saved


def check_pilot(state: Fleet, ship: Ship) -> None:
    """Refuse a ship that cannot take a piloting action now."""
    if state.now != "piloting":
        raise Refused(f"That is done in piloting, and this is {state.now}.")
    check_yours(state, ship)
    check_exposed(ship)
    check_powered(ship)
    if ship.piloted:
        raise Refused(f"{ship.name} has had its piloting action this round.")
    if state.clamped(ship):
        raise Refused(f"{ship.name} is clamped to {ship.boarding}, and must cast off first.")


@rule("tow")
def smallest_tug(rules: Rules, hulk_size: int) -> Score:
    """The lowest class that can tow a hulk of that class."""
    return hulk_size - rules.tow.smaller


def check_tow(rules: Rules, tug: Ship, hulk: Ship) -> None:
    least = smallest_tug(rules, hulk.size)
    if tug.size < least:
        raise Refused(
            f"{hulk.name} needs class {least} or larger to tow it, and {tug.name} is class {tug.size}."
        )


def can_tow(rules: Rules, tug: Ship, hulk: Ship) -> bool:
    return not refusal(check_tow, rules, tug, hulk)


def toward(ship: Ship, su: int) -> int:
    """As near to that SU as one move takes the ship."""
    return min(ship.su + ship.design.move, max(ship.su - ship.design.move, su))


def within_move(ship: Ship, su: int) -> bool:
    return abs(su - ship.su) <= ship.design.move


def _check_distance(ship: Ship, su: int) -> None:
    if not within_move(ship, su):
        raise Refused(f"That is {abs(su - ship.su)} SU away, and {ship.name} moves {ship.design.move}.")


def check_reach(state: Fleet, ship: Ship, target: Ship, entering: bool) -> None:
    """What rams, landings and grapples share. With `entering`, being in its SU already is not enough."""
    check_pilot(state, ship)
    check_exposed(target)
    _check_distance(ship, target.su)
    if target is ship:
        raise Refused(f"{ship.name} cannot do that to itself.")
    hulk = state.tow(ship)
    if hulk and (hulk is not target or entering):
        raise Refused(f"{ship.name} is holding {hulk.name}, and must cast off first.")
    if entering and state.clamped(target):
        raise Refused(f"{target.name} is clamped to {target.boarding}.")
    needs = state.rules.ram.run_up
    if entering and ship.su == target.su and ship.design.move < needs:
        raise Refused(
            f"{ship.name} is in that SU already, and needs Move {needs} to swing out and enter it again."
        )


def fly(play: Play, name: str, to: int) -> None:
    """Move a ship and all that is tied to it. This spends its piloting action."""
    ship, *along = train(play.state, play.state.ships[name])
    put(play, replace(ship, su=to, piloted=True), *(replace(each, su=to) for each in along))
    if to == ship.su:
        return
    hulk = play.state.tow(ship) if along else None
    rule = "tow" if hulk else "fleet.move"
    log(play, ship, Flew(rule, origin=ship.su, to=to, towing=hulk.name if hulk else ""))
    if along:
        log(play, ship, Turning(rule))


def engages(attack: Check) -> bool:
    """Whether an attack between two ships engages them both: only if it could hit."""
    return attack.chance > 0


def engage(play: Play, *names: str) -> None:
    ships = [play.state.ships[name] for name in names]
    if fresh := [replace(each, engaged=True) for each in ships if not each.engaged]:
        put(play, *fresh)


def close_with(play: Play, name: str, target: str, rule: str, check: Check) -> bool:
    """Enter a ship's SU, make the check to strike it or land on it, and say whether that passed."""
    fly(play, name, play.state.ships[target].su)
    if engages(check):
        engage(play, name, target)
    ship = play.state.ships[name]
    roll = cup_of(play, ship).test(rule, check)
    log(play, ship, Closed(rule, target=target, roll=roll, check=check, hit=bool(roll.passed)))
    return bool(roll.passed)


@saved("fleet.move")
@dataclass(frozen=True)
class Move(Command):
    """A move to the ship's own SU holds its station."""

    ship: str
    to: int

    def check_rules(self, state: Fleet) -> None:
        ship = state.ship(self.ship)
        check_on_map(state, self.to)
        check_pilot(state, ship)
        _check_distance(ship, self.to)
        hulk = state.tow(ship)
        if hulk and self.to != ship.su:
            check_tow(state.rules, ship, hulk)

    def run(self, play: Play) -> None:
        fly(play, self.ship, self.to)


@rule("ram.attempt")
def ram_check(rules: Rules, crew: Crew) -> Check:
    """The check for a ram to connect."""
    return crew_check(rules, crew)


@rule("ram.damage")
def collision_dice(rules: Rules, size: int, other_size: int) -> int:
    """The d6 of damage that a ship of that class takes in a collision with the other."""
    return other_size


@rule("ram.criticals")
def collision_rolls(rules: Rules, size: int, other_size: int) -> int:
    """The critical rolls that a ship of that class makes in a collision with the other."""
    return max(1, other_size - size)


@saved("fleet.ram")
@dataclass(frozen=True)
class Ram(Command):
    ship: str
    target: str

    def check_rules(self, state: Fleet) -> None:
        ship = state.ship(self.ship)
        target = state.ship(self.target)
        check_enemy(ship, target)
        check_reach(state, ship, target, entering=True)

    def run(self, play: Play) -> None:
        check = ram_check(play.state.rules, play.state.ships[self.ship].company)
        if not close_with(play, self.ship, self.target, "ram.attempt", check):
            return
        rammer = replace(play.state.ships[self.ship], rammed=True)
        put(play, rammer)
        target = play.state.ships[self.target]
        _collide(play, target, rammer)
        _collide(play, rammer, target)


def _collide(play: Play, ship: Ship, other: Ship) -> None:
    """What a collision does to `ship`."""
    rules = play.state.rules
    roll = Roll(cup_of(play, other).roll("ram.damage", collision_dice(rules, ship.size, other.size)))
    at_zero_hull = damage(play, ship.name, roll, roll.total, "ram.damage")
    for _ in range(collision_rolls(rules, ship.size, other.size)):
        critical(play, ship.name, "ram.criticals", larger=ship.size > other.size)
    if at_zero_hull:
        critical(play, ship.name, "ram.zero-hull")
