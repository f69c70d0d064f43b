"""`hotlz odds shot` and `hotlz odds fight`, against figures worked by hand."""

from itertools import product
from pathlib import Path

import pytest
from pytest import approx

import sim

HOUSE = """
[weapon.railgun]
range = [10, 50]
strength = 10

[skill."Dead Eye"]
effects = [{ modifier = "to-hit", value = 2 }]

[skill.Brawler]
effects = [{ modifier = "charge", value = 6 }]
"""


@pytest.mark.parametrize(
    ("options", "hit", "out"),
    [
        ("--weapon lasgun --range 12", 4 / 6, 4 / 6 / 12),
        ("--weapon Lasgun --range 12.1", 3 / 6, 3 / 6 / 12),
        ("--weapon lasgun --range 25", 0, 0),
        ("--weapon lasgun --range 36 --skill marksman", 3 / 6, 3 / 6 / 12),
        ("--weapon lasgun --range 20 --bs 4 --cover full --armour mesh", 2 / 6, 2 / 6 * 5 / 6 / 12),
        ("--weapon lasgun --range 20 --target-skill evade --target-skill dodge", 2 / 6, 2 / 6 * 5 / 6 / 12),
        ("--weapon lasgun --range 20 --target-skill evade --cover partial", 2 / 6, 2 / 6 / 12),
        ("--weapon lasgun --range 20 --skill crack-shot", 1 / 2, 1 / 4 * 7 / 36),
        ("--weapon lasgun --range 20 --wargear red-dot-sight", 20 / 36, 20 / 36 / 12),
        ("--weapon lasgun --range 20 --mode hotshot", 1 / 2, 1 / 2 * 4 / 6 / 6),
        ("--weapon lasgun --range 20 --rule lasgun.strength=5 --rule Target.t=4", 1 / 2, 1 / 2 * 4 / 6 / 6),
        ("--weapon lasgun --range 20 --rule injury.out=5", 1 / 2, 1 / 12),
        ("--weapon autogun --range 20 --cover partial --skill rapid-fire", 5 / 9, 1 - (35 / 36) ** 2),
        ("--weapon autopistol --range 10 --skill gunfighter", 3 / 4, 1 - (23 / 24) ** 2),
        ("--weapon needle-rifle --range 20", 1 / 2, 1 / 12),
        ("--weapon web-pistol --range 3", 1 / 2, 0),
        ("--weapon flamer --range 5 --cover full", 1, 4 / 6 / 6),
    ],
)
def test_the_odds_of_a_shot(facts, options, hit, out):
    odds = facts(f"odds shot {options}")
    assert (odds["hit"], odds["out"]) == approx((hit, out))


def test_a_launcher_fires_the_load_that_is_named():
    krak = sim.shot_odds(weapon="missile launcher", range=30, mode="krak missile")
    assert krak.out == approx(1 / 2 * 5 / 6 * (1 - sum((4 / 6) ** dice for dice in range(1, 7)) / 6))


@pytest.mark.parametrize("charging", [False, True])
def test_the_odds_of_a_fight_with_knives(facts, charging):
    leads = [charging + a + (b == 1) - b - (a == 1) for a, b in product(range(1, 7), repeat=2)]
    odds = facts("odds fight --charging" if charging else "odds fight")
    assert odds["wins"] == approx(sum(lead > 0 for lead in leads) / 36)
    assert odds["loses"] == approx(sum(lead < 0 for lead in leads) / 36)
    assert odds == sim.fight_odds(charging=charging)._asdict()


def test_each_side_of_a_fight_has_its_own_kit(facts):
    mine = facts("odds fight --weapon sword --skill disarm")
    theirs = facts("odds fight --target-weapon sword --target-skill disarm")
    assert mine["wins"] == theirs["loses"] > mine["loses"]


def test_a_house_files_own_weapons_and_skills(facts):
    Path("mine.toml").write_text(HOUSE)
    odds = facts("odds shot --weapon railgun --range 40 --skill 'dead eye' --house mine.toml")
    assert (odds["hit"], odds["out"]) == approx((5 / 6, 25 / 216))
    scenario = sim.load("cinder-wells", house="mine.toml")
    assert sim.shot_odds(scenario, weapon="railgun", range=40, skills=["Dead Eye"])._asdict() == odds
    assert facts("odds fight --charging --skill brawler --house mine.toml")["loses"] == 0


def test_a_scenario_lends_its_changed_weapons():
    scenario = sim.load("cinder-wells", {"lasgun.strength": 4})
    assert sim.shot_odds(scenario, weapon="lasgun", range=20).out == approx(1 / 2 * 4 / 6 / 6)


@pytest.mark.parametrize(
    ("given", "fault"),
    [
        ({"weapon": "lasgnu"}, "lasgun"),
        ({"weapon": "sword"}, "cannot be fired"),
        ({"range": -1}, "range"),
        ({"bs": 11}, "Ballistic Skill"),
        ({"cover": "some"}, "cover"),
        ({"mode": "full power"}, "It has hotshot"),
        ({"skills": ["Marksmn"]}, "Marksman"),
    ],
)
def test_bad_input_is_named(given, fault):
    with pytest.raises(sim.BadInput, match=fault):
        sim.shot_odds(**{"weapon": "lasgun", "range": 10} | given)
