"""What the level filter leaves on show, and the shadows that it casts."""

import zlib
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon

from sim.draw.terrain.shapes import Axes, Shape, axes_of, edges, inset, polygons, together
from sim.table.kept import kept
from sim.table.table import Table
from sim.table.terrain import Ladder, Piece, Point

SUN = np.array([0.24, -0.28])  # how far a shadow falls for each inch of height
LOW_COVER = ("barricade", "container", "pipe", "wall", "pillar")
BEYOND = 12  # how much of a piece is drawn past the table's edge
PER_INCH = {"in": 1.0, "cm": 2.5}


@kept(8)
def in_inches(table: Table) -> Table:
    """The table as it is sketched, so that detail, shade and shadow look alike whatever its unit."""
    if (per := PER_INCH[table.unit]) == 1:
        return table

    def shrunk(shape: Polygon) -> Polygon:
        return shapely.transform(shape, lambda points: points / per)

    return replace(
        table,
        width=table.width / per,
        depth=table.depth / per,
        pieces=tuple(
            replace(p, shape=shrunk(p.shape), top=p.top / per, base=p.base / per) for p in table.pieces
        ),
        ladders=tuple(
            Ladder(e.name, (e.at[0] / per, e.at[1] / per), e.top / per, e.base / per) for e in table.ladders
        ),
        ground=tuple(replace(patch, shape=shrunk(patch.shape)) for patch in table.ground),
    )


def luck_of(name: str) -> np.random.Generator:
    """The same details for the same name, on every machine."""
    return np.random.default_rng(zlib.crc32(name.encode(errors="replace")))


@dataclass(eq=False)
class Shown:
    piece: Piece
    top: float  # lower than the piece's own if it is cut through
    touching: list[Piece] = field(default_factory=list)
    ladders: list[Point] = field(default_factory=list)

    @property
    def cut_through(self) -> bool:
        return self.top < self.piece.top

    @cached_property
    def axes(self) -> Axes:
        return axes_of(self.piece.shape)

    @cached_property
    def bare(self) -> Shape:
        """The part of the top with nothing over it."""
        piece = self.piece
        over = [other.shape for other in self.touching if _order(other) > _order(piece)]
        return piece.shape - shapely.union_all(over) if over else piece.shape

    @cached_property
    def tag(self) -> Point | None:
        """Where its height is written. Small scatter terrain has none."""
        piece = self.piece
        if piece.kind in LOW_COVER and not (piece.walkable and piece.top > 2 and piece.shape.area > 8):
            return None
        room = inset(self.bare, 1.35)
        if room.is_empty:
            room = inset(self.bare, 0.7)
        if room.is_empty or self.bare.area < 6:
            return None
        if self.ladders:
            room = (room - shapely.multipoints(self.ladders).buffer(1.4, 2)) or room
        left, bottom, right, top = room.bounds
        middle = room.centroid
        liked = {
            "tank": (middle.x, bottom + 0.05 * piece.top),
            "pad": (middle.x, bottom),
            "walkway": (middle.x, middle.y),
            "canopy": (middle.x, top),
            "container": (middle.x, middle.y),
        }.get(piece.kind, (left - (right - left), top + (top - bottom)))
        x, y = shapely.shortest_line(room, shapely.Point(liked)).coords[0]
        return x, y

    @cached_property
    def _sides(self) -> np.typing.NDArray[np.float64] | None:
        shape = self.piece.shape
        return None if shape.convex_hull.area < shape.area * 1.001 else edges(shape)

    def shadow(self, height: float) -> Shape:
        """What it shades of a level below its top."""
        near, far = SUN * max(0, self.piece.base - height), SUN * min(40, self.top - height)
        if self._sides is None:
            corners = shapely.get_coordinates(self.piece.shape)
            return shapely.linestrings(np.concatenate([corners + near, corners + far])).convex_hull  # type: ignore[union-attr]
        lee = self._sides[np.diff(self._sides, axis=1)[:, 0] @ [-SUN[1], SUN[0]] > 1e-6]
        swept = together(np.concatenate([lee + near, lee[:, ::-1] + far], 1))
        start = shapely.transform(self.piece.shape, lambda points: points + near)
        # Growing the parts a hair closes the seams between them.
        return shapely.GeometryCollection([start, *swept.geoms]).buffer(1e-4, 1)


def _order(piece: Piece) -> tuple[float, bool, float]:
    return piece.top, piece.kind == "walkway", -piece.shape.area


@kept(8)
def on_show(table: Table, cut: float) -> list[Shown]:
    """In the order that they are painted: lowest first."""
    near = shapely.box(-BEYOND, -BEYOND, table.width + BEYOND, table.depth + BEYOND)
    pieces = [
        piece if shape is piece.shape else replace(piece, shape=shape)
        for piece in sorted(table.pieces, key=_order)
        if piece.base <= cut
        for shape in polygons(piece.shape if near.covers(piece.shape) else piece.shape & near)
    ]
    tree = shapely.STRtree([piece.shape for piece in pieces])
    ladders = shapely.STRtree([shapely.Point(ladder.at) for ladder in table.ladders])
    shown = []
    for piece in pieces:
        # Cover and kerbs belong to the floor that they stand on.
        whole = piece.top <= cut + (2 if piece.kind in LOW_COVER else 1)
        touching = [pieces[index] for index in sorted(tree.query(piece.shape, "dwithin", 0.02))]
        shown.append(
            Shown(
                piece,
                piece.top if whole else min(cut + 1.5, piece.top - 1e-6),
                [other for other in touching if other is not piece],
                [table.ladders[index].at for index in ladders.query(piece.shape, "dwithin", 0.6)],
            )
        )
    return shown


def shadows(shown: list[Shown]) -> tuple[Shape, list[Shape]]:
    """The shade on the ground, and on each piece."""
    grounded = [each.shadow(0) for each in shown]
    reach = shapely.STRtree(
        [
            shapely.GeometryCollection([cast, each.piece.shape]).envelope
            for cast, each in zip(grounded, shown, strict=True)
        ]
    )
    on_pieces = []
    for each in shown:
        casters = (shown[index] for index in reach.query(each.piece.shape))
        cast = [other.shadow(each.top) for other in casters if other.top > each.top and not each.cut_through]
        on_pieces.append(shapely.union_all(cast) & each.piece.shape if cast else Polygon())
    return shapely.union_all(grounded), on_pieces
