"""What a house rule in Python is given and must return, read from the rule's own function."""

from dataclasses import fields, is_dataclass
from functools import cache
from inspect import getdoc
from types import NoneType, UnionType
from typing import Any, Literal, NamedTuple, Union, get_args, get_origin, get_type_hints

import numpy as np

from sim.dice.rolls import Cup
from sim.engine.rulebook import SWAPPABLE

Named = dict[str, str]  # the type of each argument or field, by its name


class Signature(NamedTuple):
    about: str
    arguments: Named  # in order, after the usual rule
    returns: str
    records: dict[str, Named]  # the fields of each record in the arguments or the result

    @property
    def call(self) -> str:
        """The house rule's parameters and result, as Python would write them."""
        return f"({', '.join(['usual', *_typed(self.arguments)])}) -> {self.returns}"

    @property
    def record_lines(self) -> dict[str, str]:
        """What each record holds, by its name."""
        lines = {name: ", ".join(_typed(held)) for name, held in self.records.items()}
        if Cup.__name__ in self.arguments.values():
            return {Cup.__name__: "roll(label, dice=1, sides=6) -> tuple[int, ...]"} | lines
        return lines


def _typed(named: Named) -> list[str]:
    return [f"{name}: {kind}" for name, kind in named.items()]


@cache
def signature_of(rule: str) -> Signature | None:
    """None if the rule cannot be swapped."""
    if rule not in SWAPPABLE:
        return None
    function = SWAPPABLE[rule]
    records: dict[str, Named] = {}
    _rulebook, *hints = get_type_hints(function).items()
    arguments = {name: _written(hint, records) for name, hint in hints}
    returns = arguments.pop("return")
    about = " ".join((getdoc(function) or "").split())
    return Signature(about, arguments, returns, records)


def _written(hint: Any, records: dict[str, Named]) -> str:
    """A type as Python would write it. Each record within it is added to `records`."""
    origin = get_origin(hint)
    parts = get_args(hint)
    if origin is Literal:
        return " or ".join(map(repr, parts))
    if origin in (Union, UnionType):
        return " or ".join(_written(each, records) for each in parts)
    if origin is np.ndarray:
        return "numpy array"
    if origin:
        return f"{origin.__name__}[{', '.join(_written(each, records) for each in parts)}]"
    if hint is ...:
        return "..."
    if hint is NoneType:
        return "None"
    name: str = hint.__name__
    if name not in records and (held := _fields_of(hint)):
        records[name] = {}
        hints = get_type_hints(hint)
        records[name].update({each: _written(hints[each], records) for each in held})
    return name


def _fields_of(kind: Any) -> list[str]:
    """A cup's are private."""
    if is_dataclass(kind) and kind is not Cup:
        return [each.name for each in fields(kind)]
    return list(getattr(kind, "_fields", ()))
