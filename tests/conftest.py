import gc
import json
import os
import sys

import pytest
from click.testing import CliRunner
from hypothesis import settings

os.environ.setdefault("SDL_VIDEODRIVER", "dummy")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # before numpy loads: its idle threads spin
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # or every process that a test starts compiles `sim` again
sys.dont_write_bytecode = False
gc.set_threshold(100_000)  # thousands of tests leave a large heap, which is slow to sweep often

settings.register_profile("quick", derandomize=True, deadline=None, max_examples=50, database=None)
settings.load_profile("quick")


def pytest_collection_finish():
    gc.freeze()  # the modules and the list of tests need never be swept


@pytest.fixture(autouse=True, scope="session")
def worker_at_hand():
    """Starting a process for each window would take too long. Its jobs are still pickled both ways."""
    from tests.workers import at_once

    with at_once():
        yield


@pytest.fixture(autouse=True, scope="session")
def worked_out_once():
    from tests.same_tables import same_tables
    from tests.same_texts import same_texts

    with same_tables(), same_texts():
        yield


@pytest.fixture(autouse=True, scope="session")
def nobody_s_home(tmp_path_factory):
    """Keeps the tests away from the saves and scenarios of whoever runs them."""
    os.environ["HOTLZ_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture
def player(tmp_path, monkeypatch):
    from tests.player import Player

    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path / "home"))
    player = Player()
    yield player
    player.close()


YARD = """
table = { width = 48, depth = 48 }
terrain = [
    { name = "Hut", rect = [[10, 10], [20, 18]], top = 6 },
    { name = "Canopy", rect = [[30, 4], [44, 16]], base = 4, top = 4.25 },
    { name = "Fence", rect = [[4, 39], [16, 39.4]], top = 0.6, walkable = false },
]
[[side]]
name = "[red]Reds"
ship = [{ name = "Mule", at = [40, 40] }]
fighter = [
    { name = "=Top[/]", at = [37, 10, 4.25] },
    { name = "Under", at = [37, 10] },
    { name = "Søren", at = [38.5, 10, 4.25] },
]
"""


@pytest.fixture
def hotlz(tmp_path, monkeypatch):
    """Runs a command line in a folder that holds yard.toml and bare.toml."""
    from sim.cli import main

    monkeypatch.chdir(tmp_path)
    (tmp_path / "yard.toml").write_text(YARD, "utf-8")
    (tmp_path / "bare.toml").write_text("[table]\nwidth = 48\ndepth = 48\n")
    return lambda line: CliRunner().invoke(main, line, prog_name="hotlz", catch_exceptions=False)


@pytest.fixture
def facts(hotlz):
    def run(line):
        result = hotlz(f"{line} --json")
        assert (result.exit_code, result.stderr) == (0, "")
        return json.loads(result.stdout)

    return run
