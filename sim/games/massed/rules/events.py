"""The events that carry more than their words, for the table to draw and the playtest to count."""

from dataclasses import dataclass

from sim.engine.events import Event
from sim.saved import saved
from sim.table.terrain import Point


@saved("massed.marched")
@dataclass(frozen=True, kw_only=True)
class Marched(Event):
    paths: tuple[tuple[Point, ...], ...]  # one for each stand on the table


@saved("massed.aimed")
@dataclass(frozen=True, kw_only=True)
class Aimed(Event):
    """One unit's dice are turned on another."""

    start: Point
    end: Point
    dice: int
    suppressed: bool = False


@saved("massed.blows")
@dataclass(frozen=True, kw_only=True)
class Blows(Event):
    """Dice that may have cost the target some stands."""

    at: Point
    fallen: tuple[Point, ...] = ()


@saved("massed.scored")
@dataclass(frozen=True, kw_only=True)
class Scored(Event):
    points: int
