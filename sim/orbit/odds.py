"""Where something that is aimed at a point may come down."""

from dataclasses import dataclass

from sim.table.spread import Spread
from sim.table.terrain import Spot


@dataclass(frozen=True, kw_only=True)
class ScatterOdds:
    aim: Spot
    spread: Spread
    edges: dict[str, float]  # the chance of leaving the table through each

    @property
    def distances(self) -> tuple[float, ...]:
        """The chance of each whole number of inches, before the wind."""
        return self.spread.distances

    @property
    def on_target(self) -> float:
        return self.distances[0]

    @property
    def off_table(self) -> float:
        return sum(self.edges.values())

    @property
    def mean_distance(self) -> float:
        return sum(inches * chance for inches, chance in enumerate(self.distances))
