"""The bot's speed and memory, 8 against 8 on 60 pieces. Times are CPU time, which is one core's."""

import multiprocessing
import os
import random
import resource
import subprocess
import sys
import time
from collections import Counter
from dataclasses import replace
from itertools import count
from pathlib import Path
from statistics import median

import pytest

from sim.engine.history import History
from sim.files.scenario import load_scenario, shipped_scenarios
from sim.games.skirmish.bot import Bot, play_out
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.playtest.pools import ONE_THREAD
from sim.table.clearance import clearance
from sim.table.terrain import apart
from tests.tables import block

GAMES_A_SECOND = 2.5
LONGEST_TURN = 1.0
MEGABYTES = 400
WARM_UP, GAMES = 30, 40
CROWDED = "60 pieces"
HERE = Path(__file__).parent
COLD_GAMES, COLD_ROUNDS, SPEED_UP = 30, 3, 2


def scenario_for(name):
    """The crowded table is Cinder Wells, with crates added in the open."""
    if name != CROWDED:
        return load_scenario(name)
    scenario, rng = load_scenario("cinder-wells"), random.Random(1)
    pieces, taken = list(scenario.table.pieces), [each.at for each in scenario.fighters]
    room = clearance(scenario.table, 1.5, 2, 0)
    while len(pieces) < 60:
        x, y = rng.uniform(2, 46), rng.uniform(2, 46)
        if (
            room.refusal((x, y)) is None
            and not scenario.table.over((x, y))
            and all(apart((x, y), at) > 3 for at in taken)
        ):
            pieces.append(block(f"Crate {len(pieces)}", x - 0.7, y - 0.7, x + 0.7, y + 0.7, 1.5))
            taken.append((x, y))
    return replace(scenario, table=replace(scenario.table, pieces=tuple(pieces)))


def slowest_turn(name):
    """The first game of a process, with the rules' own work counted too."""
    history, bot, turns = History(SKIRMISH, set_up(scenario_for(name)), 1), Bot(), Counter()
    while not (state := history.state).result:
        began = time.process_time()
        history.play(bot.decide(state).command)
        turns[state.turn, state.side] += time.process_time() - began
    return max(turns.values())


def peak_megabytes(name):
    scenario = scenario_for(name)
    for seed in range(200):
        play_out(scenario, seed, [Bot(), Bot()])
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)


def in_a_new_process(benchmark, measure, name):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        figure = benchmark.pedantic(pool.apply, (measure, (name,)))
    benchmark.extra_info[measure.__name__] = figure
    return figure


@pytest.mark.benchmark(timer=time.process_time)
def test_games_a_second_once_warm(benchmark):
    scenario, seeds = scenario_for(CROWDED), count()
    benchmark.pedantic(
        lambda: play_out(scenario, next(seeds), [Bot(), Bot()]), rounds=GAMES, warmup_rounds=WARM_UP
    )
    assert 1 / benchmark.stats["mean"] >= GAMES_A_SECOND


@pytest.mark.parametrize(
    "name", [CROWDED, *(each.id for each in shipped_scenarios() if each.game == "skirmish")]
)
def test_no_turn_is_slow_when_cold(benchmark, name):
    assert in_a_new_process(benchmark, slowest_turn, name) < LONGEST_TURN


def test_memory_over_many_games(benchmark):
    assert in_a_new_process(benchmark, peak_megabytes, CROWDED) < MEGABYTES


def turns_a_second(checkout, scenario):
    """From a cold start, with the `sim` of that checkout."""
    path = os.pathsep.join([str(checkout), *filter(None, [os.environ.get("PYTHONPATH")])])
    command = [sys.executable, HERE / "cold_start.py", scenario, str(COLD_GAMES)]
    return float(subprocess.check_output(command, env=os.environ | {"PYTHONPATH": path} | ONE_THREAD))


@pytest.mark.skipif("HOTLZ_AGAINST" not in os.environ, reason="HOTLZ_AGAINST is a checkout to compare with")
def test_turns_a_second_from_cold_against_another_checkout():
    """Both play the other's Cinder Wells. They take turns, since a machine's speed drifts."""
    other = Path(os.environ["HOTLZ_AGAINST"]).resolve()
    scenario = other / "scenarios" / "cinder-wells.toml"
    ratios = []
    for _ in range(COLD_ROUNDS):
        theirs = turns_a_second(other, scenario)
        ours = turns_a_second(HERE.parents[1], scenario)
        ratios.append(ours / theirs)
        print(f"\n{ours:.1f} turns a second, against {theirs:.1f}: {ours / theirs:.2f} times")
    assert median(ratios) >= SPEED_UP
