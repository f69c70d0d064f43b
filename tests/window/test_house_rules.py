"""The House rules panel on each screen, through input events."""

import tomllib

import pygame
import pytest

from sim.files.folders import own_house_rules
from sim.files.house import read_options
from sim.files.scenario import load_scenario, parse_scenario
from sim.window.front import Front
from tests.playtest.tiny import TINY

DIE = """
name = "Our die"
summary = "Two faces are hits."
[options]
landing_scatter = "fixed"
scatter.hit-faces = 2
"""
CODE = """
import sim

@sim.house_rule("landing.check")
def check(rules, *arguments):
    raise NotImplementedError
"""


@pytest.fixture
def die():
    own_house_rules().mkdir(parents=True)
    path = own_house_rules() / "die.toml"
    path.write_text(DIE)
    return path


def enter(player, box, text):
    player.click(box)
    player.type(text)
    player.press("return")


def drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))
    player.wait()


def open_lab(player, scenario=None):
    player.app.lab(scenario or parse_scenario(TINY))
    player.wait()
    return player.shell.screen.bench


def test_rules_chosen_on_the_menu_go_to_the_lab_and_from_there_into_a_game(player, die):
    player.app.show_menu()
    player.wait()
    player.click("House rules")
    player.click("Our die")
    player.press("escape")
    player.click("Under the Hangar")
    player.click("Scatter lab")
    assert player.shell.screen.bench.odds.on_target == pytest.approx(1 / 3)
    player.press("p", "escape")
    assert player.shell.screen.setup.scenario.house_names == ("Our die",)
    player.click("Scatter lab")
    assert player.shell.screen.bench.pinned
    player.click("Play")
    assert player.state.rules.scatter.hit_faces == 2
    (told,) = (spot.tip for spot in player.ui.spots if spot.name == "House rules in force")
    assert told.startswith("Our die\n")


def test_settings_are_typed_chosen_named_and_saved(player):
    bench = open_lab(player)
    player.press("p", "o")
    player.click("House rules: Settings")
    enter(player, "Search", "scatter.die")
    player.click("scatter.die: artillery")
    assert bench.names == ("Scenario's rules", "scatter.die = artillery")
    enter(player, "Search", "wind.inches")
    enter(player, "Type wind.inches", "lots")
    assert "wind.inches is a" in player.notice
    player.press("escape")
    enter(player, "Type wind.inches", "3")
    player.click("House rules: Files and changes")
    player.click("Save rules")
    player.type("Big guns")
    player.press("return", "return")
    saved = tomllib.loads((own_house_rules() / "Big guns.toml").read_text())
    assert saved["name"] == "Big guns"
    assert (saved["options"]["scatter.die"], saved["options"]["wind.inches"]) == ("artillery", 3)
    player.press("escape")
    enter(player, "Name A", "As printed")
    assert bench.names == ("As printed", "Big guns")


def test_a_file_that_is_picked_overrules_a_setting_changed_before(player, die):
    bench = open_lab(player, parse_scenario(TINY, options={"scatter.hit-faces": 5, "scatter.die": "d3"}))
    drop(player, die)
    assert (bench.scenario.rules.scatter.hit_faces, bench.scenario.rules.scatter.die) == (2, "d3")


def test_python_rules_come_only_from_the_command_line_and_then_stay(player, tmp_path, die):
    code = tmp_path / "mine.py"
    code.write_text(f"open({str(tmp_path / 'ran')!r}, 'w').close()")
    player.app.show_menu()
    drop(player, code)
    assert "--house" in player.shell.dialog.text and not (tmp_path / "ran").exists()
    code.write_text(CODE)
    player.app.keep_rules(load_scenario("cinder-wells", read_options({}, [code])))
    menu = player.app.show_menu()
    drop(player, die)
    player.click("Jamming")
    assert menu.setup.scenario.house_names == ("Our die", "mine.py")
    player.click("House rules")
    player.click("The scenario's own rules")
    assert menu.setup.scenario.house_names == ("mine.py",)
    assert set(menu.setup.scenario.rules.functions) == {"landing.check"}


def test_a_file_dropped_on_a_game_offers_to_begin_again(player, die):
    player.app.start(parse_scenario(TINY), 1, ("human", "human"))
    drop(player, die)
    assert player.state.rules.scatter.hit_faces == 0
    player.click("Begin again")
    assert player.state.scenario.house_names == ("Our die",)


def test_a_file_dropped_on_the_playtest_lab_is_compared_with(player, die):
    player.app.playtest(parse_scenario(TINY))
    drop(player, die)
    arms = player.shell.screen.setup.planner()().arms
    found = [(arm.label, arm.matchup.rules.values["scatter.hit-faces"]) for arm in arms]
    assert found == [("Baseline", 0), ("Our die", 2)]


def test_a_file_dropped_on_the_editor_is_written_into_the_scenario(player, die):
    die.write_text(DIE + "[weapon.lasgun]\nstrength = 5\n")
    work = player.app.edit().work
    before = work.draft.text
    drop(player, die)
    written = tomllib.loads(work.draft.text)
    assert (work.scenario.rules.scatter.hit_faces, written["weapon"]) == (2, {"lasgun": {"strength": 5}})
    player.press("ctrl z")
    assert work.draft.text == before


def test_the_lab_serves_the_second_side_as_the_game_would(player):
    text = """
    table = { width = 48, depth = 36 }
    [[side]]
    name = "Reds"
    fighter = [{ name = "Red", at = [30, 30], weapons = ["lasgun"] }]
    [[side]]
    name = "Blues"
    ship = [{ name = "Tern", ld = 6 }]
    fighter = [{ name = "Blue", at = [10, 30], weapons = ["lasgun"] }]
    """
    bench = open_lab(player, parse_scenario(text))
    player.click("Side: Blues")
    assert (bench.plan.ship.name, bench.plan.ship.side) == ("Tern", 1)
    assert bench.odds.on_target == pytest.approx(6 / 36)
    assert list(bench.scene().study.fire.fires) == ["Red"]
    player.click("+ Enemy")
    assert bench.plan.state.fighters["Enemy ganger"].side == 0
    player.press("d")
    assert {each.outcome for each in bench.scene().drops} >= {"on_target", "clear"}


def test_the_menu_keeps_load_and_quit_in_view_when_there_is_a_last_game(player):
    player.shell.window.size = 1280, 720
    player.app.start(parse_scenario(TINY), 1, ("steady", "steady"))
    player.wait()
    player.app.go_home()
    player.wait()
    assert isinstance(player.shell.screen, Front) and player.shell.screen.last_game
    heights = {spot.name: spot.rect.height for spot in player.ui.spots}
    assert [heights[name] for name in ("Load a game", "Quit", "Choose a battle")] == [40, 40, 40]
