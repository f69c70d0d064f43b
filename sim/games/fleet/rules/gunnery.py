"""Fire between ships, between ships and the surface, and evacuation under it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil
from typing import Literal, NamedTuple

from sim.dice.limits import Amount
from sim.dice.rolls import Check, Modifier, Roll, modifiers
from sim.engine.rolling import cup_of, log, on
from sim.engine.rulebook import rule
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.fleet.rules.events import Damaged, Destroyed, Evacuated, Fired, Turning
from sim.games.fleet.rules.harm import critical, damage
from sim.games.fleet.rules.piloting import engage, engages
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import ATMOSPHERE, SURFACE, Ship, Site
from sim.games.fleet.rules.state import (
    D20,
    Command,
    Fleet,
    Play,
    check_enemy,
    check_exposed,
    check_powered,
    check_yours,
    put,
)
from sim.saved import saved

SMALL_ARMS = ("troops", "person", "city")  # the kinds of site that have no ship's weapons


def span(one: int, other: int) -> int:
    """The range between two levels. The atmosphere and the surface are both at the planet."""
    return abs((one if one > 0 else 0) - (other if other > 0 else 0))


def armour_class(rules: Rules, target: Ship | Site) -> int:
    if isinstance(target, Site):
        return target.ac
    if "screens" in target.damaged:
        return target.design.ac + rules.systems.screens
    return target.design.ac


class Combatant(NamedTuple):
    """All that gunnery asks about a ship or a site."""

    kind: Literal["ship", "battery", "troops", "person", "city"]
    size: int  # its class, or 0 for a site
    su: int
    ac: int  # as its damage leaves it
    dice: int
    aim: int = 0
    fighters: int = 1
    damaged: tuple[str, ...] = ()


def combatant(rules: Rules, model: Ship | Site) -> Combatant:
    ac = armour_class(rules, model)
    if isinstance(model, Site):
        return Combatant(model.kind, 0, model.su, ac, model.dice, aim=model.aim)
    dice = model.design.dice
    return Combatant("ship", model.size, model.su, ac, dice, fighters=model.fighters, damaged=model.damaged)


@rule("surface.armour")
def surface_check(rules: Rules, firer: Combatant, target: Combatant) -> Check:
    """The roll to hit from the surface."""
    extra = rules.surface.at_rest if target.su == SURFACE else rules.surface.in_flight
    return Check(1, target.ac + extra, modifiers(("aim", firer.aim)), sides=D20)


@rule("fleet.gunnery")
def gunnery_check(rules: Rules, firer: Combatant, target: Combatant) -> Check:
    """A ship's roll to hit."""
    added = modifiers(
        ("class", firer.size),
        ("range", rules.gunnery.per_su * span(firer.su, target.su)),
        ("sensors", rules.systems.sensors if "sensors" in firer.damaged else 0),
    )
    return Check(1, target.ac, added, sides=D20)


def to_hit(rules: Rules, firer: Ship | Site, target: Ship | Site) -> Check:
    check = surface_check if isinstance(firer, Site) else gunnery_check
    return check(rules, combatant(rules, firer), combatant(rules, target))


@rule("wing.damage")
def damage_roll(rules: Rules, firer: Combatant) -> tuple[int, tuple[Modifier, ...]]:
    """The d6 that any ship or site rolls for damage, and what is added to them."""
    if firer.fighters > 1:
        return firer.dice, modifiers(("wingmen", rules.wing.bonus))
    return firer.dice, ()


def guns(rules: Rules, firer: Ship | Site) -> tuple[int, tuple[Modifier, ...]]:
    """Its damage dice, and what is added to them."""
    return damage_roll(rules, combatant(rules, firer))


def small_arms(firer: Ship | Site) -> bool:
    return isinstance(firer, Site) and firer.kind in SMALL_ARMS


@rule("surface.small-arms")
def small_arms_damage(rules: Rules, rolled: int) -> Amount:
    """The hull points that small arms take from a ship, with that roll for damage."""
    return rolled // rules.surface.scale


