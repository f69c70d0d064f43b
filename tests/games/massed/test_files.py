"""A massed battle's scenario file, and `hotlz odds suppression`."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from sim.cli import main
from sim.errors import BadInput, BrokenFile
from sim.files.scenario import load_scenario, parse_scenario
from sim.games.massed.game import set_up
from tests.playtest.games import FIXTURES

TEXT = (FIXTURES / "massed-1.toml").read_text("utf-8")


def faults(*changes):
    text = TEXT
    for old, new in changes:
        assert old in text
        text = text.replace(old, new, 1)
    with pytest.raises(BrokenFile) as broken:
        parse_scenario(text, "ford.toml")
    return broken.value.faults


def test_format_1_is_read_as_it_always_was():
    scenario = load_scenario(FIXTURES / "massed-1.toml")
    units = {each.name: each for each in scenario.units}
    assert list(units) == ["Able", "Striders", "Guard 3", "Mob", "Coven", "Tanks"]
    assert (units["Able"].centre, units["Able"].facing) == (pytest.approx((18, 16)), 15)
    assert [each.at for each in units["Striders"].stands] == [(40, 16), (45.5, 17)]
    assert [(it.name, it.range, many) for it, many in units["Striders"].dice.items()] == [
        ("flamer", 15, 6),
        ("rifles", 40, 2),
    ]
    assert (units["Mob"].facing, units["Mob"].kind.assault, units["Mob"].kind.weapons[0].range) == (
        180,
        2,
        40,
    )
    assert [(each.name, each.points) for each in scenario.objectives] == [("Ford", 2), ("Objective 2", 1)]
    assert (scenario.table.unit, scenario.rules.massed.turns) == ("cm", 4)


def test_names_and_numbers_as_people_type_them():
    loose = TEXT.replace('"raider mob" = 8', 'Raider_Mob = "8"').replace("to_hit = 4", 'To-Hit = "4+"')
    loose = loose.replace("range = 15", 'range = "15 cm"').replace("save = -1", 'save = "−1"')
    assert parse_scenario(loose.replace("\n", "\r\n")).units == parse_scenario(TEXT).units


FAULTS = [
    (
        '"raider mob" = 8',
        '"raider mobs" = 8',
        'unit 1 (Mob): stands: No kind of stand is called "raider mobs". Did you',
    ),
    ('"battle tank" = 2', '"battle tank" = 0', "(Tanks): stands: 0 is not a whole number from 1 to 30."),
    ('{ "raider bosses" = 3, witch = 1 }', "4", "(Coven): stands: 4 is not kinds and numbers"),
    ('name = "Coven"', 'name = "able"', "name: Another unit is called able."),
    ("at = [18, 16]", "at = [32, 28]", "is in Mill."),
    ("at = [58, 16]", "at = [69, 16]", "is off the table."),
    ("[45.5, 17]]", "[47, 17]]", "places: Each stand of Striders must be within 6 cm of another."),
    ("at = [43, 30]", "at = [43, 300]", "objective 1 (Ford): at: The objective is off the table."),
    ('"flamer", "rifles"', '"flamers"', 'stand (walker): weapons: No weapon is called "flamers".'),
    ("to_hit = 4", "to_hit = 7", "weapon (flamer): to_hit: 7 is not a whole number from 1 to 6."),
    ("massed.turns", "massed.turn", "Did you mean massed.turns"),
]
MORE = [
    ("at = [60, 46]", "at = [42, 44]", "at: Tanks overlaps Coven."),
    ("at = [60, 46]", "", "(Tanks): at: This key is missing."),
    (", [45.5, 17]]", "]", "places: 1 place will not do for 2 stands."),
    ("[45.5, 17]]", "[42, 17]]", "Two stands of Striders overlap."),
    ("ranks = 2", "rank = 2", "rank: Unknown key. Did you mean ranks?"),
    (
        '"raider mob" = 8',
        '"raider mob" = 30, witch = 1',
        "There are 31 stands, and the limit is 30 in a unit.",
    ),
    ('name = "Raiders"', 'name = "guard"', "Both sides are called guard."),
]


@pytest.mark.parametrize(("old", "new", "told"), FAULTS + MORE)
def test_each_fault_is_told_once_with_its_place(old, new, told):
    (fault,) = faults((old, new))
    assert fault.startswith("ford.toml: ") and told in fault


def test_every_fault_is_listed():
    found = faults(*(each[:2] for each in FAULTS if "Coven" not in each[2]))
    assert len(found) == len(FAULTS) - 1


def test_a_side_needs_a_unit_to_play():
    with pytest.raises(BadInput, match="Raiders need at least one"):
        set_up(parse_scenario(TEXT.partition('[[side.unit]]\nname = "Mob"')[0]))


@pytest.mark.parametrize(
    ("words", "facts"),
    [
        ("--attack-dice 5", (6, 0, 1, 1)),
        ("--attack-dice 6", (6, 1, 1 / 2, 5 / 6)),
        ("--attack-dice 10 --counters 2 --rule suppression_recovery=penalised", (10, 3, 1 / 6, 1 / 2)),
        ("--attack-dice 10 --counters 3", (12, 3, 1 / 6, 5 / 6)),
        ("--attack-dice 9 --firers 2 --rule suppression_step=firers", (10, 0, 1, 1)),
        ("--attack-dice 11 --armoured", (6, 0, 1, 1)),
        ("--attack-dice 6 --armoured --save-modifier -1 --morale 2", (6, 1, 5 / 6, 5 / 6)),
        ("--attack-dice 10 --counters 1 --rule suppression=off", (None, 0, 1, 1)),
    ],
)
def test_the_odds_command(words, facts):
    found = json.loads(CliRunner().invoke(main, f"odds suppression --models 6 {words} --json").stdout)
    assert tuple(found[key] for key in ("needed", "counters", "may_act", "recovers")) == facts


def test_the_odds_command_reads_well_and_refuses_nonsense():
    assert (
        "3 (one more)"
        in CliRunner().invoke(main, "odds suppression --models 6 --attack-dice 10 --counters 2").stdout
    )
    refused = CliRunner().invoke(main, "odds suppression --models 0 --attack-dice 1")
    assert refused.exit_code == 2 and "--models" in refused.stderr


def test_the_manual_s_example_reads():
    manual = (Path(__file__).parents[3] / "docs" / "massed.md").read_text("utf-8")
    scenario = parse_scenario(manual.split("```toml")[1].split("```")[0])
    assert [len(each.stands) for each in scenario.units] == [9, 4, 12]
