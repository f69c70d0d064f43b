"""The places where a shortest walk may turn, and the straight lines between them."""

import math
from collections import defaultdict
from functools import cached_property
from itertools import combinations, permutations
from typing import NamedTuple

import numpy as np
import shapely

from sim.table.decks import SLACK, Deck, Walker, decks
from sim.table.kept import kept
from sim.table.shapes import TOUCH, Array, Floats, closest, polygons, rings
from sim.table.standing import fills, nearby, room
from sim.table.terrain import Ladder, Point, Spot, apart

SPANS = 8, 24  # A node's links are kept for each of these lengths, and for any length.
LADDER_REACH = 0.8  # How far beyond a base's rim a ladder may stand from the floor that it serves.


class Node(NamedTuple):
    """A point on a deck."""

    deck: Deck
    point: Point


Link = tuple[Node, float]


class Climb(NamedTuple):
    """The stretch of a ladder between two floors: where a climber stands on each."""

    foot: Spot
    head: Spot

    @property
    def length(self) -> float:
        return self.head[2] - self.foot[2] + apart(self.foot, self.head)


class Turns:
    """The nodes of one deck: its corners, and stops such as the ends of ladders.

    A shortest walk turns at a corner only if it grazes it, so most lines need no further test.
    """

    def __init__(self, deck: Deck, stops: list[Point], radius: float) -> None:
        corners = np.vstack([np.empty((0, 6)), *map(_corners, rings(deck.outline))])
        stops = stops + _points(deck.rough.buffer(SLACK, join_style="mitre").simplify(0.05).segmentize(2))
        # A stop has no walls beside it, so every line grazes it.
        rows = np.vstack([corners, np.pad(np.array(sorted(set(stops))).reshape(-1, 2), ((0, 0), (0, 4)))])
        rows = rows[shapely.intersects_xy(deck.area, rows[:, 0], rows[:, 1])]
        self.deck = deck
        self.points = rows[:, :2].copy()
        self._rows = rows.T.copy()
        self.nodes = [Node(deck, point) for point in map(tuple, self.points.tolist())]
        self.index = {node: index for index, node in enumerate(self.nodes)}
        self._margin = radius / 10  # A base that touches a corner is this far inside the outline.

    def grazed(self, point: Point) -> Array:
        """Whether the line from a point to each node grazes that node's corner, and does not run into it."""
        return self._grazes(self._rows[2:], point[0] - self._rows[0], point[1] - self._rows[1])

    def leaving(self, node: Node) -> Array:
        """Whether the line from a node to each of the others grazes the first node's corner."""
        index = self.index[node]
        x, y = (self.points - self.points[index]).T
        return self._grazes(self._rows[2:, index], x, y)

    def _grazes(self, walls: Floats, x: Floats, y: Floats) -> Array:
        before = walls[0] * y - walls[1] * x
        after = walls[2] * y - walls[3] * x
        return np.asarray((before * after <= 0) | (np.minimum(np.abs(before), np.abs(after)) <= self._margin))

    def links(self, point: Point, among: Array, difficult: float) -> list[Link]:
        """The nodes marked in `among` that a straight walk from a point reaches, each with its cost."""
        found = among.nonzero()[0]
        found = found[self.deck.open(point, self.points[found])]
        costs = self.deck.costs(point, self.points[found], difficult).tolist()
        return [(self.nodes[index], cost) for index, cost in zip(found.tolist(), costs, strict=True)]


def _corners(ring: Floats) -> Floats:
    """A row for each corner that juts into the area: where it is, and the directions in and out."""
    out = np.diff(ring, axis=0)
    out /= np.hypot(*out.T)[:, None]
    into = np.roll(out, 1, axis=0)
    return np.hstack([ring[:-1], into, out])[into[:, 0] * out[:, 1] - into[:, 1] * out[:, 0] < -1e-6]


def _points(shape: shapely.Geometry) -> list[Point]:
    return list(map(tuple, shapely.get_coordinates(shape).tolist()))


@kept(256)
def _rooms(walker: Walker, level: float) -> shapely.STRtree:
    """The separate parts of a level's `room`."""
    table, radius, height, step = walker
    return shapely.STRtree(polygons(room(table, level, radius, height, step)))


