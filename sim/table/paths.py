"""Walking: the way from one spot to another, and everywhere that a model can get to."""

import math
from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np
from shapely.geometry.base import BaseGeometry

from sim.table.decks import Deck, Walker
from sim.table.fans import reachable
from sim.table.kept import kept
from sim.table.lips import drop_near
from sim.table.network import Network, Node, network
from sim.table.search import Search, circle_on, cuts
from sim.table.shapes import TOUCH, Floats
from sim.table.standing import footing, overlap
from sim.table.table import Table
from sim.table.terrain import Body, Point, Spot, apart, bearing_to, toward

__all__ = ["Reach", "Route", "drop_near", "reach", "route"]


@dataclass(frozen=True)
class Route:
    """A walk, as the spots where it turns."""

    spots: tuple[Spot, ...]
    costs: tuple[float, ...]  # From the start to each spot.
    _net: Network = field(compare=False, repr=False)
    _decks: tuple[Deck | None, ...] = field(compare=False, repr=False)  # For each leg; None on a ladder.

    @property
    def length(self) -> float:
        return self.costs[-1]

    def cut(self, cost: float) -> "Route":
        """As much of the route as that cost pays for. It stops short of a ladder or a barrier."""
        if cost >= self.length - TOUCH:
            return self
        for leg in reversed(range(bisect_right(self.costs, cost))):
            stop = self._stop(leg, cost - self.costs[leg])
            if stop is None:
                continue
            spot, walked = stop
            spots = self.spots[: leg + 1]
            costs = self.costs[: leg + 1]
            if walked > TOUCH:
                spots += (spot,)
                costs += (round(costs[-1] + walked, 9),)
            return Route(spots, costs, self._net, self._decks[: len(spots) - 1])
        return Route(self.spots[:1], (0.0,), self._net, ())

    def beyond(self, centre: Spot, radius: float) -> float:
        """The cost of the part of the route after it first leaves a circle round its start or climbs."""
        for leg, deck in enumerate(self._decks):
            start, end = self.spots[leg : leg + 2]
            if deck is None:
                return self.length - self.costs[leg]
            if apart(centre, end) > radius:
                rim = _leaves_circle(start, end, centre, radius)
                return self.length - self.costs[leg] - deck.cost(start[:2], rim, self._net.difficult)
        return 0

    def up_ladder(self, rung: Spot) -> "Route":
        """This route, which ends at the foot of a ladder, followed by the climb to `rung`."""
        foot = self.spots[-1]
        cost = self.length + rung[2] - foot[2] + apart(foot, rung)
        return Route((*self.spots, rung), (*self.costs, cost), self._net, (*self._decks, None))

    def down_to(self, landing: Spot) -> "Route":
        """This route, followed by a jump. Only the way across has a cost."""
        cost = self.length + apart(self.spots[-1], landing)
        return Route((*self.spots, landing), (*self.costs, cost), self._net, (*self._decks, None))

    def then(self, onward: "Route") -> "Route":
        """This route, followed by one that begins where it ends."""
        costs = (*self.costs, *(self.length + cost for cost in onward.costs[1:]))
        return Route((*self.spots, *onward.spots[1:]), costs, self._net, (*self._decks, *onward._decks))

    def _stop(self, leg: int, budget: float) -> tuple[Spot, float] | None:
        """The furthest place to stand along one leg, and what it costs from the leg's start."""
        table, radius, height, step = self._net.walker
        start, end = self.spots[leg : leg + 2]
        deck = self._decks[leg]
        stops: Iterable[tuple[Spot, float]] = [(start, 0.0)]
        if deck:
            points, costs = _paces(self._net, deck, start[:2], end[:2])
            exact = [[np.interp(budget, costs, axis) for axis in points.T]]
            exact_cost = deck.costs(start[:2], np.array(exact), self._net.difficult)
            earlier = np.flatnonzero(costs < budget)[::-1]
            tried = chain(
                zip(exact, exact_cost, strict=True), ((points[each], costs[each]) for each in earlier)
            )
            stops = (((float(x), float(y), 0), float(cost)) for (x, y), cost in tried)
        for spot, cost in stops:
            if deck:
                spot = spot[0], spot[1], deck.height_at(spot)
            if cost <= budget + 1e-9 and footing(table, Body(spot, radius, height), step) is None:
                return spot, cost
        return None


