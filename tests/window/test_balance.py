import time
from itertools import cycle

from sim.files.folders import data_folder
from sim.files.scenario import load_scenario, parse_scenario
from sim.games.skirmish.playtest.matchup import Games
from sim.playtest import pools
from sim.playtest.matchup import Row
from sim.window.playtest.screen import PlaytestScreen
from tests.playtest.tiny import TINY, in_process

WINNERS = {6: cycle([1]), 7: cycle([0, 1]), 8: cycle([0])}


def won_by_the_pilot(matchup, seed):
    winner = next(WINNERS[matchup.scenario.craft[0].ld])
    return Row(seed, winner, "", 1, (0,) * len(matchup.measures), (0,) * len(matchup.counted), ())


def test_only_an_offered_range_is_cut_to_what_the_scenario_allows(player, monkeypatch):
    monkeypatch.setattr(pools, "local", in_process)
    lab = PlaytestScreen(player.shell, load_scenario("vesper-evacuation", {"victory.rounds": 1}), print)
    lab.balancer.games.text = "2"
    player.shell.show(lab)
    player.wait()
    player.click("Tab: Balance")
    player.click("objective.people")
    player.click("Highest")
    player.type("21,000")
    player.click("Find the balance")
    assert "cannot be 21000" in lab.balancer.refusal
    player.click("Highest")
    player.type("24000")
    player.click("Find the balance", wait=False)
    player.shell.finish_jobs()
    assert (lab.balancer.run.question.values[-1], lab.balancer.high.text) == (20000, "20000")
    while lab.balancer.running:
        time.sleep(0.02)
        player.frame()


def test_finding_a_balance_and_taking_it_up(player, monkeypatch):
    monkeypatch.setattr(pools, "local", in_process)
    monkeypatch.setattr(Games, "row", won_by_the_pilot)
    played = []
    lab = PlaytestScreen(player.shell, parse_scenario(TINY), print, played.append)
    player.shell.show(lab)
    player.wait()
    player.click("Tab: Balance")
    player.click("Find the balance")
    assert player.notice == "Choose a number to vary."
    player.click("Search")
    player.type("mule leader")
    player.click("Vary Mule.ld")
    for name, text in ("Lowest", "6"), ("Highest", "8"), ("Games in all", "60"), ("Seed", "0"):
        player.click(name)
        player.type(text)
    player.click("Find the balance", wait=False)
    player.shell.finish_jobs()
    while lab.balancer.running:
        time.sleep(0.05)
        player.frame()
    player.click("Play at 7")
    assert played[0].craft[0].ld == 7
    player.click("Report")
    player.shell.finish_jobs()
    (report,) = (data_folder() / "playtests").glob("*.html")
    assert "Even at Mule.ld = 7" in report.read_text("utf-8")
    player.press("escape")
    lab.setup.games.text = "2"
    player.click("Playtest at 7", wait=False)
    player.shell.finish_jobs()
    assert (lab.tab, lab.run.batch.plan.arms[1].label) == ("results", "Mule.ld = 7")
