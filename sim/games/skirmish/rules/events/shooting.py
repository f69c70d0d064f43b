"""The events of shooting."""

from dataclasses import dataclass

from sim.engine.events import Event
from sim.saved import saved
from sim.table.terrain import Spot


@saved("sustained-fire")
@dataclass(frozen=True, kw_only=True)
class SustainedFire(Event):
    weapon: str
    shots: int


@saved("fired")
@dataclass(frozen=True, kw_only=True)
class Fired(Event):
    start: Spot
    end: Spot
    hit: bool
    weapon: str = ""
    overwatch: bool = False
