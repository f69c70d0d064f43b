"""Walking costs between waypoints, by short straight hops. They err a little long."""

import numpy as np
import shapely

from sim.table.decks import Deck
from sim.table.network import Network, Node
from sim.table.shapes import Array, Floats
from sim.table.terrain import Spot

HOP = 3.5  # just over the diagonal of the open grid
CELL = 0.4  # one corner in each is enough to find the doorways


class Walks:
    """Several times quicker to set up than exact costs, which is what a bot's first turn needs."""

    def __init__(self, net: Network, spots: Floats) -> None:
        import rustworkx  # Only bots need it, so it stays out of the time to the first frame.

        self._net, self._size = net, len(spots)
        self._graph: rustworkx.PyGraph[None, float] = rustworkx.PyGraph()
        self._graph.add_nodes_from([None] * len(spots))
        self._on: dict[Deck, tuple[Array, Floats]] = {}
        number: dict[Node, int] = {}
        for deck in net.decks:
            own = np.flatnonzero(
                np.isin(spots[:, 2], list(deck.floors))
                & shapely.intersects_xy(deck.area, spots[:, 0], spots[:, 1])
            )
            nodes = net.turns[deck].nodes
            corners = {(node.point[0] // CELL, node.point[1] // CELL): node for node in nodes}
            kept = list(dict.fromkeys([*corners.values(), *(node for node in nodes if node in net.hops)]))
            number |= {node: self._graph.add_node(None) for node in kept}
            numbers = np.append(own, [number[node] for node in kept]).astype(int)
            points = np.vstack([spots[own, :2], *(node.point for node in kept)])
            self._on[deck] = numbers, points
            if len(points):
                marks = np.asarray(shapely.points(points))
                pairs = shapely.STRtree(marks).query(marks, "dwithin", HOP)
                one, other = pairs[:, pairs[0] < pairs[1]]
                self._graph.add_edges_from(self._hops(deck, numbers[one], points[one], other))
        self._graph.add_edges_from(
            [
                (number[node], number[to], cost)
                for node, hops in net.hops.items()
                for to, cost in hops
                if node in number and to in number
            ]
        )

    def _hops(self, deck: Deck, origins: Array, starts: Floats, to: Array) -> list[tuple[int, int, float]]:
        """Those that can be walked, from each start to the deck's point with that place."""
        numbers, points = self._on[deck]
        clear = deck.open(starts, points[to])
        origins, starts, to = origins[clear], starts[clear], to[clear]
        ends = points[to]
        rough = np.mean(
            [
                shapely.intersects_xy(deck.rough, *(starts + share * (ends - starts)).T)
                for share in (0.1, 0.5, 0.9)
            ],
            axis=0,
        )
        costs = np.hypot(*(ends - starts).T) * (1 + (self._net.difficult - 1) * rough)
        return list(zip(origins.tolist(), numbers[to].tolist(), costs.tolist(), strict=True))

    def costs(self, spot: Spot) -> Floats:
        """From a spot to each waypoint, ignoring models; inf where there is no way."""
        import rustworkx

        graph = self._graph.copy()
        start = graph.add_node(None)
        for deck, point in self._net.nodes_at(spot):
            # The first hop may be long, so that a short move is priced exactly.
            near = np.flatnonzero(np.hypot(*(self._on[deck][1] - point).T) <= 1.5 * HOP)
            graph.add_edges_from(
                self._hops(deck, np.full(len(near), start), np.tile(point, (len(near), 1)), near)
            )
        found = rustworkx.graph_dijkstra_shortest_path_lengths(graph, start, float)
        costs = np.full(len(graph), np.inf)
        costs[list(found.keys())] = list(found.values())
        return costs[: self._size]
