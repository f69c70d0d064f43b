import pytest
from hypothesis import given
from hypothesis import strategies as st

from sim.table.standing import floors, footing, free_spot, overlap, roof
from sim.table.terrain import apart
from tests.tables import block, busy_table, fighter, ship, table_of

YARD = table_of(
    block("Pump house", 10, 10, 20, 20, 6),
    block("Gantry", 20, 14, 30, 16, 6, base=5.75),
    block("Yard wall", 0, 30, 10, 31, 2, walkable=False),
    block("Kerb", 30, 30, 34, 34, 1),
    block("Duct", 40, 0, 44, 4, 2, base=1.1),
)
inch = st.floats(0, 48)


@pytest.mark.parametrize(
    ("spot", "reason"),
    [
        ((15, 15, 0), "is inside Pump house"),
        ((9.6, 15, 0), "is partly inside Pump house"),
        ((25, 15, 3), "is in mid-air: the floors there are at 0″ and 6″"),
        ((48.1, 15, 0), "is off the table"),
        ((5, 30.5, 2), "is on Yard wall, which is not walkable"),
        ((42, 2, 0), "has no headroom under Duct"),
        ((9.5, 15, 0), None),  # touching a wall
        ((10, 15, 6), None),  # overhanging a lip
        ((29.9, 32, 0), None),  # with the rim over a step
        ((25, 15, 0), None),  # under a walkway
    ],
)
def test_footing(spot, reason):
    assert footing(YARD, fighter(*spot), 1) == reason


def test_floors_leave_out_what_is_buried_or_unwalkable():
    heights = [[floor.height for floor in floors(YARD, point)] for point in [(25, 15), (15, 15), (5, 30.5)]]
    assert heights == [[0, 6], [6], []]


def test_a_roof_is_overhead_not_underfoot():
    assert roof(YARD, (25, 15, 0)).name == "Gantry"
    assert roof(YARD, (25, 15, 6)) is None


def test_touching_is_not_overlapping():
    assert overlap(fighter(0, 0), fighter(0.99, 0, 1.2))
    assert not overlap(fighter(0, 0), fighter(1, 0))
    assert not overlap(fighter(0, 0), fighter(0, 0, 1.25))


def test_a_free_spot_is_nearest_in_plan_within_its_bounds():
    buried = fighter(11, 15)
    assert free_spot(YARD, buried, [], 1) == (11, 15, 6)
    assert free_spot(YARD, buried, [], 1, rise=1) == (9.5, 15, 0)
    assert free_spot(YARD, buried, [], 1, rise=1, within=1.4) is None


def test_passengers_stand_round_the_hull():
    crowd = [ship(40, 40)]
    for _ in range(8):
        crowd.append(fighter(*free_spot(YARD, fighter(40, 40), crowd, 1)))
    assert all(apart(body.at, (40, 40)) == pytest.approx(2.5, abs=0.02) for body in crowd[1:])


@given(inch, inch)
def test_a_free_spot_has_footing_and_room(x, y):
    others = [ship(x, y), fighter(x + 2.5, y)]
    placed = fighter(*free_spot(busy_table(), fighter(x, y), others, 1))
    assert footing(busy_table(), placed, 1) is None
    assert not any(overlap(placed, other) for other in others)
