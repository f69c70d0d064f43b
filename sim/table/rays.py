"""Single rays in plan, between many points at once."""

from collections.abc import Sequence

import numpy as np
import shapely
from shapely import Polygon

from sim.table.shapes import Array, Floats, rings

BATCH = 256  # edges at a time, which bounds the memory used on a crowded table


def distances(starts: Floats, ends: Floats) -> Floats:
    """A row for each start and a column for each end."""
    east, north = starts[:, :1] - ends[:, 0], starts[:, 1:] - ends[:, 1]
    return np.asarray(np.sqrt(east * east + north * north))


class Screens:
    """Shapes that stop a ray, unless it starts or ends inside them."""

    def __init__(self, shapes: Sequence[Polygon]) -> None:
        self.shapes = np.array(shapes, object)
        shapely.prepare(self.shapes)
        loops = [(index, ring) for index, shape in enumerate(shapes) for ring in rings(shape)]
        self.owner = np.array([index for index, ring in loops for _ in ring[1:]], int)
        self.edges = np.vstack([np.empty((0, 4)), *(np.hstack([ring[:-1], ring[1:]]) for _, ring in loops)])

    def holding(self, points: Floats) -> Array:
        """Whether each shape, in columns, holds each point. Its edge counts."""
        return np.asarray(shapely.intersects_xy(self.shapes, points[:, :1], points[:, 1:]))

    def clear(self, starts: Floats, ends: Floats) -> Array:
        """Whether each start, in rows, sees each end. It is the same both ways, and grazing stops a ray."""
        seen = np.ones((len(starts), len(ends)), bool)
        for start, end, _ in self._stops(starts, ends):
            seen[start, end] = False
        return seen

    def between(self, start: Floats, end: Floats) -> int | None:
        """The index of a shape that stops one ray."""
        return next(
            (int(shapes[0]) for *_, shapes in self._stops(start[None], end[None]) if len(shapes)), None
        )

    def _stops(self, starts: Floats, ends: Floats) -> list[tuple[Array, Array, Array]]:
        """The start, the end and the shape of each crossing that counts."""
        stops, (near, far) = [], (self.holding(starts), self.holding(ends))
        for first in range(0, len(self.edges), BATCH):
            edges = self.edges[first : first + BATCH]
            one, two = edges[:, :2], edges[:, 2:]
            (start_one, start_two), (end_one, end_two) = (
                (_cross(points, one), _cross(points, two)) for points in (starts, ends)
            )
            level = one[:, 0] * two[:, 1] - one[:, 1] * two[:, 0]
            left = (start_one - start_two + level > 0)[:, None] != (end_one - end_two + level > 0)
            start, end, edge = left.nonzero()
            ray = _cross(starts, ends)[start, end]
            across = (ray + (end_one[end, edge] - start_one[start, edge])) * (
                ray + (end_two[end, edge] - start_two[start, edge])
            ) <= 0
            start, end, shape = start[across], end[across], self.owner[first + edge[across]]
            outside = ~(near[start, shape] | far[end, shape])
            stops.append((start[outside], end[outside], shape[outside]))
        return stops


def _cross(points: Floats, others: Floats) -> Floats:
    return np.asarray(points[:, :1] * others[:, 1] - points[:, 1:] * others[:, 0])
