import random

import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st
from shapely import affinity

from sim.table.shadows import seen_area
from sim.table.sight import Sighting, look
from sim.table.standing import floors, footing, free_spot
from sim.table.terrain import Piece
from tests.tables import block, busy_table, fighter, ship, table_of

HAB = table_of(block("Hab", 10, 10, 20, 20, 6))
OPEN = Sighting(True, 1, None)
inch = st.floats(0, 48)
fighters = st.builds(lambda x, y: fighter(*free_spot(busy_table(), fighter(x, y), [], 1)), inch, inch)


def test_a_building_hides_and_is_named():
    views = [look(HAB, viewer, fighter(25, 15)) for viewer in (fighter(5, 15), fighter(25, 30))]
    assert views == [Sighting(False, 0, "Hab"), OPEN]


def test_low_cover_hides_the_legs_of_whoever_is_behind_it():
    table = table_of(block("Barricade", 10, 0, 10.4, 48, 1))
    assert look(table, fighter(30, 5), fighter(9.5, 5)) == Sighting(True, 1 / 3, "Barricade")
    assert look(table, fighter(9.5, 5), fighter(30, 5)) == OPEN


def test_one_eye_is_enough():
    peeping, far = fighter(9.5, 19.8), fighter(30, 20.3)
    assert look(HAB, peeping, far) == Sighting(True, 0, "Hab")
    assert look(HAB, far, peeping).seen == 1 / 3


@given(fighters, fighters)
def test_sight_is_the_same_both_ways(one, other):
    there, back = look(busy_table(), one, other), look(busy_table(), other, one)
    assert there.visible == back.visible == (there.seen + back.seen > 0)


@given(st.floats(0, 360))
def test_nothing_shows_through_the_seam_of_two_rotated_buildings(angle):
    def turned(shape):
        return affinity.rotate(shape, angle, origin=(24, 24))

    halves = shapely.box(20, 14, 28, 24), shapely.box(21, 24, 27, 33)
    table = table_of(*(Piece("Hab", turned(half), 6) for half in halves))
    one, other = (fighter(*turned(shapely.Point(x, 24)).coords[0]) for x in (10, 38))
    assert not look(table, one, other).visible


def test_nothing_shows_between_a_floor_and_its_wall():
    table = table_of(block("Wall", 10, 0, 11, 48, 1.249875), block("Storey", 10, 0, 11, 48, 6, base=1.249875))
    assert not look(table, fighter(5, 5), fighter(15, 5)).visible


def test_what_a_model_touches_gives_no_cover():
    assert look(HAB, fighter(11, 11, 6), fighter(19, 19, 6)) == OPEN
    assert look(HAB, fighter(9.5, 11), fighter(9.5, 19)) == OPEN
    assert look(table_of(block("Slab", 0, 0, 48, 48, 2, base=1.25)), fighter(5, 5), fighter(9, 9)) == OPEN


def test_a_fighter_at_a_roofs_lip_sees_the_street():
    assert look(HAB, fighter(10.5, 15, 6), fighter(6, 15)) == OPEN
    assert not look(HAB, fighter(18, 15, 6), fighter(6, 15)).visible


def test_a_floor_hides_whoever_is_straight_below():
    assert not look(
        table_of(block("Deck", 0, 0, 9, 9, 3, base=2.75)), fighter(4, 4), fighter(4, 4, 3)
    ).visible


def test_sight_crosses_the_yard_of_an_l_shaped_building():
    table = table_of(Piece("Works", shapely.box(10, 10, 30, 30) - shapely.box(15, 15, 30, 30), 6))
    assert look(table, fighter(17, 28), fighter(28, 17)) == OPEN
    assert look(table, fighter(17, 28), fighter(5, 5)) == Sighting(False, 0, "Works")


def test_a_landed_craft_hides_others_but_not_itself():
    craft = (ship(30, 30),)
    assert look(HAB, fighter(25, 30), fighter(35, 30), craft) == Sighting(False, 0, "Drop ship")
    assert look(HAB, fighter(25, 30), craft[0], craft) == OPEN


@pytest.mark.parametrize("seed", range(4))
def test_the_seen_area_nearly_always_agrees_with_the_ruling(seed):
    table, rng, craft = busy_table(), random.Random(seed), (ship(24, 24),)
    points = [(rng.uniform(0, 48), rng.uniform(0, 48)) for _ in range(300)]
    bodies = [fighter(*point, floors(table, point)[-1].height) for point in points if floors(table, point)]
    viewer, *targets = (body for body in bodies if not footing(table, body, 1))
    area = seen_area(table, viewer, 1.25, craft)
    wrong = [
        shapely.intersects_xy(area, *each.at[:2]) != look(table, viewer, each, craft).visible
        for each in targets
    ]
    assert sum(wrong) < 0.05 * len(targets)


def test_the_seen_area_can_look_beneath_a_deck():
    table = table_of(block("Deck", 10, 10, 30, 30, 6, base=5.75))
    assert not shapely.intersects_xy(seen_area(table, fighter(8, 20), 1.25), 25, 20)
    assert shapely.intersects_xy(seen_area(table, fighter(8, 20), 1.25, below=3), 25, 20)
