"""From a dropped roster to a battle, deploying it, giving it up and playing it again."""

from pathlib import Path

import pygame

from sim.files.scenario import load_scenario
from sim.games.skirmish.rules.landing.landing import ChooseLZ

ROSTER = "Name,Weapons\nAsh,Lasgun\nBo,Shotgun\nCy,Autogun\n"
UNPLACED = """
[table]
width = 24
depth = 24
[[side]]
name = "Red"
fighter = [{ name = "Ash" }, { name = "Bo" }, { name = "Cy" }]
[[side]]
name = "Blue"
fighter = [{ name = "Rex" }]
"""


def test_a_dropped_roster_is_two_clicks_from_its_landing(player, tmp_path):
    roster = tmp_path / "pit-rats.csv"
    roster.write_text(ROSTER)
    player.app.show_menu()
    player.post(pygame.DROPFILE, file=str(roster))
    player.wait()
    player.click("Use this gang")
    player.click("Start")
    assert isinstance(player.state.decision, ChooseLZ)
    assert [each.name for each in player.state.aboard(player.state.decision.ship)] == ["Ash", "Bo", "Cy"]


def test_an_unplaced_gang_deploys_bottles_out_and_has_a_rematch(player, tmp_path):
    path = tmp_path / "yard.toml"
    path.write_text(UNPLACED)
    player.start(path, players=("human", "steady"))
    player.click((4, 3))
    assert player.desk.selected == "Bo"
    player.click("Place all")
    first = player.state.fighters["Ash"].at
    assert (round(first[0]), round(first[1]), len(player.state.deployed(0))) == (4, 3, 3)
    player.click("Ready")
    assert (player.state.turn, len(player.state.deployed(1))) == (1, 1)
    player.press("escape")
    player.click("Bottle out")
    assert not player.state.result, "it asks first"
    player.click("Bottle out")
    assert player.state.result.winner == 1
    player.click("Rematch")
    assert (player.state.result, player.state.phase) == (None, "deployment")
    assert player.match.players == ["human", "steady"]


def test_the_command_writes_a_scenario_and_spares_one_that_is_there(hotlz, facts):
    Path("rats.csv").write_text(ROSTER)
    line = "battle rats.csv glass-herons --table bare.toml --mission meeting --rule storm=on -o out.toml"
    assert facts(line)["sides"][0] == {"name": "Rats", "table": 2, "aboard": 0, "reserve": 1}
    assert load_scenario("out.toml").rules.storm == "on"
    assert hotlz(line).exit_code == 2
    assert hotlz(f"{line} --force").exit_code == 0
