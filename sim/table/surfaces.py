"""What lies under and beside many points at once, with the answers that `Table` gives for one."""

from copy import copy

import numpy as np
import shapely

from sim.table.kept import kept
from sim.table.shapes import TOUCH, Array, Floats, edges, runs
from sim.table.table import Table


class Surfaces:
    """A table's pieces as arrays. Get one from `surfaces`."""

    def __init__(self, table: Table) -> None:
        pieces = table.pieces
        self.tops = np.array([piece.top for piece in pieces], float)
        self.walkable = np.array([piece.walkable for piece in pieces], bool)
        # Copies, since threads share a piece's own shape and so it is never prepared.
        self.shapes = np.array([copy(piece.shape) for piece in pieces], object)
        shapely.prepare(self.shapes)
        self.bounds = shapely.bounds(self.shapes).reshape(-1, 4).T[:, :, None]
        outlines = [edges(piece.shape) for piece in pieces]
        self.edges = np.hstack([np.empty((5, 0)), *outlines])
        self.edge_counts = np.array([each.shape[1] for each in outlines], int)
        self.first_edges = self.edge_counts.cumsum() - self.edge_counts

    def _near(self, x: Floats, y: Floats, reach: float) -> tuple[Array, Array]:
        """Pairs of a piece and a point that is within reach of its bounding box."""
        west, south, east, north = self.bounds
        near = (x >= west - reach) & (x <= east + reach) & (y >= south - reach) & (y <= north + reach)
        piece, point = np.divmod(np.flatnonzero(near), max(1, len(x)))
        return piece, point

    def highest(self, x: Floats, y: Floats) -> tuple[Floats, Array]:
        """The height of the topmost surface over each point, and whether it is walkable. A rim counts."""
        piece, point = self._near(x, y, 0)
        over = shapely.intersects_xy(self.shapes[piece], x[point], y[point])
        piece = piece[over]
        point = point[over]
        heights = np.zeros(len(x))
        np.maximum.at(heights, point, self.tops[piece])
        walkable = np.ones(len(x), bool)
        walkable[point] = False
        walkable[point[self.walkable[piece] & (self.tops[piece] == heights[point])]] = True
        return heights, walkable

    def heights(self, x: Floats, y: Floats) -> Floats:
        return self.highest(x, y)[0]

    def crowded(self, x: Floats, y: Floats, above: Floats, reach: float) -> Array:
        """Whether the side of a piece that rises over each point's `above` is nearer to it than `reach`."""
        piece, point = self._near(x, y, reach)
        tall = self.tops[piece] > above[point] + TOUCH
        piece = piece[tall]
        pair, nth = runs(self.edge_counts[piece])
        point = point[tall][pair]
        start_x, start_y, dx, dy, length = self.edges.take(self.first_edges[piece][pair] + nth, axis=1)
        east = x[point] - start_x
        north = y[point] - start_y
        along = np.minimum(np.maximum(east * dx + north * dy, 0), length)
        near = (east - along * dx) ** 2 + (north - along * dy) ** 2 < reach**2
        found = np.zeros(len(x), bool)
        found[point[near]] = True
        return found


surfaces = kept(1)(Surfaces)
