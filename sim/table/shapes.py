"""Plane geometry that the rest of the package shares."""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import MultiPolygon, Polygon
from shapely.geometry.base import BaseGeometry

from sim.table.terrain import Point, Spot

Floats = NDArray[np.float64]
Array = NDArray[Any]

TOUCH = 1e-6  # Things this close are touching: far above float error, far below anything a player measures.
SMOOTH = 96  # The sides of a polygon that stands in for a circle.


def polygons(shape: BaseGeometry) -> list[Polygon]:
    """The parts of a shape that have an area. Overlays also leave stray lines and points."""
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    if isinstance(shape, MultiPolygon):
        parts = shapely.get_parts(shape)
        return list(parts[~shapely.is_empty(parts)])
    return [polygon for part in getattr(shape, "geoms", ()) for polygon in polygons(part)]


def solid(shape: BaseGeometry) -> MultiPolygon:
    """A shape without its stray lines and points."""
    if isinstance(shape, MultiPolygon):
        return shape
    parts = polygons(shape)
    return shapely.multipolygons(parts) if parts else MultiPolygon()


def without(area: BaseGeometry, holes: Iterable[BaseGeometry]) -> BaseGeometry:
    """An area with the holes cut out. It prepares `area`, so never give it a piece's own shape."""
    shapely.prepare(area)
    every = np.fromiter(holes, object)
    cutting = every[shapely.intersects(area, every)]
    return area.difference(shapely.union_all(cutting)) if len(cutting) else area


def rings(shape: BaseGeometry) -> list[Floats]:
    """The corners of each outline and hole. Each ring is closed, and has the inside on its left."""
    if isinstance(shape, Polygon) and not shape.is_empty and not shapely.get_num_interior_rings(shape):
        return [shapely.get_coordinates(shapely.orient_polygons(shapely.remove_repeated_points(shape)))]
    parts = shapely.orient_polygons(shapely.remove_repeated_points(solid(shape)))
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(shapely.get_parts(parts))]


def edges(shape: BaseGeometry) -> Floats:
    """A column for each directed edge: its start x and y, its direction x and y, and its length."""
    pairs = [np.concatenate([ring[:-1], ring[1:] - ring[:-1]], axis=1) for ring in rings(shape)]
    x, y, dx, dy = np.concatenate([np.empty((0, 4)), *pairs]).T
    length = np.hypot(dx, dy)
    return np.array([x, y, dx / length, dy / length, length])


def is_convex(shape: Polygon) -> bool:
    return shape.convex_hull.area - shape.area < 1e-9


def disc(centre: Point | Spot, radius: float, sides: int = SMOOTH) -> Polygon:
    """A polygon that just encloses a circle."""
    angles = (np.arange(sides) + 0.5) * math.tau / sides
    reach = (radius + TOUCH) / math.cos(math.pi / sides)
    return Polygon(np.column_stack([np.cos(angles), np.sin(angles)]) * reach + centre[:2])


def grown(shape: Polygon, radius: float, sides: int = SMOOTH) -> BaseGeometry:
    """The area within `radius` of a shape.

    Shapely's buffer cuts corners, so a point on its outline may be too near. Here straight sides are exact
    and corners err outwards. A gap of exactly twice the radius stays open, as a sliver.
    """
    radius = max(radius - TOUCH / 10, TOUCH)
    if is_convex(shape):
        return _rounded(rings(shape.convex_hull)[0][:-1], radius, sides)
    walls = [ring[index : index + 2] for ring in rings(shape) for index in range(len(ring) - 1)]
    return shapely.union_all([shape, *(_rounded(wall, radius, sides) for wall in walls)])


def _rounded(corners: Floats, radius: float, sides: int) -> BaseGeometry:
    """A convex outline, pushed out by `radius` and rounded at the corners."""
    dx, dy = (corners - np.roll(corners, 1, axis=0)).T
    facing = np.arctan2(-dx, dy)
    turn = (np.roll(facing, -1) - facing + 1e-9) % math.tau - 1e-9
    cuts = np.maximum(1, np.ceil(turn * sides / math.tau - 1e-6)).astype(int)
    corner, nth = runs(cuts)
    each = (turn / cuts)[corner]
    angle = facing[corner] + (nth + 0.5) * each
    offsets = np.array([np.cos(angle), np.sin(angle)]) * radius / np.cos(each / 2)
    return shapely.LineString(corners[corner] + offsets.T).convex_hull


def runs(counts: Array) -> tuple[Array, Array]:
    """Repeat each index by its count, and number the repeats: [2, 1] gives [0, 0, 1] and [0, 1, 0]."""
    index = np.repeat(np.arange(len(counts)), counts)
    return index, np.arange(len(index)) - (np.cumsum(counts) - counts)[index]


def free_run(walls: Floats, point: Point, angles: Floats) -> Floats:
    """How far each ray goes from a point inside an area before it meets an edge. Angles are -π to π."""
    x, y, dx, dy, length = walls
    x = x - point[0]
    y = y - point[1]
    facing = x * dy > y * dx
    x, y, dx, dy, length = (row[facing] for row in (x, y, dx, dy, length))
    first = np.arctan2(y, x) - 1e-9
    last = np.arctan2(y + dy * length, x + dx * length) + 1e-9
    # With the rays in order, twice round, each edge stops one unbroken run of them.
    order = np.argsort(angles)
    twice = np.concatenate([angles[order], angles[order] + math.tau])
    low = np.searchsorted(twice, first)
    edge, nth = runs(np.searchsorted(twice, np.where(last < first, last + math.tau, last)) - low)
    ray = order[(low[edge] + nth) % max(len(angles), 1)]
    towards = np.cos(angles)[ray] * dy[edge] - np.sin(angles)[ray] * dx[edge]
    far = np.full(len(angles), math.inf)
    np.minimum.at(far, ray, (x * dy - y * dx)[edge] / np.maximum(towards, 1e-12))
    return far


def closest(shape: BaseGeometry, point: Point | Spot) -> Point:
    """The point of a shape that is nearest to `point`."""
    x, y = shapely.get_coordinates(shapely.shortest_line(shape, shapely.Point(point[:2])))[0].tolist()
    return x, y


def lines(starts: Array | Point, ends: Array) -> Array:
    """A straight line to each end, from one shared start or from one start each."""
    points = np.empty((len(ends), 2, 2))
    points[:, 0] = starts
    points[:, 1] = ends
    return np.asarray(shapely.linestrings(points))
