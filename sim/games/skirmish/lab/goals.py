"""How well an aim point serves a goal: for one point, and for every node of the grid."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import inf

import numpy as np

from sim.games.skirmish.lab.plan import Goal, Odds, Plan
from sim.games.skirmish.odds.salvo import cases_of, expected_worth, out_after
from sim.games.skirmish.odds.scatter import StrikeOdds
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.landing.landing import come_down
from sim.games.skirmish.rules.landing.stunts import goes_under_cover
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.shooting.shot_odds import left_to_lose
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.blast import danger, exposed, hit_grid
from sim.games.skirmish.rules.turn.seeing import lookouts, watchers
from sim.table.blasts import Danger
from sim.table.exposure import unseen
from sim.table.grid import Axes, grid_of
from sim.table.kept import kept
from sim.table.shapes import TOUCH, Array, Floats
from sim.table.spread import Spread
from sim.table.terrain import Body, Point, Spot, apart
from sim.table.touchdown import Touchdowns, touchdowns

DOUBT = 1e-6  # an approximate chance is never quite 0 or 1


def hits(state: Skirmish, odds: StrikeOdds) -> tuple[float, float]:
    """How many enemies, and how many friends, are hit on average."""
    foes = 0.0
    friends = 0.0
    for name, chance in odds.hit.items():
        if state.model(name).side == state.side:
            friends += chance
        else:
            foes += chance
    return foes, friends


def _worths(plan: Plan, weapon: SupportWeapon, model: Fighter | Craft) -> tuple[float, ...]:
    """What one hit on a model adds to a strike's score, what two add, and so on."""
    state = plan.state
    sign = -1 if model.side == state.side else 1
    if plan.strike_goal == "out":
        return tuple(sign * chance for chance in out_after(state, model, weapon))
    return (sign * left_to_lose(state.rules, model),) * weapon.blasts


def resting_place(plan: Plan, craft: Craft, aim: Spot) -> Spot | None:
    """Where a craft that is on target ends up. A pod may still have to shift."""
    if plan.ship:
        return aim
    arrival = come_down(plan.state, craft, aim, aim[:2])
    return arrival.at if arrival else None


@dataclass(frozen=True)
class Prospect:
    """What a goal makes of each part of the table, for one hull. No pilot changes it."""

    room: Touchdowns
    goal: Goal
    shifts: bool = True  # if obstructed, or else it crashes
    objective: Point = (0, 0)
    reach: float = inf
    viewers: tuple[Body, ...] = ()

    def _meets(self, spots: Floats) -> Array:
        if self.goal == "unseen":
            return unseen(self.room.room, self.viewers, spots)
        x, y, _ = spots.T
        return np.asarray(np.hypot(x - self.objective[0], y - self.objective[1]) <= self.reach + TOUCH)

    @cached_property
    def _at_rest(self) -> Array:
        return self._meets(self.room.spots)

    @cached_property
    def worth(self) -> Array:
        """Whether a scatter that ends on each sample meets the goal."""
        room = self.room
        if self.goal == "clear" or not room.room.levels:
            return room.clear_samples
        lands = ~np.isnan(room.grid.tops[1]) if self.shifts else room.clear_samples
        return np.asarray(lands & self._at_rest[room.rests])

    @cached_property
    def spectrum(self) -> Array:
        return self.room.grid.spectrum(self.worth)

    @cached_property
    def on_target(self) -> Floats:
        """The worth of not scattering at all, at each node."""
        clear = self.room.clear_nodes
        if self.goal == "clear":
            return clear.astype(float)
        worth = self.room.grid.by_node(self.worth)
        worth[clear] = self._at_rest[: clear.sum()]
        return worth

    @cached_property
    def under_roofs(self) -> Array:
        return self._meets(self.room.roofed_spots)


_prospect = kept(8)(Prospect)


