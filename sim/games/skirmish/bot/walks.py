"""A fast approximation of the walks between waypoints, by short straight hops. It errs a little long."""

import numpy as np
import shapely

from sim.table.decks import Deck
from sim.table.network import Network, Node
from sim.table.shapes import TOUCH, Array, Floats
from sim.table.terrain import Spot

HOP = 3.5  # just over the diagonal of the open grid
CELL = 0.4  # one corner in each is enough to find the doorways
FIRST_HOP = 1.5 * HOP  # it may be long, so that a short move is priced exactly
SAMPLES = (0.1, 0.5, 0.9)  # how far along a hop it looks for difficult ground


class Walks:
    """Several times quicker to set up than exact costs, which is what a bot's first turn needs."""

    def __init__(self, net: Network, spots: Floats) -> None:
        import rustworkx  # Only bots need it, so it stays out of the time to the first frame.

        self._net = net
        self._waypoints = len(spots)
        self._graph: rustworkx.PyGraph[None, float] = rustworkx.PyGraph()
        self._graph.add_nodes_from([None] * len(spots))
        self._points_on: dict[Deck, tuple[Array, Floats]] = {}  # their numbers in the graph, and x and y
        self._number_of: dict[Node, int] = {}
        for deck in net.decks:
            self._add_deck(deck, spots)
        for node, hops in net.hops.items():
            for to, cost in hops:
                if node in self._number_of and to in self._number_of:
                    self._graph.add_edge(self._number_of[node], self._number_of[to], cost)

    def _add_deck(self, deck: Deck, spots: Floats) -> None:
        """Adds a deck's corners and its ways to other decks, and joins those and its waypoints by hops."""
        on_level = np.isin(spots[:, 2], list(deck.floors))
        own = np.flatnonzero(on_level & shapely.intersects_xy(deck.area, spots[:, 0], spots[:, 1]))
        nodes = self._net.turns[deck].nodes
        corners = {(node.point[0] // CELL, node.point[1] // CELL): node for node in nodes}
        ways_off = [node for node in nodes if node in self._net.hops]
        kept = list(dict.fromkeys([*corners.values(), *ways_off]))
        for node in kept:
            self._number_of[node] = self._graph.add_node(None)
        numbers = np.append(own, [self._number_of[node] for node in kept]).astype(int)
        points = np.vstack([spots[own, :2], *(node.point for node in kept)])
        self._points_on[deck] = (numbers, points)
        if len(points):
            marks = np.asarray(shapely.points(points))
            pairs = shapely.STRtree(marks).query(marks, "dwithin", HOP)
            one, other = pairs[:, pairs[0] < pairs[1]]
            # A hop between two points in the open needs no test.
            walls = deck.area.boundary
            shapely.prepare(walls)
            inland = shapely.intersects(deck.area, marks) & ~shapely.dwithin(walls, marks, HOP / 2 + TOUCH)
            clear = inland[one] & inland[other]
            clear[~clear] = deck.open(points[one[~clear]], points[other[~clear]])
            self._add_hops(deck, origins=numbers[one[clear]], starts=points[one[clear]], to=other[clear])

    def _add_hops(self, deck: Deck, origins: Array, starts: Floats, to: Array) -> None:
        """A hop leaves a node of `origins`, at `starts`, for the deck's point with an index in `to`."""
        numbers, points = self._points_on[deck]
        steps = points[to] - starts
        costs = np.hypot(steps[:, 0], steps[:, 1])
        if not deck.rough.is_empty:
            samples = starts + np.array(SAMPLES)[:, None, None] * steps
            rough = shapely.intersects_xy(deck.rough, samples[..., 0], samples[..., 1]).mean(axis=0)
            costs *= 1 + (self._net.difficult - 1) * rough
        hops = zip(origins.tolist(), numbers[to].tolist(), costs.tolist(), strict=True)
        self._graph.extend_from_weighted_edge_list(list(hops))

    def costs(self, spot: Spot) -> Floats:
        """The walk from a spot to each waypoint, ignoring models; inf where there is no way."""
        import rustworkx

        start = self._graph.add_node(None)
        try:
            self._join(start, spot)
            found = rustworkx.graph_dijkstra_shortest_path_lengths(self._graph, start, float)
        finally:
            self._graph.remove_node(start)
        costs = np.full(start, np.inf)
        costs[np.fromiter(found.keys(), int, len(found))] = np.fromiter(found.values(), float, len(found))
        return costs[: self._waypoints]

    def _join(self, number: int, spot: Spot) -> None:
        """Adds the hops from a new node of the graph, which stands for that spot."""
        for deck, point in self._net.nodes_at(spot):
            _, points = self._points_on[deck]
            near = np.flatnonzero(np.hypot(points[:, 0] - point[0], points[:, 1] - point[1]) <= FIRST_HOP)
            near = near[deck.open(point, points[near])]
            self._add_hops(deck, np.full(len(near), number), np.tile(point, (len(near), 1)), to=near)
