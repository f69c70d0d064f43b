import random
from dataclasses import replace

import pytest
from shapely import affinity

from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.turn.seeing import cover, foes_in_sight
from sim.table.terrain import toward
from tests.games.skirmish.games import blue, game, red, ship
from tests.tables import block, busy_table


def sees(state, name):
    return [each.name for each in foes_in_sight(state, state.fighters[name])]


def test_sight_is_the_same_both_ways():
    rng, table = random.Random(1), busy_table()
    points = [(rng.uniform(0, 48), rng.uniform(0, 48)) for _ in range(24)]
    models = [(red, blue)[n % 2](str(n), *at, table.highest(at).height) for n, at in enumerate(points)]
    state = game(*table.pieces, *models, ship(24, 24))
    pairs = {(name, other) for name in state.fighters for other in sees(state, name)}
    assert pairs == {(other, name) for name, other in pairs}
    assert 0 < len(pairs) < 2 * 12 * 12


@pytest.mark.parametrize("angle", [0, 17, 45, 73.3])
def test_no_shot_passes_the_seam_of_two_rotated_buildings(angle):
    habs = block("West hab", 18, 20, 24, 28, 6), block("East hab", 24, 20, 30, 28, 6)
    turned = [replace(each, shape=affinity.rotate(each.shape, -angle, (24, 24))) for each in habs]
    ends = red("Ash", *toward((24, 24), angle, -8), facing=angle), blue("Rex", *toward((24, 24), angle, 8))
    assert "hab hides Rex" in Shoot("Ash", "Rex", "autogun").refusal(game(*turned, *ends, phase="shooting"))


@pytest.mark.parametrize(("y", "seen"), [(19.5, ["Rex"]), (12, [])])
def test_a_fighter_at_a_roofs_lip_sees_the_street(y, seen):
    assert (
        sees(game(block("Hab", 10, 10, 20, 20, 6), red("Ash", 15, y, 6), blue("Rex", 15, 24)), "Ash") == seen
    )


@pytest.mark.parametrize(
    ("between", "shelter"),
    [
        (red("Bex", 10, 15), "none"),
        (block("Kerb", 5, 19, 15, 19.3, 0.4), "partial"),
        (block("Barrier", 5, 19, 15, 19.3, 1), "full"),
        (ship(10, 15), None),
        (ship(10, 15, stage="wrecked"), None),
    ],
)
def test_terrain_and_hulls_give_cover_and_fighters_do_not(between, shelter):
    ash, rex = red("Ash", 10, 10), blue("Rex", 10, 20)
    state = game(ash, rex, between)
    assert cover(state, state.body(ash), state.body(rex)) == shelter
