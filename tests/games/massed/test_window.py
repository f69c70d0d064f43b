"""The massed battle, played with the mouse and the keys."""

import pytest

from sim.files.autosaves import autosaves
from sim.files.save import read_save
from sim.games.massed.rules.fighting.firing import Fire
from sim.games.massed.rules.movement.movement import Charge
from sim.games.massed.window.firing import Firing
from sim.window.play.reviewing import Ending
from tests.playtest.games import FIXTURES

FIELD = """
game = "massed"
table = { width = 100, depth = 100 }
terrain = [{ name = "Barn", rect = [[0, 30], [12, 36]], top = 5 }]
[[side]]
name = "Guard"
unit = [
    { name = "Able", stands = { "guard infantry" = 10 }, at = [30, 20] },
    { name = "Seer", stands = { psyker = 1 }, at = [45, 30] },
    { name = "Tanks", stands = { "battle tank" = 2 }, at = [80, 10] },
]
[[side]]
name = "Raiders"
unit = [
    { name = "Rat", stands = { "raider mob" = 4 }, at = [30, 50] },
    { name = "Iron", stands = { "armoured infantry" = 3 }, at = [48, 50] },
    { name = "Far", stands = { "raider mob" = 3 }, at = [50, 95] },
]
"""


@pytest.fixture
def field(player, tmp_path):
    (tmp_path / "field.toml").write_text(FIELD, "utf-8")
    return player.start(tmp_path / "field.toml")


def centre(player, name):
    return player.state.units[name].centre


def to_first_fire(player):
    """Only the first side fires first."""
    player.click("All: first fire")
    player.press("return", "return", "e")
    assert isinstance(player.tool, Firing) and player.desk.selected == "Able"


def test_orders_by_list_table_and_key_stay_secret_until_both_are_given(field):
    field.click("Seer: first fire")
    field.click(centre(field, "Tanks"))
    field.click(centre(field, "Tanks"))
    field.press("space", "1", "return")
    assert [each.order for each in field.state.army(0)] == ["first fire", "first fire", "charge"]
    shown = field.shell.screen.view.table.orders
    assert [shown(field.tool)[name] for name in ("Able", "Tanks", "Rat")] == [None, None, "advance"]
    field.press("return")
    assert field.state.phase == "movement" and not shown(field.tool)


def test_a_move_goes_as_far_as_it_can_and_as_it_was_previewed(field):
    field.press("return")
    field.click("All: first fire")
    field.press("return", "w", "r")
    field.point((90, 20))
    preview = field.tool.preview().unit
    field.click((90, 20))
    unit = field.state.units["Able"]
    assert (unit.stands, unit.facing, unit.ranks) == (preview.stands, 15, 3)
    assert 37 < unit.centre[0] <= 40 and field.desk.selected == "Seer"
    field.press("ctrl z")
    assert centre(field, "Able") == pytest.approx((30, 20))


def test_a_charge_is_refused_with_its_distance_or_made(field):
    field.click("All: charge")
    field.press("return")
    field.click("All: first fire")
    field.press("return")
    field.click(centre(field, "Rat"))
    assert field.notice == "Rat is 25.6 cm away; Able charges 20 cm."
    field.click("Roster: Seer")
    field.click(centre(field, "Iron"))
    assert field.match.entries[-1].command == Charge("Seer", "Iron")


def test_dice_are_shared_and_each_share_is_forecast(field):
    to_first_fire(field)
    field.click(centre(field, "Rat"))
    for _ in range(5):
        field.click("One more at Iron")
    tool, iron = field.tool, field.state.units["Iron"]
    found = tool.forecast(iron, tool.aimed(iron))
    assert (found.pressure.needed, found.pressure.counted, found.pressure.counters, found.may_act) == (
        3,
        2.5,
        0,
        1,
    )
    assert found.mean_losses == pytest.approx(5 * 2 / 9, abs=0.02)
    field.click("Suppress Iron")
    field.click("One more at Rat")
    assert field.notice == "Able has only 10 dice to share. Take some back from another target."
    field.click(centre(field, "Far"))
    assert "the range of the rifles is 50 cm" in field.notice
    field.click(centre(field, "Rat"), button=3)
    assert tool.plan.total() == 6
    field.click("All at Rat")
    field.click("Fire 10 dice")
    assert [each.line.text for each in field.said("suppression.weapons")] == [
        "6 dice from Able count as 3, needed 3"
    ]
    assert field.state.units["Rat"].firers == 1


