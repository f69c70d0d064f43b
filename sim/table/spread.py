"""Everywhere that a scatter may end, and the share of it that ends in an area."""

from dataclasses import dataclass
from functools import cached_property
from math import floor
from typing import NamedTuple

import numpy as np

from sim.table.scatter import EDGES, Region, edges_left, off_edges, off_edges_adrift, top_regions
from sim.table.shapes import Array, Floats
from sim.table.surfaces import surfaces
from sim.table.table import Table
from sim.table.terrain import Point, Spot, toward
from sim.words import centimetres, inches

METRIC_INCH = 2.5  # cm that an inch of scatter comes to on a metric table


def to_scale(scatter: float, unit: str) -> float:
    """Inches of scatter, as a length on a table with that unit."""
    return scatter * METRIC_INCH if unit == "cm" else scatter


def scaled_words(scatter: float, unit: str) -> str:
    return centimetres(to_scale(scatter, unit)) if unit == "cm" else inches(scatter)


class Wind(NamedTuple):
    inches: float = 0  # or centimetres, on a metric table
    bearing: float = 0  # that it carries things along

    def carry(self, point: Point | Spot) -> Point:
        if not self.inches:
            return point[0], point[1]
        return toward(point, self.bearing, self.inches)


CALM = Wind()


def nearest_direction(bearing: float, directions: int) -> float:
    """The nearest of that many equally spaced bearings, the first of which is north. With 0, any will do."""
    if not directions:
        return bearing
    nth = floor(bearing * directions / 360 + 0.5) % directions
    return nth * 360 / directions


class Ends(NamedTuple):
    """Separate points at which a scatter may end, and the chance of each."""

    x: Floats
    y: Floats
    chance: Floats

    def on(self, table: Table) -> "Ends":
        """Those that are on the table. The edge counts."""
        held = (self.x >= 0) & (self.x <= table.width) & (self.y >= 0) & (self.y <= table.depth)
        return Ends(self.x[held], self.y[held], self.chance[held])


@dataclass(frozen=True)
class Spread:
    """How something scatters, wherever it is aimed.

    It stays on the aim with the chance `on_target`. The rest are its misses. They lie on circles of `radii`
    round the `centre` or, if there are `directions`, at the separate points that `ends` gives.
    """

    distances: tuple[float, ...]  # the chance of each whole number of inches, before the wind
    directions: int = 0  # 0 is any bearing
    wind: Wind = CALM
    unit: str = "in"  # of the table

    @property
    def on_target(self) -> float:
        return self.distances[0]

    @cached_property
    def radii(self) -> Array:
        """The distances above 0 that the dice can give, as lengths on the table."""
        return np.asarray((np.flatnonzero(self.distances[1:]) + 1) * to_scale(1, self.unit))

    @cached_property
    def chances(self) -> Floats:
        """The chance of each of the `radii`."""
        return np.array([chance for chance in self.distances[1:] if chance], float)

    @property
    def bearings(self) -> list[float]:
        """Those that it may take; none if it may take any."""
        return [nth * 360 / self.directions for nth in range(self.directions)]

    def centre(self, aim: Point | Spot) -> Point:
        """The middle of the misses. The wind may carry it off the table."""
        return self.wind.carry(aim)

    def end(self, aim: Point | Spot, bearing: float, distance: float) -> Point:
        """Where one roll of the dice leads."""
        if not distance:
            return aim[0], aim[1]
        return self.wind.carry(
            toward(aim, nearest_direction(bearing, self.directions), to_scale(distance, self.unit))
        )

    @cached_property
    def _steps(self) -> Ends:
        """The misses before the wind, measured from the aim."""
        angles = np.radians(self.bearings)
        return Ends(
            np.outer(self.radii, np.sin(angles)).ravel(),
            np.outer(self.radii, np.cos(angles)).ravel(),
            np.repeat(self.chances, self.directions) / max(1, self.directions),
        )

    def ends(self, aim: Point | Spot) -> Ends:
        """Every miss of a spread with `directions`, rounded as `end` rounds it."""
        x = (aim[0] + self._steps.x).round(9)
        y = (aim[1] + self._steps.y).round(9)
        if self.wind.inches:
            angle = np.radians(self.wind.bearing)
            x = (x + self.wind.inches * np.sin(angle)).round(9)
            y = (y + self.wind.inches * np.cos(angle)).round(9)
        return Ends(x, y, self._steps.chance)

    def share_in(self, region: Region, aim: Point | Spot) -> float:
        """The exact chance that it ends in an area, whether on target or not."""
        stays = self.on_target if region.holds((aim[0], aim[1])) else 0.0
        return settled(stays + self.misses_in(region, aim))

    def misses_in(self, region: Region, aim: Point | Spot) -> float:
        """The exact chance that it scatters, and ends in an area."""
        if self.directions:
            x, y, chance = self.ends(aim)
            return settled(float(chance @ region.holds_each(x, y)))
        return settled(float(region.shares(self.centre(aim), self.radii) @ self.chances))

    def off_edges(self, table: Table, aim: Point | Spot) -> dict[str, float]:
        """The chance that it ends off the table, by the edge that the line from the aim leaves through."""
        if self.directions:
            x, y, chance = self.ends(aim)
            shares = edges_left(table, aim, x, y) @ chance
        elif self.wind.inches:
            shares = off_edges_adrift(table, aim, self.centre(aim), self.radii) @ self.chances
        else:
            shares = np.array([*off_edges(table, aim, self.radii).values()]) @ self.chances
        return {edge: settled(share) for edge, share in zip(EDGES, shares.tolist(), strict=True)}

    def levels(self, table: Table, aim: Point | Spot) -> dict[float, float]:
        """The chance that it ends over a highest surface of each height, lowest first."""
        if self.directions:
            x, y, chance = self.ends(aim).on(table)
            heights, which = np.unique(surfaces(table).heights(x, y), return_inverse=True)
            found = dict(zip(heights.tolist(), np.bincount(which, chance).tolist(), strict=True))
        else:
            found = {height: self.misses_in(region, aim) for height, region in top_regions(table).items()}
        aimed_at = table.highest(aim).height
        found[aimed_at] = found.get(aimed_at, 0) + self.on_target
        return {height: settled(chance) for height, chance in sorted(found.items()) if chance}


def settled(chance: float) -> float:
    """A chance without float noise, so that what is certain reads exactly 1."""
    return 1.0 if chance > 1 - 1e-14 else max(0.0, float(chance))
