"""A roster as a gang file."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from sim.errors import BrokenFile
from sim.files.atomic import write_whole
from sim.files.editing.statements import dotted, written
from sim.files.text import read_text
from sim.games.skirmish.files.gangs import FORMAT, free_path, library, parse_gang
from sim.games.skirmish.files.imports.made import Made
from sim.games.skirmish.files.imports.recruits import Roster
from sim.games.skirmish.files.imports.sheet import read_roster
from sim.games.skirmish.files.imports.stores import Stores
from sim.games.skirmish.files.imports.unknown import Meant, Unknown, refuse_unanswered
from sim.games.skirmish.files.kit import stock_kit
from sim.games.skirmish.rules.models import Fighter
from sim.words import count, listed


class Imported(NamedTuple):
    """A roster as a gang file, or in a scenario. It is not to be written while an unknown word is needed."""

    made: Made
    fighters: list[Fighter]
    unknown: list[Unknown]
    asides: list[str]  # the notes that are not about words in doubt
    not_played: list[str]


def imported(text: str, found: str, fighters: list[Fighter], stores: Stores, more: Iterable[str]) -> Imported:
    """`more` is any notes beside the roster's and the stores' own."""
    traits = [trait for each in fighters for trait in (*each.skills, *each.wargear)]
    not_played = list(dict.fromkeys(trait.name for trait in traits if not trait.played))
    asides = [f"On the cards, but not played: {listed(not_played)}."] if not_played else []
    asides += [*stores.notes, *stores.roster.notes, *more]
    notes = [f"{each.question} {each.otherwise} for {each.who}." for each in stores.doubts()]
    return Imported(Made(text, found, (*notes, *asides)), fighters, stores.unknown, asides, not_played)


def gang_text(path: Path) -> str:
    """A roster's file as a gang's. Raises BrokenFile if it cannot be read, or a player must be asked."""
    gang = as_gang(read_roster(path))
    refuse_unanswered(gang.unknown, str(path))
    return gang.made.text


def as_gang(roster: Roster, meant: Meant | None = None) -> Imported:
    stores = Stores(roster, stock_kit(), meant or {}, own_profiles=True)
    text = written({"format": FORMAT, "name": roster.name})
    for recruit, fighter in zip(roster.recruits, stores.fighters, strict=True):
        text += f"\n[[fighter]]\n{written(fighter)}"
        text += "".join(f"# {remark}\n" for remark in stores.remarks(recruit))
    for address, keys in stores.declared.items():
        text += f"\n[{dotted(address)}]\n{written(keys)}"
    text = _stamp(text) + text
    fighters = list(parse_gang(text, str(roster.path)).fighters)
    return imported(text, f"{roster.name}: {count(len(fighters), 'fighter')}.", fighters, stores, ())


def _stamp(text: str) -> str:
    return f"# Imported from a roster ({crc32(text.encode()):08x}).\n"


def is_as_imported(path: Path) -> bool:
    """Whether a file is an imported gang that nobody has changed, so that none of their work is in it."""
    try:
        first, _, rest = read_text(path).partition("\n")
    except BrokenFile:
        return False
    return f"{first}\n" == _stamp(rest)


def shelve(text: str) -> Path:
    """Saves a gang in the player's library, unless the very same one is there, and returns its path."""
    for each in library():
        if each.gang and each.gang.text == text:
            return each.path
    path = free_path(parse_gang(text).name)
    write_whole(path, text.encode(), make_folder=True)
    return path
