"""The exact shares of a blast's scatter, against the rule for one marker."""

import math
import random

import numpy as np
import pytest

from sim.table.blasts import Danger, danger_shares, resting_height
from sim.table.standing import floors, footing
from sim.table.terrain import apart, toward
from tests.tables import block, busy_table, fighter, table_of

BEARINGS = 240


def beside_a_wall(table, rng):
    while True:
        point = rng.uniform(0, 48), rng.uniform(0, 48)
        body = fighter(*point, rng.choice([each.height for each in floors(table, point)] or [0]))
        if footing(table, body, 1) is None and Danger(body, 1, 1, True).walls(table):
            return body


@pytest.mark.parametrize("seed", range(12))
def test_shares_agree_with_markers_tried_one_by_one(seed):
    table, rng = busy_table(), random.Random(seed)
    body = beside_a_wall(table, rng)
    dropped_from = rng.choice([math.inf, body.at[2]])
    danger = Danger(body, 2.5, rng.choice([1, 4]), True, dropped_from)
    aim, distance = (*toward(body.at, rng.uniform(0, 360), 1), 0), rng.uniform(1, 3)
    ends = [toward(aim, (nth + 0.5) * 360 / BEARINGS, distance) for nth in range(BEARINGS)]
    markers = [(*end, resting_height(table, end, dropped_from)) for end in ends if table.holds(end)]
    reached = [apart(each, body.at) for each in markers if danger.reached_from(table, each)]
    whole, partly = danger_shares(table, (danger,), aim, np.array([distance]))
    assert partly[0, 0] == pytest.approx(len(reached) / BEARINGS, abs=0.01)
    assert whole[0, 0] == pytest.approx(sum(away <= 2 for away in reached) / BEARINGS, abs=0.01)


def test_a_long_wall_hides_the_arc_beyond_its_face():
    table = table_of(block("Wall", 10.5, 0, 10.6, 48, 3))
    danger = Danger(fighter(10, 10), 2, 1, True, dropped_from=0)
    whole, partly = danger_shares(table, (danger,), (10, 10, 0), np.array([0, 1, 2, 3]))
    assert whole[0] == pytest.approx([1, 2 / 3, 0, 0])
    assert partly[0] == pytest.approx([1, 2 / 3, 1 - math.acos(0.25) / math.pi, 0])


def test_a_marker_smaller_than_a_base_never_covers_it_wholly():
    danger = Danger(fighter(10, 10), 0.25, 1, True)
    whole, partly = danger_shares(table_of(), (danger,), (10, 10, 0), np.array([0, 0.1, 1]))
    assert (whole.tolist(), partly.tolist()) == ([[0, 0, 0]], [[1, 1, 0]])


def test_of_three_stacked_floors_only_the_top_is_struck():
    table = table_of(block("Low", 0, 0, 9, 9, 3, base=2.75), block("High", 0, 0, 9, 9, 6, base=5.75))
    dangers = tuple(Danger(fighter(4, 4, feet), 2, 1, True) for feet in (0, 3, 6))
    _, partly = danger_shares(table, dangers, (4, 4, 6), np.array([0, 1]))
    assert partly.tolist() == [[0, 0], [0, 0], [1, 1]]
