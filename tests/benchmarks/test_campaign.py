"""A campaign's save loads in 1 s, and its last battle autosaves in at most twice the time of its first."""

import subprocess
import sys
from copy import copy
from dataclasses import replace
from functools import cache
from statistics import mean
from time import perf_counter

import pytest

from sim.campaign.finding import shipped_campaigns
from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.files.save import write_save

pytestmark = pytest.mark.parametrize("name", [each.id for each in shipped_campaigns()])
# In a new process, as after `hotlz play SAVE`, so the time includes importing the campaign's games.
LOAD = """
import sys, time
from sim.campaign.running import Running
from sim.files.save import read_save
start = time.perf_counter()
Running(read_save(sys.argv[1])).roster(0)
print(time.perf_counter() - start)
"""


@cache
def battles(name):
    """A save at the end of each battle of a campaign between bots."""
    running = Running.start(load_campaign(name), 1, ("steady", "steady"))
    saves = []
    while not running.result:
        running.leave_leg_to_bots()
        if not running.in_interlude:
            saves.append(running.as_save())
        running.go_on()
    return saves


def autosave_time(save, path):
    """The mean for a save after each command of a battle, as the window makes them. The best of three."""
    entries = save.history.entries
    means = []
    for _ in range(3):
        times = []
        for played in range(1, len(entries) + 1):
            history = copy(save.history)
            history.become(entries[:played])
            start = perf_counter()
            write_save(path, replace(save, history=history))
            times.append(perf_counter() - start)
        means.append(mean(times))
    return min(means)


def test_loading_at_the_end_of_the_last_battle(name, tmp_path):
    write_save(path := tmp_path / "last.hotlz", battles(name)[-1])
    seconds = min(float(subprocess.check_output([sys.executable, "-c", LOAD, path])) for _ in range(3))
    print(f"\n{name}: {path.stat().st_size / 1e6:.2f} MB loads in {seconds:.2f} s")
    assert seconds <= 1


def test_an_autosave_does_not_grow(name, tmp_path):
    first = autosave_time(battles(name)[0], tmp_path / "first.hotlz")
    last = autosave_time(battles(name)[-1], tmp_path / "last.hotlz")
    print(f"\n{name}: {first * 1000:.1f} ms in the first battle, and {last * 1000:.1f} ms in the last")
    assert last <= 2 * first
