"""Profiles, armour and weapons: the stock file, and a scenario's changes to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any

from pydantic import PlainValidator

from sim.files import values
from sim.files.forms import Form, Location
from sim.files.named import entries_of
from sim.files.text import parse_toml
from sim.files.values import Flag, choice, number, pair, whole, within
from sim.games.skirmish.files.traits import read_traits
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.kit import Damage, Profile, SupportWeapon, Weapon
from sim.shipped import ASSETS
from sim.words import find

USUAL_PROFILE = "ganger"
MOST_BLASTS = 12
LONGEST_STRIP = 48


def _damage(value: object) -> object:
    die = find(value, ["d3", "d6"]) if isinstance(value, str) else None
    if die:
        return die
    try:
        return whole(1, 20)(value)
    except ValueError:
        raise ValueError(f'{values.shown(value)} is not "d3", "d6" or a whole number from 1 to 20.') from None


class ProfileForm(Form):
    m: Annotated[float, PlainValidator(number(0, 24))] = 0
    ws: Annotated[int, within(0, 10)] = 0
    bs: Annotated[int, within(0, 10)] = 0
    s: Annotated[int, within(1, 10)] = 0
    t: Annotated[int, within(1, 10)] = 0
    w: Annotated[int, within(1, 10)] = 0
    i: Annotated[int, within(1, 10)] = 0
    a: Annotated[int, within(1, 10)] = 0
    ld: Annotated[int, within(1, 12)] = 0


class BlowForm(Form):
    strength: Annotated[int, within(1, 10)] = 0
    damage: Annotated[Damage, PlainValidator(_damage)] = 1
    save: Annotated[int, within(-9, 0)] = 0
    ammo: Annotated[int, within(1, 7)] = 0
    radius: Annotated[float, PlainValidator(number(0, 24))] = 0


class WeaponForm(BlowForm):
    kind: Annotated[str, PlainValidator(choice("kind of weapon", ["basic", "pistol", "heavy", "melee"]))] = ""
    range: Annotated[tuple[float, float], PlainValidator(pair(number(0, 1000), "[short, long]"))] = (0, 0)
    to_hit: Annotated[tuple[int, int], PlainValidator(pair(whole(-6, 6), "[short, long]"))] = (0, 0)
    sustained: Annotated[int, within(0, 6)] = 0
    parry: Flag = False


class SupportWeaponForm(BlowForm):
    deviation: Annotated[int, within(0, 12)] = 0
    speed: Annotated[int, within(0, 20)] = 0
    penetrating: Flag = False
    blasts: Annotated[int, within(1, MOST_BLASTS)] = 1
    length: Annotated[float, PlainValidator(number(0, LONGEST_STRIP))] = 0


class KitKeys(Form):
    """The top-level keys that describe kit."""

    profile: Any = None
    armour: Any = None
    weapon: Any = None
    support_weapon: Any = None
    skill: Any = None
    wargear: Any = None


@dataclass(frozen=True)
class Kit:
    profiles: Mapping[str, Profile] = field(default_factory=dict)
    armour: Mapping[str, int] = field(default_factory=dict)
    weapons: Mapping[str, Weapon] = field(default_factory=dict)
    support_weapons: Mapping[str, SupportWeapon] = field(default_factory=dict)
    skills: Mapping[str, Trait] = field(default_factory=dict)
    wargear: Mapping[str, Trait] = field(default_factory=dict)


@cache
def stock_kit() -> Kit:
    kit = Kit()
    for name in "kit.toml", "traits.toml":
        path = ASSETS / "rules" / name
        place = Location(str(path))
        kit = read_kit(KitKeys.read(parse_toml(path.read_text("utf-8"), place.where), place), kit)
        place.refuse_faults()
    return kit


def read_kit(file: KitKeys, stock: Kit) -> Kit:
    """An entry with a known name changes only the keys that it gives."""
    profiles = dict(stock.profiles)
    armour = dict(stock.armour)
    weapons = dict(stock.weapons)
    support = dict(stock.support_weapons)
    for name, entry, place in entries_of(file, "profile", profiles):
        start = profiles.get(name) or stock.profiles.get(USUAL_PROFILE)
        given = ProfileForm.read(entry, place).given()
        profiles[name] = replace(start, **given) if start else Profile(**given)
    for name, entry, place in entries_of(file, "armour", armour):
        try:
            armour[name] = whole(2, 6)(entry)
        except ValueError as fault:
            place.fault("", str(fault))
            armour[name] = 6  # so that its wearers are not at fault as well
    for name, entry, place in entries_of(file, "weapon", weapons):
        form = WeaponForm.read(entry, place)
        weapon = replace(weapons.get(name, Weapon(name)), **form.given())
        weapons[name] = weapon
        if weapon.range[0] > weapon.range[1]:
            form.fault("range", "The short range must come first.")
        elif weapon.kind != "melee" and not weapon.range[1] and not form.spoilt("kind"):
            form.fault("range", 'A gun needs a range, as [short, long]. For a blade, say kind = "melee".')
    for name, entry, place in entries_of(file, "support_weapon", support):
        changes = SupportWeaponForm.read(entry, place).given()
        strike = replace(support.get(name, SupportWeapon(name)), **changes)
        support[name] = replace(strike, speed=strike.speed or None)
    skills = read_traits(file, "skill", stock.skills)
    wargear = read_traits(file, "wargear", stock.wargear)
    return Kit(profiles, armour, weapons, support, skills, wargear)
