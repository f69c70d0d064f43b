"""The numbers in a scenario's file, found by watching its reader, so that a new key needs no word here."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial, singledispatch
from typing import Any, NamedTuple

from sim.catalogue import box_of
from sim.engine.battle import House, Scenario
from sim.engine.rulebook import Setting
from sim.files import values
from sim.files.forms import Form, Location
from sim.files.header import Header
from sim.files.layers import layer_of
from sim.files.shapes import SHAPES, Outline
from sim.files.terrain import TableKeys
from sim.files.text import parse_toml
from sim.lengths import with_unit

GROUP = "scenario"  # stands for the rule that such a setting belongs to
TERRAIN = "terrain"  # likewise, for the numbers that make the table
LARGEST = 10**9
AXES = (("x", "How far east"), ("y", "How far north"))
Keys = dict[str, Any]
_BOUNDS: dict[tuple[type[Form], str], tuple[float, float]] = {}


class Entry(NamedTuple):
    """One table of a file, such as a ship's."""

    name: str  # its own, or else a path such as "Dust Runners.hq"
    where: str  # as a fault would place it, less the file's name
    form: type[Form]
    keys: Keys
    group: str


class Written(NamedTuple):
    """A number that is set by reading the file as if it had been written there."""

    setting: Setting
    where: str
    edit: Callable[[Keys, Any], Keys]  # from the entry's keys and a value, the keys that change


@singledispatch
def unwritten(thing: object, key: str) -> object:
    """The value that a key has when it is left out. A game registers the things that keep it elsewhere."""
    return getattr(thing, key, None)


def entries_of_file(scenario: Scenario) -> Sequence[Entry]:
    if not scenario.source:
        return ()
    return _entries(box_of(scenario).reader(), scenario.game, scenario.source, scenario.house)


@lru_cache(32)
def _entries(reader: Callable[..., object], game: str, text: str, house: tuple[House, ...]) -> list[Entry]:
    found: list[Entry] = []
    around: list[Entry] = []

    def note(form: type[Form], keys: Keys, where: str) -> Keys:
        while around and not where.startswith(f"{around[-1].where}: "):
            around.pop()
        entry = _entry(around[-1] if around else None, form, keys, where)
        around.append(entry)
        found.append(entry)
        return keys

    layers = tuple(layer_of(each, game, []) for each in house)
    reader(with_unit(parse_toml(text, game)), Location("", layers=layers, amend=note), "", {})
    return found


def _entry(parent: Entry | None, form: type[Form], keys: Keys, where: str) -> Entry:
    if parent is None:
        return Entry("", where, form, keys, GROUP)
    part = where.removeprefix(f"{parent.where}: ")
    called = re.fullmatch(r"[^(]* \((.*)\)", part)
    name = called[1] if called else _path(parent.name, part)
    on_table = not parent.name and part.split()[0] in TableKeys.model_fields
    return Entry(name, where, form, keys, TERRAIN if on_table else parent.group)


def _path(name: str, key: str) -> str:
    return f"{name}.{key}" if name else key


def written_numbers(scenario: Scenario) -> Iterator[Written]:
    """Each number that the file gives, and each that it could give for the things that it has."""
    things = _things(scenario)
    unit = box_of(scenario).unit
    for entry in entries_of_file(scenario):
        for key in entry.form.model_fields:
            if key in Header.model_fields:
                continue
            if key in entry.keys:
                value = _read(entry.form, key, entry.keys[key])
            else:
                value = unwritten(things.get(entry.name), key)
            if key == "at" and isinstance(value, tuple) and key in entry.keys:
                yield from _position(entry, value, unit)
            elif setting := setting_for(entry.name, entry.form, key, value, unit, entry.group):
                yield Written(setting, entry.where, partial(_with_key, key))
        if issubclass(entry.form, Outline) and entry.group == GROUP:
            yield from _shape(entry, unit)


def _things(scenario: Scenario) -> Mapping[str, object]:
    """What the entries became, under the entries' names."""
    found: dict[str, object] = {"": scenario, **vars(scenario)}
    for several in vars(scenario).values():
        if isinstance(several, tuple):
            found |= {each.name: each for each in several if hasattr(each, "name")}
    for side in scenario.sides:
        found |= {_path(side.name, key): each for key, each in vars(side).items()}
    return found


def _with_key(key: str, keys: Keys, value: object) -> Keys:
    return {key: value}


