"""Lengths that are written with their unit, as in "120 cm" or "4 ft"."""

import re
from typing import Any

from sim.catalogue import boxes
from sim.words import plain

DECIMAL = r"[+\-−]?(?:\d+\.?\d*|\.\d+)"
PLACES = 4
_INCH = 2.54
_CENTIMETRES_IN = {
    **dict.fromkeys(['"', "″", "”", "''", "in", "ins", "inch", "inches"], _INCH),
    **dict.fromkeys(["'", "′", "’", "ft", "foot", "feet"], 12 * _INCH),
    **dict.fromkeys(["mm", "millimetres", "millimeters"], 0.1),
    **dict.fromkeys(["cm", "centimetre", "centimetres", "centimeter", "centimeters"], 1.0),
    **dict.fromkeys(["m", "metre", "metres", "meter", "meters"], 100.0),
}
_LENGTH = re.compile(rf"({DECIMAL})\s*(\D+)")


class Metric(str):
    """A length from a game that is measured in centimetres. It stays text, so that an edit keeps its unit."""


def unit_of(value: object) -> str:
    """The unit that a value is converted to."""
    return "cm" if isinstance(value, Metric) else "in"


def converted(value: object, unit: str = "") -> float | None:
    """A length in that unit, or else in its game's. None if the value is not a number with a unit."""
    if not isinstance(value, str) or len(value) >= 40:
        return None
    found = _LENGTH.fullmatch(value.strip().lower())
    if found is None or found[2] not in _CENTIMETRES_IN:
        return None
    number = float(found[1].replace("−", "-"))
    wanted = _CENTIMETRES_IN[unit or unit_of(value)]
    if _CENTIMETRES_IN[found[2]] == wanted:
        return number
    return round(number * _CENTIMETRES_IN[found[2]] / wanted, PLACES)


def with_unit(tables: dict[str, Any]) -> dict[str, Any]:
    """A file's tables, in which each length knows the unit of the file's game."""
    named = [plain(str(value)) for key, value in tables.items() if plain(key) == "game"]
    if any(box.unit == "cm" and box.name in named for box in boxes()):
        return {key: _metric(value) for key, value in tables.items()}
    return tables


def _metric(value: object) -> object:
    if isinstance(value, dict):
        return {key: _metric(each) for key, each in value.items()}
    if isinstance(value, list):
        return [_metric(each) for each in value]
    return value if converted(value) is None else Metric(value)
