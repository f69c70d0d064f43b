"""Many fighters, many pieces and many floors. Each game is the first of a new process, timed by its CPU."""

import multiprocessing
import resource
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path
from statistics import mean
from typing import NamedTuple

import pytest

from sim.engine.history import History
from sim.files.scenario import load_scenario
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.game import SKIRMISH, set_up

CASES = Path(__file__).parent / "cases"
LONGEST_COMMAND = 2
MEGABYTES = 500
TEN_TIMES_THE_FIGHTERS = 15
SEEDS = 1, 2, 3


class Played(NamedTuple):
    seconds: float  # of the whole game, once its file has been read
    slowest_command: float  # to choose and to play
    turns: int
    megabytes: float


def play(case, seed, a_side=None):
    scenario = load_scenario(CASES / f"{case}.toml")
    gangs = [[each for each in scenario.fighters if each.side == side][:a_side] for side in (0, 1)]
    scenario = replace(scenario, fighters=(*gangs[0], *gangs[1]))
    began = time.process_time()
    history = History(SKIRMISH, set_up(scenario), seed)
    bots = [Bot(), Bot()]
    slowest = time.process_time() - began
    while not (state := history.state).result:
        asked = time.process_time()
        history.play(bots[state.side].decide(state).command)
        slowest = max(slowest, time.process_time() - asked)
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    return Played(time.process_time() - began, slowest, state.turn, peak)


def in_a_new_process(*arguments):
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        return pool.apply(play, arguments)


@pytest.mark.parametrize("case", ["eighty-a-side", "big-battle", "tall-ruin"])
def test_no_command_is_slow_or_large(case):
    game = in_a_new_process(case, SEEDS[0])
    print(f"\n{case}: slowest command {game.slowest_command:.2f} s, {game.megabytes:.0f} MB")
    assert game.slowest_command < LONGEST_COMMAND
    assert game.megabytes < MEGABYTES


def test_ten_times_the_fighters():
    """The small game has the first eight of each side, on the same table."""
    few = [in_a_new_process("eighty-a-side", seed, 8) for seed in SEEDS]
    many = [in_a_new_process("eighty-a-side", seed) for seed in SEEDS]
    for a_side, games in (8, few), (80, many):
        print(
            f"\n{a_side} a side:", ", ".join(f"{each.seconds:.2f} s in {each.turns} turns" for each in games)
        )
    ratio = mean(each.seconds for each in many) / mean(each.seconds for each in few)
    print(f"{ratio:.1f} times the time")
    assert ratio <= TEN_TIMES_THE_FIGHTERS


def test_a_quick_battle_in_the_tall_ruin(tmp_path):
    """The whole of `hotlz battle`, with Python's start and the imports."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    battle = ["battle", "cinder-choir", "glass-herons", "--table", CASES / "tall-ruin.toml", "--seed", "1"]
    subprocess.run([sys.executable, "-m", "sim", *battle, "-o", tmp_path / "battle.toml"], check=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    print(f"hotlz battle: {seconds:.2f} s")
    assert seconds < LONGEST_COMMAND
