"""The table, and what lies over a point on it."""

from dataclasses import dataclass, fields
from functools import cached_property
from typing import Literal, NamedTuple

import shapely

from sim.saved import saved
from sim.table.kept import Caches, kept
from sim.table.terrain import Ground, Ladder, Land, Piece, Point, Spot
from sim.words import centimetres, inches

Unit = Literal["in", "cm"]
CARRIED = "data:image/jpeg;base64,"  # how a picture that came in a save begins


class Surface(NamedTuple):
    height: float
    piece: Piece | None  # None is the ground

    @property
    def walkable(self) -> bool:
        return self.piece is None or self.piece.walkable


@saved("table")
@dataclass(frozen=True, eq=False)
class Table:
    width: float
    depth: float
    pieces: tuple[Piece, ...] = ()
    ladders: tuple[Ladder, ...] = ()
    ground: tuple[Ground, ...] = ()
    picture: str = ""  # of the ground: its full path, which may since have gone, or the picture as CARRIED
    unit: Unit = "in"  # of every length on it
    private_picture: str = ""  # where `picture` came from, if it must stay out of saves and reports
    land: Land = "wasteland"

    def __getstate__(self) -> dict[str, object]:
        """A pickle or a copy holds the fields alone, and none of the caches."""
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @cached_property
    def caches(self) -> Caches:
        return Caches()

    @cached_property
    def tree(self) -> shapely.STRtree:
        """An index of the pieces' shapes. A query prepares none of them, so threads may share it."""
        return shapely.STRtree([piece.shape for piece in self.pieces])

    @cached_property
    def levels(self) -> tuple[float, ...]:
        """The heights that a fighter can stand at, lowest first."""
        return tuple(sorted({0.0, *(piece.top for piece in self.pieces if piece.walkable)}))

    def outline(self) -> shapely.Polygon:
        return shapely.box(0, 0, self.width, self.depth)

    def measure(self, length: float, places: int = 1) -> str:
        """A length in words, with the table's unit."""
        return (centimetres if self.unit == "cm" else inches)(length, places)

    def holds(self, point: Point | Spot) -> bool:
        """Whether a point is on the table. The edge counts."""
        return 0 <= point[0] <= self.width and 0 <= point[1] <= self.depth

    def over(self, point: Point | Spot) -> list[Piece]:
        """The pieces that stand over a point, or have it on their edge."""
        return list(_over(self, point[0], point[1]))

    def highest(self, point: Point | Spot) -> Surface:
        """The topmost surface over a point, walkable or not."""
        pieces = _over(self, point[0], point[1])
        piece = max(pieces, key=lambda piece: (piece.top, piece.walkable), default=None)
        return Surface(piece.top if piece else 0.0, piece)


@kept(4096)  # rules and bots keep asking about the same points
def _over(table: Table, x: float, y: float) -> tuple[Piece, ...]:
    found = table.tree.query(shapely.points((x, y)), "intersects")
    return tuple(table.pieces[index] for index in sorted(found.tolist()))