@rule("surface.bombardment")
def deaths(rules: Rules, points: int) -> Amount:
    """The people whom that much damage kills in a city."""
    return points * rules.bombardment.deaths


@rule("surface.ship-weapons")
def scaled_damage(rules: Rules, firer: Combatant, target: Combatant, rolled: int) -> Amount:
    """The hull points, strength or people that any roll for damage takes from the target."""
    if target.kind == "ship":
        return small_arms_damage(rules, rolled) if firer.kind in SMALL_ARMS else rolled
    points = rolled * rules.surface.scale
    return deaths(rules, points) if target.kind == "city" else points


def harm_done(rules: Rules, firer: Ship | Site, target: Ship | Site, rolled: int) -> int:
    """What a roll for damage takes from the target. A city cannot lose more people than it has."""
    points = scaled_damage(rules, combatant(rules, firer), combatant(rules, target), max(0, rolled))
    if isinstance(target, Site) and target.kind == "city":
        return min(target.strength, points)
    return points


def check_firer(state: Fleet, firer: Ship | Site) -> None:
    """Refuse a ship or site that cannot fire now, whatever the target."""
    if state.now not in ("gunnery", "bombardment"):
        raise Refused(f"Guns fire in gunnery, and this is {state.now}.")
    check_yours(state, firer)
    check_exposed(firer)
    if firer.fired:
        raise Refused(f"{firer.name} has fired this round.")
    if isinstance(firer, Ship):
        _check_ship_can_fire(state, firer)
    elif state.now == "bombardment":
        raise Refused("Only ships bombard.")
    elif not firer.dice:
        raise Refused(f"{firer.name} has no guns.")


def _check_ship_can_fire(state: Fleet, ship: Ship) -> None:
    if not ship.design.dice:
        raise Refused(f"{ship.name} has no guns.")
    if "weapons" in ship.damaged:
        raise Refused(f"{ship.name}'s weapons are damaged.")
    if ship.rammed:
        raise Refused(f"{ship.name} rammed this round, so it cannot fire.")
    if state.clamped(ship):
        raise Refused(f"{ship.name} is clamped to {ship.boarding}, and cannot fire.")
    if state.now == "bombardment" and ship.engaged:
        raise Refused(f"{ship.name} is engaged with other ships this round, so it cannot bombard.")
    check_powered(ship)


def _check_target(state: Fleet, firer: Ship | Site, target: Ship | Site) -> None:
    check_exposed(target)
    check_enemy(firer, target)
    if isinstance(firer, Ship):
        _check_ships_target(state, firer, target)
    elif isinstance(target, Site):
        raise Refused("Surface forces fire only on ships.")
    elif target.su > ATMOSPHERE:
        raise Refused(f"{target.name} is in space, out of reach of surface weapons.")


def _check_ships_target(state: Fleet, ship: Ship, target: Ship | Site) -> None:
    away = span(ship.su, target.su)
    reach = state.rules.gunnery.range
    if away > reach:
        raise Refused(f"{target.name} is {away} SU away, and guns reach {reach}.")
    if isinstance(target, Ship):
        if state.now == "bombardment":
            raise Refused("Ships fire on ships in gunnery, and this is bombardment.")
        if target.boarding == ship.name and state.clamped(target):
            raise Refused(f"{target.name} is clamped to {ship.name}'s own hull, where its guns do not bear.")
    elif target.kind == "person" and ship.su != SURFACE:
        raise Refused(f"A ship can pick out {target.name} only while it is at rest on the surface.")
    elif state.now == "gunnery" and (target.kind == "city" or ship.su > ATMOSPHERE):
        raise Refused(
            f"That is a bombardment. Hold fire: {ship.name} may bombard after gunnery, unless it is engaged."
        )


def can_target(state: Fleet, firer: Ship | Site, target: Ship | Site) -> bool:
    return not refusal(_check_target, state, firer, target)


