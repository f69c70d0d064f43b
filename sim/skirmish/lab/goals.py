"""How well an aim point serves a goal: for one point, and for every node of the grid."""

from functools import lru_cache
from math import inf

import numpy as np

from sim.skirmish.blast import danger, exposed, partial_check
from sim.skirmish.kit import SupportWeapon
from sim.skirmish.lab.plan import Odds, Plan
from sim.skirmish.landing import come_down
from sim.skirmish.models import Craft
from sim.skirmish.odds import StrikeOdds
from sim.skirmish.placing import room_for
from sim.skirmish.seeing import lookouts, watchers
from sim.skirmish.state import Skirmish
from sim.table.exposure import unseen
from sim.table.grid import Axes, grid_of
from sim.table.shapes import TOUCH, Array, Floats
from sim.table.terrain import Body, Spot, apart
from sim.table.touchdown import Touchdowns, touchdowns

DOUBT = 1e-6  # an approximate chance is never quite 0 or 1


def hits(state: Skirmish, odds: StrikeOdds) -> tuple[float, float]:
    """How many enemies, and how many friends, are hit on average."""
    own = {name: state.model(name).side == state.side for name in odds.hit}
    foes, friends = (
        sum((chance for name, chance in odds.hit.items() if own[name] == ours), 0.0) for ours in (False, True)
    )
    return foes, friends


def resting_place(plan: Plan, craft: Craft, aim: Spot) -> Spot | None:
    """Where a craft that is on target ends up. A pod may still have to shift."""
    if plan.ship:
        return aim
    arrival = come_down(plan.state, craft, aim, aim[:2])
    return arrival.at if arrival else None


@lru_cache(8)
def _unseen(room: Touchdowns, viewers: tuple[Body, ...], roofed: bool) -> Array:
    return unseen(room.room, viewers, room.roofed_spots if roofed else room.spots)


class Judge:
    """Holds what a plan's goal makes of each part of the table."""

    def __init__(self, plan: Plan) -> None:
        self.plan, self.state, self.grid = plan, plan.state, grid_of(plan.state.table)
        self._worth: Array | None = None

    def score(self, odds: Odds) -> float:
        """Exact, unless the plan is `approximate`; even then, what happens on target is."""
        load, state = self.plan.load, self.state
        if isinstance(odds, StrikeOdds):
            foes, friends = hits(state, odds)
            return foes - friends
        assert isinstance(load, Craft)
        if self.plan.approximate:
            return self._chance(load, odds)
        shifts = not self.plan.ship and room_for(state, load).refusal(odds.aim)
        if not (shifts or odds.obstructed or odds.overshoot):
            return 1.0
        return odds.clear + (0 if shifts else odds.on_target)

    def _chance(self, craft: Craft, odds: Odds) -> float:
        """Of ending up near the objective, or unseen."""
        sample, radius, share = self.grid.ends(odds.aim, len(odds.distances))
        scattered = float(np.array(odds.distances)[radius] * share @ self.worth.ravel()[sample])
        on_target = (at := resting_place(self.plan, craft, odds.aim)) is not None and self.meets(craft, at)
        return min(1 - DOUBT, max(DOUBT, scattered + odds.on_target * on_target))

    def meets(self, craft: Craft, at: Spot) -> bool:
        if self.plan.goal == "near":
            return apart(at, self.plan.objective) <= self.plan.reach + TOUCH
        return not any(watchers(self.state, craft.side, craft.body(at)))

    @property
    def worth(self) -> Array:
        """What a scatter that ends on each sample is worth."""
        if self._worth is None:
            load, tops = self.plan.load, self.grid.tops[1]
            if isinstance(load, SupportWeapon):
                self._worth = self._caught(load, self.grid.samples, tops)
            elif self.plan.goal == "clear":
                self._worth = touchdowns(room_for(self.state, load)).clear_samples
            else:
                room = touchdowns(room_for(self.state, load))
                lands = room.clear_samples if self.plan.crashes_if_obstructed else ~np.isnan(tops)
                self._worth = lands & self._good(load)[room.rests] if room.room.levels else room.clear_samples
        return self._worth

    def _good(self, craft: Craft, roofed: bool = False) -> Array:
        """`meets`, at each of the places to come to rest, or at each roofed node."""
        plan, state, room = self.plan, self.state, touchdowns(room_for(self.state, craft))
        if plan.goal == "unseen":
            return _unseen(room, tuple(map(state.body, lookouts(state, craft.side))), roofed)
        x, y, _ = (room.roofed_spots if roofed else room.spots).T
        reach = plan.reach + TOUCH if plan.goal == "near" else inf
        return np.asarray(np.hypot(x - plan.objective[0], y - plan.objective[1]) <= reach)

    def _caught(self, weapon: SupportWeapon, points: Axes, tops: Floats) -> Floats:
        state, (x, y), worth = self.state, points, np.zeros(tops.shape)
        partial = float(partial_check(state.rules).chance)
        for model in exposed(state):
            whole, partly = danger(state.rules, state.body(model), weapon.radius, weapon.penetrating)
            dx, dy = x[:, 0] - model.at[0], y[0] - model.at[1]
            near = np.ix_(np.abs(dx) <= partly.radius, np.abs(dy) <= partly.radius)
            away, level = np.hypot(dx[near[0]], dy[near[1]]), tops[near]
            chance = np.where(away <= whole.radius, 1, partial * (away <= partly.radius))
            sign = -1 if model.side == state.side else 1
            worth[near] += sign * chance * (partly.low <= level) * (level <= partly.high)
        return worth

    def map(self) -> Floats:
        """The score of every node as the aim point; NaN where that is illegal."""
        plan, grid, load = self.plan, self.grid, self.plan.load
        worth, legal = grid.by_node(self.worth), ~np.isnan(grid.tops[0])
        on_target: Array
        if isinstance(load, SupportWeapon):
            on_target = self._caught(load, grid.nodes, grid.tops[0])
        else:
            room = touchdowns(room_for(self.state, load))
            legal = room.clear_nodes if plan.ship else legal
            on_target, clear = worth * plan.approximate, room.clear_nodes
            on_target[clear] = self._good(load)[: clear.sum()] if plan.approximate else 1
            if "nifty-flying" in plan.stunts:
                legal, on_target[room.roofed_nodes] = legal | room.roofed_nodes, self._good(load, roofed=True)
        return np.where(legal, grid.scattered(worth, plan.spread) + plan.spread[0] * on_target, np.nan)