@kept(8)  # overwatch cuts one leg at every inch
def _paces(net: Network, deck: Deck, start: Point, end: Point) -> tuple[Floats, Floats]:
    """Points close together along a straight walk, and the cost of getting to each."""
    points = np.linspace(start, end, 2 + int(apart(start, end) / 0.05))
    return points, deck.costs(start, points, net.difficult)


def _leaves_circle(start: Spot, end: Spot, centre: Spot, radius: float) -> Point:
    """Where a line from inside a circle crosses its rim."""
    bearing = bearing_to(start, end)
    off = math.radians(bearing_to(start, centre) - bearing)
    along = apart(start, centre) * math.cos(off)
    aside = apart(start, centre) * math.sin(off)
    return toward(start, bearing, along + math.sqrt(max(0, radius**2 - aside**2)))


def route(
    table: Table,
    body: Body,
    to: Spot,
    step: float,
    limit: float = math.inf,
    blocked: tuple[Body, ...] = (),
    difficult: float = 2,
) -> Route | None:
    """The cheapest walk to a spot; None if it costs more than the limit, or the body cannot stand there."""
    if apart(body.at, to) > limit + TOUCH:
        return None
    net = network(Walker(table, body.radius, body.height, step), difficult)
    return _route(net, body.at, to, limit, blocked)


@kept(1024)
def _route(net: Network, start: Spot, to: Spot, limit: float, blocked: tuple[Body, ...]) -> Route | None:
    table, radius, height, step = net.walker
    arrived = Body(to, radius, height)
    if any(overlap(arrived, other) for other in blocked) or footing(table, arrived, step):
        return None
    # Most models are nowhere near the way, so only those that an earlier try ran into are counted.
    heeded: list[Body] = []
    # A tight bound keeps the search local, so try those first.
    for bound in sorted({min(limit, apart(start, to) + detour) for detour in (6, 18, math.inf)}):
        while trail := Search(net, start, to, bound, heeded).run():
            met = [other for other in blocked if other not in heeded and _meets(net, trail, other, start)]
            if not met:
                return _laid_out(net, trail, start, to)
            heeded += met
    return None


def _meets(net: Network, trail: list[tuple[Node, float]], other: Body, start: Spot) -> bool:
    """Whether a trail runs into another model."""
    widest = other.at[0], other.at[1], other.radius + net.walker.radius
    return any(
        cuts(one.point, two.point, widest) and circle_on(net, two.deck, other, start)
        for (one, _), (two, _) in pairwise(trail)
    )


def _laid_out(net: Network, trail: list[tuple[Node, float]], start: Spot, end: Spot) -> Route:
    """A trail of nodes as a route, with heights and the corners of each climb."""
    spots = [start]
    costs = [0.0]
    decks: list[Deck | None] = []

    def add(spot: Spot, cost: float, deck: Deck | None) -> None:
        if math.dist(spot, spots[-1]) > 1e-9:
            spots.append(spot)
            costs.append(round(cost, 9))
            decks.append(deck)

    for (before, paid), (node, cost) in pairwise(trail):
        last = spots[-1]
        spot = end if node == trail[-1][0] else (*node.point, node.deck.height_at(node.point))
        across = apart(last, spot)
        if node.deck is before.deck or cost == paid:
            add(spot, cost, node.deck)
            continue
        # A ladder rises straight from its foot, and the step across is at its top.
        if spot[2] > last[2]:
            add((last[0], last[1], spot[2]), cost - across, None)
        else:
            add((spot[0], spot[1], last[2]), paid + across, None)
        add(spot, cost, None)
    return Route(tuple(spots), tuple(costs), net, tuple(decks))


@dataclass(frozen=True)
class Reach:
    """Everywhere that one model can walk to."""

    table: Table
    body: Body
    step: float
    limit: float
    blocked: tuple[Body, ...]
    difficult: float

    def route(self, spot: Spot) -> Route | None:
        return route(self.table, self.body, spot, self.step, self.limit, self.blocked, self.difficult)

    def areas(self, limit: float = math.inf) -> dict[float, BaseGeometry]:
        """The area of each level that the model's centre can reach for that cost, lowest first."""
        net = network(Walker(self.table, self.body.radius, self.body.height, self.step), self.difficult)
        return reachable(net, self.body.at, min(limit, self.limit), self.blocked)


def reach(
    table: Table, body: Body, step: float, limit: float, blocked: tuple[Body, ...] = (), difficult: float = 2
) -> Reach:
    return Reach(table, body, step, limit, blocked, difficult)
