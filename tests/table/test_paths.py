import math
from itertools import pairwise

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.table.paths import drop_near, reach, route
from sim.table.standing import floors, footing, free_spot
from sim.table.terrain import Ground, Ladder
from sim.table.waypoints import waypoints
from tests.tables import block, busy_table, fighter, ship, table_of

HAB = block("Hab", 10, 10, 20, 20, 6)
WORKS = table_of(
    HAB,
    block("Gantry", 20, 14, 30, 16, 6, base=5.75),
    block("Silo", 30, 10, 36, 20, 6),
    block("Barricade", 0, 30, 48, 30.5, 1, walkable=False),
    ladders=(Ladder("Ladder", (10, 15), 6),),
    ground=(Ground("Sludge", shapely.box(0, 40, 48, 42), "sludge", difficult=True),),
)
inch = st.floats(0, 48)
spots = st.builds(lambda x, y: free_spot(busy_table(), fighter(x, y), [], 1), inch, inch)


def walk(table, start, end, limit=math.inf, *blocked):
    return route(table, fighter(*start), end, 1, limit, blocked)


def test_a_walk_in_the_open_is_straight_and_stops_at_the_limit():
    found = walk(table_of(), (2, 2, 0), (6, 2, 0), 4)
    assert (found.spots, found.length) == (((2, 2, 0), (6, 2, 0)), 4.0)
    assert walk(table_of(), (2, 2, 0), (6.01, 2, 0), 4) is None


@pytest.mark.parametrize(
    ("start", "end", "cost"),
    [
        ((9.5, 15, 0), (20.5, 15, 0), 20 + math.pi / 2),  # round the building, touching it
        ((25, 12, 0), (25, 18, 0), 6),  # under the gantry
        ((5, 28, 0), (5, 32, 0), 4),  # over the barricade
        ((5, 39, 0), (5, 43, 0), 6),  # through the sludge
        ((8, 15, 0), (12, 15, 6), 10),  # up the ladder
        ((33, 11, 6), (19, 11, 6), 10 + math.hypot(3, 3) + math.hypot(1, 3)),  # over the gantry
        ((25, 15, 6), (25, 15, 0), 15.5 + 6 + 5 + 10 + math.hypot(5, 5.5) + 0.75),  # no jumping down
    ],
)
def test_costs(start, end, cost):
    assert walk(WORKS, start, end).length == pytest.approx(cost, rel=0.01)


@pytest.mark.parametrize("end", [(5, 30.25, 1), (5, 30.25, 0), (15, 15, 0), (9.7, 12, 0), (50, 5, 0)])
def test_no_walk_ends_without_footing(end):
    assert walk(WORKS, (5, 28, 0), end) is None


def test_a_roof_with_no_ladder_is_out_of_reach():
    assert walk(table_of(HAB), (8, 15, 0), (12, 15, 6)) is None


@pytest.mark.parametrize("x", [9.3, 10, 10.7])
def test_a_ladder_need_only_be_near_its_wall(x):
    table = table_of(HAB, ladders=(Ladder("Ladder", (x, 15), 6),))
    assert walk(table, (8, 15, 0), (12, 15, 6)).length == pytest.approx(10, abs=0.01)


def test_a_ladder_serves_each_floor_beside_it():
    decks = [block("Deck", 10, 10, 20, 20, top, base=top - 0.25) for top in (3, 6, 9)]
    table = table_of(*decks, ladders=(Ladder("Ladder", (10, 15), 6),))
    assert walk(table, (12, 15, 3), (12, 15, 6)).length == pytest.approx(7, abs=0.01)
    assert walk(table, (12, 15, 3), (12, 15, 9)) is None


def test_a_ladder_cannot_be_climbed_through_a_wall():
    wall = block("Wall", 10, 0, 10.2, 48, 3)
    table = table_of(
        wall, block("Roof", 10, 0, 20, 48, 3, base=2.75), ladders=(Ladder("Ladder", (10, 15), 3),)
    )
    assert walk(table, (8, 15, 0), (12, 15, 3))
    assert walk(table, (12, 15, 0), (12, 15, 3)) is None


def test_stairs_are_free_to_climb():
    stairs = [block("Stair", 6 + top, 14, 7 + top, 16, top) for top in (1, 2, 3)]
    table = table_of(*stairs, block("Dock", 10, 10, 20, 20, 4))
    assert walk(table, (5, 15, 0), (12, 15, 4)).length == pytest.approx(7, abs=0.05)
    assert walk(table, (12, 15, 4), (5, 15, 0)).length == pytest.approx(7, abs=0.05)


def test_a_low_roof_bars_the_way_and_so_does_one_over_a_step():
    def passable(*pieces):
        return walk(table_of(*pieces), (5, 5, 0), (15, 5, 0)) is not None

    assert not passable(block("Duct", 9, 0, 11, 48, 4, base=1.2))
    assert passable(block("Duct", 9, 0, 11, 48, 4, base=1.25))
    assert not passable(block("Duct", 9, 0, 11, 48, 4, base=2), block("Kerb", 8, 0, 12, 48, 1))


