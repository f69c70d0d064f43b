"""Single rays in plan, between many points at once."""

from collections.abc import Iterator, Sequence
from copy import copy

import numpy as np
import shapely
from shapely import Polygon

from sim.table.shapes import Array, Floats, rings


def distances(starts: Floats, ends: Floats) -> Floats:
    """The distance from each start (a row) to each end (a column)."""
    east = starts[:, :1] - ends[:, 0]
    north = starts[:, 1:] - ends[:, 1]
    return np.asarray(np.sqrt(east * east + north * north))


class Obstacles:
    """Shapes that stop a ray, unless it starts or ends inside them."""

    def __init__(self, shapes: Sequence[Polygon]) -> None:
        self.shapes = np.array([copy(shape) for shape in shapes], object)  # other threads use the originals
        shapely.prepare(self.shapes)
        loops = [rings(shape) for shape in shapes]
        self.corners = [_ones(np.vstack(each)).T for each in loops]
        self.edges = [_edge_lines(each) for each in loops]
        bounds = shapely.bounds(self.shapes).reshape(-1, 4)
        self.centres = _ones((bounds[:, :2] + bounds[:, 2:]) / 2)
        self.radii = np.hypot(*(bounds[:, 2:] - bounds[:, :2]).T) / 2 + 1e-6

    def holding(self, points: Floats) -> Array:
        """Whether each point (a row) is in each shape (a column), or on its edge."""
        return np.asarray(shapely.intersects_xy(self.shapes, points[:, :1], points[:, 1:]))

    def clear(self, starts: Floats, ends: Floats) -> Array:
        """Whether each start (a row) sees each end (a column). A ray that grazes a shape is stopped."""
        seen = np.ones(len(starts) * len(ends), bool)
        for _, rays in self._stops(starts, ends):
            seen[rays] = False
        return seen.reshape(len(starts), len(ends))

    def between(self, start: Floats, end: Floats) -> int | None:
        """The index of a shape that stops the ray between two points, or None."""
        return next((shape for shape, rays in self._stops(start[None], end[None]) if len(rays)), None)

    def _stops(self, starts: Floats, ends: Floats) -> Iterator[tuple[int, Array]]:
        """Each shape's index, with the rays that it stops. Rays are numbered as in `clear`, row by row."""
        x, y = starts.T[:, :, None]
        far_x, far_y = ends.T
        # A point is as far to the left of a ray as a x + b y + c, over the ray's length.
        a = (y - far_y).ravel()
        b = (far_x - x).ravel()
        c = (x * far_y - y * far_x).ravel()
        length = np.sqrt(a * a + b * b)
        starts_outside = ~self.holding(starts).T
        ends_outside = ~self.holding(ends).T
        lines = np.stack([a, b, c], 1)
        close = np.abs(self.centres @ lines.T) <= self.radii[:, None] * length
        close &= (starts_outside[:, :, None] & ends_outside[:, None]).reshape(close.shape)
        for shape in close.any(1).nonzero()[0].tolist():
            rays = close[shape].nonzero()[0]
            corners = self.corners[shape]
            edges = self.edges[shape]
            start, end = np.divmod(rays, len(ends))
            start_is_left = starts @ edges[:2] + edges[2] > 0
            end_is_left = ends @ edges[:2] + edges[2] > 0
            side = lines[rays] @ corners
            crossed = (side[:, :-1] * side[:, 1:] <= 0) & (start_is_left[start] != end_is_left[end])
            yield shape, rays[crossed.any(1)]


def _edge_lines(loops: list[Floats]) -> Floats:
    """A column for each edge of a shape: the a, b and c of its line, a x + b y + c = 0."""
    rows = []
    for ring in loops:
        rows.append(np.cross(_ones(ring[:-1]), _ones(ring[1:])))
        rows.append(np.zeros(3))  # there is no edge from one ring to the next
    return np.vstack(rows[:-1]).T


def _ones(points: Floats) -> Floats:
    """Points with a third column of ones, so that a product with a line gives a x + b y + c."""
    return np.column_stack([points, np.ones(len(points))])
