"""Weapons and kinds of stand: the stock file, and a scenario's changes to it."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Annotated, Any, NamedTuple

from pydantic import PlainValidator

from sim.files import values
from sim.files.forms import Form, Location
from sim.files.named import entries_of, look_up
from sim.files.text import parse_toml
from sim.files.values import Flag, number, several, whole, within
from sim.games.massed.rules.units import Profile, Weapon
from sim.shipped import ASSETS


def _save(value: object) -> int:
    if value is False or str(value).strip().lower() in ("none", "0"):
        return 0
    try:
        return whole(1, 6)(value)
    except ValueError:
        raise ValueError(f'{values.shown(value)} is not "none" or a whole number from 1 to 6.') from None


class WeaponForm(Form):
    range: Annotated[float, PlainValidator(number(1, 1000))] = 0
    dice: Annotated[int, within(1, 10)] = 0
    to_hit: Annotated[int, within(1, 6)] = 0
    save: Annotated[int, within(-6, 0)] = 0


class StandForm(Form):
    move: Annotated[float, PlainValidator(number(0, 60))] = 0
    save: Annotated[int, PlainValidator(_save)] = 0
    assault: Annotated[int, within(-6, 20)] = 0
    morale: Annotated[int, within(1, 6)] = 0
    weapons: Annotated[tuple[str, ...], PlainValidator(several(values.name, 4))] = ()
    vehicle: Flag = False
    psyker: Flag = False


class KitKeys(Form):
    """The top-level keys that describe kit."""

    weapon: Any = None
    stand: Any = None


class Kit(NamedTuple):
    weapons: Mapping[str, Weapon]
    profiles: Mapping[str, Profile]


@cache
def stock_kit() -> Kit:
    path = ASSETS / "rules" / "massed-kit.toml"
    place = Location(str(path))
    kit = read_kit(KitKeys.read(parse_toml(path.read_text("utf-8"), place.where), place), Kit({}, {}))
    place.refuse_faults()
    return kit


def read_kit(file: KitKeys, stock: Kit) -> Kit:
    """An entry with a known name changes only the keys that it gives."""
    weapons = dict(stock.weapons)
    for name, entry, place in entries_of(file, "weapon", weapons):
        weapons[name] = replace(weapons.get(name, Weapon(name)), **WeaponForm.read(entry, place).given())
    profiles = {
        name: replace(each, weapons=tuple(weapons[weapon.name] for weapon in each.weapons))
        for name, each in stock.profiles.items()
    }
    for name, entry, place in entries_of(file, "stand", profiles):
        form = StandForm.read(entry, place)
        given = form.given()
        if "weapons" in given:
            known = (look_up(form, "weapons", "weapon", each, weapons) for each in form.weapons)
            given["weapons"] = tuple(weapons[each] for each in known if each)
        profiles[name] = replace(profiles.get(name, Profile(name)), **given)
    return Kit(weapons, profiles)
