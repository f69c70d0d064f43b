"""Single rays in plan, between many points at once."""

from collections.abc import Iterator, Sequence
from copy import copy

import numpy as np
import shapely
from shapely import Polygon

from sim.table.shapes import Array, Floats, rings


def distances(starts: Floats, ends: Floats) -> Floats:
    """A row for each start and a column for each end."""
    east, north = starts[:, :1] - ends[:, 0], starts[:, 1:] - ends[:, 1]
    return np.asarray(np.sqrt(east * east + north * north))


class Screens:
    """Shapes that stop a ray, unless it starts or ends inside them."""

    def __init__(self, shapes: Sequence[Polygon]) -> None:
        self.shapes = np.array([copy(shape) for shape in shapes], object)  # other threads use the originals
        shapely.prepare(self.shapes)
        loops = [rings(shape) for shape in shapes]
        self.corners = [_ones(np.vstack(each)).T for each in loops]
        # Each edge as a line, in a column. From one ring's last corner to the next one's first is no edge.
        self.edges = [
            np.vstack(
                [np.vstack([np.cross(_ones(ring[:-1]), _ones(ring[1:])), np.zeros(3)]) for ring in each]
            )[:-1].T
            for each in loops
        ]
        bounds = shapely.bounds(self.shapes).reshape(-1, 4)
        self.centres = _ones((bounds[:, :2] + bounds[:, 2:]) / 2)
        self.radii = np.hypot(*(bounds[:, 2:] - bounds[:, :2]).T) / 2 + 1e-6

    def holding(self, points: Floats) -> Array:
        """Whether each shape, in columns, holds each point. Its edge counts."""
        return np.asarray(shapely.intersects_xy(self.shapes, points[:, :1], points[:, 1:]))

    def clear(self, starts: Floats, ends: Floats) -> Array:
        """Whether each start, in rows, sees each end. It is the same both ways, and grazing stops a ray."""
        seen = np.ones(len(starts) * len(ends), bool)
        for _, rays in self._stops(starts, ends):
            seen[rays] = False
        return seen.reshape(len(starts), len(ends))

    def between(self, start: Floats, end: Floats) -> int | None:
        """The index of a shape that stops one ray."""
        return next((shape for shape, rays in self._stops(start[None], end[None]) if len(rays)), None)

    def _stops(self, starts: Floats, ends: Floats) -> Iterator[tuple[int, Array]]:
        """Each shape, with the rays that it stops. They are numbered row by row."""
        (x, y), (far_x, far_y) = starts.T[:, :, None], ends.T
        # A point is as far to the left of a ray as a x + b y + c, over the ray's length.
        a, b, c = (y - far_y).ravel(), (far_x - x).ravel(), (x * far_y - y * far_x).ravel()
        (near, far), length = (~self.holding(each).T for each in (starts, ends)), np.sqrt(a * a + b * b)
        lines = np.stack([a, b, c], 1)
        close = np.abs(self.centres @ lines.T) <= self.radii[:, None] * length
        close &= (near[:, :, None] & far[:, None]).reshape(close.shape)
        for shape in close.any(1).nonzero()[0].tolist():
            rays, corners, edges = close[shape].nonzero()[0], self.corners[shape], self.edges[shape]
            start, end = np.divmod(rays, len(ends))
            left, side = [each @ edges[:2] + edges[2] > 0 for each in (starts, ends)], lines[rays] @ corners
            crossed = (side[:, :-1] * side[:, 1:] <= 0) & (left[0][start] != left[1][end])
            yield shape, rays[crossed.any(1)]


def _ones(points: Floats) -> Floats:
    return np.column_stack([points, np.ones(len(points))])
