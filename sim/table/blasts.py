"""Where a blast marker comes to rest, which walls stop it, and from where it reaches a model."""

from copy import copy
from math import inf, tau
from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sim.table.kept import kept
from sim.table.marker import Marker
from sim.table.scatter import chord, half_angles, joined, seen_from, tidy
from sim.table.shapes import TOUCH, Array, Floats, edges, runs, solid
from sim.table.standing import nearby
from sim.table.surfaces import surfaces
from sim.table.table import Table
from sim.table.terrain import Body, Piece, Point, Spot, apart, toward

HAIR = 1e-7  # settles a base that touches the rim


def resting_height(table: Table, point: Point | Spot, dropped_from: float) -> float:
    """The height of the surface under a marker. One that is inside a piece stays at its own height."""
    tops = [piece.top for piece in table.over(point) if piece.base <= dropped_from + TOUCH]
    return min(dropped_from, max(tops, default=0.0))


class Danger(NamedTuple):
    """The places from which a blast reaches one model."""

    body: Body
    radius: float  # of the marker
    rise: float  # how far above or below the model's feet it may burst
    stopped_by_walls: bool
    dropped_from: float = inf  # the height from which the marker drops to a surface
    length: float = 0  # of a strip's line
    heading: float = 0

    @property
    def marker(self) -> Marker:
        return Marker(self.radius, self.length, self.heading)

    @property
    def furthest(self) -> float:
        """How far away the marker's centre can be, and still cover any of the base."""
        return self.partly + self.length / 2

    def source(self, centre: Point | Spot) -> Point:
        """Where the blast comes from: a disc's centre, or the point of a strip's line nearest the model."""
        if not self.length:
            return centre[0], centre[1]
        x, y = self.marker.nearest(np.array(centre[0]), np.array(centre[1]), *self.body.at[:2])
        return float(x), float(y)

    @property
    def wholly(self) -> float:
        """How near its `source` must be to cover the whole base. Below zero, it never does."""
        return self.radius - self.body.radius + HAIR

    @property
    def partly(self) -> float:
        """How near its `source` must be to cover any of the base."""
        return self.radius + self.body.radius - HAIR

    @property
    def low(self) -> float:
        return self.body.at[2] - self.rise - TOUCH

    @property
    def high(self) -> float:
        return self.body.at[2] + self.rise + TOUCH

    def walls(self, table: Table) -> list[Piece]:
        """The pieces within the blast's reach that cover the model's whole height, nearest first."""
        if not self.stopped_by_walls:
            return []
        feet = self.body.at[2]
        head = feet + self.body.height
        # A ship that has come to rest inside a piece is not behind it.
        beside = (piece for away, piece in nearby(table, self.body.at, self.partly) if away > TOUCH)
        return [piece for piece in beside if piece.base <= feet + TOUCH and piece.top >= head - TOUCH]

    def wall_before(self, table: Table, marker: Point | Spot, above: float = -inf) -> Piece | None:
        """The wall that the line in plan from a marker's `source` to the model crosses, if any.

        A wall counts only if its top is `above` that height.
        """
        line = shapely.LineString([self.source(marker), self.body.at[:2]])
        walls = (wall for wall in self.walls(table) if wall.top > above)
        return next((wall for wall in walls if line.intersects(wall.shape)), None)

    def reached_from(self, table: Table, marker: Spot) -> bool:
        """Whether a marker that bursts there covers any of the model, with nothing to shelter it."""
        if apart(self.source(marker), self.body.at) > self.partly or not self.low <= marker[2] <= self.high:
            return False
        return self.wall_before(table, marker) is None

    def behind_walls(self, table: Table) -> BaseGeometry:
        """The area in which a `source` is kept from the model by a wall."""
        return _behind_walls(table, self)


