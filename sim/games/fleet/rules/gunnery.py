"""Fire between ships, between ships and the surface, and evacuation under it."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import ceil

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


def span(one: int, other: int) -> int:
    """The range between two levels. The atmosphere and the surface are both at the planet."""
    return abs((one if one > 0 else 0) - (other if other > 0 else 0))


def armour_class(rules: Rules, target: Ship | Site) -> int:
    if isinstance(target, Site):
        return target.ac
    if "screens" in target.damaged:
        return target.design.ac + rules.systems.screens
    return target.design.ac


@rule("surface.armour")
def to_hit_from_surface(rules: Rules, firer: Site, target: Ship | Site) -> Check:
    extra = rules.surface.at_rest if target.su == SURFACE else rules.surface.in_flight
    return Check(1, armour_class(rules, target) + extra, modifiers(("aim", firer.aim)), sides=D20)


@rule("fleet.gunnery")
def to_hit(rules: Rules, firer: Ship | Site, target: Ship | Site) -> Check:
    if isinstance(firer, Site):
        return to_hit_from_surface(rules, firer, target)
    added = modifiers(
        ("class", firer.size),
        ("range", rules.gunnery.per_su * span(firer.su, target.su)),
        ("sensors", rules.systems.sensors if "sensors" in firer.damaged else 0),
    )
    return Check(1, armour_class(rules, target), added, sides=D20)


@rule("wing.damage")
def guns(rules: Rules, firer: Ship | Site) -> tuple[int, tuple[Modifier, ...]]:
    """Its damage dice, and what is added to them."""
    if isinstance(firer, Site):
        return firer.dice, ()
    if firer.fighters > 1:
        return firer.design.dice, modifiers(("wingmen", rules.wing.bonus))
    return firer.design.dice, ()


def small_arms(firer: Ship | Site) -> bool:
    return isinstance(firer, Site) and firer.kind != "battery"


@rule("surface.ship-weapons")
def harm_done(rules: Rules, firer: Ship | Site, target: Ship | Site, rolled: int) -> Amount:
    """The hull points, strength or people that a roll for damage takes from the target."""
    if isinstance(target, Ship):
        return rolled // rules.surface.scale if small_arms(firer) else rolled
    points = rolled * rules.surface.scale
    if target.kind == "city":
        return min(target.strength, points * rules.bombardment.deaths)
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


def firers(state: Fleet) -> Iterator[Ship | Site]:
    """The deciding side's ships and sites that have a shot."""
    for each in state.models():
        if each.side != state.side or each.fired or not each.exposed:
            continue
        if not refusal(check_firer, state, each) and any(targets(state, each)):
            yield each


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
def evacuees(rules: Rules, city: Site, led: bool) -> Amount:
    """How many people can leave a city in a round. `led` is whether a named person leads them."""
    percent = rules.evacuation.percent
    if led:
        percent += rules.evacuation.marshal
    return ceil(city.full * percent / 100)


def leaving(state: Fleet, city: Site) -> int:
    """How many of a city's people will reach safety at the end of this round."""
    led = any(each.kind == "person" for each in state.ground(city.side))
    return min(city.strength, evacuees(state.rules, city, led))


def evacuate(play: Play) -> None:
    for site in play.state.sites.values():
        people = leaving(play.state, site) if site.kind == "city" else 0
        if people:
            put(play, replace(site, strength=site.strength - people, saved=site.saved + people))
            play.emit(on(site, Evacuated("surface.engaged", people=people)))
