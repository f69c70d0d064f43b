"""Playtests of eight against eight, on two cores and on one. It wants an idle machine."""

import os
import time
from pathlib import Path
from statistics import median
from typing import NamedTuple

import psutil
import pytest

import sim
from sim.playtest.batch import Batch
from sim.playtest.data import facts
from sim.playtest.findings import Findings
from sim.playtest.plan import make_plan, matchup_of

GAMES, BUDGET, SPEED_UP = 1000, 200, 1.7
FEW_GAMES, FEW_ROUNDS, FEW_SPEED_UP = 60, 3, 1.5
ROW = 8  # kB that a game may add to the batch's own process
DRIFT = 0.1  # how much a worker may grow in the second half, as its bounded caches fill


class Timed(NamedTuple):
    seconds: float
    facts: dict
    memory: dict  # kB in this process and in the largest worker, at each tenth of the games


def timed(jobs):
    start, me, memory = time.perf_counter(), psutil.Process(), {}
    batch = Batch(make_plan(matchup_of(sim.load("cinder-wells")), GAMES, 1))

    def weigh():
        if (tenth := 10 * batch.done // GAMES) not in memory:
            memory[tenth] = (
                me.memory_info().rss // 1024,
                max(each.memory_info().rss // 1024 for each in me.children()),
            )

    batch.run(jobs, tick=weigh)
    found = Timed(0, facts(Findings(batch)), memory)._replace(seconds=time.perf_counter() - start)
    print(f"\n{GAMES} games, jobs={jobs}: {found.seconds:.0f} s")
    print("MB at each tenth, batch/worker:", *(f"{a // 1024}/{b // 1024}" for a, b in memory.values()))
    return found


@pytest.fixture(scope="module")
def two():
    return timed(2)


@pytest.fixture(scope="module")
def one():
    return timed(1)


def test_two_cores_are_within_the_budget(two):
    assert two.facts["games"] == GAMES
    assert two.seconds <= BUDGET


def test_two_cores_are_faster_than_one_and_find_the_same(two, one):
    print(f"Speed-up: {one.seconds / two.seconds:.2f}")
    assert one.facts == two.facts
    assert one.seconds / two.seconds >= SPEED_UP


def test_memory_grows_only_by_the_rows(one):
    (batch_half, worker_half), (batch_end, worker_end) = one.memory[5], one.memory[10]
    assert batch_end - batch_half <= ROW * GAMES / 2
    assert worker_end <= worker_half * (1 + DRIFT)


def test_sixty_games_gain_from_a_second_core():
    """Each run starts its workers afresh. With HOTLZ_AGAINST, it plays that checkout's Cinder Wells."""
    home = Path(os.environ.get("HOTLZ_AGAINST", Path(__file__).parents[2]))
    plan = make_plan(matchup_of(sim.load(home / "scenarios" / "cinder-wells.toml")), FEW_GAMES, 1)

    def seconds(jobs):
        batch = Batch(plan)
        start = time.perf_counter()
        batch.run(jobs)
        assert batch.done == FEW_GAMES
        return time.perf_counter() - start

    ratios = []
    for _ in range(FEW_ROUNDS):
        alone = seconds(1)
        together = seconds(2)
        ratios.append(alone / together)
        print(
            f"\n{FEW_GAMES} games: {alone:.1f} s on one core, {together:.1f} s on two: {ratios[-1]:.2f} times"
        )
    assert median(ratios) >= FEW_SPEED_UP
