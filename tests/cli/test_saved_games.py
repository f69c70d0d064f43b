"""The commands that take a saved game."""

from pathlib import Path

import sim


def test_swapped_rules_are_reported_and_need_a_flag_to_play_on_without(hotlz, monkeypatch):
    opened = []
    monkeypatch.setattr("sim.window.launch.run", lambda **given: opened.append(given["save"].history))
    monkeypatch.setattr("sim.playtest.report.PICTURE", 200)
    house = sim.swap_rule(sim.load("cinder-wells"), "landing.mishap", lambda usual, cup, total: None)
    sim.Game(house, seed=5).save("house.hotlz")
    refused = hotlz("play house.hotlz")
    assert (refused.exit_code, opened) == (2, [])
    assert "landing.mishap" in refused.stderr and "--stock-rules" in refused.stderr
    for line in ("replay house.hotlz", "play house.hotlz --stock-rules", "report house.hotlz -o a.html"):
        assert hotlz(line).exit_code == 0
    assert [each.missing_rules for each in opened] == [("landing.mishap",), ()]
    assert "landing.mishap is a house rule" in Path("a.html").read_text("utf-8")
    sim.Game.load("house.hotlz", stock_rules=True).save("house.hotlz")
    assert hotlz("report house.hotlz -o a.html").exit_code == 0
    assert "landing.mishap was a house rule" in Path("a.html").read_text("utf-8")


def test_a_report_replaces_a_save_only_by_force(hotlz):
    for name in ("a.hotlz", "b.hotlz"):
        sim.Game(sim.load("cinder-wells"), seed=5).save(name)
    for name in ("a.hotlz", "b.hotlz"):
        assert hotlz(f"report a.hotlz -o {name}").exit_code == 2
        assert sim.Game.load(name).seed == 5
    assert hotlz("report a.hotlz -o b.hotlz --force").exit_code == 0
    assert Path("b.hotlz").read_text("utf-8").startswith("<!doctype html>")
