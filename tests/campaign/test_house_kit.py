"""House rules' kit, for a gang that lasts."""

from dataclasses import replace

import pytest

from sim.campaign.reading import load_campaign
from sim.campaign.running import Running
from sim.files.house import read_options
from sim.games.skirmish.files.carding import with_changes
from sim.games.skirmish.files.gangs import parse_gang
from sim.games.skirmish.files.kit import stock_kit
from sim.games.skirmish.rules.turn.victory import BottleOut
from tests.campaign.test_three_games import PEOPLE, WAR

GANG = """
name = "Dogs"
fighter = [
    { name = "Ada", weapons = ["lasgun", "boltgun"], armour = "flak", wargear = ["lucky coin"] },
    { name = "Bo", bs = 2, injuries = ["Old battle wound"] },
]
[weapon.boltgun]
strength = 2
"""
HOUSE = """
weapon = { lasgun.strength = 5, boltgun.strength = 6, "stub gun".strength = 7 }
armour.flak = 3
profile = { ganger.bs = 5, juve.t = 2 }
support_weapon.lance.radius = 9
wargear."lucky coin".effects = [{ modifier = "to-hit", value = 1 }]
skill.Dodge.played = false
skill.Deadeye = { table = "Shooting", effects = [{ modifier = "to-hit", value = 1 }] }
"""
CAMPAIGN = """
side = [{ name = "Dogs", gang = "dogs" }, { name = "Others" }]
battle = [
    { name = "One", scenario = "yard", ends_round = true, options = { "ganger.m" = 6 } },
    { name = "Two", scenario = "yard", options = { "ganger.m" = 3 } },
]
"""


@pytest.fixture
def running(tmp_path):
    yard = WAR.with_name("yard.toml").read_text("utf-8")
    for name, text in {"dogs": GANG, "house": HOUSE, "war": CAMPAIGN, "yard": yard}.items():
        (tmp_path / f"{name}.toml").write_text(text, "utf-8")
    options = read_options({"ganger.ws": 6}, [tmp_path / "house.toml"])
    return Running.start(load_campaign(tmp_path / "war.toml", options), 3, PEOPLE)


def to_post_game(running):
    running.history.play(BottleOut())
    running.go_on()
    return running.history.state.post_game


def test_it_reaches_all_that_the_gang_has_left_as_stock(running):
    state = running.history.state
    ada = state.fighters["Ada"]
    assert [each.strength for each in ada.weapons[:2]] == [5, 2]
    assert (ada.save, ada.profile.bs, ada.profile.ws, ada.wargear[0].played) == (3, 5, 6, True)
    assert state.fighters["Bo"].profile.bs == 2
    assert state.scenario.support_weapons["lance"].radius == 9


def test_skills_and_juves_come_from_it_but_its_profile_is_not_kept(running):
    gangs = running.standing.forces["skirmish"]
    forces = {"skirmish": (replace(gangs[0], size=3), gangs[1])}
    running.campaign = replace(running.campaign, standing=replace(running.standing, forces=forces))
    skills = [each.name for each in to_post_game(running).skills]
    assert "Deadeye" in skills
    assert "Dodge" not in skills
    running.leave_leg_to_bots()
    after = running.history.state.post_game.gangs[0]
    juve = after.fighters[-1]
    assert (juve.profile.t, juve.weapons[0].strength) == (2, 7)
    kept = parse_gang(with_changes(parse_gang(GANG), {}, after, [juve]).text)
    assert kept.fighters[-1].profile == stock_kit().profiles["juve"]


def test_an_old_wound_is_rolled_for_only_if_a_skirmish_follows(running):
    rolled = []
    for _ in range(2):
        to_post_game(running)
        running.leave_leg_to_bots()
        rolled.append(any(each.rule == "post-game.old-wound" for each in running.history.events))
        running.go_on()
    assert rolled == [True, False]


def test_a_setting_for_a_whole_profile_holds_for_its_own_battle_alone(running):
    def moves(fighters):
        return {each.profile.m for each in fighters if each.role == "ganger"}

    assert moves(running.history.state.fighters.values()) == {6}
    assert [moves(gang.fighters) for gang in to_post_game(running).before] == [{4}, {4}]
    running.leave_leg_to_bots()
    running.go_on()
    assert moves(running.history.state.fighters.values()) == {3}
