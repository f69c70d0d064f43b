"""The area that a model can walk to. From each node, straight lines fan out for the rest of the move."""

import math
from collections import defaultdict

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sim.table.decks import Deck
from sim.table.kept import kept
from sim.table.network import Network
from sim.table.search import Search
from sim.table.shapes import Floats, edges, free_run, solid, without
from sim.table.standing import clear_of, room
from sim.table.terrain import Body, Point, Spot, apart

_RAYS = np.linspace(-math.pi, math.pi, 120, endpoint=False)


@kept(16)
def reachable(
    net: Network, start: Spot, limit: float, blocked: tuple[Body, ...]
) -> dict[float, BaseGeometry]:
    """The area of each level that can be reached for no more than `limit`, lowest first."""
    table, radius, height, step = net.walker
    blocked = tuple(other for other in blocked if apart(start, other.at) < limit + radius + other.radius)
    search = Search(net, start, None, limit, blocked)
    search.run()
    reached = defaultdict(list)
    for node, cost in search.costs.items():
        if limit - cost > 0.01:
            reached[node.deck].append((node.point, limit - cost))
    levels = defaultdict(list)
    for deck, sources in reached.items():
        models = (shapely.Point(x, y).buffer(keep - 1e-4, quad_segs=6) for x, y, keep in search.circles[deck])
        walls = edges(without(deck.area, models))
        fans = shapely.union_all([_fan(deck, walls, point, left, net.difficult) for point, left in sources])
        for level in deck.floors:
            levels[level].append(solid(fans.intersection(room(table, level, radius, height, step))))
    areas = {}
    for level in sorted(levels):
        area = shapely.union_all(levels[level])
        areas[level] = clear_of(area, level, Body(start, radius, height), blocked, sides=48)
    return {level: area for level, area in areas.items() if not area.is_empty}


def _fan(deck: Deck, walls: Floats, point: Point, budget: float, difficult: float) -> BaseGeometry:
    """The area that straight lines from a point reach for no more than `budget`."""
    x, y, dx, dy, length = walls
    x = x - point[0]
    y = y - point[1]
    off = x * dy - y * dx
    along = x * dx + y * dy
    near = np.hypot(off, np.clip(0, along, along + length)) < budget
    # A ray to each side of every corner keeps the edges of shadows sharp.
    corners = np.arctan2([y, y + dy * length], [x, x + dx * length])[:, near & (off > 0)]
    corners = np.unique(corners.round(7))
    angles = np.sort((np.concatenate([_RAYS, corners - 1e-5, corners + 1e-5]) + math.pi) % math.tau - math.pi)
    ways = np.column_stack([np.cos(angles), np.sin(angles)])
    far = np.minimum(free_run(walls[:, near], point, angles), budget)
    if difficult != 1 and shapely.dwithin(deck.rough, shapely.Point(point), budget):
        far = _through_rough(deck, point, ways, far, budget, difficult)
    return solid(shapely.make_valid(shapely.Polygon(ways * far[:, None] + point)))


def _through_rough(
    deck: Deck, point: Point, ways: Floats, far: Floats, budget: float, difficult: float
) -> Floats:
    """How far each ray gets when difficult ground slows it, found by bisection."""
    along, sign = deck.rough_crossings(point, ways)
    along = along[:, sign.any(axis=0)]
    sign = sign[:, sign.any(axis=0)]
    low = np.zeros_like(far)
    stride = far.copy()
    for _ in range(14):
        trial = np.minimum(low + stride, far)
        cost = trial + (difficult - 1) * (np.minimum(along, trial[:, None]) * sign).sum(axis=1)
        low = np.where(cost <= budget + 1e-9, trial, low)
        stride = stride / 2
    return low
