"""What the terrain means to stands: where they cannot go, what hides them and what covers them."""

from functools import cached_property
from typing import Literal

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sim.games.massed.rules.settings import Rules
from sim.table.kept import kept
from sim.table.rays import Obstacles
from sim.table.shapes import Array, Floats, grown
from sim.table.table import Table
from sim.table.terrain import Ground, Piece

Cover = Literal["", "soft", "hard"]
COVERS: tuple[Cover, ...] = ("", "soft", "hard")
COVER: dict[str, Cover] = {"wood": "soft", "orchard": "soft", "ruin": "hard", "trench": "hard"}
SLACK = 0.05  # a path hugs a wall, so a place to stand keeps a little further off


def _joined(shapes: list[BaseGeometry]) -> BaseGeometry:
    """Their union, as a new shape that is prepared for many tests."""
    whole = shapely.union_all(shapes)
    shapely.prepare(whole)
    return whole


class Field:
    def __init__(self, table: Table, low: float) -> None:
        self.table = table
        self.solids = [each for each in table.pieces if each.base <= low < each.top]
        self.screening: list[Piece | Ground] = [
            *self.solids,
            *(each for each in table.ground if each.kind in COVER),
        ]
        self.screens = Obstacles([each.shape for each in self.screening])
        self.difficult = _joined([each.shape for each in table.ground if each.difficult])
        self._grades = np.array([COVERS.index(COVER.get(each.kind, "")) for each in self.screening], int)
        self._walls: dict[float, BaseGeometry] = {}
        self._room: dict[float, BaseGeometry] = {}

    @cached_property
    def flat(self) -> Table:
        """For finding paths: stands never leave the ground."""
        walls = tuple(Piece(each.name, each.shape, 10, walkable=False) for each in self.solids)
        return Table(self.table.width, self.table.depth, walls)

    def walls(self, radius: float) -> BaseGeometry:
        """Where the centre of such a stand cannot be."""
        if radius not in self._walls:
            self._walls[radius] = _joined([each.shape.buffer(radius - 1e-3, 8) for each in self.solids])
        return self._walls[radius]

    def room(self, radius: float) -> BaseGeometry:
        """Where the centre of such a stand can be sent."""
        if radius not in self._room:
            whole = shapely.box(radius, radius, self.table.width - radius, self.table.depth - radius)
            walls = shapely.union_all([grown(each.shape, radius + SLACK, 32) for each in self.solids])
            self._room[radius] = _joined([whole.difference(walls)])
        return self._room[radius]

    def cover(self, points: Floats) -> Array:
        """For each point, an index of COVERS."""
        return np.asarray((self.screens.holding(points) * self._grades).max(1, initial=0))

    def blocker(self, start: Floats, end: Floats) -> str:
        """The name of what blocks the view between two points, or nothing."""
        index = self.screens.between(start, end)
        return "" if index is None else self.screening[index].name


@kept(8)
def _field(table: Table, low: float) -> Field:
    return Field(table, low)


def field_of(table: Table, rules: Rules) -> Field:
    return _field(table, rules.massed.low)