@kept(4096)
def _behind_walls(table: Table, danger: Danger) -> BaseGeometry:
    centre = np.array(danger.body.at[:2])
    square = _square(danger)
    shadows = []
    for wall in danger.walls(table):
        for x, y, dx, dy, length in edges(square & wall.shape).T:
            ends = np.array([(x, y), (x + dx * length, y + dy * length)]) - centre
            faces_model = ends[0, 0] * dy < ends[0, 1] * dx
            if faces_model:
                shadows.append(shapely.multipoints(_shadow(ends, 4 * danger.furthest + 4) + centre))
    return solid(shapely.union_all(shapely.convex_hull(shadows)))


def _shadow(ends: Floats, far: float) -> Floats:
    """The corners of the shadow that an edge casts from the origin."""
    directions = ends / np.hypot(*ends.T)[:, None]
    # A third ray keeps the far side far, however wide the edge looks from close by.
    middle = directions.sum(axis=0)
    return np.vstack([ends, directions * far, middle / np.hypot(*middle) * far])


def _square(danger: Danger) -> BaseGeometry:
    """A square that holds all of a marker's reach, with room to spare."""
    x, y, _ = danger.body.at
    half = danger.furthest + 0.25
    return shapely.box(x - half, y - half, x + half, y + half)


@kept(4096)
def _outline(table: Table, danger: Danger) -> Floats:
    """The edges of the area round a model where a marker rests on the model's level, with no wall between."""
    area = _on_its_level(table, danger)
    return edges(area - danger.behind_walls(table) if danger.walls(table) else area)


def _on_its_level(table: Table, danger: Danger) -> BaseGeometry:
    """The area round a model where a marker rests on the model's level."""
    area = _square(danger)
    west, south, east, north = area.bounds
    if not table.holds((west, south)) or not table.holds((east, north)):
        area &= table.outline()
    near = [piece for _, piece in nearby(table, danger.body.at, danger.furthest)]
    under = [piece for piece in near if piece.base <= danger.dropped_from + TOUCH]
    if danger.low > 0:
        area &= shapely.union_all([piece.shape for piece in under if piece.top >= danger.low])
    too_high = [piece.shape for piece in under if piece.top > danger.high]
    if too_high and danger.dropped_from > danger.high:
        area = solid(area) - shapely.union_all(too_high)
    return solid(area)


def _strip_edges(table: Table, danger: Danger) -> Floats:
    """The straight edges across which a strip's centre may begin or cease to reach a model."""
    at = danger.body.at
    shelter = danger.behind_walls(table)
    found = [edges(_on_its_level(table, danger))]
    # Beyond either end, the strip acts as a disc at that end.
    for x, y in danger.marker.ends((0, 0)):
        found.append(edges(shelter) + np.array([x, y, 0, 0, 0])[:, None])
    # Alongside, all that counts is how far to one side its line passes.
    sides = [
        toward(at, danger.heading + turn, reach)
        for reach in (danger.partly, danger.wholly)
        for turn in (-90, 90)
    ]
    sides += shapely.get_coordinates(shapely.LineString(sides[:2]) & shelter).tolist()
    way = toward((0, 0), danger.heading, 1)
    found.append(np.array([(*danger.marker.ends(side)[0], *way, danger.length) for side in sides]).T)
    return np.hstack(found)


@kept(32)
def rims(table: Table, dangers: tuple[Danger, ...]) -> tuple[Floats, Floats]:
    """Discs and straight edges. A marker covers the same models for as long as its centre crosses none."""
    if not dangers[0].length:
        discs, lines, owner = _discs(table, dangers)
        return discs, lines[:, owner % 2 == 0]
    round_ends = [
        (*end, reach)
        for each in dangers
        for end in each.marker.ends(each.body.at)
        for reach in (each.wholly, each.partly)
    ]
    return np.array(round_ends).T, np.hstack([_strip_edges(table, each) for each in dangers])


@kept(32)
def _discs(table: Table, dangers: tuple[Danger, ...]) -> tuple[Floats, Floats, Array]:
    """Two discs round each model, for a marker that covers all of its base and one that covers any.

    Returns rows of the discs' x, y and radius; the edges that cut the discs; and the disc of each edge.
    """
    discs = [(*each.body.at[:2], reach) for each in dangers for reach in (each.wholly, each.partly)]
    lines, owner = joined([_outline(table, each) for each in dangers for _ in range(2)])
    return np.array(discs, float).T, lines, owner


