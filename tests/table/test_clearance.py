import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from sim.errors import Refused
from sim.table.clearance import clearance
from sim.table.standing import overlap
from sim.table.terrain import apart
from tests.tables import block, busy_table, ship, table_of

YARD = table_of(
    block("Pump house", 10, 10, 20, 20, 6),
    block("Barricade", 30, 10, 36, 11, 1, walkable=False),
)
inch = st.floats(0, 48)
points = st.tuples(inch, inch)


def lz(table, *craft):
    return clearance(table, 2, 2.5, 1, craft)


@pytest.mark.parametrize(
    ("point", "reason"),
    [
        ((8.8, 15), "Pump house is 1.2″ away; the ship needs 2″."),
        ((8.004, 15), "Pump house is 1.996″ away; the ship needs 2″."),
        ((33, 10.5), "Barricade is not a surface that the ship can land on."),
        ((-0.1, 5), "That point is off the table."),
        ((40, 37), "Drop ship is 1″ away; the ship needs 2″."),
        ((40, 40), "Drop ship is in the way; the ship needs 2″."),
        ((8, 15), None),  # exactly the radius away
        ((10, 15), None),  # on a roof's lip
        ((33, 11.1), None),  # over something low
        ((0, 0), None),
    ],
)
def test_refusal(point, reason):
    assert lz(YARD, ship(40, 40)).refusal(point) == reason


@given(points)
def test_the_region_agrees_with_refusal(point):
    clear = lz(busy_table(), ship(24, 24))
    if clear.region.geometry.boundary.distance(shapely.Point(point)) > 0.005:
        assert shapely.intersects_xy(clear.region.geometry, *point) == (clear.refusal(point) is None)


@given(points)
def test_the_nearest_point_is_clear_and_none_is_nearer(point):
    clear = lz(busy_table())
    spot = clear.nearest(point)
    assert clear.refusal(spot) is None
    assert spot[2] == busy_table().highest(spot).height
    assert apart(spot, point) <= clear.region.geometry.distance(shapely.Point(point)) + 1e-3


@given(points)
def test_two_craft_never_overlap(point):
    first = ship(*lz(busy_table()).nearest(point))
    second = ship(*lz(busy_table(), first).nearest(point))
    assert not overlap(first, second._replace(at=(*second.at[:2], first.at[2])))


def test_a_tie_goes_to_the_lower_level():
    assert lz(YARD).nearest((9, 15)) == (8, 15, 0)
    assert lz(YARD).nearest((9.1, 15)) == (10, 15, 6)


def test_the_nearest_point_steps_off_a_barricade():
    assert lz(YARD).nearest((33, 10.9)) == pytest.approx((33, 11, 0), abs=1e-3)


def test_a_street_exactly_as_wide_as_the_ship_is_found():
    street = table_of(
        block("West", 0, 0, 20, 48, 6, walkable=False), block("East", 24, 0, 48, 48, 6, walkable=False)
    )
    assert lz(street).nearest((5, 7)) == (22, 7, 0)


def test_a_table_may_have_no_clear_point():
    clear = lz(table_of(block("Dome", -1, -1, 49, 49, 9, walkable=False)))
    assert clear.nearest((24, 24)) is None
    assert clear.region.geometry.is_empty


def hangar(door=4.0, ceiling=3.0):
    return table_of(
        block("Hangar roof", 10, 10, 30, 30, ceiling + 0.5, base=ceiling),
        block("West wall", 10, 10, 11, 30, ceiling),
        block("East wall", 29, 10, 30, 30, ceiling),
        block("North wall", 10, 29, 30, 30, ceiling),
        block("South wall", 11 + door, 10, 30, 11, ceiling),
    )


def test_the_path_under_cover_runs_from_open_sky_through_the_door():
    path = lz(hangar()).under_cover((26, 14, 0))
    assert lz(hangar()).refusal(path[0]) is None
    assert path[-1] == (26, 14)
    assert min(shapely.LineString(path).distance(wall.shape) for wall in hangar().pieces[1:]) > 2 - 1e-5
    assert shapely.LineString(path).length < 19


def test_an_open_spot_needs_no_path():
    assert lz(hangar()).under_cover((40, 40, 0)) == ((40, 40),)


@pytest.mark.parametrize(
    ("clear", "spot", "reason"),
    [
        (lz(hangar()), (20, 20, 1), "mid-air"),
        (lz(hangar(ceiling=2.4)), (20, 20, 0), "Hangar roof leaves 2.4″ of headroom"),
        (lz(hangar()), (12, 20, 0), "West wall is 1″ away"),
        (lz(hangar(door=3.9)), (20, 20, 0), "no way in"),
        (lz(hangar(), ship(13, 9)), (20, 20, 0), "no way in"),
    ],
)
def test_flying_under_cover_is_refused_with_the_reason(clear, spot, reason):
    with pytest.raises(Refused, match=reason):
        clear.under_cover(spot)
