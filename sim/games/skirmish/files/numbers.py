"""A scenario's own numbers, each named by a path such as `Shrike.ld`."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import cache, partial
from typing import Any

from sim.catalogue import FIRST
from sim.engine.rulebook import Setting
from sim.files.forms import Form, Location, key_of
from sim.files.house import merge
from sim.files.numbers import GROUP, Number, own_numbers
from sim.games.skirmish.files.kit import ProfileForm, SupportWeaponForm, WeaponForm, changes_stock, stock_kit
from sim.games.skirmish.files.sides import HQForm, ShipForm
from sim.games.skirmish.rules.scenario import Scenario
from sim.words import find

PROFILE = {
    "m": "Movement",
    "ws": "Weapon Skill",
    "bs": "Ballistic Skill",
    "s": "Strength",
    "t": "Toughness",
    "w": "Wounds",
    "i": "Initiative",
    "a": "Attacks",
    "ld": "Leadership",
}
SHIP = {
    "ld": "Pilot's Leadership",
    "speed": "Speed",
    "armour": "Armour",
    "hull": "Hull points",
    "ejector_save": "Ejector save",
}
HQ = {"communications": "Communications", "speed": "Speed", "targeting": "Targeting", "armour": "Armour"}
BLOW = {"strength": "Strength", "save": "Save modifier", "ammo": "Ammo roll", "radius": "Blast radius"}
FRACTIONAL = ("m", "radius", "length")

Edit = Callable[[str, Scenario, Any], Scenario]  # takes a key, a scenario and the new value


@own_numbers.register
def _numbers(scenario: Scenario) -> Iterator[Number]:
    sides = tuple(side.name for side in scenario.sides)
    if len(sides) == 2:
        yield Number(Setting(FIRST, GROUP, "The side that goes first", sides[0], sides), _with_first)
    for name, holder, form, keys, edit in _holders(scenario):
        for key, title in keys.items():
            value = getattr(holder, key)
            if value is None:
                continue
            if key in FRACTIONAL:
                value = float(value)
            low, high = _bounds(form, key)
            unit = "in" if key in FRACTIONAL else ""
            setting = Setting(
                f"{name}.{key}", GROUP, f"{name}: {title}", value, low=low, high=high, unit=unit
            )
            yield Number(setting, partial(edit, key))


def write_numbers(scenario: Scenario, sides: list[dict[str, Any]], kit: dict[str, Any]) -> None:
    """Write the numbers that were set by name into the entries of a file that names all its models."""
    if sides[0]["name"] != scenario.sides[0].name:
        sides.reverse()
    models = {each["name"]: each for side in sides for each in (*side["ship"], *side["fighter"])}
    hqs = {f"{side['name']}.hq": side["hq"] for side in sides}
    # Of two things with one name, the number is the later's, as in `numbers_of`.
    forms = {f"{name}.{key}": form for name, _, form, keys, _ in _holders(scenario) for key in keys}
    for path, value in scenario.numbers.items():
        if path == FIRST:
            continue
        name, _, key = path.rpartition(".")
        if forms[path] is WeaponForm:
            change_weapon(kit, name, {key: value})
        elif forms[path] is SupportWeaponForm:
            merge(kit, {"support_weapon": {name: {key: value}}})
        elif forms[path] is HQForm:
            merge(hqs[name], {key: value})
        else:
            merge(models[name], {key: value})


def change_weapon(kit: dict[str, Any], name: str, changes: dict[str, Any]) -> None:
    """Change a weapon in a scenario's tables, as an entry in a house-rule file would."""
    weapons = kit.setdefault("weapon", {})
    name = find(name, weapons) or name
    changes = {key_of(key): value for key, value in changes.items()}
    if not changes.get("stock", True):
        weapons[name] = changes
        return
    changes.pop("stock", None)
    stock = find(name, stock_kit().weapons)
    was_stock = stock and changes_stock(stock, weapons.get(name, {}))
    merge(weapons, {name: changes})
    if was_stock and not changes_stock(stock or name, weapons[name]):
        weapons[name]["stock"] = True


