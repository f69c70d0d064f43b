"""The events that carry more than their words, for the table to draw and the playtest to count."""

from dataclasses import dataclass

from sim.engine.events import Event
from sim.table.terrain import Point


@dataclass(frozen=True, kw_only=True)
class Marched(Event):
    paths: tuple[tuple[Point, ...], ...]  # one for each stand on the table


@dataclass(frozen=True, kw_only=True)
class Aimed(Event):
    """One unit's dice are turned on another."""

    start: Point
    end: Point
    dice: int
    suppressed: bool = False


@dataclass(frozen=True, kw_only=True)
class Blows(Event):
    """Dice that may have cost the target some stands."""

    at: Point
    fallen: tuple[Point, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Scored(Event):
    points: int
