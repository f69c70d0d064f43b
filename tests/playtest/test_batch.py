import json
import os
import re
import signal
import subprocess
import sys
import threading
from functools import partial

import pytest

import sim
from sim.files.scenario import parse_scenario
from sim.playtest import batch as batches
from sim.playtest import pools
from sim.playtest.batch import Batch
from sim.playtest.data import facts
from sim.playtest.findings import Findings
from sim.playtest.plan import make_plan, matchup_of
from tests.playtest.tiny import TINY, findings_of, in_process, tiny
from tests.playtest.toy import Toy

SCRIPT = """
import json, multiprocessing, sim
multiprocessing.set_start_method("spawn")
def sure(faces):
    return lambda usual, cup, flight: (sim.Roll(faces), 0)
house = sim.swap_rule(sim.load("tiny.toml"), "landing.check", sure((1, 1)))
print(json.dumps(sim.run_playtest(house, 12, seed=1, jobs=1)))
"""


def run(plan, **where):
    (batch := Batch(plan)).run(**where)
    return batch


def test_results_depend_on_the_seed_alone(monkeypatch):
    """Here, backwards and with warm caches; there, in two fresh workers that hash strings differently."""
    monkeypatch.setenv("PYTHONHASHSEED", "12345")
    plan = make_plan(tiny(**{"victory.turns": 3}), 8, 1, {"Mule.ld": 5})
    here = [{seed: arm.matchup.row(seed) for seed in reversed(plan.seeds)} for arm in reversed(plan.arms)]
    batch = run(plan, jobs=2)
    assert batch.results == here[::-1]
    monkeypatch.setattr(pools, "local", in_process)
    monkeypatch.setattr(batches, "CHUNK", 1e-9)
    assert facts(Findings(run(plan, jobs=1))) == facts(Findings(batch))


def test_quick_games_go_in_ever_larger_chunks(monkeypatch):
    sizes, play = [], pools.worker.play
    monkeypatch.setattr(pools, "local", in_process)
    monkeypatch.setattr(
        pools.worker,
        "play",
        lambda jobs, packed: sizes.append(len(jobs)) or (play(jobs, packed)[0], len(jobs) / 100),
    )
    assert run(make_plan(Toy(), 96, 1), jobs=1).done == 96
    assert sizes == [1, 4, 16, 25, 25, 25]


def test_a_failing_game_or_a_dying_worker_spoils_nothing_else(tmp_path):
    def once():
        if not (mark := tmp_path / "died").exists():
            mark.touch()
            os._exit(1)

    mischief = {5: lambda: 1 / 0, 9: partial(os._exit, 1), 12: sys.exit, 30: once}
    found = Findings(run(make_plan(Toy(mischief=mischief), 40, 1), jobs=2))
    failed = {seed: reason.split(":")[0] for seed, reason in found.base.failures}
    assert failed == {5: "ZeroDivisionError", 9: "Its worker died, twice", 12: "SystemExit"}
    assert (len(found.base.rows), found.base.outcomes[None], found.stopped) == (37, 0, False)
    processes, loads = map(set, zip(*(row.totals for row in found.base.rows), strict=True))
    assert os.getpid() not in processes
    assert loads == {1}  # each worker unpacked the game once


def test_a_rule_that_cannot_be_sent_is_refused():
    lock = threading.Lock()
    with pytest.raises(sim.BadInput, match="cannot be sent to a worker"):
        run(make_plan(Toy(mischief={1: lambda: lock}), 1, 1))


def test_a_closure_reaches_the_workers_from_a_script_with_no_guard(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    (tmp_path / "script.py").write_text(SCRIPT)
    found = json.loads(subprocess.check_output([sys.executable, "script.py"], cwd=tmp_path))
    assert (found["games"], found["measures"]["landings_on_target.=1+1"]["value"]) == (12, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="It signals a process group.")
def test_ctrl_c_reports_the_finished_games(tmp_path):
    (tmp_path / "tiny.toml").write_text(TINY)
    command = [
        sys.executable,
        "-m",
        "sim",
        "playtest",
        "tiny.toml",
        "--games=99999",
        "--jobs=1",
        "--csv=a.csv",
        "--json",
    ]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, "start_new_session": True}
    terminal = os.environ | {"FORCE_COLOR": "1", "TERM": "xterm"}
    # A suite that a shell runs in the background ignores Ctrl-C, and the command would inherit that.
    heed = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    with subprocess.Popen(command, cwd=tmp_path, env=terminal, preexec_fn=heed, **pipes) as process:
        assert any(re.search(r"[1-9]\d*/99999", line) for line in process.stderr)  # the progress bar
        os.killpg(process.pid, signal.SIGINT)
        printed, complaints = process.communicate()
    found = json.loads(printed)
    assert (process.returncode, found["stopped"], "Traceback" in complaints) == (130, True, False)
    assert found["games"] == len((tmp_path / "a.csv").read_text("utf-8").splitlines()) - 1 > 0


def test_a_cluster_plays_the_same_batch():
    distributed = pytest.importorskip("distributed")
    here = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    house = sim.swap_rule(
        parse_scenario(TINY), "landing.check", lambda usual, cup, flight: (sim.Roll((6, 6)), 1)
    )
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=2, worker_dashboard_address="127.0.0.1:0", **here
    ) as cluster:
        found = sim.run_playtest(house, 6, seed=1, versus={"Vex.bs": 6}, scheduler=cluster.scheduler_address)
    assert found == facts(findings_of(matchup_of(house), 6, versus={"Vex.bs": 6}))
    assert found["measures"]["landings_on_target.=1+1"]["value"] == 0


def test_a_cluster_needs_the_extra(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(sim.BadInput, match=r"hotlz\[dask\]"):
        run(make_plan(Toy(), 1, 1), scheduler="nowhere")
