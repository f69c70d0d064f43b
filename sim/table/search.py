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

SIDES = 16
_ROUND = [(math.cos(n * math.pi / SIDES), math.sin(n * math.pi / SIDES)) for n in range(1, 2 * SIDES, 2)]


def circle_on(net: Network, deck: Deck, other: Body, start: Spot) -> Circle | None:
    """What another model keeps a walker out of on a deck, if anything."""
    heights = [level_with(other, level, net.walker.height) for level in deck.floors]
    if not (
        all(heights) or (any(heights) and level_with(other, deck.height_at(other.at), net.walker.height))
    ):
        return None
    keep = other.radius + net.walker.radius
    if level_with(other, start[2], net.walker.height):
        keep = min(keep, apart(start, other.at))  # Whoever starts too near may still walk away.
    return other.at[0], other.at[1], keep


def cuts(start: Point, end: Point, circle: Circle) -> bool:
    x, y, dx, dy = circle[0] - start[0], circle[1] - start[1], end[0] - start[0], end[1] - start[1]
    along = min(1, max(0, (x * dx + y * dy) / (dx * dx + dy * dy or 1)))
    return math.hypot(x - along * dx, y - along * dy) < circle[2] - 2 * TOUCH


class Search:
    """A* from one spot, to `goal` if there is one and else to everywhere within the limit."""

    def __init__(
        self, net: Network, start: Spot, goal: Spot | None, limit: float, blocked: Iterable[Body] = ()
    ) -> None:
        self.net, self.goal, self.limit = net, goal[:2] if goal else None, limit + TOUCH
        self.starts, self.ends = net.nodes_at(start), net.nodes_at(goal) if goal else []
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
            self.costs[node], self._before[node] = cost, before
            if node in self.ends:
                return self._trail(node)
            self._expand(node)
        return None

    def _straight(self) -> list[tuple[Node, float]] | None:
        for start, end in product(self.starts, self.ends):
            length = math.dist(start.point, end.point)
            if (
                start.deck is end.deck
                and not self._barred(start, end)
                and end.deck.joins(start.point, end.point)
                and end.deck.cost(start.point, end.point, self.net.difficult)
                <= min(length + TOUCH, self.limit)
            ):
                return [(start, 0.0), (end, length)]
        return None

    def _offer(self, before: Node | None, links: list[Link], *, sure: bool) -> None:
        paid, goal, best = self.costs[before] if before else 0.0, self.goal, self._best
        for node, price in links:
            cost = paid + price
            if cost < best.get(node, math.inf):
                hope = cost + math.dist(node.point, goal) if goal else cost
                if hope <= self.limit and not (
                    sure and before and self.circles and self._barred(before, node)
                ):
                    heappush(self._queue, (hope, next(self._order), cost, node, before, sure))
                    if sure:
                        best[node] = cost

    def _expand(self, node: Node) -> None:
        deck, point = node
        turns = self.net.turns[deck]
        guesses = self._detours.get(deck, [])
        if (index := turns.index.get(node)) is not None:
            self._offer(node, self.net.links(node, self.limit - self.costs[node]), sure=True)
        if index is None or node in self.starts:
            among, least = turns.grazed(point), np.hypot(*(turns.points - point).T)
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
        first = start.point if start.deck is end.deck else end.point
        return any(cuts(first, end.point, circle) for circle in self.circles.get(end.deck, ()))

    def _trail(self, end: Node) -> list[tuple[Node, float]]:
        trail: list[tuple[Node, float]] = []
        node: Node | None = end
        while node:
            trail.append((node, self.costs[node]))
            node = self._before[node]
        return trail[::-1]
