"""Exact odds on a 60-piece table, against the clock and against a million samples."""

import time
from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest
import shapely

from sim.games.skirmish.files.kit import stock_kit
from sim.games.skirmish.odds.scatter import landing_odds, strike_odds
from sim.games.skirmish.odds.trial import trial_state
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.strikes.blast import danger, partial_check
from sim.table.scatter import top_regions
from sim.table.standing import footing
from tests.tables import busy_table, fighter

BUDGET = 0.002
SPEED_UP = 300
SAMPLES = 1_000_000
AGREEMENT = 0.0025  # five standard errors, at worst
TABLE = busy_table(60)
BARRAGE = stock_kit().support_weapons["barrage"]


def points(seed, fits, many):
    rng, found = np.random.default_rng(seed), []
    while len(found) < many:
        x, y = rng.uniform(0, 48, 2).tolist()
        if fits(spot := (x, y, TABLE.highest((x, y)).height)):
            found.append(spot)
    return found


@pytest.fixture(scope="module")
def trial():
    spots = points(1, lambda spot: footing(TABLE, fighter(*spot), 1) is None, 16)
    ganger = Fighter("", 0, "ganger", stock_kit().profiles["ganger"], (), place="table")
    fighters = tuple(replace(ganger, name=f"Ganger {n}", at=at) for n, at in enumerate(spots))
    return trial_state(Scenario(name="Busy", table=TABLE, rules=STOCK_RULES, fighters=fighters))


def scatter(odds):
    rng = np.random.default_rng(2)
    distance = rng.choice(len(odds.distances), SAMPLES, p=odds.distances)
    bearing = rng.uniform(0, 2 * np.pi, SAMPLES)
    return odds.aim[0] + distance * np.sin(bearing), odds.aim[1] + distance * np.cos(bearing), distance


def inside(area, x, y):
    shapely.prepare(area)
    return shapely.contains_xy(area, x, y)


def sampled_landing(state, ship, odds):
    x, y, distance = scatter(odds)
    clear = inside(room_for(state, ship).region.geometry, x, y) & (distance > 0)
    off = (x < 0) | (x > TABLE.width) | (y < 0) | (y > TABLE.depth)
    return {"clear": clear.mean(), "overshoot": off.mean(), "on_target": (distance == 0).mean()}


def sampled_strike(state, odds):
    x, y, _ = scatter(odds)
    z, found = np.full(SAMPLES, np.nan), {}
    for height, region in top_regions(TABLE).items():
        z[inside(region.geometry, x, y)] = height
        found[height] = (z == height).mean()
    partial = float(partial_check(state.rules).chance)
    for each in state.on_table:
        zone = danger(state.rules, state.body(each), odds.radius, False)
        away = (x - each.at[0]) ** 2 + (y - each.at[1]) ** 2
        near = (away <= zone.partly**2) & (zone.low <= z) & (z <= zone.high)
        away = away[near][~inside(zone.behind_walls(TABLE), x[near], y[near])]
        hits = (1 - partial) * (away <= zone.wholly**2).sum() + partial * len(away)
        found[each.name] = hits / SAMPLES
    return found


def race(benchmark, exact, sampled, aims):
    """The median time of `exact`, at a new aim point each call, and of `sampled`; and both their answers."""
    fresh, times, answers = cycle(aims), [], []
    benchmark.pedantic(lambda: exact(next(fresh)), rounds=len(aims) - 20, warmup_rounds=20)
    for odds in map(exact, aims[:3]):
        start = time.perf_counter()
        answers.append((odds, sampled(odds)))
        times.append(time.perf_counter() - start)
    quick, slow = benchmark.stats["median"], float(np.median(times))
    benchmark.extra_info.update(sampled_seconds=slow, speed_up=slow / quick)
    print(f"\nexact {quick * 1e3:.2f} ms, sampled {slow * 1e3:.0f} ms: {slow / quick:.0f} times faster")
    return quick, slow, answers


def test_landing_odds(benchmark, trial):
    state, ship = trial
    quick, slow, answers = race(
        benchmark,
        lambda aim: landing_odds(state, ship, aim[:2]),
        lambda odds: sampled_landing(state, ship, odds),
        points(3, lambda spot: room_for(state, ship).refusal(spot) is None, 520),
    )
    for odds, sampled in answers:
        assert {key: getattr(odds, key) for key in sampled} == pytest.approx(sampled, abs=AGREEMENT)
    assert quick <= BUDGET
    assert slow / quick >= SPEED_UP


def test_strike_odds(benchmark, trial):
    state, _ = trial
    quick, slow, answers = race(
        benchmark,
        lambda aim: strike_odds(state, BARRAGE, 7, aim[:2]),
        lambda odds: sampled_strike(state, odds),
        points(4, lambda spot: True, 520),
    )
    for odds, sampled in answers:
        assert len(odds.hit) == 16
        assert dict.fromkeys(sampled, 0) | odds.levels | odds.hit == pytest.approx(sampled, abs=AGREEMENT)
    assert quick <= BUDGET
    assert slow / quick >= SPEED_UP
