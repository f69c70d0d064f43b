"""An approximation of the terrain on grids, for planning. The exact geometry makes every ruling."""

import numpy as np
import shapely

from sim.games.massed.rules.field import Field
from sim.table.kept import kept
from sim.table.shapes import Array, Floats

FINE = 120  # cells along the table's longer side, for the ground
COARSE = 24  # and for sight
ELBOW_ROOM = 2.0  # cm that a unit's centre keeps from walls


class Chart:
    def __init__(self, field: Field) -> None:
        self.size = max(field.table.width, field.table.depth)
        cells = self._centres(FINE)
        self.cover = field.cover(cells)
        self.slow = np.asarray(shapely.intersects_xy(field.difficult, *cells.T))
        self.room = np.asarray(shapely.intersects_xy(field.room(ELBOW_ROOM), *cells.T))
        posts = self._centres(COARSE)
        self._sight = field.screens.clear(posts, posts)

    def _centres(self, across: int) -> Floats:
        return np.asarray((np.indices((across, across)).reshape(2, -1).T + 0.5) * self.size / across)

    def _cells(self, points: Floats, across: int) -> Array:
        index = np.minimum(np.maximum(points * (across / self.size), 0), across - 1).astype(int)
        return np.asarray(index[..., 0] * across + index[..., 1])

    def at(self, points: Floats, grid: Array) -> Array:
        return np.asarray(grid[self._cells(points, FINE)])

    def sees(self, starts: Floats, ends: Floats) -> Array:
        return np.asarray(self._sight[self._cells(starts, COARSE)[:, None], self._cells(ends, COARSE)])


@kept(4)
def chart_of(field: Field) -> Chart:
    return Chart(field)
