"""The events of moving, shooting, wounds, nerve and winning."""

from dataclasses import dataclass
from typing import Literal

from sim.engine.events import Event
from sim.saved import saved
from sim.table.terrain import Spot

Wound = Literal["pinned", "wounded", "down", "out", "damaged", "shot down"]


@saved("set-off")
@dataclass(frozen=True, kw_only=True)
class SetOff(Event):
    """A fighter is about to move, which overwatch may interrupt."""

    to: Spot
    cost: float


@saved("moved")
@dataclass(frozen=True, kw_only=True)
class Moved(Event):
    path: tuple[Spot, ...]


@saved("fired")
@dataclass(frozen=True, kw_only=True)
class Fired(Event):
    start: Spot
    end: Spot
    hit: bool


@saved("hurt")
@dataclass(frozen=True, kw_only=True)
class Hurt(Event):
    wound: Wound
    at: Spot | None  # None if it is not on the table
    felled: bool = False  # it was on its feet until now
