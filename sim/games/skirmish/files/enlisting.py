"""Writes a gang into a scenario as one of its sides.

The gang's own kit goes with it, and never changes anyone else's. Where the scenario or the stock has
something different of the same name, the gang's is renamed after the gang. So is a gun whose load is.
"""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sim.files.editing.draft import Draft, Entry, entry_of
from sim.files.editing.statements import Address
from sim.files.forms import Location, key_of
from sim.files.text import parse_toml
from sim.files.values import LONGEST_NAME
from sim.games.skirmish.files.gangs import Gang
from sim.games.skirmish.files.kit import Kit, KitKeys, changes_stock, read_kit, stock_kit
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.kit import Weapon
from sim.shipped import ASSETS
from sim.words import find, plain

# Each table of kit, and its field in `Kit`.
SHELVES = {
    "weapon": "weapons",
    "armour": "armour",
    "skill": "skills",
    "wargear": "wargear",
    "support_weapon": "support_weapons",
}
CARRIED = {
    "weapons": "weapon",
    "skills": "skill",
    "wargear": "wargear",
}  # a fighter's lists, and their tables


class Enlisted(NamedTuple):
    side: Entry  # `name`, `hq`, and the lists `ship` and `fighter`, with no places
    kit: dict[str, Entry]  # for each top-level table, such as `weapon`, the entries to add to it


def kit_in(tables: Mapping[str, Any]) -> Kit:
    """The stock kit with a file's changes, passing over any faults."""
    keys = {key: value for key, value in entry_of(tables).items() if key in KitKeys.model_fields}
    return read_kit(KitKeys.read(keys, Location("")), stock_kit())


def enlisted(gang: Gang, scenario: Mapping[str, Any]) -> Enlisted:
    """The gang as a side for the scenario with those tables. Its ships and fighters get unused names."""
    own = entry_of(gang.tables)
    sides = _entries(entry_of(scenario).get("side"))
    models = [each for side in sides for key in ("ship", "fighter") for each in _entries(side.get(key))]
    taken = {plain(str(each.get("name"))) for each in models}
    there = kit_in(scenario)
    kit, renamed = _own_kit(gang, there)
    _follow_loads(gang, scenario, there, kit, renamed)

    hq = entry_of(own.get("hq"))
    if renamed["support_weapon"]:
        hq["weapons"] = [renamed["support_weapon"].get(each.name, each.name) for each in gang.hq.batteries]
    ships = _entries(own.get("ship")) or [{}]
    for entry, ship in zip(ships, gang.ships, strict=True):
        entry["name"] = unused(ship.name, taken)
    fighters = _entries(own.get("fighter"))
    for entry, fighter in zip(fighters, gang.fighters, strict=True):
        entry["name"] = unused(fighter.name, taken)
        if "knife" in renamed["weapon"] and not find("knife", _names(entry.get("weapons"))):
            entry["weapons"] = [*_names(entry.get("weapons")), "knife"]
        for key, table in CARRIED.items():
            if key in entry:
                entry[key] = [_called(each, renamed[table]) for each in _names(entry[key])]
        if fighter.armour:
            entry["armour"] = _called(fighter.armour, renamed["armour"])
        # The rules know a leader or a juve by its profile's name, so a profile is never renamed.
        role = find(fighter.role, there.profiles)
        if role is None:
            kit.setdefault("profile", {})[fighter.role] = dict(vars(gang.kit.profiles[fighter.role]))
        elif there.profiles[role] != gang.kit.profiles[fighter.role] != stock_kit().profiles.get(role):
            entry.update(vars(fighter.profile))
    name = unused(gang.name, {plain(str(side.get("name"))) for side in sides})
    return Enlisted({"name": name, "hq": hq, "ship": ships, "fighter": fighters}, kit)


def with_side(draft: Draft, side: Entry, kit: Mapping[str, Entry]) -> Draft:
    """The scenario with one more side, given as `enlisted` gives it, with any places added."""
    draft = draft.append(("side",), {key: side[key] for key in side if key not in ("hq", "ship", "fighter")})
    return with_kit(with_forces(draft, draft.entries(("side",))[-1][0], side), kit)


def joined(draft: Draft, index: int, gang: Gang, places: Sequence[Entry]) -> Draft:
    """The scenario with a gang's fighters added to a side, each with the keys of its place.

    A side that has no fighters yet takes the gang's name and ships as well.
    """
    address = ("side", index)
    takes_over = not draft.entries((*address, "fighter"))
    old_name = str(draft.entry(address).get("name", f"Side {index + 1}"))
    if takes_over:
        draft = draft.change(address, {"name": old_name}).remove((*address, "hq"), (*address, "ship"))
    side, kit = enlisted(gang, draft.tables)
    fighters = [entry | place for entry, place in zip(side["fighter"], places, strict=True)]
    if not takes_over:
        return with_kit(with_forces(draft, address, {"fighter": fighters}), kit)
    if plain(old_name) != plain(gang.name):
        draft = draft.change(address, {"name": side["name"]})
        if plain(str(draft.get(("objective", "side")))) == plain(old_name):
            draft = draft.change(("objective",), {"side": side["name"]})
    return with_kit(with_forces(draft, address, side | {"fighter": fighters}), kit)


