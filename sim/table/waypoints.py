"""Spots for a bot to plan on, and what it costs to walk to each."""

import math
from functools import cached_property, lru_cache

import numpy as np
import shapely

from sim.table.decks import Deck, Walker
from sim.table.network import Network, Node, network
from sim.table.search import Search
from sim.table.shapes import Array, Floats, grown, rings, without
from sim.table.standing import buries, floor_area, footing, room
from sim.table.table import Table
from sim.table.terrain import Body, Spot

EDGE, OPEN = 1.6, 2.4  # The spacing along walls, low cover and lips, and that in the open.


class Waypoints:
    def __init__(self, net: Network) -> None:
        self._net = net
        self.spots: Floats = np.array(_spread(net)).reshape(-1, 3)
        self.spots.flags.writeable = False
        self.costs = lru_cache(maxsize=2048)(self._costs)

    @cached_property
    def _on(self) -> dict[Deck, Array]:
        """The waypoints on each deck."""
        x, y, z = self.spots.T
        held = {
            deck: np.isin(z, list(deck.floors)) & shapely.intersects_xy(deck.area, x, y)
            for deck in self._net.decks
        }
        return {deck: mask.nonzero()[0] for deck, mask in held.items()}

    def _straight(self, node: Node, among: Array) -> tuple[Array, Floats]:
        among = among[node.deck.open(node.point, self.spots[among, :2])]
        return among, node.deck.costs(node.point, self.spots[among, :2], self._net.difficult)

    @cached_property
    def _last_legs(self) -> tuple[list[Node], Array, Array, Floats]:
        """The network's nodes; and for each straight line from one to a waypoint, its two ends and its cost."""
        nodes, legs = [], []
        for deck, turns in self._net.turns.items():
            for index, node in enumerate(turns.nodes):
                nodes.append(node)
                legs.append(
                    self._straight(node, self._on[deck][turns.grazing(index, self.spots[self._on[deck], :2])])
                )
        starts = np.repeat(np.arange(len(nodes)), [len(ends) for ends, _ in legs])
        ends = np.concatenate([np.empty(0, int), *(ends for ends, _ in legs)])
        return nodes, starts, ends, np.concatenate([np.empty(0), *(costs for _, costs in legs)])

    def _costs(self, spot: Spot) -> Floats:
        """The cost of walking from a spot to each waypoint, ignoring models; inf where there is no way."""
        search = Search(self._net, spot, None, math.inf)
        search.run()
        nodes, starts, ends, prices = self._last_legs
        reached = np.array([search.costs.get(node, math.inf) for node in nodes])
        costs = np.full(len(self.spots), math.inf)
        np.minimum.at(costs, ends, reached[starts] + prices)
        for node in search.starts:
            ends, prices = self._straight(node, self._on[node.deck])
            costs[ends] = np.minimum(costs[ends], prices)
        costs.flags.writeable = False
        return costs


def _spread(net: Network) -> list[Spot]:
    """Ladder ends first, then edges, then a grid, each kept only if it is not crowding an earlier one."""
    table, radius, height, step = net.walker
    offers = [(spot, 0.1) for landings in net.landings for spot in landings]
    grid = np.mgrid[OPEN / 2 : table.width : OPEN, OPEN / 2 : table.depth : OPEN].reshape(2, -1).T
    for level in table.levels:
        low = (grown(piece.shape, radius, 8) for piece in table.pieces if buries(piece, level))
        area = without(room(table, level, radius, height, step), low)
        if level:  # Keep most of the base on the floor.
            area = area.intersection(floor_area(table, level).buffer(-radius / 2, join_style="mitre"))
        for ring in rings(area.buffer(-0.01, join_style="mitre")):
            line = shapely.LineString(ring)
            marks = line.interpolate(
                np.linspace(0, line.length, math.ceil(line.length / EDGE), endpoint=False)
            )
            for x, y in shapely.get_coordinates(marks).tolist():
                if min(x, y, table.width - x, table.depth - y) > radius:
                    offers.append(((x, y, level), EDGE / 2))
        offers += [((x, y, level), OPEN / 2) for x, y in grid[shapely.intersects_xy(area, *grid.T)].tolist()]
    kept, size = np.empty((len(offers), 3)), 0
    for spot, space in offers:
        alone = np.square(kept[:size] - spot).sum(axis=1).min(initial=math.inf) >= space * space
        if alone and footing(table, Body(spot, radius, height), step) is None:
            kept[size], size = spot, size + 1
    return list(map(tuple, kept[:size].tolist()))


def waypoints(table: Table, radius: float, height: float, step: float, difficult: float = 2) -> Waypoints:
    return _waypoints(network(Walker(table, radius, height, step), difficult))


_waypoints = lru_cache(maxsize=4)(Waypoints)
