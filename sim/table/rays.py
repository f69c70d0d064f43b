"""Single rays in plan, between many points at once."""

from collections.abc import Iterator, Sequence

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
        self.shapes = np.array(shapes, object)
        shapely.prepare(self.shapes)
        self.corners = [np.vstack(rings(shape)) for shape in shapes]
        # From the last corner of one ring to the first of the next is no edge.
        self.edges = [
            np.concatenate([np.arange(len(ring)) < len(ring) - 1 for ring in rings(shape)])[:-1]
            for shape in shapes
        ]
        bounds = shapely.bounds(self.shapes).reshape(-1, 4)
        self.centres = (bounds[:, :2] + bounds[:, 2:]) / 2
        self.radii = [
            np.hypot(*(each - at).T).max() + 1e-6 for each, at in zip(self.corners, self.centres, strict=True)
        ]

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
        length, outside = np.sqrt(a * a + b * b), (~self.holding(starts).T, ~self.holding(ends).T)
        for shape, ((mid_x, mid_y), radius) in enumerate(zip(self.centres.tolist(), self.radii, strict=True)):
            near = np.abs(a * mid_x + b * mid_y + c) <= radius * length
            near &= (outside[0][shape][:, None] & outside[1][shape]).ravel()
            if len(rays := near.nonzero()[0]):
                (at_x, at_y), (start, end) = self.corners[shape].T, np.divmod(rays, len(ends))
                dx, dy = np.diff(at_x), np.diff(at_y)
                left = [
                    (each[:, 1:] - at_y[:-1]) * dx > (each[:, :1] - at_x[:-1]) * dy for each in (starts, ends)
                ]
                side = a[rays, None] * at_x + b[rays, None] * at_y + c[rays, None]
                crossed = (side[:, :-1] * side[:, 1:] <= 0) & (left[0][start] != left[1][end])
                yield shape, rays[(crossed & self.edges[shape]).any(1)]
