"""The level path by which a craft flies in under a roof."""

from functools import cached_property
from math import inf

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sim.table.kept import kept
from sim.table.shapes import TOUCH, Array, Floats, closest, disc, grown, lines, polygons, without
from sim.table.standing import fills, level_with
from sim.table.table import Table
from sim.table.terrain import Body, Point


def way_in(table: Table, hull: Body, step: float, craft: tuple[Body, ...]) -> tuple[Point, ...] | None:
    """A near-shortest path from open sky to a covered place where the hull fits, if there is one."""
    halls = _halls(table, hull.at[2], hull.radius, hull.height, step, craft)
    end = shapely.Point(hull.at[:2])
    hall = min(halls, key=lambda hall: hall.area.distance(end), default=None)
    return hall.path_to(hull.at[:2]) if hall else None


class Hall:
    """One connected space where the hull fits but could not come straight down."""

    def __init__(self, area: BaseGeometry, sky: BaseGeometry, walls: shapely.STRtree, radius: float) -> None:
        self.area = area
        self.sky = sky
        self.walls = walls
        self.radius = radius

    def _open(self, start: Point, ends: Floats) -> Array:
        """Whether the hull can fly straight to each end."""
        clear = np.ones(len(ends), bool)
        clear[self.walls.query(lines(start, ends), "dwithin", self.radius - 2 * TOUCH)[0]] = False
        return clear

    @cached_property
    def _mouth(self) -> BaseGeometry:
        """The line where the hall meets open sky."""
        return self.sky.boundary.intersection(self.area.buffer(TOUCH, join_style="mitre"))

    @cached_property
    def _turns(self) -> tuple[Floats, Floats, Array]:
        """The points where a path may turn.

        With them come each point's distance from the sky, and the index of the next point on the way out.
        """
        if self._mouth.is_empty:
            return np.empty((0, 2)), np.empty(0), np.empty(0, int)
        mouth = shapely.get_coordinates(shapely.line_merge(self._mouth).simplify(0.05).segmentize(1))
        walls = self.walls.geometries[self.walls.query(self.area, "dwithin", self.radius + 0.1)]
        corners = shapely.get_coordinates([grown(wall, self.radius, 16) for wall in walls])
        corners = np.unique(corners[shapely.intersects_xy(self.area.buffer(TOUCH), *corners.T)], axis=0)
        # Simplifying cut across curves, so put the mouth's points back on it.
        points = np.vstack([[closest(self._mouth, (x, y)) for x, y in mouth], corners])
        costs = np.where(np.arange(len(points)) < len(mouth), 0, inf)
        onward = np.full(len(points), -1)
        waiting = np.ones(len(points), bool)
        while np.isfinite(costs[waiting]).any():  # Dijkstra's search, inwards from the mouth
            here = np.where(waiting, costs, inf).argmin()
            waiting[here] = False
            through = costs[here] + np.hypot(*(points - points[here]).T)
            better = np.flatnonzero(through < costs - TOUCH)
            better = better[self._open(points[here], points[better])]
            costs[better] = through[better]
            onward[better] = here
        return points, costs, onward

    def path_to(self, end: Point) -> tuple[Point, ...] | None:
        """The path from the mouth to a point in the hall, or None if there is no way in."""
        points, costs, onward = self._turns
        if not len(points):
            return None
        entrance = closest(self._mouth, end)
        if self._open(end, np.array([entrance]))[0]:
            return entrance, end
        totals = costs + np.hypot(*(points - end).T)
        order = np.argsort(totals)[: np.isfinite(totals).sum()]
        for batch in np.array_split(order, len(order) // 24 + 1):
            for here in batch[self._open(end, points[batch])]:
                path = [end]
                while here >= 0:
                    path.append((float(points[here, 0]), float(points[here, 1])))
                    here = onward[here]
                return tuple(reversed(path))
        return None


@kept(32)
def _halls(
    table: Table, level: float, radius: float, height: float, step: float, craft: tuple[Body, ...]
) -> list[Hall]:
    """The covered spaces on one level that are large enough for a hull."""
    tall = [piece for piece in table.pieces if fills(piece, level + step, inf)]
    walls = [piece.shape for piece in tall if fills(piece, level + step, level + height)]
    roofs = [piece.shape for piece in tall if not fills(piece, level + step, level + height)]
    for other in craft:
        if other.at[2] + other.height <= level:
            continue
        if level_with(other, level, height):
            walls.append(disc(other.at, other.radius, 32))
        else:
            roofs.append(disc(other.at, other.radius, 32))
    cover = shapely.union_all([grown(shape, radius) for shape in roofs])
    free = without(table.outline(), (grown(shape, radius) for shape in walls))
    sky = without(free, [cover])
    tree = shapely.STRtree(walls)
    return [Hall(area, sky, tree, radius) for area in polygons(free.intersection(cover))]