def danger_shares(
    table: Table, dangers: tuple[Danger, ...], aim: Spot, radii: Array, centre: Point | None = None
) -> tuple[Floats, Floats]:
    """For each circle round the aim or a `centre`, the share from which a disc hits each model.

    The first result is for covering the whole base, and the second for covering any of it. Each has a row
    for each model and a column for each radius. At radius 0 the marker bursts at `aim` itself.
    """
    radii = np.asarray(radii, float)
    if not dangers:
        return np.zeros((0, len(radii))), np.zeros((0, len(radii)))
    (x, y, reach), lines, owner = _discs(table, dangers)
    over_aim = np.flatnonzero(np.hypot(x - aim[0], y - aim[1]) <= reach)
    centre = centre or aim[:2]
    x = x - centre[0]
    y = y - centre[1]
    away = np.hypot(x, y)
    # A disc holds one arc of each circle, so count only the angle that falls within that arc.
    halves = half_angles(away[:, None], radii, reach[:, None])
    edge, circle = np.nonzero(halves[owner])
    disc = owner[edge]
    lines = lines[:, edge]
    off, start, end = seen_from(centre, lines)
    along = np.array([start, *chord(off, start, end, radii[circle] ** 2), end])
    angle = np.arctan2(lines[3], lines[2]) - np.arctan2(off, along) - np.arctan2(y, x)[disc]
    turns = np.round(angle / tau)
    half = halves[disc, circle]
    swept = 2 * half * turns + np.clip(angle - turns * tau, -half, half)
    angles = np.bincount(disc * len(radii) + circle, swept[1] - swept[0] + swept[3] - swept[2], halves.size)
    shares = angles.reshape(halves.shape) / tau
    shares[:, radii == 0] = 0
    for row in over_aim:
        shares[row, radii == 0] = table.holds(aim) and dangers[row // 2].reached_from(table, aim)
    shares = tidy(shares)
    return shares[0::2], shares[1::2]


@kept(32)
def _walls(table: Table, dangers: tuple[Danger, ...]) -> tuple[Array, Array]:
    """Prepared copies of the shapes of each model's walls, in one array, and how many each model has."""
    walls = [each.walls(table) for each in dangers]
    shapes = np.array([copy(wall.shape) for each in walls for wall in each], object)
    shapely.prepare(shapes)
    return shapes, np.array([len(each) for each in walls])


def covered_from(table: Table, dangers: tuple[Danger, ...], x: Floats, y: Floats) -> tuple[Array, Array]:
    """Whether a marker from orbit at each point of the table covers all of each base, and whether any.

    Each result has a row for each model. This is `reached_from`, for many points at once.
    The dangers are all of one marker.
    """
    facts = [(*each.body.at[:2], each.wholly, each.partly, each.low, each.high) for each in dangers]
    model_x, model_y, wholly, partly, low, high = np.array(facts).T
    from_x, from_y = dangers[0].marker.nearest(x, y, model_x[:, None], model_y[:, None])
    squares = (from_x - model_x[:, None]) ** 2 + (from_y - model_y[:, None]) ** 2
    model, point = np.nonzero(squares <= partly[:, None] ** 2)
    heights = surfaces(table).heights(x[point], y[point])
    level = (low[model] <= heights) & (heights <= high[model])
    model = model[level]
    point = point[level]
    reached = np.zeros(squares.shape, bool)
    reached[model, point] = True

    walls, counts = _walls(table, dangers)
    pair, nth = runs(counts[model])
    model = model[pair]
    point = point[pair]
    sources = dangers[0].marker.nearest(x[point], y[point], model_x[model], model_y[model])
    ends = np.column_stack([*sources, model_x[model], model_y[model]]).reshape(-1, 2, 2)
    crossed = shapely.intersects(walls[(counts.cumsum() - counts)[model] + nth], shapely.linestrings(ends))
    reached[model[crossed], point[crossed]] = False
    return reached & (np.sqrt(squares) <= wholly[:, None]), reached