class Judge:
    """Scores aim points by a plan's goal."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.state = plan.state
        self.grid = grid_of(plan.state.table)

    def score(self, odds: Odds) -> float:
        """Exact, unless the plan is `approximate`; even then, what happens on target is."""
        load = self.plan.load
        state = self.state
        if isinstance(odds, StrikeOdds):
            return self._strike_score(odds)
        assert isinstance(load, Craft)
        if self.plan.approximate:
            return self._chance(load, odds)
        shifts = not self.plan.ship and room_for(state, load).refusal(odds.aim)
        if not (shifts or odds.obstructed or odds.overshoot):
            return 1.0
        return odds.clear + (0 if shifts else odds.on_target)

    def _strike_score(self, odds: StrikeOdds) -> float:
        state = self.state
        total = 0.0
        for name, hit in odds.hit.items():
            model = state.model(name)
            worth = (
                odds.salvo.out[name]
                if self.plan.strike_goal == "out"
                else hit * left_to_lose(state.rules, model)
            )
            total += -worth if model.side == state.side else worth
        return total

    def _chance(self, craft: Craft, odds: Odds) -> float:
        """Of ending up near the objective, or unseen."""
        sample, chances = self.grid.ends(odds.aim, odds.spread)
        chance = float(chances @ self._prospect(craft).worth.ravel()[sample])
        rest = resting_place(self.plan, craft, odds.aim)
        if rest and self.meets(craft, rest):
            chance += odds.on_target
        return min(1 - DOUBT, max(DOUBT, chance))

    def meets(self, craft: Craft, at: Spot) -> bool:
        if self.plan.goal == "near":
            return apart(at, self.plan.objective) <= self.plan.reach + TOUCH
        return not any(watchers(self.state, craft.side, craft.body(at)))

    def _prospect(self, craft: Craft) -> Prospect:
        plan = self.plan
        state = self.state
        room = touchdowns(room_for(state, craft))
        shifts = not plan.crashes_if_obstructed
        if plan.goal == "near":
            return _prospect(room, "near", shifts, plan.objective, plan.reach)
        viewers = tuple(map(state.body, lookouts(state, craft.side))) if plan.goal == "unseen" else ()
        return _prospect(room, plan.goal, shifts, viewers=viewers)

    def _add_hits(self, total: Floats, zone: Danger, worth: float, points: Axes, tops: Floats) -> None:
        """Add, at each point, a hit's worth times the chance that a burst there hits one model."""
        x, y = points
        across = np.abs(x[:, 0] - zone.body.at[0]) <= zone.furthest
        up = np.abs(y[0] - zone.body.at[1]) <= zone.furthest
        near = np.ix_(across, up)
        total[near] += worth * hit_grid(self.state, zone, x[across], y[:, up], tops[near])

    def _one_blast(self, stakes: list[tuple[Danger, float]], spreads: list[Spread]) -> Iterator[Floats]:
        """For each spread, the worth to expect of one blast aimed at each node."""
        grid = self.grid
        at_nodes = np.zeros(grid.tops[0].shape)
        at_samples = np.zeros(grid.tops[1].shape)
        for zone, worth in stakes:
            self._add_hits(at_nodes, zone, worth, grid.nodes, grid.tops[0])
            self._add_hits(at_samples, zone, worth, grid.samples, grid.tops[1])
        spectrum = grid.spectrum(at_samples)
        for spread in spreads:
            yield grid.scattered(spectrum, at_nodes, spread) + spread.on_target * at_nodes

    def _strike_map(self, weapon: SupportWeapon) -> Floats:
        plan = self.plan
        state = self.state
        stakes = [
            (
                danger(state.rules, state.body(model), plan.marker, weapon.penetrating),
                _worths(plan, weapon, model),
            )
            for model in exposed(state)
        ]
        if weapon.blasts == 1:
            return next(self._one_blast([(zone, worths[0]) for zone, worths in stakes], [plan.spread]))
        # A second hit on a model is worth less than the first, so each model needs a map of its own.
        cases = cases_of(state.rules, plan.targeting, weapon)
        total = np.zeros(self.grid.shape)
        for zone, worths in stakes:
            maps = self._one_blast([(zone, 1)], [case.spread for case in cases])
            for case, each_blast in zip(cases, maps, strict=True):
                reached = each_blast > 0
                total[reached] += case.chance * expected_worth(worths, each_blast[reached])
        return total

    def map(self) -> Floats:
        """The score of every node as the aim point; NaN where that is illegal."""
        plan = self.plan
        grid = self.grid
        load = self.plan.load
        legal = ~np.isnan(grid.tops[0])
        if isinstance(load, SupportWeapon):
            return np.where(legal, self._strike_map(load), np.nan)
        prospect = self._prospect(load)
        room = prospect.room
        misses = grid.scattered(prospect.spectrum, prospect.on_target, plan.spread)
        on_target = prospect.on_target.copy()
        legal = room.clear_nodes if plan.ship else legal
        if goes_under_cover(plan.state.rules, plan.stunts):
            legal = legal | room.roofed_nodes
            on_target[room.roofed_nodes] = prospect.under_roofs
        return np.where(legal, misses + plan.spread.on_target * on_target, np.nan)