def test_a_door_must_be_as_wide_as_the_base_and_an_enemy_can_hold_it():
    def door(width):
        return table_of(block("Wall", 10, 0, 11, 20, 3), block("Wall", 10, 20 + width, 11, 48, 3))

    assert walk(door(1), (5, 5, 0), (15, 5, 0))
    assert not walk(door(0.95), (5, 5, 0), (15, 5, 0))
    assert not walk(door(1), (5, 5, 0), (15, 5, 0), math.inf, fighter(10.5, 20.5))


def test_a_walk_goes_round_models_on_its_own_level_only():
    round_the_hull = 2 * math.sqrt(25 - 2.5**2) + 2.5 * math.pi / 3
    assert walk(WORKS, (35, 5, 0), (45, 5, 0), 20, ship(40, 5)).length == pytest.approx(
        round_the_hull, rel=0.01
    )
    assert walk(WORKS, (25, 12, 0), (25, 18, 0), 20, fighter(25, 15, 6)).length == 6


def test_a_charge_may_end_in_base_contact_on_the_far_side():
    assert walk(WORKS, (2, 5, 0), (6, 5, 0), 8, fighter(5, 5)).length == pytest.approx(4.74, abs=0.06)
    assert walk(WORKS, (2, 5, 0), (5.9, 5, 0), 8, fighter(5, 5)) is None


@pytest.mark.parametrize(
    ("start", "end", "cost", "stop"),
    [
        ((2, 2, 0), (9, 2, 0), 4, (6, 2, 0)),
        ((5, 39, 0), (5, 45, 0), 3, (5, 41, 0)),  # in the sludge
        ((8, 15, 0), (12, 15, 6), 5, (9.5, 15, 0)),  # not halfway up the ladder
        ((8, 15, 0), (14, 15, 6), 10, (12, 15, 6)),
        ((5, 28, 0), (5, 32, 0), 2.25, (5, 29.97, 0)),  # not on the barricade
        ((2, 2, 0), (9, 2, 0), 0, (2, 2, 0)),
    ],
)
def test_a_cut_route_ends_where_a_model_can_stand(start, end, cost, stop):
    part = walk(WORKS, start, end).cut(cost)
    assert part.spots[-1] == pytest.approx(stop, abs=0.03)
    assert part.length <= cost


@given(spots, spots)
def test_routes_never_pass_through_terrain_and_cost_the_same_both_ways(start, end):
    there, back = walk(busy_table(), start, end), walk(busy_table(), end, start)
    assert bool(there) == bool(back)
    if there:
        assert (there.spots[0], there.spots[-1]) == (start, pytest.approx(end))
        assert there.length == pytest.approx(back.length, abs=0.1)
        for one, two in pairwise(there.spots):
            line, (low, high) = shapely.LineString([one[:2], two[:2]]), sorted((one[2], two[2]))
            walls = [
                piece for piece in busy_table().pieces if piece.top > high + 1 and piece.base < low + 1.25
            ]
            assert all(piece.shape.distance(line) > 0.49 for piece in walls)


@settings(max_examples=12)
@given(spots)
def test_the_area_in_reach_agrees_with_the_routes(start):
    table, (x, y, z) = busy_table(), start
    within = reach(table, fighter(*start), 1, 9, (fighter(x + 1.5, y + 0.3, z),))
    areas = within.areas(8)
    for point in (np.random.default_rng(1).uniform(-8, 8, (60, 2)) + np.array([x, y])).tolist():
        for level, _ in floors(table, point):
            cost = found.length if (found := within.route((*point, level))) else math.inf
            away = areas[level].distance(shapely.Point(point)) if level in areas else math.inf
            assert away < 0.05 if cost <= 8 else away > 0 or cost < 8.05


def test_waypoints_are_legal_and_on_every_level():
    points = waypoints(busy_table(), 0.5, 1.25, 1).spots
    assert 600 <= len(points) <= 900
    assert set(points[:, 2]) == set(busy_table().levels)
    assert not any(footing(busy_table(), fighter(*spot), 1) for spot in points)


def test_a_fall_ends_just_beyond_the_nearest_lip():
    assert drop_near(WORKS, (10.8, 12, 6), 1, 1) == pytest.approx((10, 12, 0), abs=0.02)
    assert drop_near(WORKS, (11.2, 12, 6), 1, 1) is None
    assert drop_near(WORKS, (9.5, 12, 0), 1, 1) is None


@pytest.mark.parametrize(
    "guard",
    [
        block("Parapet", 10, 10, 10.2, 20, 6.5, base=6, walkable=False),
        block("Annex", 5, 10, 10, 20, 5),
        block("Tower", 5, 10, 10, 20, 9),
    ],
)
def test_no_fall_past_a_parapet_a_step_or_a_wall(guard):
    assert drop_near(table_of(HAB, guard), (10.8, 15, 6), 1, 1) is None
