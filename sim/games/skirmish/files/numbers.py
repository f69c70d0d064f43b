"""A scenario's own numbers, each named by a path such as `Shrike.ld`."""

import json
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from sim.catalogue import FIRST
from sim.engine.rulebook import Setting
from sim.errors import BadInput
from sim.files.entries import GROUP, Written, setting_for, unwritten
from sim.files.forms import Form, key_of
from sim.files.house import merge
from sim.files.numbers import AnyNumber, KitNumber, Number, kit_numbers, numbers_of, own_numbers
from sim.files.values import FARTHEST
from sim.games.skirmish.files.kit import ProfileForm, SupportWeaponForm, WeaponForm, changes_stock, stock_kit
from sim.games.skirmish.files.sides import HQForm, ShipForm
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.models import HQ, Craft, Fighter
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
HQ_SHIP = {"communications": "Communications", "speed": "Speed", "targeting": "Targeting", "armour": "Armour"}
BLOW = {
    "strength": "Strength",
    "damage": "Damage",
    "save": "Save modifier",
    "ammo": "Ammo roll",
    "radius": "Blast radius",
}
STRIKE = {
    "deviation": "Standard deviation",
    **BLOW,
    "speed": "Speed",
    "blasts": "Blasts",
    "length": "Strip length",
}
GUN = {**BLOW, "sustained": "Sustained fire dice", "template": "Template's width"}
BLADE = {
    "strength": "Strength",
    "strength_bonus": "Strength bonus",
    "damage": "Damage",
    "save": "Save modifier",
}
# A file gives these in pairs: each has its key there, and its place in the pair.
HALVES = {
    "short_range": ("range", 0),
    "long_range": ("range", 1),
    "short_to_hit": ("to_hit", 0),
    "long_to_hit": ("to_hit", 1),
}

Edit = Callable[[str, Scenario, Any], Scenario]  # takes a key, a scenario and the new value


@own_numbers.register
def _numbers(scenario: Scenario) -> Iterator[AnyNumber]:
    sides = tuple(side.name for side in scenario.sides)
    if len(sides) == 2:
        yield Number(Setting(FIRST, GROUP, "The side that goes first", sides[0], sides), _with_first)
    for name, holder, form, keys, edit in _holders(scenario):
        for key, title in keys.items():
            if setting := setting_for(name, form, key, getattr(holder, key), "in"):
                yield Number(replace(setting, about=f"{name}: {title}"), partial(edit, key))
    yield from _orbits(scenario)
    for gun in _guns(scenario).values():
        yield from _halves(gun)
    for armour, save in {each.armour: each.save for each in scenario.fighters}.items():
        if armour and save:
            setting = Setting(f"{armour}.save", GROUP, f"{armour}: Armour save", save, low=2, high=6)
            yield Number(setting, partial(_armour, armour))
    if scenario.source:
        yield from _profiles(scenario)


def _orbits(scenario: Scenario) -> Iterator[Number]:
    """Each takes the names of the orbits, as `travel.time` does."""
    usual = scenario.rules.settings["travel.time"]
    for side in scenario.sides:
        if side.hq:
            name = f"{side.name}.hq.orbit"
            about = f"{side.name}.hq: Orbit, as what a travel roll must reach"
            now = side.hq.orbit or scenario.rules.travel.time
            setting = replace(usual, name=name, rule=GROUP, about=about, default=now)
            yield Number(setting, partial(_hq, side.name, "orbit"))


def _guns(scenario: Scenario) -> dict[str, Weapon]:
    return {gun.name: gun for fighter in scenario.fighters for gun in fighter.guns}


def _halves(gun: Weapon) -> Iterator[Number]:
    for key, (pair, half) in HALVES.items():
        name = f"{gun.name}.{key}"
        about = f"{gun.name}: {key.replace('_', ' ').capitalize()}"
        if pair == "to_hit":
            yield Number(
                Setting(name, GROUP, about, gun.to_hit[half], low=-6, high=6), partial(_half, gun.name, key)
            )
        elif gun.range[1]:
            setting = Setting(name, GROUP, about, float(gun.range[half]), high=FARTHEST, unit="in")
            yield Number(setting, partial(_half, gun.name, key))


def _profiles(scenario: Scenario) -> Iterator[KitNumber]:
    """A profile's figure is that of each of its fighters who has none of their own."""
    from sim.games.skirmish.files.duel import kit_of  # which imports this module

    known = kit_of(scenario).profiles
    used = {each.role: known[each.role] for each in scenario.fighters if each.role in known}
    for number in kit_numbers("profile", ProfileForm, used, "in"):
        about = f"Every {number.entry}: {PROFILE[number.key]}"
        yield number._replace(setting=replace(number.setting, about=about))


