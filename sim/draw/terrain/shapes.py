"""The geometry that lets one design fit any outline. Lengths are inches."""

import math
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

Shape = BaseGeometry
Points = NDArray[np.float64]
MOST_LINES = 240  # a pattern on a vast piece is coarsened to this


class Axes(NamedTuple):
    """A rectangle at any angle. Points in it are given as (along, across), from its middle."""

    middle: Points
    along: Points
    length: float
    width: float

    def at(self, points: ArrayLike) -> Points:
        x, y = self.along
        return np.asarray(np.asarray(points, float) @ np.array([[x, y], [-y, x]]) + self.middle)

    def box(self, along: float, across: float, length: float, width: float, bevel: float = 0) -> Points:
        x, y = length / 2, width / 2
        half = [(x, bevel - y), (x, y - bevel), (x - bevel, y), (bevel - x, y)]
        return self.at([(along + side * u, across + side * v) for side in (1, -1) for u, v in half])

    def ribs(self, step: float) -> Points:
        """Evenly spaced lines from side to side."""
        count = min(MOST_LINES, max(1, round(self.length / step)))
        places = (np.arange(1, count) / count - 0.5) * self.length
        return self.at(places[:, None, None] * [1, 0] + [[0, -self.width / 2], [0, self.width / 2]])

    def turned(self) -> "Axes":
        return Axes(self.middle, np.array([-self.along[1], self.along[0]]), self.width, self.length)


def polygons(shape: Shape) -> list[Polygon]:
    if isinstance(shape, Polygon):
        return [] if shape.is_empty else [shape]
    return [polygon for part in getattr(shape, "geoms", ()) for polygon in polygons(part)]


def rings(polygon: Polygon) -> list[Points]:
    """The outside, then the holes."""
    if not shapely.get_num_interior_rings(polygon):
        return [shapely.get_coordinates(polygon)]
    return [shapely.get_coordinates(ring) for ring in shapely.get_rings(polygon)]


def edges(shape: Shape) -> Points:
    """Every edge as a pair of ends, with the inside on its left."""
    pairs = [
        np.stack([ring[:-1], ring[1:]], 1)
        for polygon in polygons(shapely.orient_polygons(shape))
        for ring in rings(polygon)
    ]
    found = np.concatenate([np.empty((0, 2, 2)), *pairs])
    return found[lengths(found) > 1e-6]


def lengths(lines: Points) -> Points:
    return np.asarray(np.linalg.norm(lines[:, 1] - lines[:, 0], axis=1))


def inset(shape: Shape, by: float) -> Shape:
    return shapely.buffer(shape, -by, join_style="mitre", mitre_limit=2)


def moved(shape: Shape, x: float, y: float) -> Shape:
    return shapely.transform(shape, lambda points: points + np.array([x, y]))


def thickness(shape: Shape) -> float:
    """The width of a long strip; about half the width of a square."""
    return 2 * shape.area / shape.length if shape.length else 0


def is_round(shape: Shape) -> bool:
    return 4 * math.pi * shape.area > 0.96 * shape.length**2


def axes_of(shape: Shape, along: ArrayLike | None = None) -> Axes:
    """The rectangle round a shape, lengthwise along its longest edge unless a direction is given."""
    if along is None:
        sides = edges(shape)
        along = (
            (1, 0) if is_round(shape) or not len(sides) else np.diff(sides[lengths(sides).argmax()].T)[:, 0]
        )
    x, y = unit = np.asarray(along, float) / np.linalg.norm(np.asarray(along, float))
    turn = np.array([[x, y], [-y, x]])
    points = shapely.get_coordinates(shape) @ turn.T
    low, high = points.min(0), points.max(0)
    return Axes((low + high) / 2 @ turn, unit, high[0] - low[0], high[1] - low[1])


def runs(shape: Shape) -> list[tuple[Axes, Shape]]:
    """A bent or branching strip as straight runs, longest first, each with its share of the strip."""
    sides, left, found = edges(shape), shape, []
    reach, outline = 2.5 * thickness(shape), shape.boundary
    for start, end in sides[np.argsort(-lengths(sides), kind="stable")][:MOST_LINES]:
        if left.area < 0.01 * shape.area:
            break
        length = math.dist(start, end)
        along = (end - start) / length
        inward, middle = np.array([-along[1], along[0]]), (start + end) / 2
        ray = LineString([middle + inward * 1e-3, middle + inward * reach])
        width = min((math.dist(middle, hit) for hit in shapely.get_coordinates(ray & outline)), default=0)
        if not width:
            continue
        run = Axes(middle + inward * width / 2, along, length, width)
        strip = Polygon(run.box(0, 0, length + 1e-3, width + 1e-3))
        if (share := left & strip).area > 0.3 * strip.area:
            found.append((run, share))
            left -= strip
    return found


