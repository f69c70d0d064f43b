"""Running a house rule, so that a slip in it is told as its own and goes no further."""

import reprlib
from collections.abc import Callable
from dataclasses import dataclass, fields, is_dataclass, replace
from functools import cache
from math import ceil, floor
from numbers import Real
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

import numpy as np

from sim.dice.limits import ANY, COUNT, LARGEST, MOST_DICE, MOST_ROLLS, MOST_SIDES, Bounds
from sim.dice.rolls import Check, Cup, Modifier
from sim.dice.sources import Ask, Dice, Faces, OutOfDice
from sim.errors import BadInput
from sim.words import listed


class _Misfit(Exception):
    """A value that is not what its annotation asks for."""

    def __init__(self, value: object, wanted: str) -> None:
        super().__init__(f"{reprlib.repr(value)} where {wanted} belongs")
        self.value = value
        self.wanted = wanted


@dataclass
class _Rationed:
    """Dice that refuse a roll which nobody could make."""

    dice: Dice
    rolls: int = 0

    def faces(self, ask: Ask) -> Faces:
        self.rolls += 1
        if self.rolls > MOST_ROLLS:
            raise ValueError(f"It rolled more than {MOST_ROLLS} times, which is the limit.")
        if not isinstance(ask.rule, str):
            raise ValueError(f"A roll takes a label and then its dice, and {ask.rule!r} is no label.")
        if ask.dice not in range(MOST_DICE + 1):
            raise ValueError(f"A roll is of 0 to {MOST_DICE} dice, not {ask.dice!r}.")
        if ask.sides not in range(1, MOST_SIDES + 1):
            raise ValueError(f"A die has from 1 to {MOST_SIDES} sides, not {ask.sides!r}.")
        return self.dice.faces(ask._replace(dice=int(ask.dice), sides=int(ask.sides)))

    def bearing(self, ask: Ask) -> float:
        return self.dice.bearing(ask)


def run_house_rule(
    name: str,
    house: Callable[..., Any],
    stock: Callable[..., Any],
    arguments: tuple[object, ...],
) -> Any:
    """What `house` returns, in the types that `stock` is annotated to return. Raises BadInput otherwise."""
    given = [
        replace(each, dice=_Rationed(each.dice)) if isinstance(each, Cup) else each for each in arguments
    ]
    try:
        result = house(*given)
    except OutOfDice as dry:  # no fault: this is how the odds and typed dice learn of a roll
        dry.house_rule = dry.house_rule or name
        raise
    except BadInput:
        raise
    except Exception as fault:
        raise BadInput(f"The house rule for {name} raised {type(fault).__name__}: {fault}") from fault
    try:
        return _fitted(result, _hints(stock)["return"], COUNT)
    except _Misfit as misfit:
        raise BadInput(f"The house rule for {name} returned {misfit}.") from None


@cache
def _hints(annotated: Any) -> dict[str, Any]:
    return get_type_hints(annotated, include_extras=True)


def _fitted(value: Any, hint: Any, bounds: Bounds) -> Any:
    """A list will do for a tuple, a pair for a Modifier, and 2.0 or numpy's 2 for 2.

    They are converted, so that saves hold them.
    """
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        return _fitted(value, parts[0], next((each for each in parts if isinstance(each, Bounds)), bounds))
    if origin in (Union, UnionType):
        return _one_of(value, parts, bounds)
    if origin is Literal:
        if not isinstance(value, str | int) or value not in parts:
            raise _Misfit(value, listed(map(repr, parts), "or"))
        return parts[parts.index(value)]
    if origin is tuple:
        return _tuple(value, parts, bounds)
    if hint is bool:
        if not isinstance(value, int | np.bool_) or value not in (0, 1):
            raise _Misfit(value, "True or False")
        return bool(value)
    if hint in (int, float):
        return _number(value, hint, bounds)
    if hint is Modifier and isinstance(value, tuple | list) and len(value) == len(Modifier._fields):
        value = Modifier(*value)
    if not isinstance(value, origin or hint):
        raise _Misfit(value, "None" if hint is NoneType else f"a {hint.__name__}")
    if is_dataclass(value) or hasattr(value, "_fields"):
        return _record(value)
    return value


def _one_of(value: object, hints: tuple[Any, ...], bounds: Bounds) -> Any:
    wanted = []
    for hint in hints:
        try:
            return _fitted(value, hint, bounds)
        except _Misfit as misfit:
            if misfit.value is not value:  # it is of this kind, and the fault lies inside it
                raise
            wanted.append(misfit.wanted)
    raise _Misfit(value, listed(wanted, "or"))


def _tuple(value: object, hints: tuple[Any, ...], bounds: Bounds) -> tuple[Any, ...]:
    any_length = hints[-1] is ...
    items = value.tolist() if isinstance(value, np.ndarray) else value
    if not isinstance(items, tuple | list) or not (any_length or len(items) == len(hints)):
        raise _Misfit(value, "a tuple" if any_length else f"a tuple of {len(hints)}")
    if any_length:
        hints = hints[:1] * len(items)
    return tuple(_fitted(item, hint, bounds) for item, hint in zip(items, hints, strict=True))


def _number(value: Any, kind: type[int] | type[float], bounds: Bounds) -> float:
    if kind is float and bounds is COUNT:
        bounds = Bounds(0, LARGEST)  # a distance or a weight
    if isinstance(value, Real | np.bool_):
        number: Any = value
        if bounds.low <= number <= bounds.high and (kind is float or number == int(number)):
            return kind(number)
    noun = "a whole number" if kind is int else "a number"
    raise _Misfit(value, noun if bounds is ANY else f"{noun} from {bounds.low} to {bounds.high:,}")


def _record(value: Any) -> Any:
    """A dataclass or a named tuple, with each of its fields fitted."""
    if isinstance(value, Check):
        value = _with_whole_target(value)
    hints = _hints(type(value))  # type: ignore[arg-type]
    names = [each.name for each in fields(value) if each.init] if is_dataclass(value) else value._fields
    return type(value)(**{name: _fitted(getattr(value, name), hints[name], ANY) for name in names})


def _with_whole_target(check: Check) -> Check:
    """Dice reach 7.5 when they reach 8, and reach infinity no more than they reach LARGEST."""
    target: Any = check.target
    if not isinstance(target, Real) or target != target:  # NaN alone differs from itself
        return check
    within = max(-LARGEST, min(LARGEST, check.target))
    return check._replace(target=floor(within) if check.under else ceil(within))