def _with_first(scenario: Scenario, first: str) -> Scenario:
    """The same forces in the same places, with that side going first."""
    if scenario.sides[0].name == first:
        return scenario
    return replace(
        scenario,
        sides=scenario.sides[::-1],
        fighters=tuple(replace(each, side=1 - each.side) for each in scenario.fighters),
        craft=tuple(replace(each, side=1 - each.side) for each in scenario.craft),
        objective=replace(scenario.objective, side=1 - scenario.objective.side),
        deployment={1 - side: zone for side, zone in scenario.deployment.items()},
    )


def _holders(scenario: Scenario) -> Iterator[tuple[str, object, type[Form], dict[str, str], Edit]]:
    """Each thing that has numbers: its name, itself, its form, its keys' titles, and how to change it."""
    for ship in (each for each in scenario.craft if each.kind == "ship"):
        yield ship.name, ship, ShipForm, SHIP, partial(_ship, ship.name)
    for side in scenario.sides:
        if side.hq:
            yield f"{side.name}.hq", side.hq, HQForm, HQ, partial(_hq, side.name)
            for each in side.hq.batteries:
                keys = {
                    "deviation": "Standard deviation",
                    **BLOW,
                    "blasts": "Blasts",
                    "length": "Strip length",
                }
                yield each.name, each.weapon, SupportWeaponForm, keys, partial(_support_weapon, each.name)
    for fighter in scenario.fighters:
        yield fighter.name, fighter.profile, ProfileForm, PROFILE, partial(_fighter, fighter.name)
    for gun in dict.fromkeys(gun for fighter in scenario.fighters for gun in fighter.guns):
        yield gun.name, gun, WeaponForm, BLOW, partial(_weapon, gun.name)


@cache
def _bounds(form: type[Form], key: str) -> tuple[int, int]:
    """The least and the greatest value that a scenario file may give a key."""
    allowed = [value for value in range(-48, 49) if form.read({key: value}, Location("")).given()]
    return allowed[0], allowed[-1]


def _among(things: tuple[Any, ...], name: str, key: str, value: Any) -> tuple[Any, ...]:
    """The things, with a new value for one key of the one with that name."""
    return tuple(replace(each, **{key: value}) if each.name == name else each for each in things)


def _ship(name: str, key: str, scenario: Scenario, value: Any) -> Scenario:
    return replace(scenario, craft=_among(scenario.craft, name, key, value))


def _hq(name: str, key: str, scenario: Scenario, value: Any) -> Scenario:
    side = next(each for each in scenario.sides if each.name == name)
    assert side.hq
    hq = replace(side.hq, **{key: value})
    return replace(scenario, sides=_among(scenario.sides, side.name, "hq", hq))


def _fighter(name: str, key: str, scenario: Scenario, value: Any) -> Scenario:
    fighter = next(each for each in scenario.fighters if each.name == name)
    profile = replace(fighter.profile, **{key: value})
    return replace(scenario, fighters=_among(scenario.fighters, name, "profile", profile))


def _weapon(name: str, key: str, scenario: Scenario, value: Any) -> Scenario:
    armed = (replace(each, weapons=_among(each.weapons, name, key, value)) for each in scenario.fighters)
    return replace(scenario, fighters=tuple(armed))


def _support_weapon(name: str, key: str, scenario: Scenario, value: Any) -> Scenario:
    weapon = replace(scenario.support_weapons[name], **{key: value})
    for side in scenario.sides:
        if side.hq:
            batteries = _among(side.hq.batteries, name, "weapon", weapon)
            scenario = _hq(side.name, "batteries", scenario, batteries)
    return replace(scenario, support_weapons={**scenario.support_weapons, name: weapon})
