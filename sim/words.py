"""Numbers and names as players write them, the same in the window and the terminal."""

import re
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import SupportsFloat


def percent(chance: SupportsFloat, places: int = 1) -> str:
    """A chance as a percentage that reads 0% or 100% only when it is exactly so."""
    share = float(chance)
    if share <= 0 or share >= 1:
        return "0%" if share <= 0 else "100%"
    least = 10.0**-places
    if share * 100 < least:
        return f"<{least:.{places}f}%"
    if share * 100 > 100 - least:
        return f">{100 - least:.{places}f}%"
    return f"{share * 100:.{places}f}%"


def inches(length: float, places: int = 1) -> str:
    return f"{round(length, places) + 0:g}″"


def centimetres(length: float, places: int = 1) -> str:
    return f"{round(length, places) + 0:g} cm"


def level(height: float) -> str:
    return f"{inches(height, 2)} up" if height else "ground"


def degrees(bearing: float) -> str:
    return f"{round(bearing) % 360:03d}°"


def signed(number: int) -> str:
    return f"{number:+d}".replace("-", "−")


def count(number: int, one: str, many: str = "") -> str:
    return f"{number} {one if number == 1 else many or one + 's'}"


def listed(names: Iterable[str], joint: str = "and") -> str:
    *first, last = list(names) or [""]
    return f"{', '.join(first)} {joint} {last}" if first else last


@lru_cache(4096)
def plain(name: str) -> str:
    """A name without its case or separators, so that "Hot and Heavy" finds hot-and-heavy."""
    return re.sub(r"[\s_-]+", "-", name.strip().casefold())


def find(name: str, known: Iterable[str]) -> str | None:
    wanted = plain(name)
    return next((each for each in known if plain(each) == wanted), None)


def suggest(name: str, known: Iterable[str]) -> str:
    """The sentence that follows "unknown name": the near matches, or else a short list of choices."""
    choices = {plain(each): each for each in known}
    if near := get_close_matches(plain(name), choices, n=3):
        return f"Did you mean {listed((choices[each] for each in near), 'or')}?"
    return f"Choose from {listed(choices.values(), 'or')}." if 0 < len(choices) <= 16 else ""
