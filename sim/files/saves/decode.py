"""Plain JSON data back into a game's values, each checked against the type of the field that it fills."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import MISSING, fields, replace
from functools import cache, partial
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints

import shapely

from sim.catalogue import game_named
from sim.engine.rulebook import Rule, Rulebook, Setting, Value
from sim.files.own_rules import OWN, is_taken, with_own_rules
from sim.saved import KINDS
from sim.table.table import CARRIED, Table
from sim.table.terrain import Point

Reader = Callable[[Any, Any], Any]  # from the data, and the value before if there was one
# As in Python's typing, a whole number will do for a float, and a truth for a number.
SCALARS: dict[type, tuple[type, ...]] = {
    NoneType: (NoneType,),
    str: (str,),
    bool: (bool,),
    int: (int,),
    float: (int, float),
    list: (list,),
    dict: (dict,),
}


class BadData(Exception):
    """A value in a save is not of the type that its field takes. `where` lists the keys that lead to it."""

    def __init__(self, fault: str) -> None:
        super().__init__(fault)
        self.where: list[str] = []


def read(hint: Any, data: Any, before: Any = None) -> Any:
    return _reader(hint)(data, before)


def read_key(hint: Any, data: Any, key: str, before: Any = None) -> Any:
    if key not in read(dict, data):
        raise BadData(f"'{key}' is missing")
    try:
        return _reader(hint)(data[key], before)
    except BadData as error:
        error.where.insert(0, key)
        raise


@cache
def _reader(hint: Any) -> Reader:
    kind = get_origin(hint) or hint
    args = get_args(hint)
    if kind in SCALARS:
        return partial(_scalar, SCALARS[kind])
    if kind is Literal:
        return partial(_word, args)
    if kind in (Union, UnionType):
        return partial(_either, [_reader(each) for each in args])
    if kind is tuple and args[-1] is ...:
        return partial(_row, _reader(args[0]))
    if kind is tuple:
        return partial(_fixed, [_reader(each) for each in args])
    if kind is Mapping:
        return partial(_mapping, *args)
    if issubclass(kind, Rulebook):
        return _rulebook
    if kind is shapely.Polygon:
        return _polygon
    if kind is shapely.MultiPolygon:
        return lambda data, _: shapely.MultiPolygon(read(tuple[shapely.Polygon, ...], data))
    if issubclass(kind, tuple):
        items = [_reader(each) for each in get_type_hints(kind).values()]
        return lambda data, _: kind(*_fixed(items, data, None))
    return partial(_record, kind)


def _wrong(data: Any) -> BadData:
    return BadData(f"{data!r:.40} does not belong here")


def _scalar(types: tuple[type, ...], data: Any, _: Any) -> Any:
    if not isinstance(data, types):
        raise _wrong(data)
    return data


def _word(words: tuple[str, ...], data: Any, _: Any) -> Any:
    if data not in words:
        raise _wrong(data)
    return data


def _either(readers: list[Reader], data: Any, before: Any) -> Any:
    for reader in readers[1:]:
        with suppress(BadData):
            return reader(data, before)
    return readers[0](data, before)  # last, because its fault says more than "this is not None"


def _fixed(items: list[Reader], data: Any, _: Any) -> tuple[Any, ...]:
    if not isinstance(data, list) or len(data) != len(items):
        raise _wrong(data)
    return tuple([item(each, None) for item, each in zip(items, data, strict=True)])


def _row(item: Reader, data: Any, before: Any) -> tuple[Any, ...]:
    """A tuple of any length: a plain list, or a new head on the end of the tuple before."""
    if isinstance(data, list):
        return tuple([item(each, None) for each in data])
    head = read_key(list, data, "head")
    keep = read_key(int, data, "keep")
    if not isinstance(before, tuple) or not 0 <= keep <= len(before):
        raise _wrong(data)
    olds = before if len(head) + keep == len(before) else [None] * len(head)
    return (*map(item, head, olds), *before[len(before) - keep :])


def _mapping(keys: Any, values: Any, data: Any, before: Any) -> dict[Any, Any]:
    if before is None or isinstance(data, list):
        return dict(read(tuple[tuple[keys, values], ...], data))
    return {
        **before,
        **{read(keys, key): read_key(values, data, key, before.get(key)) for key in read(dict, data)},
    }


@cache
def _fields(kind: type) -> tuple[dict[str, Any], set[str]]:
    """The type of each field, and the names of those that have no default."""
    hints = get_type_hints(kind)
    needed = {each.name for each in fields(kind) if each.default is each.default_factory is MISSING}
    return {each.name: hints[each.name] for each in fields(kind)}, needed


def _record(base: Any, data: Any, before: Any) -> Any:
    """A saved dataclass: whole if the data has a tag, and else as changes to the one before."""
    kind: Any = type(before)
    tagged = "is" in read(dict, data)
    if tagged:
        tag = read_key(str, data, "is")
        if tag not in KINDS:
            raise BadData(f"nothing is called {tag!r:.40}")
        kind = KINDS[tag]
        before = None
    if not issubclass(kind, base):
        raise _wrong(data)
    hints, needed = _fields(kind)
    if unknown := data.keys() - hints.keys() - {"is"}:
        raise BadData(f"there is no field {min(unknown)!r:.40}")
    missing = needed - data.keys()
    if tagged and missing:
        raise BadData(f"'{min(missing)}' is missing")

    def old(key: str) -> Any:
        return game_named(kind.game).rules if key == "rules" else getattr(before, key, None)

    given = {key: read_key(hints[key], data, key, old(key)) for key in data if key != "is"}
    if "rules" in given and before is not None:  # the referee changed a setting, and swapped rules stay
        given["rules"] = replace(given["rules"], functions=before.rules.functions)
    if kind is Table and given.get("picture") and not given["picture"].startswith(CARRIED):
        raise BadData("a table holds its picture, and may not name a file")
    if tagged:
        return kind(**given)
    return replace(before, **given) if given else before


def _rulebook(data: Any, stock: Rulebook) -> Rulebook:
    """Today's rules with the saved values. A number stands even if its bounds have since been narrowed."""
    if "own rules" in read(dict, data):
        stock = _with_own_rules(data, stock)
    values: dict[str, Value] = dict(stock.values)
    for name in read(dict, data).keys() & values.keys():
        setting = stock.settings[name]
        values[name] = read_key(Literal[setting.choices] if setting.choices else float, data, name)
    return replace(stock, values=values)


