"""What a lesson holds back, and its practice, through input events."""

from dataclasses import replace

import pygame
import pytest

from sim.draw.pen import Pen
from sim.lessons.reading import load_lesson
from sim.window.teaching import lesson
from sim.window.writing import Written


def speech(player):
    return player.shell.screen.speech()


def begin(player, name, skips=0):
    player.app.learn(name)
    for _ in range(skips):
        player.shell.screen._next()
    player.wait()
    return player.shell.screen.course


def controls(player):
    return {spot.name for spot in player.ui.spots}


def on_screen(player):
    return " ".join(each.text for each in player.ui.page if isinstance(each, Written))


@pytest.mark.parametrize("name", ["landing", "suppression", "fleet"])
def test_a_games_first_lesson_opens_on_no_odds(player, monkeypatch, name):
    written, write = [], Pen.text
    monkeypatch.setattr(
        Pen,
        "text",
        lambda pen, text, *rest, **looks: written.append(text) or write(pen, text, *rest, **looks),
    )
    begin(player, name)
    assert "LESSON" in written
    assert not [text for text in written if "%" in text]
    assert not {"Referee", "roster", "Hot and Heavy"} & controls(player)


def test_a_panel_comes_with_its_step_and_goes_with_it(player):
    course = begin(player, "game", 1)
    assert "Referee" not in controls(player)
    player.press("return")
    assert "Referee" in controls(player) and not course.untaught
    player.press("backspace")
    assert "Referee" not in controls(player)


def test_no_early_click_skips_a_step(player):
    course = begin(player, "landing")
    for early in (18, 14), (18, 14), "Land here":
        player.click(early)
        assert "Not yet" in player.notice
    assert (course.index, len(player.match.entries)) == (0, 1)
    assert "The game waits" in on_screen(player) and "Click" not in player.ui.hints
    player.click("Next")
    for kind in pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP:
        player.post(kind, pos=player.pixels("Next"), button=1, clicks=2)
    player.wait()
    assert course.index == 1, "the rest of a double click does not turn a second card"


def test_answers_in_words_have_letters_for_keys(player):
    course = begin(player, "mishaps", 3)
    assert [row[0].key for row in speech(player).buttons] == ["A", "B", "C"]
    player.press("c")
    assert not course.answered
    player.click("Show me")
    assert speech(player).text == "Answer: The enemy may fire" and course.marks == {3: False}


def test_practice_on_the_learners_own_dice_and_again(player):
    begin(player, "landing", 9)
    player.click("With my own dice")
    player.press("return", "6", "3")
    assert speech(player).text.startswith("The check is 9 against Ld 8")
    assert "Face 1" not in controls(player) and len(player.match.lines()) == 0, "both would tell the answer"
    player.press("2", "3", "return")
    assert speech(player).label == "Your dice" and "Face 1" in controls(player)
    player.press("1", "4", "2")
    player.type("90")
    player.press("return")
    assert speech(player)[:3] == (
        "Down, but off the mark",
        "The scatter dice came up 1, 4 and 2, so it missed by 7″.",
        "You got 0 of 1 right first time.",
    )
    player.click("Unload all")
    assert "This try is over" in player.notice
    player.click("Again")
    player.press("return", "1", "2", "0", "return")
    assert speech(player).label == "Dead on" and speech(player).aside.endswith("In all: 1 of 2.")


def test_each_try_has_fresh_dice(player, monkeypatch):
    seeds = iter([1, 2])
    monkeypatch.setattr(lesson.secrets, "randbits", lambda bits: next(seeds))
    begin(player, "landing", 9)
    rolled = []
    for button in "Practise", "Start again":
        player.click(button)
        player.press("return")
        rolled.append(player.said("landing.check")[0].roll.faces)
    assert rolled[0] != rolled[1]


def test_a_house_rule_is_set_in_its_lesson(player):
    course = begin(player, "house", 2)
    player.click("Referee")
    player.click("Any setting")
    player.type("scatter die")
    player.click("scatter.die: d3")
    assert course.index == 3 and "Land here" in controls(player)


def test_a_phase_left_to_the_bot_waits_for_the_card(player):
    course = begin(player, replace(load_lesson("suppression"), hidden=frozenset()), 2)
    player.click("Fire all")
    assert course.index == 3 and len(player.said("massed.fire")) == 1 and not player.notice


PLAY_ALONG = """
format = 1
name = "Play along"
[table]
width = 24
depth = 24
[[side]]
name = "Visitors"
ship = [{ name = "Kite", start = "arriving" }]
fighter = [{ name = "Ada", profile = "leader", aboard = "Kite" }]
[[side]]
name = "Hosts"
hq = false
[[step]]
say = "Land wherever you like, and then press Next."
"""


def test_a_lesson_with_no_show_can_invite_play_on_a_plain_step(player, tmp_path):
    (tmp_path / "along.toml").write_text(PLAY_ALONG, "utf-8")
    course = begin(player, tmp_path / "along.toml")
    player.click((3, 12))
    player.click((3, 12))
    assert player.said("landing.check") and course.index == 0


def test_no_losses_are_forecast_until_the_odds_are_taught(player):
    begin(player, "suppression", 2)
    assert "10 dice" in on_screen(player) and "kills about" not in on_screen(player)


def test_the_dice_panel_keeps_what_a_roll_needs_from_a_coming_question(player):
    begin(player, replace(load_lesson("landing"), hidden=frozenset()), 9)
    player.click("With my own dice")
    player.press("return")
    assert player.tool.needs() and "Face 1" in controls(player)
    assert "%" not in on_screen(player)
