"""Games that never end, and workers, schedulers and parents that do."""

import os
import subprocess
import sys
import threading
import time
from functools import partial
from itertools import repeat
from pathlib import Path

import psutil
import pytest

import sim
from sim.playtest import batch as batches
from sim.playtest import pools, watchdog
from sim.playtest.batch import Batch
from sim.playtest.data import facts
from sim.playtest.findings import Findings
from sim.playtest.plan import make_plan
from tests.playtest.tiny import in_process, tiny
from tests.playtest.toy import Toy, spin

PARENT = """
import os, sys, time
from sim.playtest import pools
os.chdir(sys.argv[1])
sys.path.insert(0, sys.argv[1])
pool = pools.one_worker()
print(pool.submit(os.getpid).result(), flush=True)
pool.submit(time.sleep, 600).result()
"""


@pytest.fixture
def cluster(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(pools, "RESTART", 1)
    monkeypatch.setattr(pools, "ROLL_CALL", 0.05)
    # A worker that has lost its scheduler tries for this long to say goodbye.
    timeouts = pytest.importorskip("dask.config").get("distributed.comm.timeouts")
    monkeypatch.setitem(timeouts, "connect", "1s")
    here = {"host": "127.0.0.1", "protocol": "tcp://", "dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, worker_dashboard_address="127.0.0.1:0", **here
    ) as found:
        yield found


def failures(batch):
    return {seed: reason[:9] for seed, reason in Findings(batch).base.failures}


def test_an_endless_game_times_out_and_its_worker_plays_on():
    mischief = {2: spin, 3: partial(time.sleep, 600)}
    batch = Batch(make_plan(Toy(mischief=mischief), 5, 1), timeout=0.25)
    batch.run(jobs=1)
    assert failures(batch) == {2: "Timed out", 3: "Timed out"}
    assert (batch.done, batch.fault) == (5, "")


def test_an_endless_loop_in_compiled_code_times_out():
    batch = Batch(make_plan(Toy(mischief={1: partial(all, repeat(True))}), 2, 1), timeout=0.01)
    batch.run(jobs=1)
    assert (failures(batch), batch.done) == ({1: "Timed out"}, 2)


def test_each_command_of_a_game_starts_the_clock_again(monkeypatch):
    fed = []
    with monkeypatch.context() as patch:
        patch.setattr(watchdog, "feed", lambda: fed.append(1))
        assert len(tiny().play(1).history.entries) - 1 == len(fed)

    def long_game():
        for _ in range(60):
            watchdog.feed()
            time.sleep(0.01)
        return "over"

    monkeypatch.setattr(watchdog, "TICK", 0.01)
    assert watchdog.watched(long_game, 0.4) == "over"


def test_a_batch_whose_games_all_time_out_is_given_up(monkeypatch):
    monkeypatch.setattr(pools, "local", in_process)
    monkeypatch.setattr(watchdog, "TICK", 0.01)
    monkeypatch.setattr(batches, "CHUNK", 0.001)
    batch = Batch(make_plan(Toy(mischief=dict.fromkeys(range(100), spin)), 100, 0), timeout=0.01)
    batch.run(jobs=1)
    assert (batch.done, batch.fault) == (10, "the first 10 games of Baseline all timed out")


def test_an_endless_game_times_out_on_a_cluster(cluster):
    batch = Batch(make_plan(Toy(mischief={2: spin}), 4, 1), timeout=0.25)
    batch.run(scheduler=cluster.scheduler_address)
    assert (failures(batch), batch.done) == ({2: "Timed out"}, 4)
    assert [thread.name for thread in threading.enumerate()].count("game") <= 1  # the stuck one has ended


def test_games_share_a_thread_and_so_its_caches():
    first = watchdog.watched(threading.current_thread, 5)
    assert watchdog.watched(threading.current_thread, 5) is first


@pytest.mark.parametrize("lost", ["workers", "scheduler"])
def test_finished_games_outlive_the_cluster(cluster, lost):
    batch = Batch(make_plan(Toy(), 100_000, 1))
    ends = [cluster.workers[0].close if lost == "workers" else cluster.scheduler.close]

    def tick():
        if batch.done and ends:
            cluster.sync(ends.pop())

    batch.run(scheduler=cluster.scheduler_address, tick=tick)
    found = facts(Findings(batch))
    assert found["stopped"] and lost in found["stopped_by"]
    assert found["games"] == batch.done > 0


def test_a_busy_worker_takes_no_code_from_the_working_folder_and_dies_with_its_parent(tmp_path):
    for name in "sim", "argparse":
        (tmp_path / f"{name}.py").write_text("open('ran', 'w')")
    environment = os.environ | {"PYTHONPATH": str(Path(sim.__file__).parents[1]), "PYTHONSAFEPATH": ""}
    command = [sys.executable, "-c", PARENT, tmp_path]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment
    ) as parent:
        try:
            worker = psutil.Process(int(parent.stdout.readline()))
        finally:
            parent.kill()
    assert not (tmp_path / "ran").exists()
    for _ in range(300):
        if is_gone(worker):
            return
        time.sleep(0.1)
    worker.kill()
    pytest.fail("The worker outlived its parent.")


def is_gone(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
