"""The terrain on grids, for quick planning. The exact geometry still makes every ruling."""

from functools import lru_cache

import numpy as np
import shapely

from sim.games.massed.rules.field import Field
from sim.table.shapes import Array, Floats

FINE, COARSE = 120, 24  # cells along the table's longer side: for the ground, and for sight
ELBOW_ROOM = 2.0


class Chart:
    def __init__(self, field: Field) -> None:
        self.field, self.size = field, max(field.table.width, field.table.depth)
        cells = self._centres(FINE)
        self.cover = field.cover(cells)
        self.slow = np.asarray(shapely.intersects_xy(field.difficult, *cells.T))
        self.room = np.asarray(shapely.intersects_xy(field.room(ELBOW_ROOM), *cells.T))
        self._posts = self._centres(COARSE)
        self._sight = field.screens.clear(self._posts, self._posts)

    def _centres(self, across: int) -> Floats:
        return np.asarray((np.indices((across, across)).reshape(2, -1).T + 0.5) * self.size / across)

    def _cells(self, points: Floats, across: int) -> Array:
        index = np.minimum(np.maximum(points * (across / self.size), 0), across - 1).astype(int)
        return np.asarray(index[..., 0] * across + index[..., 1])

    def at(self, points: Floats, grid: Array) -> Array:
        return np.asarray(grid[self._cells(points, FINE)])

    def sees(self, starts: Floats, ends: Floats) -> Array:
        return np.asarray(self._sight[self._cells(starts, COARSE)[:, None], self._cells(ends, COARSE)])


chart_of = lru_cache(4)(Chart)
