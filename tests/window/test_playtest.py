import time

import pytest

from sim.files.folders import data_folder
from sim.files.scenario import parse_scenario
from sim.playtest import pools
from sim.window.playtest.screen import PlaytestScreen
from tests.playtest.tiny import TINY, in_process


@pytest.fixture
def lab(player, monkeypatch):
    monkeypatch.setattr(pools, "local", in_process)
    player.watched = []
    player.shell.show(screen := PlaytestScreen(player.shell, parse_scenario(TINY), player.watched.append))
    player.wait()
    return screen


def fill_in(player, name, text):
    player.click(name)
    player.type(text)


def play(player, lab, games, until=lambda lab: not lab.running):
    fill_in(player, "Number of games", games)
    fill_in(player, "Seed", "1")
    player.click("Play", wait=False)
    player.shell.finish_jobs()
    while not until(lab):
        player.frame()
        time.sleep(0.01)
    return lab.results.findings


def test_comparing_watching_and_sharing(player, lab):
    player.click("Report")
    assert player.notice == "Play some games first."
    fill_in(player, "Search", "storm")
    player.click("storm: on")
    player.click("Kind: Forces")
    fill_in(player, "Search", "mule")
    player.click("Lower Mule.ld")
    player.click("Measure the first turn")
    found = play(player, lab, "3")
    assert [(arm.label, len(arm.rows)) for arm in found.arms[1:]] == [
        ("storm = on, Mule.ld = 7", 3),
        ("<b>Blues go first", 3),
    ]
    for name in (
        "Tab: Rules fired",
        "Map: Fighters fell",
        "Arm: Swapped",
        "Tab: Results",
        "Arm: With the change",
        "Seed 2",
    ):
        player.click(name)
    (save,) = player.watched
    assert (save.history.seed, save.history.start.craft["Mule"].ld) == (2, 7)
    for name in "CSV", "Report":
        player.click(name, wait=False)
        player.shell.finish_jobs()
        assert player.shell.dialog.title == "Written"
        player.press("escape")
    sheet, page = sorted((data_folder() / "playtests").iterdir(), key=lambda path: path.suffix)
    assert len(sheet.read_text("utf-8").splitlines()) == 10 and "Mule.ld = 7" in page.read_text("utf-8")


def test_a_sweep(player, lab):
    player.click("Does the pilot matter?")
    fill_in(player, "Values", "9..")
    player.click("Play")
    assert "whole number" in player.notice and not lab.run
    fill_in(player, "Values", "7..9")
    assert play(player, lab, "2").plan.points == ((7, 1), (8, 0), (9, 2))
    player.click("Miss per landing")
    assert lab.results.plotted == "landing_miss"


def test_another_scenario_is_swept_under_a_house_file_and_judged_by_one_measure(player, lab, tmp_path):
    (tmp_path / "other.toml").write_text(TINY.replace("top = 3", "top = 5"))
    player.click("Another file…")
    fill_in(player, "File name", str(tmp_path / "other.toml"))
    player.click("Open")
    player.click("Daredevils")
    player.click("Kind: Forces")
    fill_in(player, "Search", "mule.ld")
    player.click("Sweep Mule.ld")
    fill_in(player, "Values", "7,8")
    player.click("Judge by")
    player.click("Measure: Miss per landing")
    player.click("Whose: =1+1")
    found = play(player, lab, "1")
    assert [arm.label for arm in found.variants] == [f"other.toml, Daredevils, Mule.ld = {n}" for n in (7, 8)]
    assert {"Hut.top", "rule.corkscrew"} < {each.name for each in found.variants[0].planned.changes}
    assert (found.plan.measure, lab.results.plotted) == ("landing_miss.=1+1", "landing_miss")


def test_a_sweep_is_dropped_with_the_file_that_it_came_from(player, lab):
    player.click("Daredevils")
    settings = lab.setup.scenario.rules.settings
    lab.setup.sweep(next(each for each in settings.values() if each.rule == "corkscrew"))
    player.click("As in the baseline")
    assert lab.setup.arms() == 1


def test_cancelling_keeps_the_finished_games(player, lab):
    play(player, lab, "99999", until=lambda lab: lab.run.batch.done)
    player.click("Cancel", wait=False)
    while lab.running:
        player.frame()
    player.click("Seed 1")
    assert lab.results.findings.stopped and player.watched


def test_leaving_stops_the_batch(player, lab):
    play(player, lab, "99999", until=lambda lab: lab.running)
    player.frame()
    player.click("Menu", wait=False)
    while lab.run.running:
        time.sleep(0.01)
    assert lab.run.findings.stopped and player.shell.screen is not lab
