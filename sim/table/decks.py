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
from sim.table.shapes import TOUCH, Array, Floats, edges, lines, polygons, solid, without
from sim.table.standing import berth, fills, floor_area, pieces_near
from sim.table.table import Table
from sim.table.terrain import Point, Spot

SLACK = 1e-4  # A deck is this much too large, so that a walk along a wall, a lip or a seam stays on it.


class Walker(NamedTuple):
    """A size of model on a table, and the height that it can step over."""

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
    outline: BaseGeometry  # A simpler shape just inside `area`. Paths turn at its corners.
    floors: dict[float, BaseGeometry]  # Highest first.
    rough: BaseGeometry  # The difficult ground.

    def height_at(self, point: Point | Spot) -> float:
        """The height of the highest floor at a point, or else of the nearest floor."""
        for height, floor in self.floors.items():
            if shapely.intersects_xy(floor, point[0], point[1]):
                return height
        centre = shapely.Point(point[:2])
        return min(self.floors, key=lambda z: self.floors[z].distance(centre))

    def holds(self, spot: Spot) -> bool:
        level = any(abs(z - spot[2]) <= TOUCH for z in self.floors)
        return level and bool(shapely.intersects_xy(self.area, spot[0], spot[1]))

    def joins(self, start: Point, end: Point) -> bool:
        """Whether the straight line between two points can be walked."""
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
        """Where the lines from `start` in each direction cross the edges of difficult ground.

        Returns the distance to each crossing, and its sign: 1 leaving, -1 entering, 0 for no crossing.
        """
        x, y, dx, dy, length = self.rough_edges
        x = x - start[0]
        y = y - start[1]
        way_x = ways[:, :1]
        way_y = ways[:, 1:]
        left = way_x * y - way_y * x
        turn = way_x * dy - way_y * dx
        sign = (left + turn * length > 1e-9).astype(float) - (left > 1e-9)
        return np.maximum((x * dy - y * dx) / np.where(sign, turn, 1), 0), sign

    def cost(self, start: Point, end: Point, difficult: float) -> float:
        """The cost of one straight line. An inch of difficult ground costs `difficult`."""
        west, east = sorted((start[0], end[0]))
        south, north = sorted((start[1], end[1]))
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
    """All the decks of a table for one size of model, lowest first."""
    found: list[Deck] = []
    for level in walker.table.levels:
        for deck in _decks_from(walker, level):
            # A kerb or a crate needs no deck of its own unless it leads on to something higher.
            if not any(deck.floors.keys() <= low.floors.keys() and _swallows(low, deck) for low in found):
                found.append(deck)
    return found


def _swallows(low: Deck, deck: Deck) -> bool:
    """Whether a deck lies wholly within a lower one."""
    return low.area.intersects(deck.area) and deck.area.difference(low.area).area < 0.01


def _decks_from(walker: Walker, level: float) -> list[Deck]:
    """The decks whose lowest floor is at that level."""
    table, radius, height, step = walker
    heights = [z for z in reversed(table.levels) if level <= z <= level + step + TOUCH]
    floor: BaseGeometry = table.outline()
    tops = [piece for piece in table.pieces if piece.walkable and piece.top in heights]
    if level:
        floor = solid(floor.intersection(shapely.union_all([piece.shape for piece in tops])))
    near = pieces_near(table, floor, radius)
    walls = [piece for piece in near if fills(piece, level + step, level + height)]
    # Whoever steps up needs headroom up there too.
    cramped = [
        solid(berth(table, above, radius, 8).intersection(top.shape.buffer(3 * SLACK, join_style="mitre")))
        for top in tops
        for above in pieces_near(table, top.shape, radius)
        if fills(above, top.top + step, top.top + height) and not fills(above, level + step, level + height)
    ]
    tight = (wall.shape.buffer(max(radius - SLACK, 2 * SLACK), quad_segs=8) for wall in walls)
    area = without(floor.buffer(SLACK, join_style="mitre"), [*tight, *(c.buffer(-SLACK) for c in cramped)])
    sealed = floor.buffer(SLACK / 2, join_style="mitre")
    outline = without(sealed, [*(berth(table, wall, radius, 8) for wall in walls), *cramped])
    rough = shapely.union_all([patch.shape for patch in table.ground if patch.difficult and not level])
    rough = without(solid(rough), (piece.shape for piece in tops if piece.top > 0))

    found = []
    outlines = np.array(polygons(outline), object)
    inner = shapely.point_on_surface(outlines)
    all_floors = {z: floor_area(table, z) for z in heights}
    shapely.prepare(list(all_floors.values()))
    for part in polygons(area):
        shapely.prepare(part)
        floors = {z: each for z, each in all_floors.items() if each.intersects(part)}
        if level in floors:
            own = shapely.MultiPolygon(list(outlines[shapely.intersects(part, inner)]))
            found.append(Deck(part, own, floors, rough))
    return found
