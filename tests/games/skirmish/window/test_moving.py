"""Waypoints, moves in parts, jumps and standing orders, through input events."""

import pytest

YARD = """
[table]
width = 48
depth = 48
[[terrain]]
name = "Shed"
rect = [[4, 12], [10, 18]]
top = 3
[[terrain]]
name = "Tower"
rect = [[30, 12], [36, 18]]
top = 6
[[side]]
name = "Raiders"
hq = false
[[side.fighter]]
name = "Vex"
at = [20, 10]
[[side.fighter]]
name = "Low"
at = [9, 15, 3]
[[side.fighter]]
name = "High"
at = [35, 15, 6]
[[side]]
name = "Garrison"
hq = false
[[side.fighter]]
name = "Orla"
at = [20, 40]
"""


@pytest.fixture
def yard(player, tmp_path):
    (tmp_path / "yard.toml").write_text(YARD)
    return player.start(tmp_path / "yard.toml")


def test_a_waypoint_a_further_part_and_standing_orders(yard):
    yard.click((20, 10))
    for spot in (20, 12), (18, 12):
        yard.point(spot)
        yard.press("w")
    yard.press("escape")
    yard.click((22, 12))
    assert yard.state.fighters["Vex"].moved == pytest.approx(4, abs=0.2)
    yard.click((24, 12))
    assert yard.state.fighters["Vex"].action == "run"
    yard.click("Stand fast")
    yard.click("Hold fire")
    assert yard.state.standing_fast == ("Vex",)
    assert yard.state.fighters["Vex"].holding_fire


def test_a_click_makes_a_harmless_jump_but_one_that_hurts_must_be_asked_for(yard):
    yard.click((9, 15))
    yard.click((12, 15))
    assert yard.state.fighters["Low"].at[2] == 0
    yard.click((35, 15))
    yard.click((38, 15))
    assert yard.state.fighters["High"].at[2] == 6
    yard.press("j")
    yard.click((38, 15))
    assert yard.said("move.fall")


def test_the_shot_shown_from_a_spot_allows_for_the_move(player, tmp_path):
    sniper = 'name = "Vex"\nweapons = ["lasgun"]\nwargear = ["mono sight"]'
    (tmp_path / "yard.toml").write_text(YARD.replace('name = "Vex"', sniper).replace("[20, 40]", "[20, 30]"))
    yard = player.start(tmp_path / "yard.toml")
    yard.click((20, 10))
    yard.point((20, 11))
    vex = yard.state.fighters["Vex"]
    still = yard.tool._outlook(vex, None).shot
    moved = yard.tool._outlook(vex, yard.tool.plan().way).shot
    assert moved.needs == still.needs + 1
