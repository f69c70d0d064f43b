"""Views that are worked out many at a time are those that `look` finds one by one."""

import random
from dataclasses import replace

import pytest

from sim.files.scenario import load_scenario
from sim.table import sight
from sim.table.sight import look, look_ahead
from sim.table.terrain import Body

HULL = Body((24, 24, 0), 2, 2.5, "Ship")


@pytest.fixture(scope="module")
def table():
    return load_scenario("cinder-wells").table


def bodies(seed):
    rng = random.Random(seed)
    spots = [(rng.uniform(0, 48), rng.uniform(0, 48), rng.choice([0, 0, 3, 6])) for _ in range(14)]
    return [Body(spot, 0.5, 1.25) for spot in spots]


@pytest.mark.parametrize("blockers", [(), (HULL,)])
def test_they_agree(table, blockers, monkeypatch):
    viewers = bodies(1)
    overhead = viewers[0]._replace(at=(*viewers[0].at[:2], 12))
    targets = [*bodies(2), HULL, overhead]
    pairs = [pair for one in viewers for other in targets for pair in ((one, other), (other, one))]
    alone = replace(table)
    one_by_one = [look(alone, *pair, blockers) for pair in pairs]
    assert len({each.seen for each in one_by_one}) > 5

    together = replace(table)
    look_ahead(together, viewers, targets, blockers)
    monkeypatch.delattr(sight, "_views")
    assert [look(together, *pair, blockers) for pair in pairs] == one_by_one


def test_a_table_remembers_only_so_many(table, monkeypatch):
    monkeypatch.setattr(sight, "MOST_VIEWS", 20)
    table = replace(table)
    for viewer in bodies(1):
        look_ahead(table, [viewer], bodies(2))
    assert len(sight._known(table)) == 14
