"""Scenes from the command line, and from the window's menus."""

import json
from pathlib import Path

import pygame
import pytest
from PIL import Image

from sim.files.autosaves import autosaves
from sim.files.save import read_save
from sim.games.skirmish.rules.landing.landing import Land
from sim.scenes.line_up import kept_line_up
from sim.window.teaching.show_me import ShowMe
from tests.scenes.test_reading_scenes import EXAMPLE


@pytest.fixture
def shown(monkeypatch, tmp_path):
    """The titles of the scenes that each window is opened on, and whether they loop."""
    calls = []
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(
        "sim.window.launch.show", lambda scenes, loop: calls.append(([each.title for each in scenes], loop))
    )
    (tmp_path / "roof.toml").write_text(EXAMPLE, "utf-8")
    return calls


def test_the_list_names_each_scene_and_its_rules(facts):
    crash = next(each for each in facts("demo --list")["scenes"] if each["id"] == "crash")
    rules = ["landing.crash", "landing.mishap"]
    assert crash == {"id": "crash", "game": "skirmish", "title": "A landing goes wrong", "rules": rules}


def test_a_line_up_is_kept_and_played_again_from_any_folder(hotlz, shown, monkeypatch, tmp_path):
    assert "No line-up is kept" in hotlz("demo --line-up").stderr
    hotlz("demo --show ram --show roof.toml --keep")
    hotlz("demo roof.toml")
    monkeypatch.chdir(tmp_path / "home")
    hotlz("demo --line-up --loop")
    both = ["A ram", "Onto the roof"]
    assert shown == [(both, False), (both[1:], False), (both, True)]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--show crsh", "Did you mean crash"),
        ("--show yard.toml", "This is not a scene"),
        ("--show ram --seed 0", "its own table, dice and rules"),
        ("--record ram.gif", "Name a scene with --show"),
        ("--show ram --show tow --record ram.gif", "name only one"),
        ("--show ram --record yard.toml", "is a scenario"),
        ("--show ram --record ram.png", "this output is an animation"),
        ("--show roof.toml --record roof.toml", "the file being read"),
    ],
)
def test_bad_input_is_refused_before_any_window_opens(hotlz, shown, line, message):
    result = hotlz(f"demo {line}")
    assert (result.exit_code, shown) == (2, [])
    assert message in result.stderr


@pytest.mark.parametrize("command", ["play", "learn"])
def test_a_scene_given_to_another_command_is_named_as_one(hotlz, shown, command):
    assert hotlz(f"{command} roof.toml").stderr == "roof.toml is a scene. `hotlz demo` shows it.\n"


def test_a_recording_replaces_an_earlier_one(facts, shown, monkeypatch):
    monkeypatch.setattr("sim.window.showing.recording.SIZE", (160, 90))
    Path("roof.gif").write_bytes(b"GIF89a")
    assert facts("demo --show roof.toml --record roof.gif") == {"output": "roof.gif"}
    with Image.open("roof.gif") as gif:
        assert gif.n_frames > 5


def test_check_plays_a_scene_through(hotlz, facts, shown):
    assert facts("check roof.toml")["rules"] == ["landing.zone", "landing.check"]
    Path("roof.toml").write_text(EXAMPLE.replace("[3, 4]", "[1, 1]"), "utf-8")
    result = hotlz("check roof.toml --json")
    assert result.exit_code == 2
    assert json.loads(result.stdout)["faults"][0].startswith("roof.toml: step 4: on:")


def titles(player):
    return [each.title for each in player.shell.screen.line_up]


def test_the_menu_searches_plays_and_lines_up(player):
    player.app.show_front()
    player.frame()
    player.click("Show me", wait=False)
    player.type("grapple")
    player.press("return", wait=False)
    assert titles(player) == ["Grappling and towing"]
    player.press("escape", wait=False)
    player.click("Other scenes", wait=False)
    for control in "Game: Fleet action", "Line up A ram", "Line up A boarding", "Sooner: A boarding":
        player.click(control, wait=False)
    assert kept_line_up() == ShowMe(player.shell).line_up == ["boarding", "ram"]
    player.click("Play the line-up", wait=False)
    assert titles(player) == ["A boarding", "A ram"]


def test_a_dropped_scene_plays_and_can_be_taken_over_and_saved(player, tmp_path):
    (tmp_path / "roof.toml").write_text(EXAMPLE, "utf-8")
    player.post(pygame.DROPFILE, file=str(tmp_path / "roof.toml"))
    player.frame()
    assert titles(player) == ["Onto the roof"]
    player.press("t", wait=False)
    assert player.shell.home == "Main menu"
    player.match.give(Land((7, 7, 6)))
    player.app.go_home()
    assert read_save(autosaves()[0]).history.start.scenario.name == "Onto the roof"


def test_a_rule_in_the_reference_leads_to_its_scene_and_back_to_the_game(player):
    game = player.start("the-gilded-heron").shell.screen
    player.press("f2")
    player.type("collision damage")
    player.click("Show me", wait=False)
    assert titles(player) == ["A ram"]
    player.press("escape", wait=False)
    player.click("Close the scene")
    assert (player.shell.screen, player.shell.home) == (game, "Main menu")
