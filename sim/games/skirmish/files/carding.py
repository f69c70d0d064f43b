"""Writes gang files: one from a scenario's side, and one with what a post-game has changed."""

from collections import Counter
from collections.abc import Mapping

from sim.errors import Refused
from sim.files.editing.draft import Changes, Draft, Entry, entry_of
from sim.files.forms import Location
from sim.frozen import replace
from sim.games.skirmish.files.enlisting import unused, with_forces, with_kit
from sim.games.skirmish.files.gangs import FORMAT, PLACE_KEYS, Gang, gang_of, parse_gang
from sim.games.skirmish.files.kit import Kit, KitKeys, stock_kit
from sim.games.skirmish.files.sides import MOST_XP
from sim.games.skirmish.rules.kit import RECRUIT_ROLE, Profile
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.postgame.gang import LastingGang
from sim.words import plain

SCENARIO_KEYS = "must_survive", "damage"  # of a ship: they belong to one battle


def gang_of_side(source: str, name: str) -> Gang:
    """A side as its scenario's text has it, with no places, and with only the kit that it uses."""
    scenario = Draft(source)
    # By name, since a house rule may have changed which side goes first.
    sides = enumerate(scenario.entries(("side",)), 1)
    addresses = {plain(str(side.get("name", f"Side {number}"))): at for number, (at, side) in sides}
    address = addresses.get(plain(name))
    if address is None:
        raise Refused(f"This game does not hold the text of its scenario, so {name} cannot be kept.")
    forces: Entry = {"hq": scenario.entry((*address, "hq")) or None}
    for key, places in PLACE_KEYS.items():
        entries = [entry for _, entry in scenario.entries((*address, key))]
        forces[key] = [_without(entry, *places, *SCENARIO_KEYS) for entry in entries]
    tables = entry_of(scenario.tables)
    kit = {key: dict(tables[key]) for key in KitKeys.model_fields if tables.get(key)}
    draft = with_forces(Draft(f"format = {FORMAT}\n").change((), {"name": name}), (), forces)
    return parse_gang(with_kit(draft, _used(kit, draft.tables)).text, name)


def _without(entry: Entry, *keys: str) -> Entry:
    return {key: value for key, value in entry.items() if key not in keys}


def _used(kit: dict[str, Entry], forces: Mapping[str, object]) -> dict[str, Entry]:
    """The kit, less each entry without which the gang reads the same."""

    def read(tables: dict[str, Entry]) -> object:
        place = Location("gang")
        gang = gang_of({**forces, **tables}, place)
        return gang.fighters, gang.hq, len(place.faults)

    whole = read(kit)
    for table, entries in kit.items():
        for name in reversed(entries):  # a launcher comes after its load
            fewer = {**kit, table: _without(kit[table], name)}
            if read(fewer) == whole:
                kit = fewer
    return {table: entries for table, entries in kit.items() if entries}


def with_changes(
    gang: Gang, cards: Mapping[int, Fighter], after: LastingGang, joined: list[Fighter]
) -> Draft:
    """The gang's text with what has changed since `cards`, which are by their place in its file.

    Only the differences are written, so nothing that house rules did to the battle gets into the file.
    """
    draft = Draft(gang.text)
    now = {index: after.fighter(card.name) for index, card in cards.items()}
    changes: Changes = {}
    for index, card in now.items():
        if card:
            changes["fighter", index] = _keys(gang.kit, gang.fighters[index], cards[index], card)
    draft = draft.changed(changes)
    taken = {plain(each.name) for each in gang.fighters} | {plain(each.name) for each in gang.craft}
    for recruit in joined:
        draft = draft.append(
            ("fighter",), _entry_of(recruit, unused(recruit.name, taken), gang.kit, after.juve)
        )
    gone = [("fighter", index) for index, card in now.items() if card is None]
    draft = draft.remove(*gone)
    if not draft.entries(("fighter",)):
        draft = draft.begin(("hq",))  # so that it is still known for a gang
    return draft


def _entry_of(recruit: Fighter, name: str, kit: Kit, juve: Profile | None) -> Entry:
    """In a campaign, a recruit may have fought and advanced since it joined, with the profile `juve`."""
    raw = Fighter(name, 0, RECRUIT_ROLE, juve or stock_kit().profiles[RECRUIT_ROLE], recruit.weapons)
    weapons = [each.name for each in recruit.weapons if each.name != "knife"]
    keys = _keys(kit, replace(raw, profile=kit.profiles[RECRUIT_ROLE]), raw, recruit)
    entry = {"name": name, "profile": RECRUIT_ROLE, "weapons": weapons, **keys}
    return {key: value for key, value in entry.items() if value is not None}


def _keys(kit: Kit, filed: Fighter, was: Fighter, now: Fighter) -> Entry:
    """What must be set, or with None removed, in a filed fighter's entry."""
    role = now.role if now.role != was.role else filed.role
    keys: Entry = {"profile": role} if role != filed.role else {}
    for key, old in vars(filed.profile).items():
        value = max(min(1, old), old + getattr(now.profile, key) - getattr(was.profile, key))
        if value != old or role != filed.role:
            keys[key] = None if value == getattr(kit.profiles[role], key) else value
    skills = [each.name for each in filed.skills]
    if learnt := [each.name for each in now.skills if each not in was.skills and each.name not in skills]:
        keys["skills"] = skills + learnt
    if now.injuries != was.injuries:
        injuries = Counter(filed.injuries) - (Counter(was.injuries) - Counter(now.injuries))
        suffered = Counter(now.injuries) - Counter(was.injuries)
        keys["injuries"] = [*injuries.elements(), *suffered.elements()] or None
    if now.xp != was.xp:
        # A card with no experience has just been given its role's, which must not be added to any since.
        keys["xp"] = min(MOST_XP, filed.xp + now.xp - was.xp if was.xp else max(filed.xp, now.xp))
    return keys