def _with_own_rules(data: Any, stock: Rulebook) -> Rulebook:
    rule_row = tuple[str, str, str, str, str]
    setting_row = tuple[str, str, str, Value, tuple[str, ...], float, float]
    own = {
        name: Rule(name, title, standing, text, OWN, chapter)
        for name, title, standing, text, chapter in read_key(tuple[rule_row, ...], data, "own rules")
    }
    settings = [Setting(*row) for row in read_key(tuple[setting_row, ...], data, "own settings")]
    for each in settings:
        if each.name in stock.settings:
            continue
        clashes = each.rule not in stock.rules and is_taken(stock, each.rule)
        if clashes or each.rule not in own or each.name.rpartition(".")[0] != each.rule:
            raise _wrong(each.name)
        read(Literal[each.choices] if each.choices else float, each.default)
    rules = with_own_rules(stock, own.values(), settings)
    for name in own:
        try:
            rules.explain(name)
        except KeyError:
            raise _wrong(own[name].text) from None
    return rules


def _polygon(data: Any, _: Any) -> shapely.Polygon:
    rings = read(tuple[tuple[Point, ...], ...], data)
    if any(len(ring) < 4 for ring in rings):
        raise _wrong(data)
    return shapely.Polygon(rings[0] if rings else None, rings[1:])