@unwritten.register
def _of_craft(craft: Craft, key: str) -> object:
    if key == "rolls" and craft.stage != "inbound":
        return None
    return getattr(craft, key, None)


@unwritten.register
def _of_hq(hq: HQ, key: str) -> object:
    return 0 if key in ("drop_pods", "supply_pods") else getattr(hq, key, None)


@unwritten.register
def _of_fighter(fighter: Fighter, key: str) -> object:
    return None if key in ("xp", "facing") else getattr(fighter, key, None)


def write_numbers(
    scenario: Scenario, sides: list[dict[str, Any]], kit: dict[str, Any], objective: dict[str, Any]
) -> None:
    """Write the numbers that were set by name into the entries of a file that names all its models."""
    if sides[0]["name"] != scenario.sides[0].name:
        sides.reverse()
    entries = {"objective": objective} | {each["name"]: each for each in objective.get("zone", ())}
    for side in sides:
        entries |= {each["name"]: each for each in (side, *side["ship"], *side["fighter"])}
        entries |= {f"{side['name']}.{key}": side[key] for key in ("hq", "deploy") if key in side}
    # Of two things with one name, the number is the later's, as in `numbers_of`.
    forms = {f"{name}.{key}": form for name, _, form, keys, _ in _holders(scenario) for key in keys}
    forms |= {each.setting.name: HQForm for each in _orbits(scenario)}
    numbers = numbers_of(scenario)
    for path, value in scenario.numbers.items():
        name, _, key = path.rpartition(".")
        number = numbers[path]
        if path == FIRST:
            continue
        if isinstance(number, KitNumber):
            merge(kit, {number.table: {name: {key: value}}})
        elif isinstance(number, Written):
            if name not in entries:
                raise BadInput(
                    f"{path} cannot be written into a battle. Change it in the file that it is from."
                )
            as_read = json.loads(json.dumps(entries[name]))  # with lists for its tuples
            entries[name].update(number.edit(as_read, value))
        elif key in HALVES:
            pair = HALVES[key][0]
            change_weapon(kit, name, {pair: list(getattr(_guns(scenario)[name], pair))})
        elif path not in forms:
            merge(kit, {"armour": {name: value}})
        elif forms[path] is WeaponForm:
            change_weapon(kit, name, {key: value})
        elif forms[path] is SupportWeaponForm:
            merge(kit, {"support_weapon": {name: {key: value}}})
        else:
            merge(entries[name], {key: value})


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
            yield f"{side.name}.hq", side.hq, HQForm, HQ_SHIP, partial(_hq, side.name)
            for each in side.hq.batteries:
                yield each.name, each.weapon, SupportWeaponForm, STRIKE, partial(_support_weapon, each.name)
    for fighter in scenario.fighters:
        yield fighter.name, fighter.profile, ProfileForm, PROFILE, partial(_fighter, fighter.name)
    guns = _guns(scenario)
    for weapon in dict.fromkeys(weapon for fighter in scenario.fighters for weapon in fighter.weapons):
        keys = BLADE if weapon.kind == "melee" and weapon.name not in guns else GUN
        yield weapon.name, weapon, WeaponForm, keys, partial(_weapon, weapon.name)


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


def _half(name: str, key: str, scenario: Scenario, value: Any) -> Scenario:
    pair, half = HALVES[key]
    figures = list(getattr(_guns(scenario)[name], pair))
    figures[half] = value
    if pair == "range" and figures[0] > figures[1]:
        figures = [value, value]  # the one takes the other with it
    return _weapon(name, pair, scenario, tuple(figures))


def _armour(name: str, scenario: Scenario, save: int) -> Scenario:
    clad = (replace(each, save=save) if each.armour == name else each for each in scenario.fighters)
    return replace(scenario, fighters=tuple(clad))


def _support_weapon(name: str, key: str, scenario: Scenario, value: Any) -> Scenario:
    weapon = replace(scenario.support_weapons[name], **{key: value})
    for side in scenario.sides:
        if side.hq:
            batteries = _among(side.hq.batteries, name, "weapon", weapon)
            scenario = _hq(side.name, "batteries", scenario, batteries)
    return replace(scenario, support_weapons={**scenario.support_weapons, name: weapon})
