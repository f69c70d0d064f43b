"""Profiles, armour and weapons: the stock file, and a scenario's changes to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Annotated, Any, get_args

from pydantic import PlainValidator

from sim.files import values
from sim.files.forms import Form, Location
from sim.files.named import entries_by_file, entries_in, entries_of, look_up
from sim.files.text import parse_toml
from sim.files.values import Flag, Name, choice, number, pair, whole, within
from sim.games.skirmish.files.traits import read_traits
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.kit import Damage, Mode, Profile, SupportWeapon, Weapon, WeaponKind, dice_of
from sim.shipped import ASSETS
from sim.words import find

USUAL_PROFILE = "ganger"
MOST_BLASTS = 12
LONGEST_STRIP = 48
MOST_DAMAGE_ROLLS = 6**4  # the odds try every way that damage dice can fall
MOST_MODES = 6
# The stock weapons that scenario format 1 began with. A file's own design may have any other name.
FIRST_WEAPONS = (
    *("stub gun", "autopistol", "laspistol", "autogun", "lasgun", "boltgun", "shotgun", "meltagun"),
    *("heavy stubber", "autocannon", "frag missile", "knife", "sword", "chainsword"),
)


def _damage(value: object) -> object:
    try:
        if not isinstance(value, str):
            return whole(1, 20)(value)
        text = "".join(value.lower().split())
        dice = dice_of(text)
    except ValueError:
        raise ValueError(
            f'{values.shown(value)} is not dice, such as "d3" or "2d6", or a whole number from 1 to 20.'
        ) from None
    if max(6, dice.sides) ** dice.dice > MOST_DAMAGE_ROLLS:
        raise ValueError(f"{values.shown(value)} is too many dice. The most is 4d6, 3d10 or 2d20.")
    return text.removeprefix("1")


def _one_handed(value: object) -> tuple[int, int]:
    strength, save = pair(whole(-9, 10), "[Strength, save]")(value)
    return whole(1, 10)(strength), whole(-9, 0)(save)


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


class GunForm(BlowForm):
    """The figures that a mode can change."""

    range: Annotated[tuple[float, float], PlainValidator(pair(number(0, 1000), "[short, long]"))] = (0, 0)
    to_hit: Annotated[tuple[int, int], PlainValidator(pair(whole(-6, 6), "[short, long]"))] = (0, 0)
    sustained: Annotated[int, within(0, 6)] = 0
    strength_bonus: Annotated[int, within(0, 6)] = 0
    rests: Flag = False


class ModeForm(GunForm):
    needs: Name = None


class WeaponForm(GunForm):
    kind: Annotated[str, PlainValidator(choice("kind of weapon", get_args(WeaponKind)))] = ""
    stock: Flag = True
    parry: Flag = False
    high_impact: Flag = False
    always_wounds: Flag = False
    web: Flag = False
    template: Annotated[float, PlainValidator(number(0, 24))] = 0
    one_shot: Flag = False
    ammo_every_shot: Flag = False
    move_or_fire: Flag = False
    mode: Any = None
    launches: Name = None
    launched_as: Name = None
    usual_load: Name = None
    no_fight: Flag = False
    cannot_be_parried: Flag = False
    double_fumbles: Flag = False
    two_hands: Flag = False
    one_handed: Annotated[tuple[int, int], PlainValidator(_one_handed)] = (0, 0)
    loses_ties: Flag = False
    takes_out: Flag = False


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
    for layer, entries in enumerate(entries_by_file(file, "weapon", weapons)):
        for name, entry, place in entries:
            form = WeaponForm.read(entry, place)
            from_stock = changes_stock(name, form.given()) or (layer > 0 and form.stock)
            if layer == 0 and not from_stock and name in weapons:
                del weapons[name]
                name = values.name(find(name, file.weapon))  # a design keeps its writer's spelling
            before = weapons[name] if from_stock and name in weapons else Weapon(name)
            weapons[name] = _weapon(form, before, weapons)
    for name, launcher in weapons.items():
        if launcher.usual_load:  # which this file may have changed
            load = replace(weapons[find(launcher.usual_load.name, weapons) or name], usual_load=None)
            weapons[name] = replace(launcher, usual_load=load)
    for name, entry, place in entries_of(file, "support_weapon", support):
        changes = SupportWeaponForm.read(entry, place).given()
        strike = replace(support.get(name, SupportWeapon(name)), **changes)
        support[name] = replace(strike, speed=strike.speed or None)
    skills = read_traits(file, "skill", stock.skills)
    wargear = read_traits(file, "wargear", stock.wargear)
    return Kit(profiles, armour, weapons, support, skills, wargear)


def following(own: Kit, house: Kit) -> Kit:
    """A gang's kit, with the house's in place of whatever the gang has left as stock."""
    shelves = {}
    for shelf, stock in vars(stock_kit()).items():
        changed = {name: each for name, each in getattr(own, shelf).items() if each != stock.get(name)}
        theirs = getattr(house, shelf)
        shelves[shelf] = {name: each for name, each in theirs.items() if not find(name, changed)} | changed
    return Kit(**shelves)


def changes_stock(name: str, keys: Mapping[str, object]) -> bool:
    """Whether an entry changes any stock weapon of its name. If not, it is a whole design of its own."""
    if "stock" in keys:
        return bool(keys["stock"])
    describes_it = "kind" in keys or "range" in keys  # a new weapon has always needed one of the two
    return name in FIRST_WEAPONS or not describes_it


def _weapon(form: WeaponForm, before: Weapon, known: Mapping[str, Weapon]) -> Weapon:
    changes = form.given()
    changes.pop("mode", None)
    changes.pop("stock", None)
    if changes.pop("usual_load", None) and form.usual_load:
        load = look_up(form, "usual_load", "weapon", form.usual_load, known)
        changes["usual_load"] = known[load] if load else None
    weapon = replace(before, modes=_modes(form, before), **changes)
    if weapon.range[0] > weapon.range[1]:
        form.fault("range", "The short range must come first.")
    elif weapon.kind not in ("melee", "grenade") and not weapon.range[1] and not form.spoilt("kind"):
        form.fault("range", 'A gun needs a range, as [short, long]. For a blade, say kind = "melee".')
    elif weapon.template >= weapon.range[1] and weapon.template:
        form.fault("template", "A template must be narrower than it is long. Its length is the long range.")
    return weapon


def _modes(form: WeaponForm, before: Weapon) -> tuple[Mode, ...]:
    modes = {each.name: each for each in before.modes}
    for name, entry, place in entries_in(form.mode, form.place, "mode", modes):
        given = ModeForm.read(entry, place)
        modes[name] = replace(modes.get(name, Mode(name)), **given.given())
        if given.range[0] > given.range[1]:
            given.fault("range", "The short range must come first.")
    if len(modes) > MOST_MODES:
        form.fault("mode", f"There are {len(modes)}, and the limit is {MOST_MODES}.")
    return tuple(modes.values())
