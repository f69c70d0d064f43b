"""A blast from above, as a side view shows it."""

from dataclasses import dataclass

from sim.table.terrain import Spot


@dataclass(frozen=True)
class Beam:
    at: Spot
    radius: float
    penetrating: bool
    struck: bool
