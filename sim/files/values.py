"""The kinds of value that a file holds. Each reader returns the clean value, or says plainly why not."""

import json
import math
import re
import unicodedata
from collections.abc import Callable, Collection
from typing import Annotated, Any, TypeVar

from pydantic import PlainValidator

from sim.lengths import DECIMAL, converted, unit_of
from sim.table.terrain import Point, Spot
from sim.words import find, suggest

T = TypeVar("T")
Reader = Callable[[Any], T]

FARTHEST = 1000
HIGHEST = 200
MOST_CORNERS = 2000
LONGEST_NAME = 80
LONGEST_TEXT = 20_000

_NUMBER = re.compile(rf"({DECIMAL})\s*[°+]?")


def shown(value: object) -> str:
    """A value much as it was typed, but short."""
    if isinstance(value, dict):
        return "a table"
    text = f"{value:g}" if isinstance(value, float) else json.dumps(value, ensure_ascii=False, default=str)
    return text if len(text) <= 60 else f"{text[:59]}…"


def _as_number(value: object) -> float:
    if isinstance(value, str) and len(value) < 40:
        found = _NUMBER.fullmatch(value.strip().replace("−", "-"))
        return float(found[1]) if found else math.nan
    return float(value) if isinstance(value, int | float) and not isinstance(value, bool) else math.nan


def number(low: float, high: float) -> Reader[float]:
    """A length that is given with a unit is converted to its game's."""

    def read(value: object) -> float:
        length = converted(value)
        found = _as_number(value) if length is None else length
        if not low <= found <= high:
            meaning = "" if length is None else f", which is {length:g} {unit_of(value)},"
            raise ValueError(f"{shown(value)}{meaning} is not a number from {low:g} to {high:g}.")
        return found

    return read


def angle(value: object) -> float:
    found = _as_number(value)
    if not -360 <= found <= 360:
        raise ValueError(f"{shown(value)} is not a number from -360 to 360.")
    return found


def whole(low: int, high: int) -> Reader[int]:
    def read(value: object) -> int:
        found = _as_number(value)
        if not (low <= found <= high and found.is_integer()):
            raise ValueError(f"{shown(value)} is not a whole number from {low} to {high}.")
        return int(found)

    return read


def flag(value: object) -> bool:
    words = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
    if (found := words.get(str(value).strip().lower())) is None:
        raise ValueError(f"{shown(value)} is neither true nor false.")
    return found


def text(value: object) -> str:
    if not isinstance(value, str):
        raise ValueError(f"{shown(value)} is not text in quotes.")
    if len(value) > LONGEST_TEXT:
        raise ValueError(f"The text is longer than {LONGEST_TEXT:,} characters, which is the limit.")
    if re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", value):
        raise ValueError(f"{shown(value)} holds a control character.")
    return unicodedata.normalize("NFC", value.strip())


def name(value: object) -> str:
    found = " ".join(text(str(value) if type(value) is int else value).split())
    if not 0 < len(found) <= LONGEST_NAME:
        raise ValueError(f"{shown(value)} is not a name of 1 to {LONGEST_NAME} characters.")
    return found


def unknown(what: str, given: str, known: Collection[str]) -> str:
    return f"No {what} is called {shown(given)}. {suggest(given[:LONGEST_NAME], known)}".strip()


def choice(what: str, known: Collection[str]) -> Reader[str]:
    def read(value: object) -> str:
        if (found := find(name(value), known)) is None:
            raise ValueError(unknown(what, name(value), known))
        return found

    return read


def several(each: Reader[T], most: int) -> Reader[tuple[T, ...]]:
    """A list. A lone word stands for a list of one."""

    def read(value: object) -> tuple[T, ...]:
        items = [value] if isinstance(value, str) else value
        if not isinstance(items, list):
            raise ValueError(f"{shown(value)} is not a list in [brackets].")
        if len(items) > most:
            raise ValueError(f"The list has {len(items):,} entries, and the limit is {most:,}.")
        found = []
        faults = []
        for item in items:
            try:
                found.append(each(item))
            except ValueError as fault:
                faults.append(str(fault))
        if faults:
            raise ValueError(" ".join(faults[:8]))
        return tuple(found)

    return read


def pair(each: Reader[T], form: str) -> Reader[tuple[T, T]]:
    def read(value: object) -> tuple[T, T]:
        if not isinstance(value, list) or len(value) != 2:
            raise ValueError(f"{shown(value)} is not of the form {form}.")
        return each(value[0]), each(value[1])

    return read


coordinate = number(-FARTHEST, FARTHEST)
point = pair(coordinate, "[x, y]")
points = several(point, MOST_CORNERS)


def spot(value: object) -> Spot:
    if not isinstance(value, list) or len(value) not in (2, 3):
        raise ValueError(f"{shown(value)} is not of the form [x, y] or [x, y, z].")
    x, y = point(value[:2])
    z = coordinate(value[2]) if len(value) == 3 else 0.0
    return x, y, z


def within(low: int, high: int) -> PlainValidator:
    return PlainValidator(whole(low, high))


# In a form, None is a key that was left out or was at fault.
Name = Annotated[str | None, PlainValidator(name)]
Names = Annotated[tuple[str, ...] | None, PlainValidator(several(name, 40))]
Text = Annotated[str, PlainValidator(text)]
Flag = Annotated[bool, PlainValidator(flag)]
Length = Annotated[float | None, PlainValidator(number(0.01, FARTHEST))]
Height = Annotated[float | None, PlainValidator(number(0, HIGHEST))]
Angle = Annotated[float, PlainValidator(angle)]
At = Annotated[Point | None, PlainValidator(point)]
Feet = Annotated[Spot | None, PlainValidator(spot)]
Points = Annotated[tuple[Point, ...] | None, PlainValidator(points)]
