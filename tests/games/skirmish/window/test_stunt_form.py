"""Making stunts in the lab and the editor, and flying them, through input events."""

import pygame

from sim.engine.battle import House
from sim.files.house import house_text
from sim.games.skirmish.rules.landing.stunts import Stunt, stunts_of
from sim.window.editor import canvas
from sim.window.editor.options import Options
from tests.games.skirmish.test_own_stunts import YARD, many, yard

DIVE = Stunt("death-dive", "Death dive!", modifier=1, deviation=-1, lifts_off=True)


def fill_in(player):
    player.type("Death dive!")
    for control in "Raise Landing check", "Lower Deviation dice", "Lifts off at once", "Add it":
        player.click(control)


def test_a_stunt_made_in_the_lab_is_flown_saved_and_removed(player):
    player.app.lab(yard())
    player.wait()
    bench = player.shell.screen.bench
    player.click("New stunt")
    fill_in(player)
    assert bench.plan.stunts == ("death-dive",)
    assert stunts_of(yard("", house_text(bench.scenario)).rules)["death-dive"] == DIVE

    bench.aim_at((1, 1))
    player.press("s")
    player.click("Fly at its best LZ: Precise Placement")
    assert bench.plan.stunts == ("precise-placement",)
    assert bench.odds.aim[:2] == (12, 12)

    for control in "Change a stunt", "Stunts: Death dive! •", "Remove":
        player.click(control)
    assert bench.scenario.house == ()


def test_the_editor_writes_a_stunt_into_the_scenario(player, tmp_path, monkeypatch):
    monkeypatch.setattr(canvas, "painting", lambda *_: pygame.Surface((8, 8)))  # slow, and tested elsewhere
    (tmp_path / "yard.toml").write_text(YARD + "[options]\nhot-and-heavy.modifier = 5\n", "utf-8")
    player.app.edit(tmp_path / "yard.toml")
    player.wait()
    work = player.shell.screen.work
    player.click(next(spot.name for spot in player.ui.spots if spot.name.endswith("Kit")))
    player.click("Stunts: + new")
    fill_in(player)
    for control in "Stunts: Hot and Heavy", "Lower Landing check", "Keep it":
        player.click(control)
    known = stunts_of(work.scenario.rules)
    assert known["death-dive"] == DIVE
    assert known["hot-and-heavy"].modifier == 4


def test_the_landing_panel_offers_more_stunts_than_there_are_keys(player, tmp_path):
    (tmp_path / "yard.toml").write_text(YARD + many(16), "utf-8")
    player.start(tmp_path / "yard.toml")
    player.press("9")
    player.click("S15")
    assert player.tool.stunts == ("s4", "s15")


def test_a_house_rule_file_brings_its_stunts_into_the_editor(player, tmp_path, monkeypatch):
    monkeypatch.setattr(canvas, "painting", lambda *_: pygame.Surface((8, 8)))
    (tmp_path / "yard.toml").write_text(YARD, "utf-8")
    player.app.edit(tmp_path / "yard.toml")
    player.wait()
    options = Options(player.shell.screen.work)
    text = "options = { dive.modifier = 3 }\nstunt = { dive.modifier = 1, hot-and-heavy.modifier = 4 }"
    options.take_up(House("Club", "club.toml", text))
    assert stunts_of(options.scenario.rules)["dive"].modifier == 3
    assert options.scenario.rules.hot_and_heavy.modifier == 4
    options.restore()
    assert options.scenario.rules.hot_and_heavy.modifier == 2


def test_the_panel_asks_before_it_discards_the_labs_stunts(player):
    player.app.lab(yard())
    player.wait()
    bench = player.shell.screen.bench
    player.click("New stunt")
    fill_in(player)
    player.press("o")
    for control in "Lab stunts", "The scenario's own rules":
        player.click(control)
        player.click("Keep")
        assert "death-dive" in stunts_of(bench.scenario.rules)
    player.click("Lab stunts")
    player.click("Discard")
    assert bench.scenario.house == ()
