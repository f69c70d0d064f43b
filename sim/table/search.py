"""The search for the cheapest walk through a network, with models in the way."""

import math
from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import count, product

import numpy as np
import shapely

from sim.table.decks import Deck
from sim.table.network import Link, Network, Node
from sim.table.shapes import TOUCH
from sim.table.standing import level_with
from sim.table.terrain import Body, Point, Spot, apart

Circle = tuple[float, float, float]  # x, y, and how near a walker's centre may come.

SIDES = 16  # of the polygon by which a walk goes round a model
_ROUND = [(math.cos(n * math.pi / SIDES), math.sin(n * math.pi / SIDES)) for n in range(1, 2 * SIDES, 2)]


def circle_on(net: Network, deck: Deck, other: Body, start: Spot) -> Circle | None:
    """The circle on a deck that another model keeps a walker out of, or None."""
    in_the_way = [level_with(other, level, net.walker.height) for level in deck.floors]
    if not any(in_the_way):
        return None
    if not all(in_the_way) and not level_with(other, deck.height_at(other.at), net.walker.height):
        return None
    keep = other.radius + net.walker.radius
    if level_with(other, start[2], net.walker.height):
        keep = min(keep, apart(start, other.at))  # Whoever starts too near may still walk away.
    return other.at[0], other.at[1], keep


def cuts(start: Point, end: Point, circle: Circle) -> bool:
    """Whether a straight line passes through a circle."""
    x = circle[0] - start[0]
    y = circle[1] - start[1]
    dx = end[0] - start[0]
    dy = end[1] - start[1]
    along = min(1, max(0, (x * dx + y * dy) / (dx * dx + dy * dy or 1)))
    return math.hypot(x - along * dx, y - along * dy) < circle[2] - 2 * TOUCH


class Search:
    """A* from one spot, to `goal` if there is one and else to everywhere within the limit."""

    def __init__(
        self, net: Network, start: Spot, goal: Spot | None, limit: float, blocked: Iterable[Body] = ()
    ) -> None:
        self.net = net
        self.goal = goal[:2] if goal else None
        self.limit = limit + TOUCH
        self.starts = net.nodes_at(start)
        self.ends = net.nodes_at(goal) if goal else []
        self.circles: dict[Deck, list[Circle]] = defaultdict(list)
        self._detours: dict[Deck, list[Node]] = defaultdict(list)  # Nodes round the circles.
        for other in blocked:
            for deck in net.decks_near(other.at, other.radius + net.walker.radius):
                if circle := circle_on(net, deck, other, start):
                    self._block(deck, circle)
        self.costs: dict[Node, float] = {}
        self._best: dict[Node, float] = {}
        self._before: dict[Node, Node | None] = {}
        self._queue: list[tuple[float, int, float, Node, Node | None, bool]] = []
        self._order = count()

    def _block(self, deck: Deck, circle: Circle) -> None:
        """Keep walks out of a circle, and add nodes by which to go round it."""
        x, y, keep = circle
        out = (keep + TOUCH) / math.cos(math.pi / SIDES)
        points = [(x + dx * out, y + dy * out) for dx, dy in _ROUND]
        inside = shapely.intersects_xy(deck.area, *np.array(points).T)
        self.circles[deck].append(circle)
        self._detours[deck] += [Node(deck, point) for point, on in zip(points, inside, strict=True) if on]

    def run(self) -> list[tuple[Node, float]] | None:
        """The nodes on the way to the goal, each with the cost so far. Fills `costs` as it goes."""
        if self.goal and not self.net.connects(self.starts, self.ends):
            return None
        if trail := self._straight():
            return trail
        for node in self.starts:
            self._offer(None, [(node, 0.0)], sure=True)
        while self._queue:
            _, _, cost, node, before, sure = heappop(self._queue)
            if node in self.costs:
                continue
            if before and not sure:
                # A guessed link is tested and priced only when its turn comes, and for most it never does.
                if not self._barred(before, node) and node.deck.joins(before.point, node.point):
                    price = node.deck.cost(before.point, node.point, self.net.difficult)
                    self._offer(before, [(node, price)], sure=True)
                continue
            self.costs[node] = cost
            self._before[node] = before
            if node in self.ends:
                return self._trail(node)
            self._expand(node)
        return None

    def _straight(self) -> list[tuple[Node, float]] | None:
        """The straight walk to the goal, if nothing blocks or slows it."""
        for start, end in product(self.starts, self.ends):
            deck = start.deck
            if deck is not end.deck or self._barred(start, end) or not deck.joins(start.point, end.point):
                continue
            length = math.dist(start.point, end.point)
            if deck.cost(start.point, end.point, self.net.difficult) <= min(length + TOUCH, self.limit):
                return [(start, 0.0), (end, length)]
        return None

    def _offer(self, before: Node | None, links: list[Link], *, sure: bool) -> None:
        """Queue the links from a node. Those that are not `sure` have still to be tested and priced."""
        paid = self.costs[before] if before else 0.0
        goal = self.goal
        best = self._best
        for node, price in links:
            cost = paid + price
            if cost >= best.get(node, math.inf):
                continue
            estimate = cost + math.dist(node.point, goal) if goal else cost
            if estimate > self.limit:
                continue
            if sure:
                if before and self.circles and self._barred(before, node):
                    continue
                best[node] = cost
            heappush(self._queue, (estimate, next(self._order), cost, node, before, sure))

    def _expand(self, node: Node) -> None:
        """Queue every node that a walk may go to next."""
        deck, point = node
        turns = self.net.turns[deck]
        guesses = self._detours.get(deck, [])
        in_network = node in turns.index
        if in_network:
            self._offer(node, self.net.links(node, self.limit - self.costs[node]), sure=True)
        if not in_network or node in self.starts:
            among = turns.grazed(point)
            least = np.hypot(*(turns.points - point).T)
            if self.goal:
                least += np.hypot(*(turns.points - self.goal).T)
            among &= least <= self.limit - self.costs[node]
            if self.goal:
                guesses = guesses + [turns.nodes[each] for each in among.nonzero()[0].tolist()]
            else:
                self._offer(node, turns.links(point, among, self.net.difficult), sure=True)
        guesses = guesses + [end for end in self.ends if end.deck is deck]
        if guesses:
            self._offer(node, [(to, math.dist(point, to.point)) for to in guesses], sure=False)

    def _barred(self, start: Node, end: Node) -> bool:
        """Whether a model stands between two nodes."""
        first = start.point if start.deck is end.deck else end.point
        return any(cuts(first, end.point, circle) for circle in self.circles.get(end.deck, ()))

    def _trail(self, end: Node) -> list[tuple[Node, float]]:
        trail: list[tuple[Node, float]] = []
        node: Node | None = end
        while node:
            trail.append((node, self.costs[node]))
            node = self._before[node]
        return trail[::-1]
