"""Fire between ships, between ships and the surface, and evacuation under it."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from sim.dice.limits import Amount
from sim.dice.rolls import Check, Modifier, Roll, modifiers
from sim.engine.rolling import Wording, cup_of, on, told
from sim.engine.rulebook import rule
from sim.games.fleet.rules.events import Damaged, Destroyed, Fired, Turning
from sim.games.fleet.rules.harm import critical, damage
from sim.games.fleet.rules.piloting import engages
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import ATMOSPHERE, SURFACE, Ship, Site
from sim.games.fleet.rules.state import D20, Command, Fleet, Play, absent, adrift, change, not_yours, put
from sim.saved import saved


def span(one: int, other: int) -> int:
    """The range between two levels. The atmosphere and the surface are both at the planet."""
    return abs((one if one > 0 else 0) - (other if other > 0 else 0))


def armour_class(rules: Rules, target: Ship | Site) -> int:
    if isinstance(target, Site):
        return target.ac
    return target.design.ac + rules.systems.screens * ("screens" in target.damaged)


@rule("fleet.gunnery")
def to_hit(rules: Rules, firer: Ship | Site, target: Ship | Site) -> Check:
    needs = armour_class(rules, target)
    if isinstance(firer, Site):
        needs += rules.surface.at_rest if target.su == SURFACE else rules.surface.in_flight
        return Check(1, needs, modifiers(("aim", firer.aim)), sides=D20)
    named = (
        ("class", firer.size),
        ("range", rules.gunnery.per_su * span(firer.su, target.su)),
        ("sensors", rules.systems.sensors * ("sensors" in firer.damaged)),
    )
    return Check(1, needs, modifiers(*named), sides=D20)


@rule("wing.damage")
def guns(rules: Rules, firer: Ship | Site) -> tuple[int, tuple[Modifier, ...]]:
    """Its damage dice, and what is added to them."""
    if isinstance(firer, Site):
        return firer.dice, ()
    return firer.design.dice, modifiers(("wingmen", rules.wing.bonus)) if firer.fighters > 1 else ()


def small_arms(firer: Ship | Site) -> bool:
    return isinstance(firer, Site) and firer.kind != "battery"


@rule("surface.ship-weapons")
def harm_done(rules: Rules, firer: Ship | Site, target: Ship | Site, rolled: int) -> Amount:
    """In hull points, strength or people."""
    if isinstance(target, Ship):
        return rolled // rules.surface.scale if small_arms(firer) else rolled
    points = rolled * rules.surface.scale
    return min(target.strength, points * rules.bombardment.deaths) if target.kind == "city" else points


def cannot_fire(state: Fleet, firer: Ship | Site) -> str | None:
    if state.now not in ("gunnery", "bombardment"):
        return f"Guns fire in gunnery, and this is {state.now}."
    if reason := not_yours(state, firer) or absent(firer):
        return reason
    if firer.fired:
        return f"{firer.name} has fired this round."
    if isinstance(firer, Site):
        if state.now == "bombardment":
            return "Only ships bombard."
        return None if firer.dice else f"{firer.name} has no guns."
    if not firer.design.dice or "weapons" in firer.damaged:
        return f"{firer.name}'s weapons are damaged." if firer.design.dice else f"{firer.name} has no guns."
    if firer.rammed:
        return f"{firer.name} rammed this round, so it cannot fire."
    if state.clamped(firer):
        return f"{firer.name} is clamped to {firer.boarding}, and cannot fire."
    if state.now == "bombardment" and firer.engaged:
        return f"{firer.name} is engaged with other ships this round, so it cannot bombard."
    return adrift(firer)


def cannot_target(state: Fleet, firer: Ship | Site, target: Ship | Site) -> str | None:
    if not target.exposed or target.side == firer.side:
        return absent(target) or f"{target.name} is on {firer.name}'s own side."
    if isinstance(firer, Site):
        if isinstance(target, Site):
            return "Surface forces fire only on ships."
        return (
            f"{target.name} is in space, out of reach of surface weapons." if target.su > ATMOSPHERE else None
        )
    if (away := span(firer.su, target.su)) > (reach := state.rules.gunnery.range):
        return f"{target.name} is {away} SU away, and guns reach {reach}."
    if isinstance(target, Ship):
        if state.now == "bombardment":
            return "Ships fire on ships in gunnery, and this is bombardment."
        if target.boarding == firer.name and state.clamped(target):
            return f"{target.name} is clamped to {firer.name}'s own hull, where its guns do not bear."
    elif target.kind == "person" and firer.su != SURFACE:
        return f"A ship can pick out {target.name} only while it is at rest on the surface."
    elif state.now == "gunnery" and (target.kind == "city" or firer.su > ATMOSPHERE):
        return (
            f"That is a bombardment. Hold fire: {firer.name} may bombard after gunnery, unless it is engaged."
        )
    return None


def targets(state: Fleet, firer: Ship | Site) -> Iterator[Ship | Site]:
    """Of a firer that can fire."""
    for models in state.ships, state.sites:
        for each in models.values():
            if each.side != firer.side and each.exposed and not cannot_target(state, firer, each):
                yield each


def firers(state: Fleet) -> Iterator[Ship | Site]:
    """Those of the deciding side that have a shot."""
    for models in state.ships, state.sites:
        for each in models.values():
            ready = (
                each.side == state.side and not each.fired and each.exposed and not cannot_fire(state, each)
            )
            if ready and next(targets(state, each), None):
                yield each


@saved("fleet.fire")
@dataclass(frozen=True)
class Fire(Command):
    firer: str
    target: str

    def why_not(self, state: Fleet) -> str | None:
        firer = state.model(self.firer)
        return cannot_fire(state, firer) or cannot_target(state, firer, state.model(self.target))

    def run(self, play: Play) -> None:
        rules, firer, target = play.state.rules, play.state.model(self.firer), play.state.model(self.target)
        name, verb = "fleet.gunnery", "fires on"
        check = to_hit(rules, firer, target)
        put(play, firer.but(fired=True))
        if isinstance(firer, Ship) and isinstance(target, Ship):
            if engages(check):
                change(play, firer.name, engaged=True)
                change(play, target.name, engaged=True)
        else:
            name = "surface.armour" if isinstance(firer, Site) else "surface.ship-weapons"
            if play.state.now == "bombardment":
                name, verb = "surface.bombardment", "bombards"
        cup = cup_of(play, firer)
        roll, wording = cup.test(name, check), Wording(name, "{}", ("Hit", "good"), ("Miss", "plain"))
        event = told(firer, wording, check, roll, f"{firer.name} {verb} {target.name}")
        said: dict[str, Any] = {**vars(event), "target": target.name}
        play.emit(Fired(**said, hit=bool(roll.passed)))
        if not roll.passed:
            return
        dice, added = guns(rules, firer)
        name = "surface.ship-weapons" if isinstance(target, Site) else "fleet.gunnery"
        name = "surface.small-arms" if small_arms(firer) else "wing.damage" if added else name
        roll = Roll(cup.roll(name, dice), added)
        points = harm_done(rules, firer, target, roll.total)
        if isinstance(target, Site):
            _strike(play, target, roll, points)
        elif damage(play, target.name, roll, points, name, f", ÷ {rules.surface.scale}" * small_arms(firer)):
            critical(play, target.name)


def _strike(play: Play, site: Site, roll: Roll, points: int) -> None:
    put(play, site := site.but(strength=max(0, site.strength - points)))
    rule, city, title = "surface.ship-weapons", site.kind == "city", f"Damage to {site.name}"
    left = f"{site.strength:,} are still in it" if city else f"Strength {site.strength} of {site.full}"
    people = f", and each point kills {play.state.rules.bombardment.deaths}" * city
    text = f"{roll}, × {play.state.rules.surface.scale} on the surface{people}. {left}"
    verdict = f"{points:,} dead" if city else f"−{points}"
    play.emit(on(site, Damaged(rule, title, verdict, text, "harm", roll=roll, points=points)))
    if not site.strength and site.kind == "person":
        play.emit(on(site, Destroyed(rule, site.name, "Killed", "Caught by a ship's guns", "harm")))
    elif not site.strength:
        play.emit(on(site, Destroyed(rule, site.name, "Destroyed", "Nothing is left of it", "harm")))
    elif city:
        play.emit(on(site, Turning(rule)))


def leaving(state: Fleet, city: Site) -> int:
    """How many of a city's people will reach safety at the end of this round."""
    led = any(each.kind == "person" for each in state.ground(city.side))
    share = state.rules.evacuation.percent + state.rules.evacuation.marshal * led
    return min(city.strength, -(-city.full * share // 100))


def evacuate(play: Play) -> None:
    for city in play.state.sites.values():
        if city.kind == "city" and (many := leaving(play.state, city)):
            put(play, city := city.but(strength=city.strength - many, saved=city.saved + many))
            text = f"{city.saved:,} are safe, and {city.strength:,} are still in it"
            play.emit(on(city, Turning("surface.engaged", city.name, f"{many:,} get away", text, "good")))
