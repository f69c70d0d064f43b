import numpy as np
import pytest
import shapely
from hypothesis import given
from hypothesis import strategies as st

from sim.table.scatter import Region, crossing, off_edges, top_regions
from sim.table.terrain import toward
from tests.tables import block, busy_table, table_of

RADII = np.array([0, 1, 2, 3, 5, 8, 13, 21, 40, 90])
EMPTY = table_of()
# Whole numbers put the centre on corners and edges, and make circles touch them.
inch = st.integers(0, 48) | st.floats(0, 48).map(lambda length: round(length, 4))
points = st.tuples(inch, inch)


def region(shape):
    return Region(shape, lambda point: shape.intersects(shapely.Point(point)))


def sampled(shape, centre, radii=RADII):
    angles = (np.arange(4000) + 0.5) * 2 * np.pi / 4000
    shapely.prepare(shape)
    x, y = centre[0] + radii[:, None] * np.cos(angles), centre[1] + radii[:, None] * np.sin(angles)
    return pytest.approx(shapely.intersects_xy(shape, x, y).mean(axis=1), abs=2e-3)


@given(points)
def test_shares_agree_with_dense_sampling(centre):
    holed = shapely.box(0, 0, 30, 30) - shapely.Point(12, 15).buffer(6) - shapely.box(20, 5, 25, 40)
    shape = holed | shapely.Polygon([(33, 5), (48, 20), (35, 44)])
    assert region(shape).shares(centre, RADII) == sampled(shape, centre)


def test_radii_may_come_in_any_order():
    assert region(shapely.box(0, 0, 9, 9)).shares((0, 0), np.array([20, 0, 1])).tolist() == [0, 1, 0.25]


def test_an_empty_region_holds_nothing():
    assert not region(shapely.Polygon()).shares((1, 1), RADII).any()


@given(points)
def test_the_levels_and_the_edges_account_for_every_scatter(centre):
    on = sum(region.shares(centre, RADII) for region in top_regions(busy_table()).values())
    assert on + sum(off_edges(busy_table(), centre, RADII).values()) == pytest.approx(1, abs=1e-6)


def test_the_edge_of_a_roof_belongs_to_the_roof_alone():
    regions = top_regions(table_of(block("Hab", 10, 10, 20, 20, 6)))
    assert {top: region.shares((10, 15), RADII)[0] for top, region in regions.items()} == {0: 0, 6: 1}


def test_each_edge_takes_the_lines_that_cross_it():
    ends = [crossing(EMPTY, (5, 40), toward((5, 40), tenth / 10, 50)) for tenth in range(3600)]
    x, y = np.array(ends).T
    counted = {"north": y == 48, "east": x == 48, "south": y == 0, "west": x == 0}
    for edge, share in off_edges(EMPTY, (5, 40), np.array([50])).items():
        assert share[0] == pytest.approx(counted[edge].mean(), abs=1e-3)


@given(st.floats(0, 360))
def test_opposite_bearings_mirror(bearing):
    one, other = (crossing(EMPTY, (24, 24), toward((24, 24), bearing + turn, 40)) for turn in (0, 180))
    assert np.add(one, other) == pytest.approx([48, 48])


def test_leaving_through_a_corner():
    assert crossing(EMPTY, (44, 44), toward((44, 44), 45, 10)) == (48, 48)
    shares = off_edges(EMPTY, (0, 0), np.array([5]))
    assert {edge: share[0] for edge, share in shares.items()} == pytest.approx(
        {"north": 0, "east": 0, "south": 3 / 8, "west": 3 / 8}
    )


def test_starting_on_an_edge():
    assert crossing(EMPTY, (0, 10), (-3, 14)) == (0, 10)
    assert crossing(EMPTY, (0, 40), (0, 60)) == (0, 48)


def test_ending_exactly_on_the_edge_is_on_the_table():
    assert EMPTY.holds(toward((5, 20), 270, 5))
    assert off_edges(EMPTY, (5, 20), np.array([5]))["west"][0] == 0
