"""A skirmish that is over in a few milliseconds, and a way to play it without starting a worker."""

from concurrent.futures import BrokenExecutor, ThreadPoolExecutor
from contextlib import contextmanager

from sim.files.scenario import parse_scenario
from sim.playtest import pools, worker
from sim.playtest.batch import Batch
from sim.playtest.findings import Findings
from sim.playtest.plan import make_plan, matchup_of
from tests.same_tables import with_same_tables

TINY = """
name = "<b>Yard"
table = { width = 24, depth = 24 }
terrain = [{ name = "Hut", rect = [[10, 14], [14, 17]], top = 3 }]
options.victory.turns = 1
[[side]]
name = "=1+1"
ship = [{ name = "Mule", start = "arriving" }]
fighter = [{ name = "Vex", at = [4, 4], weapons = ["lasgun"] }, { name = "Ida", aboard = "Mule" }]
[[side]]
name = "<b>Blues"
hq = false
fighter = [{ name = "Orla", at = [18, 20], weapons = ["lasgun"] }, { name = "Bo", at = [19.5, 20] }]
"""


def tiny(**changes):
    return matchup_of(parse_scenario(TINY)).changed(changes)


@contextmanager
def in_process(packed, size):
    """Stands in for `pools.local`."""
    packed = with_same_tables(packed)
    with ThreadPoolExecutor(1) as pool:
        yield pools.Pool(size, lambda lane, jobs: pool.submit(worker.play, jobs, packed), BrokenExecutor)


def findings_of(matchup, games, **plan):
    batch = Batch(make_plan(matchup, games, 1, **plan))
    batch.results = [{seed: arm.matchup.row(seed) for seed in batch.plan.seeds} for arm in batch.plan.arms]
    return Findings(batch)
