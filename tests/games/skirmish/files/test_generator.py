"""Generated tables are judged by the game's own pathfinder and landing rules."""

import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from sim.files.scenario import load_scenario, parse_scenario
from sim.games.skirmish.files.generating import generated
from sim.games.skirmish.rules.state import fighter_body
from sim.table.clearance import clearance
from sim.table.paths import route
from sim.table.standing import room

SHIP = 2, 2.5, 1  # radius, height and step


def made(seed, density=0.6, size=(48, 48), text=None, gangs=True):
    return parse_scenario(generated(text, seed, density, size, gangs).text)


def stranded(scenario):
    """The fighters, and the stretches of floor, that the first fighter cannot walk to."""
    table, step = scenario.table, scenario.rules.move.step
    first, *others = (each.at for each in scenario.fighters if each.place == "table")
    body = fighter_body(scenario.rules, first, "")
    floors = [
        (*part.representative_point().coords[0], level)
        for level in table.levels
        for part in shapely.get_parts(room(table, level, body.radius, body.height, step))
        if part.area > 0.5
    ]
    return [spot for spot in others + floors if not route(table, body, spot, step)]


def landing_share(table):
    return clearance(table, *SHIP).region.geometry.area / (table.width * table.depth)


@settings(max_examples=4)
@given(st.integers(0, 10**6), st.floats(0, 1), st.tuples(st.integers(18, 36), st.integers(18, 36)))
def test_every_floor_can_be_reached_and_a_ship_can_land(seed, density, size):
    scenario = made(seed, density, size)
    assert stranded(scenario) == []
    assert clearance(scenario.table, *SHIP).levels[0].area > 5


def test_a_table_with_no_ladders_is_found_out():
    text = generated(None, 3, 0, (18, 18)).text
    assert stranded(parse_scenario(text.replace("\nladders = ", "\n# ladders = ")))


def test_a_seed_gives_one_table_and_another_seed_another():
    one, again, other = (
        generated(None, seed, 0.6, (20, 20), False).text.partition("[[terrain]]")[2] for seed in (5, 5, 6)
    )
    assert one == again != other


def test_density_adds_terrain_and_takes_away_room_to_land():
    bare, usual, crowded = (made(1, density, (40, 36), gangs=False).table for density in (0, 0.6, 1))
    assert len(bare.pieces) < len(usual.pieces) < len(crowded.pieces)
    assert landing_share(bare) > landing_share(usual) > landing_share(crowded) > 0.25
    assert {0, 3, 6, 9} <= set(usual.levels)


@pytest.mark.parametrize("size", [(18, 18), (18, 36)])
def test_two_gangs_start_in_their_zones(size):
    scenario = made(2, 1, size)
    standing = [each for each in scenario.fighters if each.place == "table"]
    assert {each.side for each in standing} == {0, 1}
    assert all(scenario.deployment[each.side].holds(each.at) for each in standing)


def test_a_scenario_keeps_its_gangs_and_comments_on_a_new_table():
    old = load_scenario("cinder-wells")
    first = generated(old.source + "# Mine\n", 4, 0.6, (36, 24))
    again = generated(first.text, 9, 0, (36, 24)).text
    new = parse_scenario(again)
    assert [each.name for each in new.fighters] == [each.name for each in old.fighters]
    assert all(zone.shape.bounds[2] <= 36 and zone.shape.bounds[3] <= 24 for zone in new.objective.zones)
    assert "# Mine" in again
    assert again.count("comes from seed") == 1
    assert "replaces" in first.notes[0]


def test_empty_sides_are_manned_and_keep_what_they_have():
    text = '[table]\nwidth = 48\ndepth = 48\n[[side]]\nname = "Wardens"\nship = { name = "Mule" }\n'
    scenario = made(1, 0, (20, 20), text)
    assert [side.name for side in scenario.sides] == ["Wardens", "Rivals"]
    assert [craft.name for craft in scenario.craft] == ["Mule", "Bulwark"]
    assert [each.place for each in scenario.fighters] == 3 * ["table"] + 3 * ["hq"] + 3 * ["table"] + 3 * [
        "aboard"
    ]
