"""The chronicle of a small war through all three games."""

import re
from dataclasses import replace
from html import unescape
from pathlib import Path

import pytest

from sim.campaign.course import joining
from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.files.save import write_save
from sim.games.skirmish.rules.postgame.events import SeriouslyInjured
from sim.playtest import chronicle
from sim.playtest.chronicle import in_one_sentence, write_chronicle

WAR = Path(__file__).with_name("war") / "war.toml"


@pytest.fixture(autouse=True)
def _small_pictures(monkeypatch):
    monkeypatch.setattr(chronicle, "picture_size", lambda pictures: 200)


def told(running, folder):
    write_chronicle(running.as_save(), folder / "war.html")
    return (folder / "war.html").read_text("utf-8")


def words(page):
    return " ".join(unescape(re.sub(r"<style.*?</style>|<[^>]*>", " ", page, flags=re.S)).split())


def test_it_tells_each_battle_what_came_of_it_and_the_fallen(tmp_path):
    plan = load_campaign(WAR)
    first, second = plan.sides
    running = Running.start(replace(plan, sides=(replace(first, name="<script>Reds"), second)), 3)
    result = running.leave_to_bots()
    page = told(running, tmp_path)
    assert "<script" not in page
    assert set(re.findall(r'(?:src|href)="(#|data:|.*?")', page)) == {"#", "data:"}
    assert result.reason in words(page)
    _, *battles, left, fallen = map(words, page.split("<article"))
    for fought, text in zip(running.standing.fought, battles, strict=True):
        assert fought.battle in text
        assert fought.reason in text
        assert all(each.says in text for each in running.standing.changes_after(fought.battle))
    assert "<script>Reds must aim by eye" in battles[1]
    assert "The refit" in battles[0]
    assert "The post-game" in battles[2]
    gone = [
        each
        for game, forces in running.standing.forces.items()
        for force in forces
        for each in joining(game).fallen(force)
    ]
    assert gone
    for each in gone:
        assert f"{each.name} {each.role}" in fallen
    assert running.roster(0, "skirmish")[0].name in left


def test_an_unfinished_one_is_told_as_far_as_it_goes_and_left_as_it_was(tmp_path, hotlz):
    running = Running.start(load_campaign(WAR), 3)
    write_save(tmp_path / "war.hotlz", running.as_save())
    assert hotlz("report war.hotlz -o new.html").exit_code == 0
    assert "Orbit Still to fight" in words((tmp_path / "new.html").read_text("utf-8"))
    running.leave_leg_to_bots()
    text = words(told(running, tmp_path))
    assert "Unfinished" in text
    assert running.history.state.result.reason in text
    assert "The refit is not over yet" in text
    assert running.leg_is_over
    assert "is not a saved game" in hotlz(["report", str(WAR), "-o", "none.html"]).stderr


@pytest.mark.parametrize(
    ("facts", "said"),
    [
        ({"injury": "dead"}, "died"),
        ({"injury": "dead", "ignored": True}, ""),
        ({"injury": "recovery"}, ""),
        ({"injury": "captured", "thanks_to": "Escape Artist"}, "escaped capture"),
        ({"injury": "leg", "changed": "m", "by": -1}, "took a leg wound (−1 Move)"),
    ],
)
def test_only_an_injury_that_lasts_is_news(facts, said):
    assert joining("skirmish").news(SeriouslyInjured("post-game.injury", **facts)) == said


def test_a_verb_is_said_once():
    phrases = "gained +1 BS", "learnt Dodge", "gained +1 Strength", "gained +1 BS"
    assert in_one_sentence(phrases) == "gained +1 BS twice and +1 Strength, and learnt Dodge"
    assert in_one_sentence(["died"]) == "died"


def test_a_battle_that_is_given_up_is_told_without_a_picture(tmp_path, monkeypatch):
    monkeypatch.setattr(joining("massed"), "why_too_weak", lambda force, scenario, side: side and "No boots.")
    plan = load_campaign(WAR)
    last = plan.battle("Ford")
    first = replace(plan.battle("Relay again"), consequences=())
    running = Running.start(replace(plan, battles=(first, last)), 3)
    running.leave_to_bots()
    page = told(running, tmp_path)
    assert "It was never fought. No boots." in words(page)
    assert page.count("<img") == 1
