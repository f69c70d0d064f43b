"""The area within a walk: a fan of straight lines from each node, as long as the move has left."""

import math
from collections import defaultdict

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sim.table.decks import Deck
from sim.table.kept import kept
from sim.table.network import Network
from sim.table.search import Search
from sim.table.shapes import Floats, disc, edges, free_run, solid, without
from sim.table.standing import level_with, room
from sim.table.terrain import Body, Point, Spot, apart

_RAYS = np.linspace(-math.pi, math.pi, 120, endpoint=False)


@kept(16)
def reachable(
    net: Network, start: Spot, limit: float, blocked: tuple[Body, ...]
) -> dict[float, BaseGeometry]:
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
        fans = shapely.union_all([_fan(deck, walls, *source, net.difficult) for source in sources])
        for level in deck.floors:
            levels[level].append(solid(fans.intersection(room(table, level, radius, height, step))))
    areas = {}
    for level in sorted(levels):
        models = (
            disc(each.at, each.radius + radius, 48) for each in blocked if level_with(each, level, height)
        )
        areas[level] = without(shapely.union_all(levels[level]), models)
    return {level: area for level, area in areas.items() if not area.is_empty}


def _fan(deck: Deck, walls: Floats, point: Point, budget: float, difficult: float) -> BaseGeometry:
    x, y, dx, dy, length = walls
    x, y = x - point[0], y - point[1]
    off, along = x * dy - y * dx, x * dx + y * dy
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
    """How far each ray gets, by bisection."""
    along, sign = deck.rough_crossings(point, ways)
    along, sign = along[:, sign.any(axis=0)], sign[:, sign.any(axis=0)]
    low, stride = np.zeros_like(far), far.copy()
    for _ in range(14):
        trial = np.minimum(low + stride, far)
        cost = trial + (difficult - 1) * (np.minimum(along, trial[:, None]) * sign).sum(axis=1)
        low, stride = np.where(cost <= budget + 1e-9, trial, low), stride / 2
    return low
