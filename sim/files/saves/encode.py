"""A game's values as plain JSON data, whole or as changes from the value before."""

from collections.abc import Mapping
from dataclasses import fields, is_dataclass
from typing import Any

import numpy as np
import shapely

from sim.engine.rulebook import Rulebook
from sim.errors import BadInput
from sim.files.own_rules import own_rules
from sim.saved import TAGS


def whole(value: Any) -> Any:
    """Defaults are written too, since a later release may have others."""
    if value is None or isinstance(value, str | int | float):
        return value
    if isinstance(value, tuple):
        return [whole(each) for each in value]
    if tag := TAGS.get(type(value)):
        return {"is": tag} | {each.name: whole(getattr(value, each.name)) for each in fields(value)}
    if isinstance(value, Mapping):
        return [[key, whole(each)] for key, each in value.items()]
    if isinstance(value, Rulebook):
        return _rulebook(value)
    if isinstance(value, shapely.Polygon):
        return [shapely.get_coordinates(ring).tolist() for ring in shapely.get_rings(value)]
    if isinstance(value, shapely.MultiPolygon):
        return [whole(part) for part in value.geoms]
    if isinstance(value, np.generic):
        return value.item()
    raise BadInput(f"The game cannot be saved: a save has no place for a {type(value).__name__}.")


def _rulebook(rules: Rulebook) -> dict[str, Any]:
    """The values, and any rules of the scenario's own, which no stock rulebook could supply."""
    own, settings = own_rules(rules)
    if not own:
        return dict(rules.values)
    return {
        **rules.values,
        "own rules": [[each.name, each.title, each.standing, each.text, each.chapter] for each in own],
        "own settings": [
            [each.name, each.rule, each.about, each.default, list(each.choices), each.low, each.high]
            for each in settings
        ],
    }


def changes(old: Any, new: Any) -> Any:
    """An object with no tag, which lists only what differs; or `new` whole, if it is nothing like `old`."""
    if isinstance(old, Mapping) and list(old) == list(new)[: len(old)] and all(type(k) is str for k in new):
        return {key: changes(old.get(key), each) for key, each in new.items() if _differ(old.get(key), each)}
    if isinstance(old, tuple) and isinstance(new, tuple) and old and is_dataclass(old[0]):
        return _new_head(old, new)
    if type(old) is type(new) and is_dataclass(new) and not isinstance(new, Rulebook):
        pairs = ((each.name, getattr(old, each.name), getattr(new, each.name)) for each in fields(new))
        return {name: changes(was, now) for name, was, now in pairs if _differ(was, now)}
    return whole(new)


def _new_head(old: tuple[Any, ...], new: tuple[Any, ...]) -> dict[str, Any]:
    """A stack changes at its head. A row of the same length, such as the sides, changes in place."""
    keep = 0
    while keep < min(len(old), len(new)) and not _differ(old[-1 - keep], new[-1 - keep]):
        keep += 1
    head = new[: len(new) - keep]
    items = map(changes, old, head) if len(old) == len(new) else map(whole, head)
    return {"head": list(items), "keep": keep}


def _differ(old: object, new: object) -> bool:
    return old is not new and old != new
