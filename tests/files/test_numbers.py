import pytest

import sim
from sim.errors import BadInput
from sim.files.numbers import numbers_of
from sim.files.scenario import as_filed, parse_scenario, with_rules

YARD = """
table = { width = 24, depth = 24 }
terrain = [{ name = "Hut", rect = [[1, 1], [4, 4]], top = 3 }]
[[side]]
name = "Reds"
ship = [{ name = "Kite", start = "inbound" }, { name = "Idle" }]
fighter = [{ name = "Ann", at = [10, 10], weapons = ["lasgun"], armour = "flak" }, { name = "Bo", bs = 5 }]
[[side]]
name = "Blues"
[objective]
kind = "hold"
zone = [{ name = "Well", rect = [[8, 8], [12, 10]] }]
"""


def test_a_skirmishs_numbers_are_read_as_if_they_were_written():
    wanted = {
        "kite.rolls": 3,
        "Kite.damage": 5,
        "Kite.hull": 6,
        "Well.size": 8,
        "Well.x": 12,
        "Ann.y": 15,
        "ganger.bs": 2,
        "Reds.hq.drop_pods": 1,
        "lasgun.long_range": 30,
        "flak.save": 4,
    }
    plain = parse_scenario(YARD)
    for scenario in parse_scenario(YARD, options=wanted), with_rules(plain, wanted):
        ann, bo = scenario.fighters
        assert (scenario.craft[0].rolls, scenario.craft[0].damage) == (3, 5)
        assert scenario.objective.zones[0].shape.bounds == (8, 7, 16, 11)
        assert (ann.at, ann.profile.bs, bo.profile.bs) == ((10, 15, 0), 2, 5)
        assert (ann.weapons[0].range[1], ann.save) == (30, 4)
        assert [each.kind for each in scenario.craft].count("pod") == 1
        now = numbers_of(scenario)
        assert all(now[name].setting.default == value for name, value in scenario.numbers.items())
    assert scenario.table is plain.table
    assert with_rules(scenario, {"storm": "on"}).numbers == scenario.numbers
    assert "Idle.rolls" not in now


def test_a_number_of_the_terrain_makes_another_table():
    taller = with_rules(parse_scenario(YARD), {"Hut.top": 6})
    assert taller.table.pieces[0].top == 6
    assert with_rules(taller, {"Ann.bs": 4, "Kite.rolls": 1}).table is taller.table
    assert as_filed(taller, ()).table.pieces[0].top == 3


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [("Ann.x", 30, "Ann"), ("Kite.rolls", 61, "from 0 to 60")],
)
def test_a_number_is_held_to_what_a_file_may_say(name, value, said):
    with pytest.raises(BadInput, match=said):
        parse_scenario(YARD, options={name: value})


def test_a_massed_battles_numbers():
    scenario = sim.load("iron-junction", {"Anvil.stands": 2, "battle tank.move": "10 in"})
    anvil = next(each for each in scenario.units if each.name == "Anvil")
    assert [each.profile.move for each in anvil.stands] == [25.4, 25.4]


def test_a_fleet_actions_numbers():
    scenario = sim.load("vesper-evacuation", {"objective.people": 900, "frigate.hull": 77, "Militia.dice": 5})
    assert scenario.objective.people == 900
    assert {each.hull for each in scenario.ships if each.design.name == "frigate"} == {77}
    assert next(each.dice for each in scenario.sites if each.name == "Militia") == 5
    with pytest.raises(BadInput, match="hold only"):
        with_rules(scenario, {"objective.people": 9_000_000})
