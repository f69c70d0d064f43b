"""Terrain and landed craft as convex prisms in arrays, for sight and shadows."""

import numpy as np
import shapely
from shapely import Polygon

from sim.table.kept import kept
from sim.table.shapes import TOUCH, Array, Floats, disc, edges, is_convex, polygons, runs
from sim.table.table import Table
from sim.table.terrain import Body, Piece


class Prisms:
    """Arrays with a row for each convex part; `planes` and `corners` have a run of rows for each."""

    def __init__(self, table: Table, blockers: tuple[Body, ...]) -> None:
        pieces = (*table.pieces, *(_hull(table, craft) for craft in blockers))
        parts = [(index, *part) for index, piece in enumerate(pieces) for part in _parts(table, piece)]
        self.names = [piece.name for piece in pieces]
        self.blockers = dict(enumerate(blockers, len(table.pieces)))
        self.piece = np.array([index for index, *_ in parts], int)
        self.base = np.array([piece.base for piece in pieces], float)[self.piece]
        self.top = np.array([piece.top for piece in pieces], float)[self.piece]
        self.x, self.y, self.radius = np.array([circle for *_, circle in parts]).reshape(-1, 3).T.copy()
        self.corners = np.vstack([np.empty((0, 2)), *(corners for _, corners, _, _ in parts)])
        self.planes = np.vstack([np.empty((0, 4)), *(planes for _, _, planes, _ in parts)])
        self.faces = np.array([len(planes) for _, _, planes, _ in parts], int)
        self.part_of_plane, self.part_of_corner = runs(self.faces)[0], runs(self.faces - 2)[0]

    def spare(self, parts: Array, *bodies: Body) -> None:
        """Strike from a mask of parts any craft that is one of these bodies: it does not hide itself."""
        for index, blocker in self.blockers.items():
            if any(blocker.at == body.at for body in bodies):
                parts &= self.piece != index


prisms = kept(32)(Prisms)


@kept(64)
def _hull(table: Table, craft: Body) -> Piece:
    # A little small, so that its corners do not swallow a base that touches the true hull.
    shape = disc(craft.at, craft.radius * 0.997, 32)
    return Piece(craft.name or "a craft", shape, craft.at[2] + craft.height, craft.at[2])


@kept(4096)
def _parts(table: Table, piece: Piece) -> list[tuple[Floats, Floats, tuple[float, float, float]]]:
    """Each convex part's corners, its faces as planes that are positive outside, and its bounding circle."""
    parts = []
    for shape in _convex_parts(piece.shape):
        x, y, dx, dy, _ = edges(shape.convex_hull)
        sides = np.column_stack([dy, -dx, np.zeros_like(x), dx * y - dy * x])
        planes = np.vstack([sides, (0, 0, 1, -piece.top), (0, 0, -1, piece.base)])
        planes[:, 3] -= TOUCH  # Touching blocks, and this closes the seams that float error opens.
        middle = (x.min() + x.max()) / 2, (y.min() + y.max()) / 2
        radius = np.hypot(x - middle[0], y - middle[1]).max() + 1e-3
        parts.append((np.column_stack([x, y]), planes, (*middle, radius)))
    return parts


def _convex_parts(shape: Polygon) -> list[Polygon]:
    return polygons(shape if is_convex(shape) else shapely.constrained_delaunay_triangles(shape))
