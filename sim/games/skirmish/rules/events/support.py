"""The events of calls, travel, landings, strikes and pods."""

from dataclasses import dataclass
from typing import Literal

from sim.engine.events import Event
from sim.saved import saved
from sim.table.terrain import Point, Spot

Mishap = Literal["sloppy", "crash"]
Arrival = Literal["on_target", "clear", "obstructed", "overshoot"]


@saved("aimed")
@dataclass(frozen=True, kw_only=True)
class Aimed(Event):
    """A landing check or a targeting roll, and the scatter dice that it leaves."""

    aim: Spot
    dice: int


@saved("faltered")
@dataclass(frozen=True, kw_only=True)
class Faltered(Event):
    mishap: Mishap


@saved("scattered")
@dataclass(frozen=True, kw_only=True)
class Scattered(Event):
    aim: Spot
    end: Point
    distance: float
    bearing: float


@saved("came-down")
@dataclass(frozen=True, kw_only=True)
class CameDown(Event):
    """`at` is where the craft stands or, after an overshoot, where it crossed the edge."""

    aim: Spot
    end: Point
    at: Spot
    outcome: Arrival
    mishap: Mishap | None = None
    path: tuple[Point, ...] = ()  # flown under cover


@saved("crashed")
@dataclass(frozen=True, kw_only=True)
class Crashed(Event):
    at: Spot


@saved("took-off")
@dataclass(frozen=True, kw_only=True)
class TookOff(Event):
    at: Spot


@saved("struck")
@dataclass(frozen=True, kw_only=True)
class Struck(Event):
    """A blast marker comes to rest. `at` is None beyond the edge."""

    aim: Spot
    end: Point
    at: Spot | None
    radius: float
    penetrating: bool = False
    orbital: bool = True


@saved("caught")
@dataclass(frozen=True, kw_only=True)
class Caught(Event):
    """What became of a model under a blast marker."""

    fate: Literal["hit", "missed", "sheltered"]


@saved("pinged")
@dataclass(frozen=True, kw_only=True)
class Pinged(Event):
    """Something swept, or appeared on, part of the table."""

    at: Spot
    radius: float


@saved("extracted")
@dataclass(frozen=True)
class Extracted(Event):
    """Fighters have been flown out."""