def targets(state: Fleet, firer: Ship | Site) -> Iterator[Ship | Site]:
    """What this ship or site may fire on, supposing that it can fire."""
    for each in state.models():
        if each.side != firer.side and each.exposed and can_target(state, firer, each):
            yield each


def loaded(state: Fleet) -> Iterator[Ship | Site]:
    """The deciding side's ships and sites that could fire, if they had a target."""
    for each in state.models():
        if each.side != state.side or each.fired or not each.exposed:
            continue
        if not refusal(check_firer, state, each):
            yield each


def firers(state: Fleet) -> Iterator[Ship | Site]:
    """The deciding side's ships and sites that have a shot."""
    return (each for each in loaded(state) if any(targets(state, each)))


@saved("fleet.fire")
@dataclass(frozen=True)
class Fire(Command):
    firer: str
    target: str

    def check_rules(self, state: Fleet) -> None:
        firer = state.model(self.firer)
        check_firer(state, firer)
        _check_target(state, firer, state.model(self.target))

    def run(self, play: Play) -> None:
        firer = play.state.model(self.firer)
        target = play.state.model(self.target)
        check = to_hit(play.state.rules, firer, target)
        put(play, replace(firer, fired=True))
        if isinstance(firer, Ship) and isinstance(target, Ship) and engages(check):
            engage(play, firer.name, target.name)
        rule = _rule_of_shot(play.state, firer, target)
        roll = cup_of(play, firer).test(rule, check)
        log(play, firer, Fired(rule, target=target.name, roll=roll, check=check, hit=bool(roll.passed)))
        if roll.passed:
            _hit(play, firer, target)


def _rule_of_shot(state: Fleet, firer: Ship | Site, target: Ship | Site) -> str:
    if state.now == "bombardment":
        return "surface.bombardment"
    if isinstance(firer, Site):
        return "surface.armour"
    return "surface.ship-weapons" if isinstance(target, Site) else "fleet.gunnery"


def _hit(play: Play, firer: Ship | Site, target: Ship | Site) -> None:
    dice, added = guns(play.state.rules, firer)
    if small_arms(firer):
        rule = "surface.small-arms"
    elif added:
        rule = "wing.damage"
    elif isinstance(target, Site):
        rule = "surface.ship-weapons"
    else:
        rule = "fleet.gunnery"
    roll = Roll(cup_of(play, firer).roll(rule, dice), added)
    points = harm_done(play.state.rules, firer, target, roll.total)
    if isinstance(target, Site):
        _damage_site(play, target, roll, points)
    elif damage(play, target.name, roll, points, rule):
        critical(play, target.name)


def _damage_site(play: Play, site: Site, roll: Roll, points: int) -> None:
    rule = "surface.ship-weapons"
    left = max(0, site.strength - points)
    put(play, replace(site, strength=left))
    play.emit(on(site, Damaged(rule, roll=roll, points=points, left=left)))
    if not left:
        play.emit(on(site, Destroyed(rule)))
    elif site.kind == "city":
        play.emit(on(site, Turning(rule)))


@rule("surface.engaged")
def evacuees(rules: Rules, people: int, led: bool) -> Amount:
    """How many can leave in a round, of the people that a city began with, if led or not."""
    percent = rules.evacuation.percent
    if led:
        percent += rules.evacuation.marshal
    return ceil(people * percent / 100)


def leaving(state: Fleet, city: Site) -> int:
    """How many of a city's people will reach safety at the end of this round."""
    led = any(each.kind == "person" for each in state.ground(city.side))
    return min(city.strength, evacuees(state.rules, city.full, led))


def evacuate(play: Play) -> None:
    for site in play.state.sites.values():
        people = leaving(play.state, site) if site.kind == "city" else 0
        if people:
            put(play, replace(site, strength=site.strength - people, saved=site.saved + people))
            play.emit(on(site, Evacuated("surface.engaged", people=people)))
