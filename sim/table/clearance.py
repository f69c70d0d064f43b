"""Where a craft has room to come down."""

from functools import cached_property
from math import inf

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sim.errors import Refused
from sim.table.approach import way_in
from sim.table.kept import kept
from sim.table.scatter import Region, top_regions
from sim.table.shapes import TOUCH, Array, Floats, closest, disc, grown, solid, without
from sim.table.standing import fills, floor_area, footing, level_with, nearby, pieces_near, roof
from sim.table.surfaces import surfaces
from sim.table.table import Table
from sim.table.terrain import Body, Point, Spot, apart
from sim.words import inches


class Clearance:
    """The room that a table leaves for one size of hull. Get one from `clearance`."""

    def __init__(
        self, table: Table, radius: float, height: float, step: float, craft: tuple[Body, ...]
    ) -> None:
        self.table = table
        self.radius = radius
        self.height = height
        self.step = step
        self.craft = craft

    def refusal(self, point: Point | Spot, what: str = "the ship") -> str | None:
        """Why the hull cannot come down on a point from above; None if it can."""
        if not self.table.holds(point):
            return "That point is off the table."
        top = self.table.highest(point)
        if top.piece and not top.walkable:
            return f"{top.piece.name} is not a surface that {what} can land on."
        return self._too_near(point, top.height, inf, self.craft, what)

    def _too_near(
        self, point: Point | Spot, floor: float, ceiling: float, craft: tuple[Body, ...], what: str
    ) -> str | None:
        """Why a piece or a craft leaves the hull no room at a point; None if there is room."""
        near = nearby(self.table, point, self.radius)
        gaps = [(away, piece.name) for away, piece in near if fills(piece, floor + self.step, ceiling)]
        gaps += [(apart(point, other.at) - other.radius, other.name or "Another craft") for other in craft]
        away, name = min(gaps, default=(inf, ""))
        if away >= self.radius - TOUCH:
            return None
        where = f"{_short_of(away, self.radius)} away" if away > 0.005 else "in the way"
        return f"{name} is {where}; {what} needs {inches(self.radius, 6)}."

    @cached_property
    def levels(self) -> dict[float, BaseGeometry]:
        """The clear points at each height, lowest first."""
        if self.craft:
            bare = self._without_craft.levels
            areas = {level: without(area, self._hulls) for level, area in bare.items()}
        else:
            tops = top_regions(self.table)
            areas = {level: self._clear_on(level) for level in self.table.levels if level in tops}
        return {level: area for level, area in areas.items() if not area.is_empty}

    def _clear_on(self, level: float) -> BaseGeometry:
        area = top_regions(self.table)[level].geometry
        if any(piece.top == level and not piece.walkable for piece in self.table.pieces):
            area = solid(area.intersection(floor_area(self.table, level)))
        near = pieces_near(self.table, area, self.radius)
        tall = (piece for piece in near if fills(piece, level + self.step, inf))
        return without(area, (grown(piece.shape, self.radius) for piece in tall))

    @property
    def _without_craft(self) -> "Clearance":
        return clearance(self.table, self.radius, self.height, self.step)

    @cached_property
    def _hulls(self) -> list[BaseGeometry]:
        return [disc(other.at, other.radius + self.radius) for other in self.craft]

    @cached_property
    def region(self) -> Region:
        """All the clear points."""
        if self.craft:
            area = without(self._without_craft.region.geometry, self._hulls)
        else:
            area = solid(shapely.union_all(list(self.levels.values())))
        return Region(area, lambda point: self.refusal(point) is None, self._clear_at_each)

    def _clear_at_each(self, x: Floats, y: Floats) -> Array:
        """Where `refusal` gives None, for many points at once."""
        clear = (x >= 0) & (x <= self.table.width) & (y >= 0) & (y <= self.table.depth)
        x = x[clear]
        y = y[clear]
        terrain = surfaces(self.table)
        heights, fits = terrain.highest(x, y)
        fits &= ~terrain.crowded(x, y, heights + self.step, self.radius - TOUCH)
        for other in self.craft:
            fits &= np.hypot(x - other.at[0], y - other.at[1]) - other.radius >= self.radius - TOUCH
        clear[clear] = fits
        return clear

    def nearest(self, point: Point | Spot) -> Spot | None:
        """The nearest clear point in plan, on any level. Of two as near, it is the lower."""
        if self.refusal(point) is None:
            return point[0], point[1], self.table.highest(point).height
        centre = shapely.Point(point[:2])
        distances = {level: round(area.distance(centre), 5) for level, area in self.levels.items()}
        for level in sorted(distances, key=lambda level: (distances[level], level)):
            x, y = closest(self.levels[level], point)
            for near in (round(x, 6), round(y, 6)), (x, y):
                if self._clear_at(near, level):
                    return *near, level
            # An outline belongs to the higher piece, so move a hair inside.
            inside = self.levels[level].intersection(disc((x, y), 1e-4, 8)).representative_point()
            if not inside.is_empty and self._clear_at((inside.x, inside.y), level):
                return inside.x, inside.y, level
        return None

    def _clear_at(self, point: Point, level: float) -> bool:
        if self.table.highest(point).height != level or self.refusal(point) is not None:
            return False
        # A point on a slanting outline may be outside a low piece by a rounding error alone.
        return footing(self.table, Body((*point, level), radius=0, height=0), self.step) is None

    def under_cover(self, spot: Spot) -> tuple[Point, ...]:
        """The level path by which the hull flies from open sky to a spot. Raises Refused if there is none.

        The path to a spot under open sky is that spot alone.
        """
        floor = spot[2]
        cover = roof(self.table, spot)
        if reason := footing(self.table, Body(spot, radius=0, height=0), self.step):
            raise Refused(f"That spot {reason}.")
        if cover and fills(cover, floor, floor + self.height):
            headroom = _short_of(cover.base - floor, self.height)
            raise Refused(
                f"{cover.name} leaves {headroom} of headroom; the ship needs {inches(self.height, 6)}."
            )
        beside = tuple(other for other in self.craft if level_with(other, floor, self.height))
        if reason := self._too_near(spot, floor, floor + self.height, beside, "the ship"):
            raise Refused(reason)
        if not cover and not self._too_near(spot, floor, inf, (), "the ship"):
            return (spot[:2],)
        if path := way_in(self.table, Body(spot, self.radius, self.height), self.step, self.craft):
            return path
        size = f"{inches(2 * self.radius, 6)} wide and {inches(self.height, 6)} tall"
        raise Refused(f"There is no way in from open sky: the ship needs a level path {size}.")


def _short_of(length: float, needed: float) -> str:
    """A length in words, with enough decimals to show that it is above zero and below what is needed."""
    for places in range(1, 7):
        if 0 < round(length, places) < needed:
            return inches(length, places)
    return inches(length, 7)


def clearance(
    table: Table, radius: float, height: float, step: float, craft: tuple[Body, ...] = ()
) -> Clearance:
    """The room for a hull that hovers over anything up to `step` high, among other craft and wrecks."""
    if craft:
        return _among_craft(table, radius, height, step, craft)
    return _bare(table, radius, height, step, ())


# Two caches, so that a run of games with ever-changing craft cannot push out the costly bare table.
_bare = kept(16)(Clearance)
_among_craft = kept(32)(Clearance)
