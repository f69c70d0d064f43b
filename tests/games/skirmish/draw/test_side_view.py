"""The side view shows the ray that decided."""

import random

import pytest
import shapely

from sim.games.skirmish.draw.side import Cutaway
from sim.table.sight import deciding_rays, look
from tests.games.skirmish.games import blue, game, red, ship
from tests.tables import block, busy_table, fighter


def sight(*things):
    state = game(red("Ann", 24, 20), blue("Bob", 24, 28), *things)
    return Cutaway.between(state, *map(state.body, state.on_table)).sight


@pytest.mark.parametrize(
    ("thing", "label", "stop", "arrives"),
    [
        (block("Post", 23.8, 23.8, 24.2, 24.2, 4), "Partial cover: Post", 23.8, False),
        (block("Low", 20, 27, 28, 27.4, 1), "Full cover: Low", 27, True),
        (block("Corner", 24.1, 24, 30, 25, 4), "Partial cover: Corner", 24, False),
        (block("Wall", 20, 24, 28, 25, 4), "Blocked by Wall", 24, False),
        (ship(24, 24), "Blocked by Ship", 22, False),
    ],
)
def test_the_ray_stops_at_what_gives_cover(thing, label, stop, arrives):
    shown = sight(thing)
    assert (shown.label, bool(shown.arrives)) == (label, arrives)
    assert shown.ray.stop[1] == pytest.approx(stop, abs=0.02)


def test_a_clear_view_has_a_clear_ray():
    assert sight(block("Aside", 25, 24, 30, 25, 4)).ray.stop is None


def test_no_ray_that_is_shown_as_clear_passes_through_a_piece():
    table, rng = busy_table(), random.Random(1)
    for _ in range(100):
        x, y = rng.uniform(8, 40), rng.uniform(8, 40)
        viewer, target = fighter(x, y), fighter(x + rng.uniform(-8, 8), y + rng.uniform(-8, 8))
        ray, arrives = deciding_rays(table, viewer, target)
        assert ray.stopped_by == look(table, viewer, target).blocked_by
        if clear := (arrives if ray.stop else ray):
            line = shapely.LineString([clear.start, clear.end]).segmentize(0.2)
            for spot in line.coords:
                assert not any(each.base < spot[2] < each.top for each in table.over(spot))
