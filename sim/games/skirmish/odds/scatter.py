"""Exact odds for an aim point. Scatter takes whole inches, so each is a weighted sum over circles."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from typing import TypeVar

import numpy as np

from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.landing.landing import plan_approach
from sim.games.skirmish.rules.landing.piloting import Flight, check_odds
from sim.games.skirmish.rules.landing.scattering import targeting_odds
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import on_top, room_for
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.blast import danger, exposed, hit_shares
from sim.table.scatter import off_edges, top_regions
from sim.table.shapes import Floats
from sim.table.terrain import Point, Spot

T = TypeVar("T")


@dataclass(frozen=True, kw_only=True)
class ScatterOdds:
    aim: Spot
    distances: tuple[float, ...]  # the chance of each whole number of inches
    edges: dict[str, float]  # the chance of leaving the table through each

    @property
    def on_target(self) -> float:
        return self.distances[0]

    @property
    def off_table(self) -> float:
        return sum(self.edges.values())

    @property
    def mean_distance(self) -> float:
        return sum(inches * chance for inches, chance in enumerate(self.distances))


@dataclass(frozen=True, kw_only=True)
class LandingOdds(ScatterOdds):
    clear: float
    obstructed: float
    sloppy: float = 0
    crash: float = 0
    path: tuple[Point, ...] = ()  # to be flown under cover

    @property
    def overshoot(self) -> float:
        return self.off_table


@dataclass(frozen=True, kw_only=True)
class StrikeOdds(ScatterOdds):
    radius: float
    levels: dict[float, float]  # the chance of bursting at each height
    hit: dict[str, float]  # for each fighter and landed ship


def _spread(distances: Mapping[int, Fraction]) -> tuple[float, ...]:
    return tuple(float(distances.get(inches, 0)) for inches in range(max(distances) + 1))


@lru_cache(512)
def landing_spread(rules: Rules, flight: Flight) -> tuple[float, ...]:
    return _spread(check_odds(rules, flight).distances)


@lru_cache(512)
def orbital_spread(rules: Rules, targeting: int, deviation: int) -> tuple[float, ...]:
    return _spread(targeting_odds(rules, targeting, deviation))


def _weighed(shares: Mapping[T, Floats], spread: tuple[float, ...]) -> dict[T, float]:
    """Rounding sheds float noise, so that what is impossible or certain reads exactly 0 or 1."""
    weights = np.array(spread)
    rows = np.array([*shares.values()]).reshape(-1, len(spread)).round(11).clip(0, 1)
    chances = np.where((rows[:, weights > 0] == 1).all(axis=1), 1.0, rows @ weights)
    return dict(zip(shares, chances.tolist(), strict=True))


def scatter_odds(state: Skirmish, aim: Spot, spread: tuple[float, ...]) -> ScatterOdds:
    off = off_edges(state.table, aim, np.arange(len(spread)))
    return ScatterOdds(aim=aim, distances=spread, edges=_weighed(off, spread))


def _coming_down(state: Skirmish, craft: Craft, aim: Spot, spread: tuple[float, ...]) -> LandingOdds:
    radii = np.arange(len(spread))
    off = off_edges(state.table, aim, radii)
    clear = np.append(0, room_for(state, craft).region.shares(aim, radii[1:]))
    obstructed = 1 - clear - sum(off.values())
    missed = _weighed({"clear": clear, "obstructed": obstructed * (radii > 0)}, spread)
    return LandingOdds(
        aim=aim,
        distances=spread,
        edges=_weighed(off, spread),
        clear=missed["clear"],
        obstructed=missed["obstructed"],
    )


def landing_odds(state: Skirmish, ship: Craft, lz: Point | Spot, stunts: tuple[str, ...] = ()) -> LandingOdds:
    """Raises `Refused` for an illegal LZ."""
    approach = plan_approach(state, ship, lz, stunts)
    check = check_odds(state.rules, approach.flight)
    odds = _coming_down(state, ship, approach.lz, landing_spread(state.rules, approach.flight))
    return replace(odds, sloppy=float(check.sloppy), crash=float(check.crash), path=approach.path)


def pod_odds(state: Skirmish, pod: Craft, point: Point | Spot) -> LandingOdds:
    """A pod may be aimed anywhere, so even on target it may have to shift."""
    spread = orbital_spread(state.rules, state.hq(pod.side).targeting, state.rules.pod.deviation)
    return _coming_down(state, pod, on_top(state, point), spread)


def teleport_odds(state: Skirmish, point: Point | Spot) -> ScatterOdds:
    spread = orbital_spread(state.rules, state.hq(state.side).targeting, state.rules.teleport.deviation)
    return scatter_odds(state, on_top(state, point), spread)


def hit_odds(state: Skirmish, weapon: SupportWeapon, targeting: int, point: Point | Spot) -> dict[str, float]:
    """The chance that a strike hits each fighter and landed ship."""
    spread = orbital_spread(state.rules, targeting, weapon.deviation)
    models = exposed(state)
    dangers = tuple(
        danger(state.rules, state.body(each), weapon.radius, weapon.penetrating) for each in models
    )
    rows = hit_shares(state, dangers, on_top(state, point), np.arange(len(spread)))
    return _weighed({model.name: shares for model, shares in zip(models, rows, strict=True)}, spread)


def strike_odds(state: Skirmish, weapon: SupportWeapon, targeting: int, point: Point | Spot) -> StrikeOdds:
    aim = on_top(state, point)
    spread = orbital_spread(state.rules, targeting, weapon.deviation)
    radii = np.arange(len(spread))
    tops = top_regions(state.table)
    levels = _weighed({height: region.shares(aim, radii) for height, region in tops.items()}, spread)
    return StrikeOdds(
        aim=aim,
        distances=spread,
        edges=scatter_odds(state, aim, spread).edges,
        radius=weapon.radius,
        levels={height: chance for height, chance in levels.items() if chance},
        hit=hit_odds(state, weapon, targeting, aim),
    )
