"""The best-LZ map for a new pilot, and exact odds on a 600-piece table."""

import time
from dataclasses import replace
from itertools import cycle

import numpy as np
import pytest

from sim.games.skirmish.files.kit import stock_kit
from sim.games.skirmish.lab.best import survey
from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.odds.scatter import landing_odds, landing_spread, strike_odds
from sim.games.skirmish.odds.trial import trial_state
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.landing.piloting import check_odds, ways_to_fly
from sim.games.skirmish.rules.models import Fighter, Side
from sim.games.skirmish.rules.placing import room_for
from sim.games.skirmish.rules.scenario import Scenario
from sim.table.standing import footing
from tests.games.skirmish.test_lab import worst_error
from tests.games.skirmish.test_scatter_models import MODELS
from tests.tables import busy_table, fighter

AIM_BUDGET = 0.002
MAP_BUDGET, ODDS_BUDGET, AGREEMENT = 0.030, 0.005, 0.01
pytestmark = pytest.mark.benchmark(timer=time.process_time)


def spots(table, fits, many):
    rng, found = np.random.default_rng(1), []
    while len(found) < many:
        x, y = rng.uniform(0, table.width, 2).tolist()
        if fits(spot := (x, y, table.highest((x, y)).height)):
            found.append(spot)
    return found


def trial(pieces, options=None):
    """Eight fighters a side, anywhere that they can stand."""
    table = busy_table(pieces)
    ganger = Fighter("", 0, "ganger", stock_kit().profiles["ganger"], (), place="table")
    places = spots(table, lambda spot: footing(table, fighter(*spot), 1) is None, 16)
    fighters = tuple(replace(ganger, name=f"Ganger {n}", side=n % 2, at=at) for n, at in enumerate(places))
    sides = Side("Us", None), Side("Them", None)
    rules = STOCK_RULES.changed(options or {})
    return trial_state(Scenario(name="Busy", table=table, rules=rules, sides=sides, fighters=fighters))


def new_pilot(pilots):
    for cached in (ways_to_fly, check_odds, landing_spread):
        cached.cache_clear()
    return (next(pilots),), {}


@pytest.mark.parametrize("goal", ["clear", "near", "unseen"])
def test_the_best_lz_map_for_a_new_pilot(benchmark, goal):
    """The time takes in the pilot's dice, the whole map, and its five best places."""
    state, ship = trial(60)
    plans = [Plan(state, replace(ship, ld=ld), goal=goal, objective=(20, 28)) for ld in range(5, 11)]
    pilots = cycle(plans)

    benchmark.pedantic(survey, setup=lambda: new_pilot(pilots), rounds=60, warmup_rounds=1)
    error = max(worst_error(plan, 100 if goal == "clear" else 3, 4000) for plan in plans[::2])
    benchmark.extra_info["worst_error"] = error
    print(f"\n{goal}: {benchmark.stats['median'] * 1e3:.1f} ms, worst error {error:.4f}")
    assert error <= AGREEMENT
    assert benchmark.stats["median"] <= MAP_BUDGET


@pytest.mark.parametrize("what", ["landing", "strike"])
def test_exact_odds_on_600_pieces(benchmark, what):
    state, ship = trial(600)
    barrage = stock_kit().support_weapons["barrage"]
    aims = iter(spots(state.table, lambda spot: room_for(state, ship).refusal(spot) is None, 320))
    odds = {
        "landing": lambda: landing_odds(state, ship, next(aims)[:2]),
        "strike": lambda: strike_odds(state, barrage, 7, next(aims)[:2]),
    }[what]
    benchmark.pedantic(odds, rounds=300, warmup_rounds=20)
    assert len(state.table.pieces) == 600
    assert benchmark.stats["median"] <= ODDS_BUDGET


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("goal", ["clear", "near", "unseen", "strike"])
def test_the_best_map_under_each_scatter_model(benchmark, model, goal):
    state, ship = trial(60, MODELS[model])
    if goal == "strike":
        plans = [Plan(state, stock_kit().support_weapons["barrage"])]
    else:
        plans = [Plan(state, replace(ship, ld=ld), goal=goal, objective=(20, 28)) for ld in range(5, 11)]
    pilots = cycle(plans)
    benchmark.pedantic(survey, setup=lambda: new_pilot(pilots), rounds=12, warmup_rounds=1)
    assert benchmark.stats["median"] <= MAP_BUDGET


@pytest.mark.parametrize("model", MODELS)
@pytest.mark.parametrize("what", ["landing", "strike"])
def test_an_aim_point_under_each_scatter_model(benchmark, model, what):
    state, ship = trial(60, MODELS[model])
    barrage = stock_kit().support_weapons["barrage"]
    aims = iter(spots(state.table, lambda spot: room_for(state, ship).refusal(spot) is None, 110))
    odds = {
        "landing": lambda: landing_odds(state, ship, next(aims)[:2]),
        "strike": lambda: strike_odds(state, barrage, 7, next(aims)[:2]),
    }[what]
    benchmark.pedantic(odds, rounds=100, warmup_rounds=10)
    assert benchmark.stats["median"] <= AIM_BUDGET


@pytest.mark.parametrize("model", MODELS)
def test_an_aim_point_with_the_odds_of_harm(benchmark, model):
    state, _ = trial(60, MODELS[model])
    barrage = stock_kit().support_weapons["barrage"]
    aims = iter(spots(state.table, lambda spot: True, 110))

    def every_figure():
        odds = strike_odds(state, barrage, 7, next(aims)[:2])
        return odds.any_enemy, odds.out

    benchmark.pedantic(every_figure, rounds=100, warmup_rounds=10)
    assert benchmark.stats["median"] <= ODDS_BUDGET
