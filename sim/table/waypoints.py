"""Spots for a bot to plan on, and what it costs to walk to each."""

import math
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

import numpy as np
import shapely

from sim.table.decks import Deck, Walker
from sim.table.network import Network, Node, network
from sim.table.shapes import Array, Floats, free_run, grown, polygons, rings, without
from sim.table.standing import buries, floor_area, footing, room
from sim.table.table import Table
from sim.table.terrain import Body, Spot

if TYPE_CHECKING:
    import rustworkx

EDGE, OPEN = 1.6, 2.4  # The spacing along walls, low cover and lips, and that in the open.


class Waypoints:
    def __init__(self, net: Network) -> None:
        self._net = net
        self.spots: Floats = np.array(_spread(net)).reshape(-1, 3)
        self.spots.flags.writeable = False
        self._known = lru_cache(maxsize=2048)(self._costs)
        self._onward = lru_cache(maxsize=2048)(self._from_node)

    def costs(self, spot: Spot | Floats) -> Floats:
        """The cost of walking from a spot to each waypoint, ignoring models; inf where there is no way."""
        return self._known((float(spot[0]), float(spot[1]), float(spot[2])))

    @cached_property
    def _on(self) -> dict[Deck, Array]:
        """The waypoints on each deck."""
        x, y, z = self.spots.T
        held = {
            deck: np.isin(z, list(deck.floors)) & shapely.intersects_xy(deck.area, x, y)
            for deck in self._net.decks
        }
        return {deck: mask.nonzero()[0] for deck, mask in held.items()}

    def _straight(self, node: Node) -> Floats:
        """The cost of the straight line from a node to each waypoint; inf where it cannot be walked."""
        deck, point = node
        among = self._on[deck]
        x, y = (self.spots[among, :2] - point).T
        among = among[np.hypot(x, y) <= free_run(deck.walls, point, np.arctan2(y, x))]
        costs = np.full(len(self.spots), math.inf)
        costs[among] = deck.costs(point, self.spots[among, :2], self._net.difficult)
        return costs

    @cached_property
    def _graph(self) -> tuple["rustworkx.PyDiGraph[None, float]", dict[Node, int]]:
        """The waypoints, numbered as in `spots`, and then the network's nodes with their numbers."""
        import rustworkx  # Only bots need it, so it stays out of the time to the first frame.

        nodes = [node for turns in self._net.turns.values() for node in turns.nodes]
        number = {node: index for index, node in enumerate(nodes, len(self.spots))}
        graph: rustworkx.PyDiGraph[None, float] = rustworkx.PyDiGraph()
        graph.add_nodes_from([None] * (len(self.spots) + len(nodes)))
        for node, index in number.items():
            turns, costs = self._net.turns[node.deck], self._straight(node)
            ends = np.flatnonzero(np.isfinite(costs) & turns.grazing(turns.index[node], self.spots[:, :2]))
            graph.add_edges_from([(index, number[to], cost) for to, cost in self._net.links(node)])
            graph.add_edges_from([(index, end, float(costs[end])) for end in ends.tolist()])
        return graph, number

    def _from_node(self, node: Node) -> Floats:
        import rustworkx

        graph, number = self._graph
        found = rustworkx.digraph_dijkstra_shortest_path_lengths(graph, number[node], float)
        costs = np.full(len(graph), math.inf)
        costs[list(found.keys())] = list(found.values())
        return costs[: len(self.spots)]

    def _costs(self, spot: Spot) -> Floats:
        costs = np.full(len(self.spots), math.inf)
        for start in self._net.nodes_at(spot):
            turns = self._net.turns[start.deck]
            np.minimum(costs, self._straight(start), out=costs)
            for node, price in turns.links(start.point, turns.grazed(start.point), self._net.difficult):
                np.minimum(costs, self._onward(node) + price, out=costs)
        costs.flags.writeable = False
        return costs


def _spread(net: Network) -> list[Spot]:
    """Ladder ends first, then edges, then a grid, each kept only if it is not crowding an earlier one."""
    table, radius, height, step = net.walker
    offers = [(spot, 0.1) for landings in net.landings for spot in landings]
    west = min(OPEN, table.width) / 2
    south = min(OPEN, table.depth) / 2
    grid = np.mgrid[west : table.width : OPEN, south : table.depth : OPEN].reshape(2, -1).T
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
    if not offers:  # Every floor is too small for the grid.
        for level in table.levels:
            for part in polygons(room(table, level, radius, height, step)):
                inside = part.representative_point()
                offers.append(((inside.x, inside.y, level), 0))
    kept, size = np.empty((len(offers), 3)), 0
    for spot, space in offers:
        alone = np.square(kept[:size] - spot).sum(axis=1).min(initial=math.inf) >= space * space
        if alone and footing(table, Body(spot, radius, height), step) is None:
            kept[size], size = spot, size + 1
    return list(map(tuple, kept[:size].tolist()))


def waypoints(table: Table, radius: float, height: float, step: float, difficult: float = 2) -> Waypoints:
    return _waypoints(network(Walker(table, radius, height, step), difficult))


_waypoints = lru_cache(maxsize=4)(Waypoints)
