"""A file's own kit means the same in a battle, in the file that is written of it, and under a stock name."""

import json
from dataclasses import replace
from pathlib import Path

import pytest

from sim.engine.battle import House
from sim.files.numbers import Number, numbers_of
from sim.files.options import Options
from sim.files.scenario import parse_scenario
from sim.games.skirmish.files.battles import battle
from sim.games.skirmish.files.gangs import parse_gang
from sim.games.skirmish.files.kit import stock_kit
from sim.games.skirmish.files.missions import load_mission
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.shooting.guns import firings
from tests.games.skirmish.files.test_battles import YARD, gang, made


def strengths(scenario):
    return [[way.strength for way in firings(scenario.rules, each)] for each in scenario.fighters]


@pytest.mark.parametrize("launcher", ["", '[weapon."missile launcher"]\nammo = 5\n'])
def test_a_launcher_fires_its_own_gangs_missile(launcher):
    own = gang(1, more=launcher + '[weapon."frag missile"]\nstrength = 6\n', weapon="missile launcher")
    scenario, _ = made(own, gang(1, "Cats", weapon="missile launcher"), "extraction")
    assert strengths(scenario) == [[6], [4]]


def test_a_load_with_effects_still_unlocks_its_mode():
    fighter = '[[fighter]]\nname = "Ash"\nweapons = ["stub gun"]\nwargear = ["dum-dums"]\n'
    own = parse_gang(fighter + '[wargear.dum-dums]\neffects = [{ modifier = "to-hit", value = 1 }]\n')
    scenario, _ = made(own, parse_gang(fighter), "extraction")
    assert strengths(scenario) == [[3, 4], [3, 4]]
    assert [len(each.wargear[0].effects) for each in scenario.fighters] == [1, 0]


def test_a_gangs_own_design_takes_nothing_from_the_stock():
    own = gang(1, more="[weapon.flamer]\nrange = [4, 8]\nstrength = 5\n", weapon="flamer")
    scenario, _ = made(own, gang(1, weapon="flamer"), "extraction")
    assert [each.guns[0].template for each in scenario.fighters] == [0, 2.5]


HOUSE = """
options = { storm = "on" }
stunt = { hop = { modifier = 1 }, plain = {} }
armour = { flak = 3 }
profile.ganger = { ws = 5 }
weapon.flamer = { range = [9, 9], strength = 5 }
skill.Dodge = { effects = [{ save = "wound", value = 5 }] }
"""


def test_the_written_battle_is_the_one_asked_for():
    gangs = [gang(2, weapon="flamer", more='skills = ["Dodge"]\narmour = "flak"\n'), gang(1, "Cats")]
    mission = load_mission("extraction")
    usual = battle(gangs, YARD, mission).text
    known = numbers_of(parse_scenario(usual))
    numbers = {name: each.setting.high for name, each in known.items() if isinstance(each, Number)}
    numbers |= {"objective.fighters": 1, "Dogs.deploy.size": 9, "ganger.ws": 7, "Dogs.hq.supply_pods": 1}
    del numbers["F0.ws"]
    options = Options(numbers | {"first": "Cats", "hop.modifier": 3}, [House("h", "h.toml", HOUSE)])
    asked = parse_scenario(battle(gangs, YARD, mission, options).text, options=options)
    written = parse_scenario(battle(gangs, YARD, mission, options, whole=True).text)
    assert written.rules.values == asked.rules.values
    assert written.sides == asked.sides
    assert set(written.fighters) == set(asked.fighters)
    assert set(written.craft) == set(asked.craft)
    assert written.objective == asked.objective
    assert written.deployment[0].shape == asked.deployment[0].shape


def test_the_command_writes_house_rules_and_numbers(hotlz):
    line = "battle cinder-choir glass-herons --table bare.toml --house daredevils -o b.toml --rule"
    assert hotlz(f"{line} 'first=glass herons'").exit_code == 0
    written = parse_scenario(Path("b.toml").read_text("utf-8"))
    assert written.sides[0].name == "Glass Herons"
    assert "corkscrew" in written.rules.rules


def test_check_lists_a_gangs_faults(hotlz, facts):
    Path("dogs.toml").write_text(gang().text)
    assert facts("check dogs.toml") == {"ok": True, "faults": [], "name": "Dogs"}
    Path("dogs.toml").write_text(gang().text + "ws = 99\nxp = -1\n")
    result = hotlz("check dogs.toml --json")
    assert (result.exit_code, len(json.loads(result.stdout)["faults"])) == (2, 2)


def carried(name, keys):
    side = f'[[side]]\nfighter = [{{ name = "Ash", weapons = ["{name}"] }}]\n'
    return parse_scenario(f'{YARD.text}[weapon."{name}"]\n{keys}\n{side}').fighters[0].guns[0]


@pytest.mark.parametrize("name", ["flamer", "Bolt Pistol", "Frag Grenade", "missile launcher"])
def test_a_scenarios_own_gun_under_a_stock_name_is_as_it_was_written(name):
    assert carried(name, "range = [4, 8]") == Weapon(name, range=(4, 8))


@pytest.mark.parametrize("name", ["frag missile", "autocannon"])
def test_one_of_the_first_weapons_is_changed_key_by_key(name):
    changed = replace(stock_kit().weapons[name], range=(4, 8), strength=5)
    assert carried(name, "range = [4, 8]\nstrength = 5") == changed
