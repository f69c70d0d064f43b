"""What an import or the generator makes: a scenario's new text, and an account of it."""

import json
from collections.abc import Iterable, Mapping
from typing import NamedTuple
from unicodedata import normalize

from sim.errors import BrokenFile
from sim.files.editing.draft import Entry
from sim.files.forms import Location
from sim.files.header import FORMAT
from sim.files.scenario import scenario_of
from sim.files.text import parse_toml
from sim.files.values import LONGEST_NAME
from sim.games.skirmish.rules.scenario import Scenario, skirmish

LABEL = "The scenario"
USUAL_SIZE = 48.0


class Made(NamedTuple):
    text: str  # the whole scenario
    found: str  # a sentence
    notes: tuple[str, ...] = ()  # whatever was left out, moved or assumed


def title(stem: str) -> str:
    """A file's name as a name in a scenario."""
    words = as_name(stem.replace("_", " ").replace("-", " "))
    return words[:1].upper() + words[1:]


def as_name(text: str, longest: int = LONGEST_NAME - 20) -> str:
    """Any text as a name: on one line, printable, and with room left for words such as "drop ship"."""
    words = " ".join("".join(c if c.isprintable() else " " for c in normalize("NFC", text)).split())
    return words[:longest].strip() or "Untitled"


def _literal(value: object) -> str:
    if isinstance(value, list | tuple):
        return f"[{', '.join(map(_literal, value))}]"
    if isinstance(value, Mapping):
        return f"{{ {', '.join(f'{key} = {_literal(each)}' for key, each in value.items())} }}"
    if isinstance(value, float):
        return f"{round(value, 2) + 0:g}"
    return json.dumps(value, ensure_ascii=False)


def sections(header: str, entries: Iterable[Entry]) -> str:
    """New text in bulk. A `Draft` reads the whole file again for each entry, and a map has thousands."""
    lines = []
    for entry in entries:
        lines.append(f"\n[[{header}]]\n")
        lines += [f"{key} = {_literal(value)}\n" for key, value in entry.items()]
    return "".join(lines)


def ending_like(text: str, lines: str) -> str:
    """Lines that are to join a text, with its own line endings."""
    return lines.replace("\n", "\r\n") if "\r\n" in text else lines


def bare(name: str, width: float = USUAL_SIZE, depth: float = USUAL_SIZE) -> str:
    size = f"width = {_literal(width)}\ndepth = {_literal(depth)}\n"
    return f"format = {FORMAT}\nname = {_literal(name)}\n\n[table]\n{size}"


def as_it_stands(text: str) -> tuple[Scenario, list[str]]:
    """What can be read of a scenario that may have faults, and those faults."""
    place = Location(LABEL)
    return skirmish(scenario_of(parse_toml(text, LABEL), place, LABEL)), place.faults


def checked(text: str, before: list[str]) -> Scenario:
    """Refuses a text with more faults than `before`. Those that it already had are its writer's to mend."""
    scenario, faults = as_it_stands(text)
    if len(faults) > len(before):
        raise BrokenFile([fault for fault in faults if fault not in before] or faults)
    return scenario
