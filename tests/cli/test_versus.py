"""`hotlz playtest` with `--versus FILE` and `--measure`, and its warnings."""

import csv
from html import unescape
from pathlib import Path

import pytest

import sim
from sim.files.save import read_save
from sim.files.scenario import find_scenario, parse_scenario
from sim.playtest import pools
from sim.playtest.changes import all_changes
from sim.playtest.plan import matchup_of
from tests.playtest.tiny import TINY, in_process

OTHER = (
    TINY.replace(', { name = "Bo", at = [19.5, 20] }', ', { name = "<i>Cy", at = [19.5, 20] }')
    .replace("top = 3", "top = 2.5")
    .replace('"Vex", at = [4, 4]', '"Vex", bs = 5, at = [5, 4]')
    .replace("turns = 1", "turns = 1\noptions.pilot.ld = 4")
)
FLEET = """
game = "fleet"
space.planet = "Rock"
[[side]]
name = "A"
ship = [{ name = "Ace", type = "wing", at = 2 }]
[[side]]
name = "B"
ship = [{ name = "Bee", type = "wing", at = 1 }]
"""
DIFFERENCES = [
    "pilot.ld is 4, not 8",
    "Vex.bs is 5, not 3",
    "Hut.top is 2.5, not 3",
    "Vex.x is 5, not 4",
    "Fighter Bo is removed",
    "Fighter <i>Cy is added",
]


@pytest.fixture(autouse=True)
def files(hotlz, monkeypatch):
    monkeypatch.setattr(pools, "local", in_process)
    Path("tiny.toml").write_text(TINY)
    Path("other.toml").write_text(OTHER)
    Path("ld=3.toml").write_text("[options]\npilot.ld = 3")
    Path("calm.py").write_text('import sim\n@sim.house_rule("landing.mishap")\ndef calm(*given): pass')


def test_another_scenario_is_compared_and_each_difference_is_told_once(facts):
    (arm,) = facts("playtest tiny.toml --games 1 --versus other.toml --report a.html")["versus"]
    assert sorted(arm["differences"]) == sorted(DIFFERENCES)
    assert arm["changes"].items() >= {"Vex.bs": 5, "fighter.Bo": "removed", "Hut.top": 2.5}.items()
    page = Path("a.html").read_text("utf-8")
    assert "<i>Cy" not in page and 'href="#table1"' in page
    for words in (*DIFFERENCES, "hotlz playtest other.toml --replay SEED"):
        assert words in unescape(page)


def test_a_file_lies_over_the_baselines_changes_and_under_its_own(facts):
    line = "--rule pilot.ld=9 --rule Vex.bs=2 --versus ld=3.toml --versus daredevils --versus Vex.t=5"
    facts(f"playtest tiny.toml {line} --replay 1 --save a.hotlz")
    state = read_save("a.hotlz").history.start
    vex = state.fighters["Vex"].profile
    assert (state.craft["Mule"].ld, vex.bs, vex.t) == (3, 2, 5) and "corkscrew" in state.rules.rules


def test_house_rules_in_python_and_new_stunts(facts):
    found = facts("playtest tiny.toml --games 1 --versus calm.py --versus daredevils --report a.html")
    (arm,) = found["versus"]
    assert (found["swapped"], arm["swapped"]) == ([], ["landing.mishap"])
    assert arm["changes"].items() >= {"rule.landing.mishap": "swapped", "rule.corkscrew": "added"}.items()


@pytest.mark.parametrize("name", ["kessel-orchards", "the-gilded-heron"])
def test_the_other_games_say_what_differs(name):
    text = find_scenario(name).read_text("utf-8")
    base = matchup_of(parse_scenario(text))
    model = getattr(base.scenario, "units", None) or base.scenario.ships
    renamed = matchup_of(parse_scenario(text.replace(f'"{model[-1].name}"', '"Newcomer"')))
    assert all_changes(base, matchup_of(parse_scenario(text))) == []
    assert {"added", "removed"} <= {each.value for each in all_changes(base, renamed)}


def test_a_ship_of_another_type_is_told_once():
    small, large = (
        matchup_of(parse_scenario(FLEET.replace("wing", each))) for each in ("frigate", "destroyer")
    )
    told = [each.text for each in all_changes(small, large)]
    assert "Ship Ace: type is destroyer, not frigate" in told
    assert sum("Ace" in each and "hull" in each for each in told) == 1


def test_arms_with_different_measures_keep_their_columns(facts):
    Path("city.toml").write_text(FLEET + 'surface = [{ name = "Town", kind = "city", people = 500 }]')
    Path("bare.toml").write_text(FLEET)
    facts("playtest bare.toml --games 1 --seed 1 --versus city.toml --csv a.csv")
    rows = csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert [row["people.B"] for row in rows] == ["", "500"]
    (arm,) = facts("playtest city.toml --games 1 --versus bare.toml")["versus"]
    assert arm["changes"]["site.Town"] == "removed"


def test_a_change_that_hardly_came_into_play_is_warned_of(hotlz, facts):
    line = "playtest tiny.toml --games 3 --seed 1 --versus"
    (arm,) = facts(f"{line} melee.charge=2 --report a.html")["versus"]
    assert list(arm["hardly_fired"].values()) == [{"times": 0, "games": 0}]
    assert "fired 0 times in 3 games" in arm["warnings"][0] in unescape(Path("a.html").read_text("utf-8"))
    assert "0 of 3 games went any differently" in " ".join(hotlz(f"{line} Bo.a=2").stdout.split())
    assert facts(f"{line} pilot.ld=2")["versus"][0]["warnings"] == []


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("--versus dardevils", "Did you mean daredevils"),
        ("--versus cinder-wells", "same sides"),
        ("--versus kessel-orchards", "different games"),
        ("--versus other.toml --versus tiny.toml", "One scenario"),
        ("--versus other.toml --rule Bo.ld=3", "other.toml has no such number"),
        ("--versus other.toml --csv other.toml", "the file being read"),
        ("--versus calm.py --report calm.py", "the file being read"),
        ("--house calm.py --report calm.py", "the file being read"),
        ("--measure landing_mis", "Did you mean landing_miss"),
    ],
)
def test_refusals(hotlz, line, says):
    result = hotlz(f"playtest tiny.toml {line}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert says in " ".join(result.stderr.split())


def test_a_script_compares_with_a_file_by_one_measure():
    found = sim.run_playtest(sim.load("tiny.toml"), 1, versus="ld=3.toml", measure="Turns")
    assert (found["measure"], found["versus"][0]["changes"]) == ("turns", {"pilot.ld": 3})
    with pytest.raises(sim.BadInput, match="the file being read"):
        sim.run_playtest(sim.load("tiny.toml"), 1, versus=Path("calm.py"), csv="calm.py", force=True)
