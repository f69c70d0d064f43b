"""Moving, towing and ramming."""

from dataclasses import dataclass, replace

from sim.dice.rolls import Check, Roll
from sim.engine.rolling import Wording, cup_of, log, told
from sim.engine.rulebook import rule
from sim.games.fleet.rules.events import Closed, Flew, Turning
from sim.games.fleet.rules.harm import critical, damage
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import SURFACE, Ship, level
from sim.games.fleet.rules.state import (
    Command,
    Fleet,
    Play,
    absent,
    adrift,
    change,
    crew_check,
    not_now,
    not_yours,
    put,
)
from sim.saved import saved

RAM = Wording("ram.attempt", "{}", ("Collision", "harm"), ("Misses", "plain"))


def cannot_pilot(state: Fleet, ship: Ship) -> str | None:
    if reason := not_now(state, "piloting") or not_yours(state, ship) or absent(ship) or adrift(ship):
        return reason
    if ship.piloted:
        return f"{ship.name} has had its piloting action this round."
    if state.clamped(ship):
        return f"{ship.name} is clamped to {ship.boarding}, and must cast off first."
    return None


def cannot_tow(rules: Rules, tug: Ship, hulk: Ship) -> str | None:
    least = hulk.size - rules.tow.smaller
    if tug.size < least:
        return f"{hulk.name} needs class {least} or larger to tow it, and {tug.name} is class {tug.size}."
    return None


def toward(ship: Ship, su: int) -> int:
    """As near to that SU as one move takes it."""
    return min(ship.su + ship.design.move, max(ship.su - ship.design.move, su))


def too_far(ship: Ship, su: int) -> str | None:
    if (steps := abs(su - ship.su)) > ship.design.move:
        return f"That is {steps} SU away, and {ship.name} moves {ship.design.move}."
    return None


def cannot_reach(state: Fleet, ship: Ship, target: Ship, entering: bool) -> str | None:
    """What rams, landings and grapples share. With `entering`, being in its SU already is not enough."""
    if reason := cannot_pilot(state, ship) or absent(target) or too_far(ship, target.su):
        return reason
    if target is ship:
        return f"{ship.name} cannot do that to itself."
    if (hulk := state.tow(ship)) and (hulk is not target or entering):
        return f"{ship.name} is holding {hulk.name}, and must cast off first."
    if entering and state.clamped(target):
        return f"{target.name} is clamped to {target.boarding}."
    if entering and ship.su == target.su and ship.design.move < (needs := state.rules.ram.run_up):
        return f"{ship.name} is in that SU already, and needs Move {needs} to swing out and enter it again."
    return None


def train(state: Fleet, ship: Ship) -> list[Ship]:
    """A ship and all that goes where it goes."""
    tied = [each for each in state.ships.values() if each.held_by or each.boarding]
    found = {ship.name: ship}
    for _ in tied:
        found |= {each.name: each for each in tied if each.held_by in found or each.boarding in found}
    return list(found.values())


def fly(play: Play, name: str, to: int) -> None:
    """This spends the ship's piloting action."""
    ship, *along = train(play.state, play.state.ships[name])
    put(play, ship.but(su=to, piloted=True), *(each.but(su=to) for each in along))
    if to == ship.su:
        return
    hulk = play.state.tow(ship) if along else None
    verdict = "Tows" if hulk else "Lands" if to == SURFACE else "Climbs" if to > ship.su else "Descends"
    text = f"From {level(ship.su)} to {level(to)}" + (f", with {hulk.name} in tow" if hulk else "")
    rule = "tow" if hulk else "fleet.move"
    play.emit(Flew(rule, name, verdict, text, side=ship.side, actor=name, origin=ship.su, to=to))
    if along:
        log(play, ship, Turning(rule))


def engages(attack: Check) -> bool:
    """Whether an attack between two ships engages them both: only if it could hit."""
    return attack.chance > 0


def close_with(play: Play, name: str, target: str, wording: Wording, check: Check, title: str) -> bool:
    """Enter a ship's SU and make the check to strike it or land on it."""
    fly(play, name, play.state.ships[target].su)
    if engages(check):
        change(play, name, engaged=True)
        change(play, target, engaged=True)
    ship = play.state.ships[name]
    roll = cup_of(play, ship).test(wording.rule, check)
    event = replace(told(ship, wording, check, roll, title), target=target)
    play.emit(Closed(**vars(event), hit=bool(roll.passed)))
    return bool(roll.passed)


@saved("fleet.move")
@dataclass(frozen=True)
class Move(Command):
    """To its own SU, it holds its station."""

    ship: str
    to: int

    def why_not(self, state: Fleet) -> str | None:
        ship, depth = state.ship(self.ship), state.scenario.depth
        if not SURFACE <= self.to <= depth:
            return f"The map runs from the surface to {depth} SU."
        hulk = state.tow(ship) if self.to != ship.su else None
        return (
            cannot_pilot(state, ship)
            or too_far(ship, self.to)
            or (cannot_tow(state.rules, ship, hulk) if hulk else None)
        )

    def run(self, play: Play) -> None:
        fly(play, self.ship, self.to)


@rule("ram.damage")
def collision_dice(rules: Rules, ship: Ship, other: Ship) -> int:
    return other.size


@rule("ram.criticals")
def collision_rolls(rules: Rules, ship: Ship, other: Ship) -> int:
    return max(1, other.size - ship.size)


@saved("fleet.ram")
@dataclass(frozen=True)
class Ram(Command):
    ship: str
    target: str

    def why_not(self, state: Fleet) -> str | None:
        ship, target = state.ship(self.ship), state.ship(self.target)
        if target.side == ship.side:
            return f"{target.name} is on {ship.name}'s own side."
        return cannot_reach(state, ship, target, entering=True)

    def run(self, play: Play) -> None:
        rules, title = play.state.rules, f"{self.ship} rams {self.target}"
        if not close_with(
            play, self.ship, self.target, RAM, crew_check(rules, play.state.ships[self.ship]), title
        ):
            return
        rammer, target = change(play, self.ship, rammed=True), play.state.ships[self.target]
        for ship, other in (target, rammer), (rammer, target):
            roll = Roll(cup_of(play, other).roll("ram.damage", collision_dice(rules, ship, other)))
            holed = damage(play, ship.name, roll, roll.total, "ram.damage")
            for _ in range(collision_rolls(rules, ship, other)):
                critical(play, ship.name, "ram.criticals", larger=ship.size > other.size)
            if holed:
                critical(play, ship.name, "ram.zero-hull")