def test_one_weapon_can_be_shared_by_itself(field):
    to_first_fire(field)
    field.click("Roster: Tanks")
    for weapon, target in ("battle cannon", "Iron"), ("hull gun", "Rat"):
        field.click(f"Weapon: {weapon}")
        field.click(f"All at {target}")
    field.press("return")
    assert field.match.entries[-1].command == Fire(
        "Tanks", (("Iron", "battle cannon", 2), ("Rat", "hull gun", 2))
    )


def test_the_panel_says_what_can_reach_and_what_would_suppress(field):
    to_first_fire(field)
    tool, units = field.tool, field.state.units
    assert tool.suppression(units["Iron"]) == "Needs 6 dice to suppress"
    field.click("One more at Rat")
    assert tool.suppression(units["Rat"]) == "Needs 3 more to suppress"
    field.click("All at Rat")
    assert tool.suppression(units["Rat"]) == "Suppresses it: 50% to act"
    assert tool.suppression(units["Iron"]) == "Needs 3 to suppress; small arms count less"
    assert tool.reaching(units["Iron"]) == 10 and tool.hint.startswith("Every die has its target")


def test_dice_that_cannot_reach_are_not_said_to_have_a_target(player, tmp_path):
    (tmp_path / "far.toml").write_text(
        FIELD.replace("[30, 20]", "[22, 3]").replace("[30, 50]", "[22, 53]").replace("[48, 50]", "[70, 60]"),
        "utf-8",
    )
    to_first_fire(player.start(tmp_path / "far.toml"))
    tool = player.tool
    assert 0 < tool.plan.total() == tool.reaching(player.state.units["Rat"]) < 10
    assert tool.hint.startswith("The other dice cannot reach")


def test_one_weapon_all_aimed_is_not_every_die(field):
    to_first_fire(field)
    for name in "Roster: Tanks", "Weapon: hull gun", "All at Rat":
        field.click(name)
    assert field.tool.hint.startswith("Click an enemy")


def test_one_click_fires_the_whole_army_and_undo_takes_it_back(field):
    to_first_fire(field)
    field.click("Fire all")
    fired = [each.command.unit for each in field.match.entries if isinstance(each.command, Fire)]
    assert sorted(fired) == ["Able", "Tanks"]
    field.press("ctrl z")
    assert field.state.phase == "first fire" and isinstance(field.tool, Firing)


def test_the_referee_real_dice_and_a_psyker(field):
    to_first_fire(field)
    field.press("g")
    field.click("Roster: Rat")
    field.click("Counters +1")
    field.click((32, 44.5))
    assert field.state.units["Rat"].counters == 1 and centre(field, "Rat") == pytest.approx(
        (32, 44.5), abs=0.2
    )
    field.click("Real dice")
    field.press("escape", "e", "e")
    field.click(centre(field, "Rat"))
    field.press("3")
    assert field.state.units["Rat"].falling_back
    assert field.match.pending.ask.rule == "suppression.recovery"


def test_a_whole_battle_against_the_bot_is_saved_and_can_be_replayed(player):
    player.start(FIXTURES / "massed-1.toml", players=("human", "steady"), **{"massed.turns": 2})
    while not isinstance(player.tool, Ending):
        player.press(*(("e",) if player.state.phase in ("movement", "psychic") else ("b", "return")))
    player.shell.finish_jobs()
    assert read_save(autosaves()[0]).history.events == player.match.history.events
    player.click("Watch the replay")
    player.press("right", "right")
    assert 1 < player.match.review < len(player.match.history.entries)