def setting_for(
    name: str, form: type[Form], key: str, value: object, unit: str, group: str = GROUP
) -> Setting | None:
    """A key of a form as a setting, with the bounds that a file has. None if it holds no number."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    now = _read(form, key, value)
    if not isinstance(now, int | float):
        return None
    low, high = _bounds(form, key, now)
    is_length = _read(form, key, f"{now:f} {unit}") is not None
    title = key.replace("_", " ").capitalize()
    about = f"{name}: {title}" if name else title
    return Setting(_path(name, key), group, about, now, low=low, high=high, unit=unit if is_length else "")


def _read(form: type[Form], key: str, given: object) -> object:
    """The value as the form takes it. None if it is at fault, or if the form leaves it to other code."""
    for validator in form.model_fields[key].metadata:
        try:
            return validator.func(given)
        except ValueError:
            break
    return None


def _bounds(form: type[Form], key: str, allowed: float) -> tuple[float, float]:
    """The least and the greatest value that a file may give a key, sought on each side of one that it may."""
    if (form, key) not in _BOUNDS:
        _BOUNDS[form, key] = _limit(form, key, allowed, -LARGEST), _limit(form, key, allowed, LARGEST)
    return _BOUNDS[form, key]


def _limit(form: type[Form], key: str, allowed: float, bad: int) -> float:
    parts = 1 if isinstance(allowed, int) else 100
    good = round(allowed * parts)
    while abs(bad - good) > 1:
        middle = (good + bad) // 2
        if _read(form, key, middle / parts) is None:
            bad = middle
        else:
            good = middle
    return good / parts


def _length(entry: Entry, key: str, title: str, value: float, low: float, unit: str) -> Setting:
    name = _path(entry.name, key)
    about = f"{entry.name}: {title}"
    return Setting(name, entry.group, about, round(float(value), 4), low=low, high=values.FARTHEST, unit=unit)


def _position(entry: Entry, at: tuple[float, ...], unit: str) -> Iterator[Written]:
    for axis, (key, title) in enumerate(AXES):
        yield Written(_length(entry, key, title, at[axis], 0, unit), entry.where, partial(_with_at, axis))


def _with_at(axis: int, keys: Keys, value: float) -> Keys:
    at = list(keys["at"])
    at[axis] = value
    return {"at": at}


def _shape(entry: Entry, unit: str) -> Iterator[Written]:
    """Where a zone's middle is, and its size, however its shape is written."""
    if measured := _measured(entry.keys):
        middle, size = measured
        for axis, (key, title) in enumerate(AXES):
            setting = _length(entry, key, title, middle[axis], 0, unit)
            yield Written(setting, entry.where, partial(_moved, axis))
        yield Written(
            _length(entry, "size", "Size, on its longer side", size, 0.1, unit), entry.where, _sized
        )


def _measured(keys: Keys) -> tuple[list[float], float] | None:
    """The middle and the longer side of the box round a shape."""
    own = {key: value for key, value in keys.items() if key in Outline.model_fields and key != "rotate"}
    shape = Outline.read(own, Location("")).polygon()
    if shape is None:
        return None
    west, south, east, north = shape.bounds
    return [(west + east) / 2, (south + north) / 2], max(east - west, north - south)


def _moved(axis: int, keys: Keys, value: float) -> Keys:
    measured = _measured(keys)
    assert measured
    middle = measured[0]
    wanted = list(middle)
    wanted[axis] = value
    return _redrawn(keys, middle, wanted, 1)


def _sized(keys: Keys, value: float) -> Keys:
    measured = _measured(keys)
    assert measured
    middle, size = measured
    return _redrawn(keys, middle, middle, value / size)


def _redrawn(keys: Keys, old: Sequence[float], new: Sequence[float], scale: float) -> Keys:
    """A shape's keys, with its middle moved from one point to another, and scaled about that."""

    def point(given: object) -> list[float]:
        at = values.point(given)
        return [round(new[axis] + scale * (at[axis] - old[axis]), 6) for axis in (0, 1)]

    def hole(given: Any) -> object:
        return (
            {**given, **_redrawn(given, old, new, scale)} if isinstance(given, dict) else [*map(point, given)]
        )

    changed: Keys = {}
    for key, given in keys.items():
        if key == "circle":
            changed[key] = point(given)
        elif key in SHAPES:
            changed[key] = [point(each) for each in given]
        elif key in ("radius", "width", "cut"):
            changed[key] = round(scale * values.coordinate(given), 6)
        elif key == "holes" and given:
            changed[key] = [hole(each) for each in given] if isinstance(given, list) else hole(given)
    return changed
