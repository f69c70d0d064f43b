"""What pot shots would do to a ship after a sloppy approach."""

from collections import Counter
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.rules.landing.landing import come_down
from sim.games.skirmish.rules.landing.piloting import Flight, ways_to_fly
from sim.games.skirmish.rules.landing.pot_shots import pot_shooters, pot_shot_check
from sim.games.skirmish.rules.landing.stunts import flying
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.shooting.aiming import Shot, shots_at
from sim.games.skirmish.rules.shooting.shot_odds import best_shot, shot_odds
from sim.games.skirmish.rules.state import Skirmish
from sim.orbit.scattering import distance_odds
from sim.table.shapes import Floats
from sim.table.terrain import Spot

TOUCHDOWNS = 89  # tried, when shots aim at where the ship comes down
GOLDEN_ANGLE = 137.507764


class Fire(NamedTuple):
    """Given a sloppy approach."""

    fires: dict[str, float]  # each enemy's chance of taking a shot
    damage: dict[str, float]  # and the hull points that it takes off, on average
    shot_down: float
    approximate: bool = False

    @property
    def hull_lost(self) -> float:
        return sum(self.damage.values(), 0.0)


def pot_shot_odds(plan: Plan, ship: Craft, lz: Spot) -> Fire:
    state = plan.state
    ship = flying(state.rules, ship, plan.stunts)
    if state.rules.pot_shots_at == "lz":
        return _volley(state, ship, lz)
    fires = dict[str, float]()
    damage = dict[str, float]()
    shot_down = 0.0
    for at, times in _touchdowns(plan, ship, lz).items():
        volley = _volley(state, ship, at)
        share = times / TOUCHDOWNS
        shot_down += share * volley.shot_down
        for name in volley.fires:
            fires[name] = fires.get(name, 0) + share * volley.fires[name]
            damage[name] = damage.get(name, 0) + share * volley.damage[name]
    return Fire(fires, damage, shot_down, approximate=True)


def _touchdowns(plan: Plan, ship: Craft, lz: Spot) -> Counter[Spot]:
    """Equally likely ends of a sloppy approach, spread evenly on a spiral. An overshoot draws no fire."""
    spread = np.zeros(len(plan.spread.distances))
    for flown, chance in ways_to_fly(plan.state.rules, Flight.of(ship, plan.stunts)).items():
        if flown.mishap == "sloppy":
            for distance, share in distance_odds(plan.state.rules, {flown.deviation_dice: chance}).items():
                spread[distance] += float(share)
    found = Counter[Spot]()
    if not spread.any():
        return found
    quantiles = (np.arange(TOUCHDOWNS) + 0.5) / TOUCHDOWNS * spread.sum()
    for nth, distance in enumerate(np.searchsorted(spread.cumsum(), quantiles).tolist()):
        arrival = come_down(plan.state, ship, lz, plan.spread.end(lz, nth * GOLDEN_ANGLE, distance))
        if arrival and arrival.outcome != "overshoot":
            found[arrival.at if distance else lz] += 1
    return found


def _volley(state: Skirmish, ship: Craft, at: Spot) -> Fire:
    """Each enemy in turn takes its best shot at what the others have left."""
    left = np.zeros(ship.hull - ship.damage + 1)  # the chance of each number of hull points
    left[-1] = 1
    fires = {}
    damage = {}
    for enemy in pot_shooters(state, ship, at):
        shots = list(shots_at(state, enemy, ship, at))
        quick = float(pot_shot_check(state.rules, enemy).chance)
        after = left * (1 - quick)
        for hull in np.flatnonzero(left).tolist():
            after[: hull + 1] += left[hull] * quick * _after_shot(state, shots, ship, hull)
        fires[enemy.name] = quick
        damage[enemy.name] = float((left - after) @ np.arange(len(left)))
        left = after
    return Fire(fires, {name: max(0.0, round(lost, 12)) for name, lost in damage.items()}, float(left[0]))


def _after_shot(state: Skirmish, shots: list[Shot], ship: Craft, hull: int) -> Floats:
    """A shot takes n points or more as often as it would bring down a ship with n left."""

    def with_left(shot: Shot, points: int) -> Shot:
        return shot._replace(target=replace(ship, damage=ship.hull - points))

    shot = best_shot(state, (with_left(each, hull) for each in shots)) if hull else None
    if shot is None:
        return np.array([0.0] * hull + [1.0])
    at_least = [0, *(shot_odds(state, with_left(shot, points)).out for points in range(hull, 0, -1)), 1]
    return np.array([more - less for less, more in pairwise(at_least)])
