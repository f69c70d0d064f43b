"""Calls, landings and strikes, played through input events."""

import pytest

from sim.games.skirmish.odds.scatter import landing_odds
from sim.games.skirmish.rules.events.support import CameDown, Struck
from sim.games.skirmish.rules.landing.landing import ChooseLZ

YARD = """
[options]
travel.time = 9
[table]
width = 48
depth = 48
[[terrain]]
name = "Pump house"
rect = [[10, 10], [20, 18]]
top = 6
[[terrain]]
name = "Gantry"
rect = [[30, 30], [42, 33]]
base = 5.75
top = 6
[[terrain]]
name = "Canopy"
rect = [[4, 30], [16, 42]]
base = 4
top = 4.25
walkable = false
[[side]]
name = "Raiders"
[side.hq]
targeting = 12
teleporter = true
drop_pods = 1
[[side.ship]]
name = "Kestrel"
ld = 12
[[side.fighter]]
name = "Vex"
profile = "leader"
at = [4, 4]
[[side.fighter]]
name = "Zoë <b>"
[[side]]
name = "Garrison"
hq = false
[[side.fighter]]
name = "Above"
at = [36, 31.5, 6]
[[side.fighter]]
name = "Below"
at = [36, 31.5]
"""


@pytest.fixture
def yard(player, tmp_path):
    (tmp_path / "yard.toml").write_text(YARD, "utf-8")
    return player.start(tmp_path / "yard.toml", seed=2)


def bring_ship(player):
    player.click("Call HQ")
    player.click("Kestrel")
    player.click("Send them")
    assert player.state.craft["Kestrel"].stage == "inbound"
    for _ in range(20):
        if isinstance(player.state.decision, ChooseLZ):
            return
        player.press("e")
    raise AssertionError("The ship never arrived")


def test_a_call_a_landing_and_a_strike(yard):
    bring_ship(yard)
    assert yard.said("travel.roll")[-1].roll.passed
    yard.click((26, 22))
    assert not yard.said("landing.check"), "the first click only places the LZ"
    yard.click("Land here")
    (landing,) = (each for each in yard.match.history.events if isinstance(each, CameDown))
    assert landing.aim == (26, 22, 0)
    assert yard.state.craft["Kestrel"].at == landing.at
    yard.click("Unload all")
    assert yard.state.fighters["Zoë <b>"].place == "table"

    yard.press("c")
    yard.click("Lance")
    yard.click((36, 31.5))
    yard.click((36, 31.5))
    (strike,) = (each for each in yard.match.history.events if isinstance(each, Struck))
    assert strike.at == (36, 31.5, 6)
    assert {each.target: each.fate for each in yard.said("orbital.blast")} == {
        "Above": "hit",
        "Below": "sheltered",
    }
    yard.click("Continue")
    assert yard.desk.opened is None


def test_the_odds_follow_the_mouse_and_the_stunts(yard):
    bring_ship(yard)
    ship = yard.state.craft["Kestrel"]
    yard.point((26, 22))
    assert yard.tool.odds == landing_odds(yard.state, ship, (26, 22))
    yard.press("2")
    yard.point((46, 4))
    assert yard.tool.odds == landing_odds(yard.state, ship, (46, 4), ("hot-and-heavy",))


def test_an_illegal_lz_is_refused_with_the_reason(yard):
    bring_ship(yard)
    yard.point((21.2, 14))
    yard.press("return")
    assert yard.notice == "Pump house is 1.2″ away; the ship needs 2″."
    assert not yard.said("landing.check")


def test_nifty_flying_aims_under_the_roof(yard):
    bring_ship(yard)
    yard.point((10, 36))
    assert "Canopy" in yard.tool.refusal[1]
    yard.press("4")
    assert yard.tool.odds.aim == (10, 36, 0)
    assert len(yard.tool.odds.path) > 1


def test_undo_and_repeat_rolls_the_same_dice(yard):
    bring_ship(yard)
    yard.point((26, 22))
    yard.press("return")
    first = yard.match.history.events
    yard.press("ctrl z")
    assert isinstance(yard.state.decision, ChooseLZ)
    yard.press("ctrl y")
    assert yard.match.history.events == first
    yard.press("ctrl z", "return")
    assert yard.match.history.events == first


def test_the_teleporter_and_a_pod(yard):
    yard.press("c")
    yard.click("Teleporter")
    yard.press("return")
    yard.point((26, 22))
    yard.press("return")
    assert yard.state.fighters["Zoë <b>"].place == "table"
    yard.press("ctrl z", "c")
    yard.click("Raiders drop pod")
    yard.press("return")
    while yard.state.craft["Raiders drop pod"].stage == "inbound":
        yard.press("e")
    yard.point((26, 22))
    yard.press("return", "return")
    assert yard.state.fighters["Zoë <b>"].place == "table"


def test_real_dice_are_asked_for_one_roll_at_a_time(yard):
    bring_ship(yard)
    yard.press("g")
    yard.click("Real dice")
    yard.press("escape")
    yard.point((26, 22))
    yard.press("return", "7")
    assert "no 7" in yard.notice
    yard.press("6", "5", "3")
    yard.type("90")
    yard.press("return")
    assert yard.state.craft["Kestrel"].at == (29, 22, 0)
    assert [line.mark for line in yard.match.lines()[-3:]] == ["typed in", "typed in", ""]


def test_a_log_entry_leads_to_its_rule_and_can_be_rolled_again(yard):
    bring_ship(yard)
    yard.point((26, 22))
    yard.press("return")
    before = yard.match.history.entries
    yard.click_log("Landing check")
    assert yard.shell.dialog.title == "Landing check"
    yard.click("Re-roll")
    assert "re-rolled" in [line.mark for line in yard.match.lines()]
    yard.press("ctrl z")
    assert yard.match.history.entries == before


def test_a_strip_is_turned_and_fired(player, tmp_path):
    strips = "[support_weapon.lance]\nlength = 12\nblasts = 2\ndeviation = 6\nstrength = 1\n"
    (tmp_path / "yard.toml").write_text(
        YARD.replace("travel.time = 9", 'channel = "clear"') + strips, "utf-8"
    )
    player.start(tmp_path / "yard.toml", seed=2)
    player.press("c")
    player.click("Lance")
    player.click((32, 31.5))
    north = player.tool.odds.hit["Above"]
    player.press("r", "r", "r", "r", "r")
    player.click("+15°")
    assert player.tool.odds.marker.heading == 90
    assert player.tool.odds.hit["Above"] > 2 * north
    player.click("Fire")
    blasts = [each for each in player.match.history.events if isinstance(each, Struck)]
    assert [(each.blast, each.heading) for each in blasts] == [(1, 90), (2, 90)]
