"""The scatter lab, and its overlay in play, through input events."""

import csv
import json
import tomllib

import pygame
import pytest

from sim.files.house import house_text
from sim.files.scenario import load_scenario
from sim.games.skirmish.odds.scatter import landing_odds
from sim.games.skirmish.window.lab.export import exports_folder

YARD = """
name = "=1+1 <b>"
table = { width = 48, depth = 36 }
terrain = [{ name = "Hut", rect = [[10, 10], [20, 18]], top = 6 }]
[[side]]
name = "Raiders"
ship = [{ name = "Kestrel" }]
[[side]]
name = "Garrison"
fighter = [{ name = "=Zoë <b>", at = [30, 30], weapons = ["lasgun"] }]
"""


@pytest.fixture
def lab(player, tmp_path):
    (tmp_path / "yard.toml").write_text(YARD, "utf-8")
    player.app.lab(load_scenario(tmp_path / "yard.toml"))
    player.wait()
    bench = player.shell.screen.bench
    # Points of the table are found through the lab's camera, there being no game.
    player.shell.screen.desk = bench
    return bench


@pytest.fixture(autouse=True)
def coarse_figures(monkeypatch):
    monkeypatch.setattr("sim.games.skirmish.draw.sheets.sheet.DOTS", 72)


def exported(player, name):
    player.press("ctrl e")
    player.type(name)
    player.press("return", "return")
    path = exports_folder() / name
    rows = list(csv.reader(path.with_suffix(".csv").read_text("utf-8-sig").splitlines()))
    assert rows[0] == ["figure", "name", "value"]
    assert pygame.image.load(path.with_suffix(".png")).width > 500
    return json.loads(path.with_suffix(".json").read_bytes()), rows


def test_the_figures_follow_what_is_dragged(player, lab):
    player.drag("Aim point", (36, 24))
    player.click("Lower Leadership")
    player.press("2")
    study = lab.scene().study
    assert study.odds == landing_odds(lab.plan.state, lab.plan.ship, (36, 24), ("hot-and-heavy",))
    assert study.odds.on_target == pytest.approx(3 / 36) and list(study.fire.fires) == ["=Zoë <b>"]
    player.drag("=Zoë <b>", (9, 12))
    assert not lab.scene().study.fire.fires

    player.click("Goal: Near objective")
    player.drag("Objective", (5, 33))
    assert lab.plan.objective == (5, 33) and lab.scene().study.score < 0.02
    player.press("b")
    player.click(next(spot.name for spot in player.ui.spots if spot.name.startswith("At ")))
    assert lab.scene().study.score == lab.scene().survey.best[0].score > 0.15

    player.click((21, 14))
    assert "Hut is 1″ away" in player.notice and lab.odds.aim == pytest.approx((22, 14, 0), abs=0.01)
    player.click("=Zoë <b>", button=3)
    assert not lab.plan.state.fighters


def test_a_changed_rule_is_compared_with_the_pinned_set_up(player, lab):
    player.press("c")
    assert "Pin a set-up first" in player.notice
    player.press("2", "p")
    player.click("Goal: Unseen")
    player.press("o")
    player.click("House rules: Settings")
    player.click("Search")
    player.type("hot-and-heavy.modifier")
    player.click("Lower hot-and-heavy.modifier")
    player.press("c")
    facts, _ = exported(player, "compared")
    assert [facts[each]["on_target"] for each in ("pinned", "now")] == pytest.approx([6 / 36, 10 / 36])
    assert (facts["pinned"]["rules"], facts["now"]["rules"]) == ({}, {"hot-and-heavy.modifier": 1})
    assert (facts["pinned"]["set_up"], facts["now"]["set_up"]) == (
        "Stock rules",
        "hot-and-heavy.modifier = 1",
    )
    assert facts["pinned"]["goal"] == facts["now"]["goal"] == "unseen"
    player.press("x")
    assert lab.odds.on_target == pytest.approx(6 / 36) and lab.plan.goal == "unseen"
    player.press("x", "t")
    player.click("House rules: Files and changes")
    player.click("The scenario's own rules")
    assert lab.odds.on_target == pytest.approx(6 / 36)


def test_a_row_of_the_stunt_table_flies_its_stunts(player, lab):
    player.press("s")
    assert len({spot.name for spot in player.ui.spots if spot.name.startswith("Fly: ")}) == 16
    player.click("Fly: Hot and Heavy and Nifty Flying")
    assert lab.plan.stunts == ("hot-and-heavy", "nifty-flying")
    facts, _ = exported(player, "stunts")
    assert len(facts["ranking"]) == 16
    assert facts["by_leadership"]["none"]["8"]["on_target"] == pytest.approx(15 / 36)


def test_five_hundred_strikes_are_exported_with_names_as_text(player, lab):
    player.click("Barrage")
    player.click((30, 30))
    player.press("d", wait=False)
    facts, rows = exported(player, "rain")
    drops = facts["drops"]
    assert drops["made"] == drops["on_target"] + drops["scatters"] + drops["off_table"] == 500
    assert drops["on_target"] / 500 == pytest.approx(facts["on_target"], abs=0.12)  # six standard errors
    assert facts["scenario"] == "=1+1 <b>" and facts["hit"]["=Zoë <b>"] > facts["on_target"]
    assert ["scenario", "", "'=1+1 <b>"] in rows and [
        "hit",
        "'=Zoë <b>",
        str(facts["hit"]["=Zoë <b>"]),
    ] in rows
    player.click((20, 30))
    assert not lab.scene().drops


def test_the_overlay_in_play_goes_through_its_goals_and_draws_the_mouse(player):
    advice, goals = player.start(seed=3).tool.advice, []
    for _ in range(5):
        player.press("b")
        goals.append((advice.survey.plan.goal, advice.survey.plan.objective))
    assert [goal for goal, _ in goals] == ["clear", "near", "near", "near", "unseen"] and len(set(goals)) == 5
    player.press("b")
    assert advice.survey is None
    player.click("Best LZ")
    best = advice.survey.best[0].at
    player.click((best[0] + 0.3, best[1]))
    player.press("return")
    assert next(event.aim for event in player.match.history.events if hasattr(event, "aim")) == best


def test_each_craft_and_weapon_keeps_its_numbers(player, lab):
    player.click("Lower Leadership")
    ld, weapon = lab.plan.ship.ld, lab.setup.loads[-1]
    player.click(weapon.name.capitalize())
    player.click("Raise Blast radius")
    player.click("Kestrel")
    assert lab.plan.ship.ld == ld == 7
    player.click(weapon.name.capitalize())
    assert lab.plan.load.radius == weapon.radius + 0.5


def test_a_weapon_made_in_the_lab_is_saved_with_the_house_rules(player, lab):
    player.click("Barrage")
    for box, text in ("New weapon's name", "Strafe"), ("Blasts", "3"), ("Strip length", "10"):
        player.click(box)
        player.press("ctrl a")
        player.type(text)
        player.press("return")
    player.click("Raise Blast radius")
    player.press("r")
    assert lab.odds.marker == (3, 10, 15)
    saved = tomllib.loads(house_text(lab.scenario))["support_weapon"]
    assert list(saved) == ["Strafe"]
    assert [saved["Strafe"][key] for key in ("blasts", "length", "radius", "deviation")] == [3, 10, 3, 2]
