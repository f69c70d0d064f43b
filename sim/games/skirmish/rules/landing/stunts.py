"""Stunts. Each is a rule in the chapter "Stunts", and its effects are its settings: `hot-and-heavy.to-hit`.

The stock ones are in assets/rules/support.toml, and `files/stunts.py` adds a file's own to the rulebook.
The rest of the game asks what a stunt does, and never what it is called.
"""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple

from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.settings import Rules
from sim.words import find, suggest

CHAPTER = "Stunts"


class Stunt(NamedTuple):
    name: str
    title: str
    modifier: int = 0  # on the landing check
    deviation: int = 0  # dice added to those that the check leaves
    to_hit: int = 0  # on shots at the ship, until its next turn
    lifts_off: bool = False  # in the same turn, if the check is no more than Leadership
    precise: bool = False  # dead on target under Leadership; the modifier counts only over it
    under_cover: bool = False  # the LZ may be under a roof


def setting_of(stunt: str, key: str) -> str:
    """The name of the setting that holds one of a stunt's effects."""
    return f"{stunt}.{key.replace('_', '-')}"


@lru_cache(64)
def stunts_of(rules: Rules) -> Mapping[str, Stunt]:
    """Every stunt by its name, the stock ones first."""

    def read(name: str) -> Stunt:
        def number(key: str) -> int:
            return int(rules.values.get(setting_of(name, key), 0))

        def switch(key: str) -> bool:
            return rules.values.get(setting_of(name, key)) == "on"

        return Stunt(
            name,
            rules.rules[name].title,
            modifier=number("modifier"),
            deviation=number("deviation"),
            to_hit=number("to_hit"),
            lifts_off=switch("lifts_off"),
            precise=switch("precise"),
            under_cover=switch("under_cover"),
        )

    names = [each.name for each in rules.rules.values() if each.chapter == CHAPTER]
    return {name: read(name) for name in names}


def declared(rules: Rules, names: Iterable[str]) -> list[Stunt]:
    """The stunts that a player has named, each once and in the rulebook's order."""
    known = stunts_of(rules)
    meant = set()
    for name in names:
        found = name if name in known else find(name, known)
        if found is None:
            raise Refused(f"No stunt is called '{name}'. {suggest(name, known)}".strip())
        meant.add(found)
    return [each for each in known.values() if each.name in meant]


def goes_under_cover(rules: Rules, names: Iterable[str]) -> bool:
    """Whether these stunts allow an LZ under a roof."""
    return any(each.under_cover for each in declared(rules, names))


def flying(rules: Rules, ship: Craft, names: Iterable[str]) -> Craft:
    """The ship as a target while it flies these stunts. It is `hot` if any of them changes shots at it."""
    flown = declared(rules, names)
    return replace(ship, hot=any(each.to_hit for each in flown), stunts=tuple(each.name for each in flown))


def shot_at_modifiers(rules: Rules, ship: Craft) -> list[tuple[str, int]]:
    """What a ship's stunts add to shots at it, each with its title."""
    if not ship.hot:
        return []
    # An older save names none, and its rules have just one stunt that makes a ship hot.
    flown = declared(rules, ship.stunts or stunts_of(rules))
    return [(each.title, each.to_hit) for each in flown]