def with_forces(draft: Draft, address: Address, side: Entry) -> Draft:
    """The side at that address with the `hq`, `ship` and `fighter` of another."""
    for key in "hq", "ship", "fighter":
        given = side.get(key)
        if isinstance(given, dict):
            draft = draft.change((*address, key), given)
        elif isinstance(given, list):
            draft = draft.extend((*address, key), given) if given else draft
        elif given is not None:
            draft = draft.change(address, {key: given})
    return draft


def with_kit(draft: Draft, kit: Mapping[str, Entry]) -> Draft:
    for table, entries in kit.items():
        draft = draft.change((table,), entries)
    return draft


def _own_kit(gang: Gang, there: Kit) -> tuple[dict[str, Entry], dict[str, dict[str, str]]]:
    """The entries that the scenario needs, and the new names of any that were renamed, table by table."""
    kit: dict[str, Entry] = {}
    renamed: dict[str, dict[str, str]] = {table: {} for table in SHELVES}
    for table, shelf in SHELVES.items():
        ours = getattr(gang.kit, shelf)
        theirs = getattr(there, shelf)
        taken = {plain(name) for name in (*ours, *theirs)}
        for typed, entry in (entry_of(gang.tables).get(table) or {}).items():
            name = find(typed, ours) or typed
            rival = find(name, theirs)
            if rival is None:
                kit.setdefault(table, {})[name] = entry
            elif _differ(theirs[rival], ours[name]):
                renamed[table][name] = unused(f"{name} of {gang.name}", taken)
                kit.setdefault(table, {})[renamed[table][name]] = _in_full(table, name, entry)
    return kit, renamed


def _follow_loads(
    gang: Gang,
    scenario: Mapping[str, Any],
    there: Kit,
    kit: dict[str, Entry],
    renamed: dict[str, dict[str, str]],
) -> None:
    """Point the gang's guns at any loads that were renamed. A gun that others may carry is copied first."""
    carried = {gun.name for fighter in gang.fighters for gun in fighter.weapons}
    taken = {plain(name) for name in (*gang.kit.weapons, *there.weapons, *renamed["weapon"].values())}
    filed = entry_of(scenario).get("weapon") or {}
    for name, ours in gang.kit.weapons.items():
        called = renamed["weapon"].get(name, name)
        is_own = called in kit.get("weapon", {})
        shared = find(name, there.weapons) or name
        changes = _renamed_loads(ours if is_own else there.weapons.get(shared, ours), renamed)
        if is_own and (changes or ours.usual_load):
            entry = kit["weapon"].pop(called)  # it goes last, since a launcher must come after its load
        elif changes and name in carried:
            called = unused(f"{name} of {gang.name}", taken)
            renamed["weapon"][name] = called
            entry = _in_full("weapon", shared, filed.get(find(name, filed), {}))
        else:
            continue
        kit.setdefault("weapon", {})[called] = _merged(entry, changes)


def _renamed_loads(gun: Weapon, renamed: Mapping[str, Mapping[str, str]]) -> Entry:
    """The keys of a gun's entry that name a renamed load, with the new names."""
    changes: Entry = {}
    if gun.usual_load and gun.usual_load.name in renamed["weapon"]:
        changes["usual_load"] = renamed["weapon"][gun.usual_load.name]
    for mode in gun.modes:
        if find(mode.needs, renamed["wargear"]):
            changes.setdefault("mode", {})[mode.name] = {"needs": _called(mode.needs, renamed["wargear"])}
    return changes


def _in_full(table: str, name: str, entry: object) -> object:
    """An entry that means the same under a name that the stock does not have."""
    if table == "weapon" and isinstance(entry, dict):
        keys = {key_of(key): value for key, value in entry.items()}
        if not changes_stock(name, keys):
            return entry
    return _merged(_stock_entry(table, name), entry)


def _differ(one: object, other: object) -> bool:
    """Whether two things of one name would play differently."""
    if isinstance(one, Trait) and isinstance(other, Trait):
        return (one.effects, one.played) != (other.effects, other.played)
    return one != other


def _merged(stock: object, own: object) -> object:
    """An entry in full: the stock one under a gang's changes, which may reach into its modes."""
    if not (isinstance(stock, dict) and isinstance(own, dict)):
        return own
    whole = dict(stock)
    for typed, value in own.items():
        key = find(typed, stock) or typed
        whole[key] = _merged(stock.get(key), value)
    return whole


def _stock_entry(table: str, name: str) -> object:
    path = ASSETS / "rules" / ("traits.toml" if table in ("skill", "wargear") else "kit.toml")
    return parse_toml(path.read_text("utf-8"), str(path)).get(table, {}).get(name)


def _entries(given: object) -> list[Entry]:
    """The tables of a list. A lone table stands for a list of one."""
    if isinstance(given, dict):
        return [entry_of(given)]
    return [entry_of(each) for each in given] if isinstance(given, list) else []


def _names(given: object) -> list[str]:
    if isinstance(given, list):
        return [str(each) for each in given]
    return [] if given is None else [str(given)]


def _called(name: str, renamed: Mapping[str, str]) -> str:
    old = find(name, renamed)
    return renamed[old] if old else name


def unused(wanted: str, taken: set[str]) -> str:
    """The name, numbered if it is among those taken, to which it is then added."""
    name = wanted[:LONGEST_NAME].strip()
    number = 1
    while plain(name) in taken:
        number += 1
        name = f"{wanted[: LONGEST_NAME - 4].strip()} {number}"
    taken.add(plain(name))
    return name
