"""The stretches of floor that a model can cross without a climb."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from sim.table.kept import kept
from sim.table.shapes import TOUCH, Array, Floats, edges, grown, lines, polygons, solid, without
from sim.table.standing import fills, floor_area, pieces_near
from sim.table.table import Table
from sim.table.terrain import Point, Spot

SLACK = 1e-4  # A deck is this much too large, so that a walk along a wall, a lip or a seam stays on it.


class Walker(NamedTuple):
    """All that the terrain's paths depend on."""

    table: Table
    radius: float
    height: float
    step: float


@dataclass(frozen=True, eq=False)
class Deck:
    """A connected floor, with whatever is no more than a step above it. Every line within `area` is a walk.

    Decks overlap: a stair is in the deck of the floor below it, and starts a deck of its own.
    """

    area: Polygon
    outline: BaseGeometry  # The area with few corners, all of them safely inside it: where paths turn.
    floors: dict[float, BaseGeometry]  # Highest first.
    rough: BaseGeometry

    def height_at(self, point: Point | Spot) -> float:
        over = (z for z, floor in self.floors.items() if shapely.intersects_xy(floor, point[0], point[1]))
        if (height := next(over, None)) is not None:
            return height
        centre = shapely.Point(point[:2])
        return min(self.floors, key=lambda z: self.floors[z].distance(centre))

    def holds(self, spot: Spot) -> bool:
        level = any(abs(z - spot[2]) <= TOUCH for z in self.floors)
        return level and bool(shapely.intersects_xy(self.area, spot[0], spot[1]))

    def joins(self, start: Point, end: Point) -> bool:
        return start == end or bool(shapely.covers(self.area, shapely.linestrings((start, end))))

    def open(self, starts: Array | Point, ends: Array) -> Array:
        """Whether each straight line can be walked."""
        return np.asarray(shapely.covers(self.area, lines(starts, ends)))

    @cached_property
    def walls(self) -> Floats:
        return edges(self.area)

    @cached_property
    def rough_edges(self) -> Floats:
        return edges(self.rough)

    def rough_crossings(self, start: Point, ways: Floats) -> tuple[Floats, Floats]:
        """How far along each direction a line meets each rough edge; and 1 leaving, -1 entering, else 0."""
        x, y, dx, dy, length = self.rough_edges
        x, y, way_x, way_y = x - start[0], y - start[1], ways[:, :1], ways[:, 1:]
        left, turn = way_x * y - way_y * x, way_x * dy - way_y * dx
        sign = (left + turn * length > 1e-9) * 1.0 - (left > 1e-9)
        return np.maximum((x * dy - y * dx) / np.where(sign, turn, 1), 0), sign

    def cost(self, start: Point, end: Point, difficult: float) -> float:
        (west, east), (south, north) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        if any(w < east and west < e and s < north and south < n for w, s, e, n in self._rough_bounds):
            return float(self.costs(start, np.array([end]), difficult)[0])
        return math.dist(start, end)

    @cached_property
    def _rough_bounds(self) -> list[tuple[float, float, float, float]]:
        return [patch.bounds for patch in polygons(self.rough)]

    def costs(self, start: Point, ends: Floats, difficult: float) -> Floats:
        """The cost of each straight line."""
        out = ends - start
        length: Floats = np.hypot(out[:, 0], out[:, 1])
        if difficult == 1 or not self.rough_edges.size:
            return length
        along, sign = self.rough_crossings(start, out / np.maximum(length, 1e-12)[:, None])
        rough: Floats = (np.minimum(along, length[:, None]) * sign).sum(axis=1)
        return length + (difficult - 1) * rough


@kept(8)
def decks(walker: Walker) -> list[Deck]:
    found: list[Deck] = []
    for level in walker.table.levels:
        for deck in _decks_from(walker, level):
            # A kerb or a crate needs no deck of its own unless it leads on to something higher.
            if not any(deck.floors.keys() <= low.floors.keys() and _swallows(low, deck) for low in found):
                found.append(deck)
    return found


def _swallows(low: Deck, deck: Deck) -> bool:
    return low.area.intersects(deck.area) and deck.area.difference(low.area).area < 0.01


def _decks_from(walker: Walker, level: float) -> list[Deck]:
    table, radius, height, step = walker
    heights = [z for z in reversed(table.levels) if level <= z <= level + step + TOUCH]
    board = shapely.box(0, 0, table.width, table.depth)
    tops = [piece for piece in table.pieces if piece.walkable and piece.top in heights]
    floor = solid(board.intersection(shapely.union_all([piece.shape for piece in tops]))) if level else board
    near = pieces_near(table, floor, radius)
    walls = [piece.shape for piece in near if fills(piece, level + step, level + height)]
    # Whoever steps up needs headroom up there too.
    cramped = [
        solid(grown(above.shape, radius, 8).intersection(top.shape.buffer(3 * SLACK, join_style="mitre")))
        for top in tops
        for above in pieces_near(table, top.shape, radius)
        if fills(above, top.top + step, top.top + height) and not fills(above, level + step, level + height)
    ]
    tight = (wall.buffer(max(radius - SLACK, 2 * SLACK), quad_segs=8) for wall in walls)
    area = without(floor.buffer(SLACK, join_style="mitre"), [*tight, *(c.buffer(-SLACK) for c in cramped)])
    sealed = floor.buffer(SLACK / 2, join_style="mitre")
    outline = without(sealed, [*(grown(wall, radius, 8) for wall in walls), *cramped])
    rough = shapely.union_all([patch.shape for patch in table.ground if patch.difficult and not level])
    rough = without(solid(rough), (piece.shape for piece in tops if piece.top > 0))

    found, outlines = [], np.array(polygons(outline), object)
    inner = shapely.point_on_surface(outlines)
    for part in polygons(area):
        shapely.prepare(part)
        floors = {z: floor_area(table, z) for z in heights}
        shapely.prepare(list(floors.values()))
        floors = {z: floor for z, floor in floors.items() if floor.intersects(part)}
        if level in floors:
            own = shapely.MultiPolygon(list(outlines[shapely.intersects(part, inner)]))
            found.append(Deck(part, own, floors, rough))
    return found
