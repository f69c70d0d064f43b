"""Terrain and landed craft as convex prisms in arrays, for sight and shadows."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon

from sim.table.kept import kept
from sim.table.shapes import TOUCH, Array, Floats, disc, edges, is_convex, polygons, runs
from sim.table.table import Table
from sim.table.terrain import Body, Piece


class Part(NamedTuple):
    """A convex part of a piece."""

    corners: Floats
    planes: Floats  # one for each face, positive outside it
    circle: tuple[float, float, float]  # the x, y and radius of a circle that encloses it
    area: float


class Prisms:
    """Arrays with a row for each convex part. `planes` and `corners` have several rows for each."""

    def __init__(self, table: Table, blockers: tuple[Body, ...]) -> None:
        pieces = (*table.pieces, *(_hull(table, craft) for craft in blockers))
        by_piece = [_parts(table, piece) for piece in pieces]
        parts = [part for each in by_piece for part in each]
        self.names = [piece.name for piece in pieces]
        self.blockers = dict(enumerate(blockers, len(table.pieces)))
        self.piece = runs(np.array([len(each) for each in by_piece], int))[0]
        self.base = np.array([piece.base for piece in pieces], float)[self.piece]
        self.top = np.array([piece.top for piece in pieces], float)[self.piece]
        self.x, self.y, self.radius = np.array([part.circle for part in parts]).reshape(-1, 3).T.copy()
        self.area = np.array([part.area for part in parts], float)
        self.corners = np.vstack([np.empty((0, 2)), *(part.corners for part in parts)])
        self.planes = np.vstack([np.empty((0, 4)), *(part.planes for part in parts)])
        self.faces = np.array([len(part.planes) for part in parts], int)
        self.part_of_plane = runs(self.faces)[0]
        self.part_of_corner = runs(self.faces - 2)[0]

    def spare(self, parts: Array, *bodies: Body) -> None:
        """Unmark in `parts` any craft that is one of these bodies, since a craft does not hide itself."""
        for index, blocker in self.blockers.items():
            if any(blocker.at == body.at for body in bodies):
                parts &= self.piece != index


prisms = kept(32)(Prisms)


@kept(64)
def _hull(table: Table, craft: Body) -> Piece:
    """A landed craft as a piece."""
    # A little small, so that its corners do not swallow a base that touches the true hull.
    shape = disc(craft.at, craft.radius * 0.997, 32)
    return Piece(craft.name or "a craft", shape, craft.at[2] + craft.height, craft.at[2])


@kept(4096)
def _parts(table: Table, piece: Piece) -> list[Part]:
    parts = []
    for shape in _convex_parts(piece.shape):
        x, y, dx, dy, _ = edges(shape.convex_hull)
        sides = np.column_stack([dy, -dx, np.zeros_like(x), dx * y - dy * x])
        planes = np.vstack([sides, (0, 0, 1, -piece.top), (0, 0, -1, piece.base)])
        planes[:, 3] -= TOUCH  # Touching blocks, and this closes the seams that float error opens.
        middle = (x.min() + x.max()) / 2, (y.min() + y.max()) / 2
        radius = np.hypot(x - middle[0], y - middle[1]).max() + 1e-3
        parts.append(Part(np.column_stack([x, y]), planes, (*middle, radius), shape.area))
    return parts


def _convex_parts(shape: Polygon) -> list[Polygon]:
    return polygons(shape if is_convex(shape) else shapely.constrained_delaunay_triangles(shape))
