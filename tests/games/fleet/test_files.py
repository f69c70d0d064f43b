"""A fleet scenario's file and its faults; old saves; playtests, pictures and reports."""

import json
from pathlib import Path

import pytest
from click.testing import CliRunner

from sim.cli import main
from sim.engine.history import History
from sim.errors import BrokenFile
from sim.files.save import read_save
from sim.files.scenario import load_scenario, parse_scenario
from sim.games.fleet.bot import Bot
from sim.games.fleet.playtest import Games
from sim.games.fleet.rules.scenario import Objective
from sim.games.fleet.rules.ships import Design
from tests.playtest.games import FIXTURES

TEXT = (FIXTURES / "fleet-1.toml").read_text("utf-8")


def test_format_1_reads_whole():
    scenario = load_scenario(FIXTURES / "fleet-1.toml")
    ark, sleeper, flight, late = scenario.ships
    assert (scenario.planet, scenario.depth, scenario.battles) == ("Zoë", 6, 2)
    assert scenario.objective == Objective("evacuate", 0, people=400)
    assert ark.design == Design("barge", 5, 40, 12, 1, 1, 12, 1, tools=False)
    assert (ark.hull, ark.crew, ark.shaken, ark.drive, ark.quality) == (30, 9, True, "jury-rigged", "elite")
    assert (sleeper.su, sleeper.dead, late.stage) == (-1, True, "waiting")
    assert (flight.su, flight.fighters, flight.wingmen, scenario.wing.hull) == (0, 3, ("Ren",), 20)
    assert [(each.strength, each.ac, each.dice) for each in scenario.sites] == [(1000, 11, 0), (50, 15, 1)]


def test_it_reads_the_same_as_people_type_it():
    typed = TEXT.replace("at = 2", 'At = "2 SU"').replace('"small ship"', '"Small-Ship"')
    typed = typed.replace("jury_rigged = true", 'Jury-Rigged = "yes"').replace('"surface"', '"Surface"')
    assert parse_scenario(typed).ships == parse_scenario(TEXT).ships


FAULTS = [
    ('type = "corvette"', 'type = "corvete"', "ship 2 (Late): type: No type of ship is called"),
    ("at = 2", "at = 7", "ship 1 (Ark): at: The map ends at 6 SU"),
    ('at = "surface"', 'at = "orbit"', 'is not "surface", "atmosphere" or a whole number'),
    ("hull = 30", "hull = 41", "hull: The type barge has at most 40"),
    ('name = "Fort"', 'name = "ark"', "The name ark is used twice"),
    ('["Ren"]', '["Ren", "Bo", "Cy"]', "It has 2 wingmen to name"),
    ('"sensors", "frame"', '"sonar"', "No system is called"),
    ("hull = 20", "hull = 21", "cannot be shared equally among 4 fighters"),
    ('like = "frigate"\n', "", "A new type starts from another"),
    ("people = 400", "people = 1001", "hold only 1,000 people"),
    ("people = 400", "people = 400\nhome = 3", 'goes with kind = "prize"'),
    ("strength = 50", "people = 50", "Only a city has people"),
    ("battles = 2\n", "", "There is only one battle"),
    ("[space]", "[table]\nwidth = 4\n[space]", "has no table"),
    ('captain = "Noor"', 'captian = "Noor"', "Did you mean captain?"),
    ('quality = "elite"', "powered_down = true", "starts the first battle under power"),
]


def faults(*changes):
    text = TEXT
    for old, new, _ in changes:
        text = text.replace(old, new, 1)
    with pytest.raises(BrokenFile) as broken:
        parse_scenario(text)
    return broken.value.faults


@pytest.mark.parametrize("change", FAULTS, ids=lambda change: change[2])
def test_each_fault_is_named_with_its_place(change):
    (fault,) = faults(change)
    assert change[2] in fault


def test_every_fault_is_listed_at_once():
    assert len(faults(*FAULTS[:5])) == 5


# The fixture is what format 1 wrote. Never write it again: mend the reader.
def test_a_format_1_save_opens_in_its_refit_and_plays_on():
    history: History = read_save(FIXTURES / "fleet-save-1.hotlz").history
    assert (history.state.phase, history.state.turn, history.state.ships["Ark"].weeks) == ("refit", 2, 3)
    while not history.state.result:
        history.play(Bot().decide(history.state).command)
    assert history.state.battle == 2


@pytest.mark.parametrize(
    ("name", "battle", "in_refit"),
    [
        ("karst-save-1", 1, False),
        ("released/saves/karst-refit", 1, True),
        ("released/saves/karst-second-battle", 2, False),
    ],
)
def test_a_format_1_save_of_karst_plays_on_to_the_end_of_its_second_battle(name, battle, in_refit):
    history = read_save(FIXTURES / f"{name}.hotlz").history
    assert (history.state.battle, history.state.phase == "refit") == (battle, in_refit)
    while not history.state.result:
        history.play(Bot().decide(history.state).command)
    assert (history.state.battle, history.state.ships["Resolve"].stage == "waiting") == (2, False)


def run(*words):
    result = CliRunner().invoke(main, list(map(str, words)))
    assert result.exit_code == 0, result.output
    return result.output


def test_the_commands_serve_a_fleet_action(tmp_path):
    scenario = FIXTURES / "fleet-1.toml"
    assert "Every key" in run("check", scenario)
    run("render", scenario, "-o", tmp_path / "map.png")
    assert (tmp_path / "map.png").read_bytes().startswith(b"\x89PNG")
    run("report", FIXTURES / "fleet-save-1.hotlz", "-o", tmp_path / "battle.html")
    assert "First battle" in (tmp_path / "battle.html").read_text("utf-8")
    found = json.loads(run("playtest", scenario, "--games", 4, "--jobs", 1, "--seed", 1, "--json"))
    assert sum(found["wins"].values()) + found["draws"] == 4


def test_a_playtest_can_change_one_ship():
    games = Games(load_scenario(FIXTURES / "fleet-1.toml")).changed({"Ark.move": 3, "Late.quality": "elite"})
    ships = games.play(1).history.start.ships
    assert (ships["Ark"].design.move, ships["Late"].quality, ships["Late"].design.move) == (3, "elite", 3)


def test_the_manual_s_example_reads():
    manual = (Path(__file__).parents[3] / "docs" / "fleet.md").read_text("utf-8")
    scenario = parse_scenario(manual.split("```toml")[1].split("```")[0])
    assert [each.design.name for each in scenario.ships] == ["monitor", "wing", "cruiser"]