class Network:
    """The graph that walks follow. A node's links are found when they are first needed."""

    def __init__(self, walker: Walker, difficult: float) -> None:
        self.walker = walker
        self.difficult = difficult
        self.decks = decks(walker)
        self.table = walker.table
        self._bounds = [(deck, deck.area.bounds) for deck in self.decks]
        self.landings = [self._landings(ladder) for ladder in walker.table.ladders]
        self.hops: dict[Node, list[Link]] = defaultdict(list)  # From one deck to another.
        self.climbs = [
            climb
            for ladder, landings in zip(walker.table.ladders, self.landings, strict=True)
            for climb in self._climbs(ladder, landings)
        ]
        for climb in self.climbs:
            for one, other in permutations(climb):
                for node in self.nodes_at(one):
                    self.hops[node] += [(to, climb.length) for to in self.nodes_at(other)]
        for pair in self._stairs():
            for node, to in permutations(pair):
                self.hops[node].append((to, 0.0))
        stops = defaultdict(list)
        for node in self.hops:
            stops[node.deck].append(node.point)
        self.turns = {deck: Turns(deck, stops[deck], walker.radius) for deck in self.decks}
        self._links: dict[tuple[Node, float], list[Link]] = {}

    def nodes_at(self, spot: Spot) -> list[Node]:
        """A spot as a node on each deck that holds it."""
        return list(self._nodes_at(spot))

    @kept(4096)
    def _nodes_at(self, spot: Spot) -> tuple[Node, ...]:
        return tuple(Node(deck, spot[:2]) for deck in self.decks_near(spot, 0) if deck.holds(spot))

    def decks_near(self, spot: Spot, within: float) -> list[Deck]:
        """The decks whose bounding box is within a distance of a spot."""
        x, y = spot[:2]
        return [
            deck
            for deck, (west, south, east, north) in self._bounds
            if west - within <= x <= east + within and south - within <= y <= north + within
        ]

    def connects(self, starts: list[Node], ends: list[Node]) -> bool:
        """Whether ladders and stairs join any start to any end. Knowing saves a search of everything."""
        return any(self._joined[start.deck] is self._joined[end.deck] for start in starts for end in ends)

    @cached_property
    def _joined(self) -> dict[Deck, set[Deck]]:
        """For each deck, all the decks that ladders and stairs lead to."""
        groups = {deck: {deck} for deck in self.decks}
        for node, hops in self.hops.items():
            for to, _ in hops:
                if to.deck not in groups[node.deck]:
                    merged = groups[node.deck] | groups[to.deck]
                    groups |= dict.fromkeys(merged, merged)
        return groups

    def links(self, node: Node, within: float = math.inf) -> list[Link]:
        """The nodes that a walk may go to next, with their costs. Those beyond `within` may be left out."""
        # Short moves are the rule, and on a large table the long lines are nearly all of the work.
        span = next((span for span in SPANS if within <= span), math.inf)
        if (node, span) not in self._links:
            turns = self.turns[node.deck]
            among = turns.grazed(node.point) & turns.leaving(node)
            among &= np.hypot(*(turns.points - node.point).T) <= span
            self._links[node, span] = turns.links(node.point, among, self.difficult) + self.hops.get(node, [])
        return self._links[node, span]

    def _landings(self, ladder: Ladder) -> list[Spot]:
        """Where a climber stands on each floor beside a ladder."""
        table, radius, height, step = self.walker
        foot = shapely.Point(ladder.at)
        reach = radius + LADDER_REACH
        found = []
        for level in table.levels:
            if not ladder.base - TOUCH <= level <= ladder.top + TOUCH:
                continue
            near = (piece for _, piece in nearby(table, ladder.at, reach))
            walls = shapely.union_all(
                [piece.shape for piece in near if fills(piece, level + step, level + height)]
            )
            # A ladder drawn a little inside its wall still works, but not from the wall's far side.
            sunk = walls.boundary.distance(foot) if walls.intersects(foot) else 0
            rooms = _rooms(self.walker, level)
            for part in rooms.geometries[np.sort(rooms.query(foot, "dwithin", reach))]:
                point = closest(part, ladder.at)
                through_walls = shapely.LineString([ladder.at, point]).intersection(walls).length
                if through_walls <= 1.5 * sunk + 0.01:
                    found.append((*point, level))
        return found

    def _climbs(self, ladder: Ladder, landings: list[Spot]) -> list[Climb]:
        """The climbs between a ladder's landings that no piece blocks. A floor that it serves has a hatch."""
        table, radius, height, step = self.walker
        if not landings:
            return []
        joined = {spot[2] for spot in landings}
        near = (piece for _, piece in nearby(table, ladder.at, radius + LADDER_REACH))
        solids = [piece for piece in near if not (piece.walkable and piece.top in joined)]
        lowest = min(landings, key=lambda spot: (spot[2], apart(spot, ladder.at)))
        found = []
        for foot, head in permutations(landings, 2):
            if foot[2] >= head[2]:
                continue
            shaft = shapely.MultiPoint([foot[:2], ladder.at, lowest[:2]]).convex_hull
            overhead = (piece for piece in solids if foot[2] + step < piece.base < head[2] + height - TOUCH)
            # A rail that stands on a floor is stepped over, and a wall that the ladder leans on is no cover.
            covers = (
                piece
                for piece in overhead
                if not (piece.base in joined and piece.top <= piece.base + step + TOUCH)
            )
            if not any(piece.shape.buffer(-SLACK).intersects(shaft) for piece in covers):
                found.append(Climb(foot, head))
        return found

    def _stairs(self) -> list[tuple[Node, Node]]:
        """Pairs of nodes where a walk passes from one deck to another, round each floor that they share."""
        pairs = []
        for low, high in combinations(self.decks, 2):
            if low.floors.keys() & high.floors.keys() and low.area.intersects(high.area):
                for part in polygons(low.outline.intersection(high.outline)):
                    for point in set(_points(part.segmentize(max(0.5, math.sqrt(part.length) / 6)))):
                        if all(shapely.intersects_xy(deck.area, *point) for deck in (low, high)):
                            pairs.append((Node(low, point), Node(high, point)))
        return pairs


network = kept(8)(Network)
