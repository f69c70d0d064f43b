"""Lessons and the reference, through input events."""

import re

import pygame
import pytest

from sim.draw.labels import Labels
from sim.files.autosaves import autosaves
from sim.lessons.progress import finished_lessons
from sim.lessons.reading import shipped_lessons
from sim.window.teaching import contents
from tests.player import Player


def speech(player):
    return player.shell.screen.speech()


@pytest.fixture
def small():
    player = Player((1280, 720))
    yield player
    player.close()


def test_the_first_lesson_from_the_menu(player):
    player.app.show_front()
    player.wait()
    player.click("Lessons")
    player.press("return", "return", "return")
    assert speech(player).label == "Your move"
    player.click((18, 14))
    player.click((18, 14))
    player.click("Next")
    assert speech(player).label == "Predict"
    assert len(player.match.lines()) == 1, "the log must not give the answer away"
    player.press("2")
    assert speech(player).label == "Not quite: try again"
    assert len(player.match.lines()) == 1 and "3" not in speech(player).aside, "nor must a wrong answer"
    player.press("return", "3")
    assert player.match.lines()[-1].event.rule == "landing.check", "the verdict comes before the next roll"
    player.press("return", "return", "return", "return")
    player.click("Unload all")
    assert speech(player).label == "Lesson finished"
    assert finished_lessons() == ["landing"]
    assert not autosaves()
    player.click("Next lesson")
    assert player.state.scenario.name == "Overshooting"


def test_a_hint_waits_until_the_learner_is_stuck(player):
    player.app.learn("landing")
    player.wait()
    player.press("return", "return")
    assert not speech(player).aside
    player.frame(20)
    assert "open sky" in speech(player).aside


@pytest.mark.parametrize("name", shipped_lessons())
def test_every_step_points_at_something_and_covers_nothing_that_it_names(small, name):
    player = small
    player.app.learn(name)
    player.wait()
    screen = player.shell.screen
    while step := screen.course.step:
        assert speech(player).text
        assert step.points in ((), ("table",)) or screen.target(player.ui, step), step.say
        card = next(spot.rect for spot in player.ui.spots if spot.name == "bubble")
        assert "table" not in step.points or not card.colliderect(screen.area)
        words = re.findall(r"[A-Z]\w+(?: Wing)?", speech(player).text)
        for name in (*words, *step.points):
            place = screen.view.locate(name, screen.course.events)
            assert not (place and card.colliderect(place)), (step.say, name)
        player.click("Skip this step")
    player.press("backspace")
    assert screen.course.step and speech(player).text


@pytest.mark.parametrize("name", ["landing", "splitting"])
def test_labels_on_the_table_make_way_for_the_coach(player, monkeypatch, name):
    placed, draw = [], Labels.draw

    def note(labels):
        placed[:] = [each.rect for each in labels._labels]
        draw(labels)

    monkeypatch.setattr(Labels, "draw", note)
    player.app.learn(name)
    player.wait()
    seen = 0
    while player.shell.screen.course.step:
        player.click("Skip this step")
        bubble = next(spot.rect for spot in player.ui.spots if spot.name == "bubble")
        assert not bubble.collideobjectsall(placed), speech(player).text
        seen += len(placed)
    assert seen


def test_the_game_waits_for_an_answer(player):
    player.app.learn("suppression")
    player.wait()
    while speech(player).label != "Predict":
        player.click("Skip this step")
    commands = len(player.match.entries)
    player.press("return")
    assert len(player.match.entries) == commands
    assert "Target: Jackal" not in [spot.name for spot in player.ui.spots], "its card shows the answer"
    player.click("8")
    assert "Target: Jackal" in [spot.name for spot in player.ui.spots]


def test_restart(player):
    player.app.learn("landing")
    player.wait()
    player.press("return")
    player.click("Restart")
    assert player.shell.screen.course.index == 0


def test_the_pointer_leads_through_a_call(player):
    player.app.learn("calling")
    player.wait()
    player.press("return")
    screen = player.shell.screen
    for name in "Call HQ", "Swift", "Send them":
        x, y = player.pixels(name)
        assert screen.target(player.ui, screen.course.step).collidepoint(
            x / player.ui.pen.scale, y / player.ui.pen.scale
        )
        player.click(name)
    assert screen.course.finished


def test_a_result_makes_way_for_the_next_task(player):
    player.app.learn("stunts")
    player.wait()
    while "Nifty" not in speech(player).text:
        player.click("Skip this step")
    player.click("Nifty Flying")
    player.click((26.5, 6))
    player.click((26.5, 6))
    assert player.said("nifty-flying")


def test_fifteen_lessons_in_three_games_fit_a_small_screen(monkeypatch, tmp_path):
    paths = {}
    for number, game in enumerate(["skirmish"] * 9 + ["massed", "fleet"] * 2 + ["skirmish"] * 2):
        paths[f"l{number}"] = path = tmp_path / f"{number}.toml"
        path.write_text(f'game = "{game}"\nname = "Lesson {number}"\nsummary = "{"Some words. " * 6}"')
    monkeypatch.setattr(contents, "shipped_lessons", lambda: paths)
    player = Player((1280, 720))
    player.shell.ask(listed := player.app.show_front().lessons)
    player.frame()
    rows = {spot.name: spot.rect for spot in player.ui.spots}
    player.close()
    assert all(rows[f"Lesson {number}"].height > 30 for number in range(15))
    assert "dialog scrollbar" not in rows
    assert rows["Lesson 9"].top < rows["Lesson 11"].top < rows["Lesson 10"].top
    assert (listed.after("l9"), listed.after("l8")) == ("l11", "l13")


def test_the_reference_is_searched_from_a_log_line(player):
    player.start()
    player.point((24, 18))
    player.press("return")
    player.click_log("Landing check")
    player.click("All the rules")
    assert player.shell.dialog.rule.name == "landing.check"
    player.type("EJECTOR save")
    assert player.shell.dialog.rule.name == "landing.crash"


def test_the_pod_leaves_someone_behind_for_the_teleporter(player):
    player.app.learn("pods")
    player.wait()
    player.press("return")
    player.click("Call HQ")
    player.click("Cadets drop pod")
    assert player.shell.screen.course.finished and not player.state.fighters["Dov"].craft


def test_keys_do_not_reach_the_game_while_the_coach_waits_for_an_animation(player):
    player.app.learn("landing")
    player.wait()
    player.press("return", "return")
    player.click((18, 14))
    player.click((18, 14))
    player.press("return", "3")
    player.shell.speed, commands = 1, len(player.match.entries)
    player.press("return", wait=False)
    while player.match.playback.queue and not player.match.playback.held:
        player.post(pygame.KEYDOWN, key=pygame.K_RETURN, mod=0, unicode="")
        player.frame(0)
        player.frame(0.1)
    assert len(player.match.entries) == commands and speech(player).label == "Lesson"


@pytest.mark.parametrize(("lesson", "presses"), [("suppression", 2), ("splitting", 1)])
def test_the_wrong_orders_are_caught_at_once(player, lesson, presses):
    player.app.learn(lesson)
    player.wait()
    player.press(*["return"] * presses)
    assert speech(player).label == "Not this time" and "Give orders" in speech(player).aside