def within(lines: Points, shape: Shape) -> Points:
    """The parts of straight lines that lie inside a shape."""
    if not len(lines) or shape.is_empty:
        return np.empty((0, 2, 2))
    parts = shapely.get_parts(shapely.intersection(shapely.multilinestrings(lines), shape))
    points, part = shapely.get_coordinates(parts, return_index=True)
    return np.asarray(np.stack([points[:-1], points[1:]], 1)[part[:-1] == part[1:]])


def hatching(shape: Shape, step: float, along: ArrayLike = (1, -1)) -> Points:
    """Parallel lines across a shape, square to `along`."""
    return np.empty((0, 2, 2)) if shape.is_empty else within(axes_of(shape, along).ribs(step), shape)


def together(outlines: ArrayLike) -> shapely.MultiPolygon:
    """Outlines with the same number of corners, as one shape."""
    return shapely.MultiPolygon(np.ravel(np.array(shapely.polygons(np.asarray(outlines)))).tolist())


def widest_circle(shape: Shape) -> LineString:
    """From the middle of the largest circle that fits to its rim."""
    return shapely.maximum_inscribed_circle(shapely.MultiPolygon(polygons(shape)), 0.02)


def stripes(shape: Shape, step: float, along: ArrayLike) -> Shape:
    """Every other band across a shape, square to `along`."""
    if shape.is_empty:
        return shape
    ribs = axes_of(shape, along).ribs(step)
    bands = np.concatenate([ribs[:-1:2], ribs[1::2, ::-1]], 1)
    return together(bands) & shape if len(bands) else Polygon()


def dashes(lines: Points, step: float, share: float) -> Points:
    """Each line as a whole number of dashes, which cover that share of it."""
    found = [np.empty((0, 2, 2))]
    for (start, end), length in zip(lines, lengths(lines), strict=True):
        if count := min(MOST_LINES, round(length / step)):
            places = (np.arange(count)[:, None] + 0.5 + [-share / 2, share / 2]) / count
            found.append(start + places[..., None] * (end - start))
    return np.concatenate(found)


def circle(middle: ArrayLike, radius: float, corners: int = 32, turn: float = 0) -> Points:
    angles = np.arange(corners) * math.tau / corners + turn
    rim: Points = np.stack([np.cos(angles), np.sin(angles)], 1)
    return np.asarray(np.asarray(middle, float) + radius * rim)


def spokes(middle: ArrayLike, near: float, far: float, count: int, turn: float = 0) -> Points:
    return np.stack([circle(middle, near, count, turn), circle(middle, far, count, turn)], 1)


def joined(points: Points) -> Points:
    """The lines from each point to the next."""
    return np.stack([points[..., :-1, :], points[..., 1:, :]], -2).reshape(-1, 2, 2)


def strewn(shape: Shape, count: float, luck: np.random.Generator) -> Points:
    """Up to that many points at random inside a shape."""
    if shape.is_empty:
        return np.empty((0, 2))
    points = luck.uniform(shape.bounds[:2], shape.bounds[2:], (int(min(count, 1500)), 2))
    return points[shapely.contains_xy(shape, points[:, 0], points[:, 1])]


def lumps(middles: Points, size: float, luck: np.random.Generator, corners: int = 5) -> Points:
    """An uneven outline round each point, never further from it than `size`."""
    count = len(middles)
    angles = np.arange(corners) * math.tau / corners + luck.uniform(0, math.tau, (count, 1))
    reach = size * luck.uniform(0.4, 1, (count, 1)) * luck.uniform(0.65, 1, (count, corners))
    rims: Points = reach[..., None] * np.stack([np.cos(angles), np.sin(angles)], 2)
    return middles[:, None] + rims


def cracks(starts: Points, step: float, luck: np.random.Generator) -> Points:
    """A wandering line from each point."""
    angles = luck.uniform(0, math.tau, (len(starts), 1)) + luck.normal(0, 0.7, (len(starts), 7))
    return joined(starts[:, None] + np.cumsum(step * np.stack([np.cos(angles), np.sin(angles)], 2), 1))
