"""The shipped scenarios load, and can be played as their briefings say."""

import pytest
import shapely

from sim.files.scenario import load_scenario, shipped_scenarios
from sim.table.clearance import clearance
from sim.table.paths import route
from sim.table.standing import footing, roof
from sim.table.terrain import Body

SHIP = 2, 2.5, 1  # radius, height and step
FIGHTER = 0.5, 1.25
SHIPPED = [listing.id for listing in shipped_scenarios() if listing.game == "skirmish"]


@pytest.fixture(scope="module", params=SHIPPED)
def scenario(request):
    return load_scenario(request.param)


def standing_room(table, zone):
    """The spot nearest to the middle of a zone where a fighter can stand."""
    x, y = zone.shape.centroid.coords[0]
    offsets = sorted(((a, b) for a in range(-3, 4) for b in range(-3, 4)), key=lambda way: abs(complex(*way)))
    for a, b in offsets:
        level = table.highest((x + a, y + b)).height if zone.level is None else zone.level
        spot = x + a, y + b, level
        if zone.holds(spot) and footing(table, Body(spot, *FIGHTER), 1) is None:
            return spot
    pytest.fail(f"No one can stand in {zone.name}.")


def test_the_menu_opens_with_a_hot_landing():
    assert SHIPPED[0] == "two-waves"
    assert len(SHIPPED) >= 6


def test_the_table_is_crowded_and_layered(scenario):
    assert len(scenario.table.pieces) >= 30
    assert len([level for level in scenario.table.levels if level % 3 == 0]) >= 3


def test_two_gangs_start_in_their_deployment_zones(scenario):
    assert len(scenario.sides) == 2
    assert scenario.briefing
    for side in (0, 1):
        gang = [fighter for fighter in scenario.fighters if fighter.side == side]
        assert 6 <= len(gang) <= 12
        assert [fighter.role for fighter in gang].count("leader") == 1
        assert all(scenario.deployment[side].holds(each.at) for each in gang if each.place == "table")


def test_a_ship_can_land_on_much_of_the_table_but_not_most(scenario):
    table = scenario.table
    assert 0.33 < clearance(table, *SHIP).region.geometry.area / (table.width * table.depth) < 0.55


def test_every_fighter_can_walk_to_every_zone(scenario):
    for zone in scenario.objective.zones:
        goal = standing_room(scenario.table, zone)
        for fighter in scenario.fighters:
            if fighter.place == "table":
                assert route(scenario.table, Body(fighter.at, *FIGHTER), goal, 1), (fighter.name, zone.name)


def test_a_ship_can_fly_in_under_the_hangar():
    hangar = load_scenario("the-hangar")
    x, y = shapely.centroid(hangar.objective.zones[0].shape).coords[0]
    room = clearance(hangar.table, *SHIP)
    assert roof(hangar.table, (x, y, 0))
    assert len(room.under_cover((x, y, 0))) > 1
