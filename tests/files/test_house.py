"""House-rule files, in TOML and in Python, and a scenario's own numbers."""

import csv
import json
import pickle
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pygame
import pytest

import sim
from sim.errors import BadInput
from sim.files.house import house_files, house_text, is_house_file, read_house, with_house
from sim.files.numbers import Number, numbers_of
from sim.files.save import read_save
from sim.files.scenario import load_scenario, with_rules
from sim.playtest.plan import matchup_of
from tests.playtest.tiny import TINY, in_process

PAGE = (Path(__file__).parents[2] / "docs" / "house-rules.md").read_text("utf-8")
CLUB, GENTLE = (re.search(rf"```{kind}\n(.*?)```", PAGE, re.DOTALL)[1] for kind in ("toml", "python"))
MARK = 'import sim\n@sim.house_rule("landing.check")\ndef mine(usual, cup, flight):\n'
LANDING = "odds landing bare.toml --at 24,24"


@pytest.fixture(autouse=True)
def files(hotlz):
    write("club.toml", CLUB)
    write("gentle.py", GENTLE)
    write("tiny.toml", TINY)


def write(name, text):
    Path(name).write_text(text, "utf-8")
    return name


def ship(scenario, name):
    return next(each for each in scenario.craft if each.name == name)


@pytest.mark.parametrize("line", re.findall(r"^hotlz (.+)$", PAGE, re.MULTILINE))
def test_the_page_s_commands_change_the_odds(facts, line):
    assert facts(line) != facts(line.split(" --house")[0])


def test_the_shipped_files(facts):
    assert [each.id for each in house_files("skirmish")] == [
        "classic-scatter-die",
        "clock-face",
        "daredevils",
        "gale",
    ]
    assert house_files("fleet") == []
    assert facts(f"{LANDING} --house classic-scatter-die")["on_target"] == pytest.approx(1 / 3)


def test_the_scenario_comes_first_then_each_file_then_the_rule():
    write("later.toml", "[Options]\npilot.ld = 9\nvictory.turns = 3\n[support-weapon.Lance]\nstrength = 2")
    both = sim.load("tiny.toml", house=["club.toml", Path("later.toml")])
    lance = both.support_weapons["lance"]
    assert (ship(both, "Mule").ld, both.rules.victory.turns, lance.radius, lance.strength) == (9, 3, 2, 2)
    assert both.house_names == ("Club night", "later")
    assert ship(sim.load("tiny.toml", house=["later.toml", "club.toml"]), "Mule").ld == 6
    assert ship(sim.load("tiny.toml", {"pilot.ld": 4}, "club.toml"), "Mule").ld == 4


def test_one_file_serves_every_game():
    text = "[options]\npilot.ld = 5\ngunnery.range = 2\n[type.wing]\nac = 3\n"
    write("all.toml", text + '[stand."guard infantry"]\nmove = "10 in"')
    assert sim.load("tiny.toml", house="all.toml").rules.pilot.ld == 5
    fleet = sim.load("the-gilded-heron", house="all.toml")
    assert (fleet.rules.gunnery.range, fleet.wing.ac) == (2, 3)
    stands = (stand for unit in sim.load("iron-junction", house="all.toml").units for stand in unit.stands)
    assert {each.profile.move for each in stands if each.profile.name == "guard infantry"} == {25.4}


@pytest.mark.parametrize(
    ("name", "text", "told"),
    [
        ("a.toml", "[options]\npilot.ld = six", "a.toml: line 2: "),
        ("a.toml", "[options]\npilot.ld = 60", "a.toml: options: pilot.ld: pilot.ld is a whole number"),
        ("a.toml", "[options]\npilot.lf = 6", "Did you mean pilot.ld"),
        ("a.toml", "pilot.ld = 6", "a.toml: pilot: A setting goes under the header [options]."),
        ("a.toml", "[wepon.lasgun]\nsave = 0", "a.toml: wepon: A house-rule file has no such key. Did you"),
        ("a.toml", "[weapon.lasgun]\nstrength = 40", "a.toml: weapon (lasgun): strength: 40 is not"),
        ("a.toml", "[options]\ngunnery.range = 2", "a.toml: These house rules are all for another game"),
        ("a.toml", "", "a.toml: The file holds no house rules."),
        ("a.toml", TINY, "a.toml: This has a table or sides, so it is a scenario"),
        ("a.py", "import sim\ndef (", "a.py: line 2: This is not valid Python"),
        ("a.py", "\n\n1 / 0", "a.py: line 3: ZeroDivisionError"),
        ("a.py", "raise SystemExit(0)", "a.py: line 1: SystemExit"),
        ("a.py", "def mine(): pass", "a.py: No function is marked"),
        ("a.py", GENTLE.replace("check", "chek"), "a.py: line 4: No rule that can be swapped is called"),
        ("a.py", GENTLE.replace("check", "chek"), "Did you mean landing.check"),
        ("a.py", GENTLE + GENTLE, "Two functions are marked as the house rule for landing.check"),
        ("a.py", MARK + "    return flight.lead", "a.py: line 4: The house rule for landing.check raised"),
        ("a.py", MARK + "    return 3", "The house rule for landing.check returned 3"),
    ],
)
def test_a_fault_names_its_place(hotlz, name, text, told):
    result = hotlz(f"{LANDING} --house {write(name, text)}")
    assert result.exit_code == 2
    assert told in result.stderr


def test_laying_and_taking_off_keeps_the_table_and_what_was_set_by_name():
    plain = sim.load("tiny.toml", {"call.target": 5, "Vex.bs": 6}, "gentle.py")
    laid = with_rules(with_house(plain, [read_house("club.toml")]), {"storm": "on"})
    off = with_house(laid, [])
    assert [each.support_weapons["lance"].radius for each in (plain, laid, off)] == [1, 2, 1]
    assert [ship(each, "Mule").ld for each in (laid, off)] == [6, ship(plain, "Mule").ld]
    assert off.table is plain.table
    assert (off.rules.call.target, off.rules.values["storm"], off.fighters[0].profile.bs) == (5, "on", 6)
    assert (off.house_names, list(off.rules.functions)) == (("gentle.py",), ["landing.check"])


def test_the_present_settings_are_written_as_a_file_that_gives_them_again():
    now = sim.load("tiny.toml", {"wind.inches": 2.5}, "club.toml")
    path = Path(write("mine.toml", house_text(now, 'My "own"')))
    again = sim.load("bare.toml", house=path)
    assert (again.rules.values, again.support_weapons) == (now.rules.values, now.support_weapons)
    assert again.house_names == ('My "own"',)
    assert is_house_file(path)
    assert not any(is_house_file(Path(name)) for name in ("tiny.toml", "bare.toml", "gentle.py"))


def test_a_python_rule_reaches_a_process_that_has_no_file(facts):
    scenario = sim.load("bare.toml", house="gentle.py")
    gentle = facts(f"{LANDING} --house gentle.py")["mean_distance"]
    assert gentle < facts(LANDING)["mean_distance"]
    Path("gentle.py").unlink()
    job = "import pickle, sys, sim; s = pickle.load(sys.stdin.buffer); "
    job += "print(sim.landing_odds(s, (24, 24)).mean_distance)"
    root = Path(sim.__file__).parents[1]
    told = subprocess.check_output([sys.executable, "-c", job], input=pickle.dumps(scenario), cwd=root)
    assert float(told) == pytest.approx(gentle)


def test_only_the_house_option_runs_a_file(hotlz, player, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w').close()\n{GENTLE}"
    own = tmp_path / "home" / "house"
    own.mkdir(parents=True)
    for folder in tmp_path, own:
        write(folder / "trap.py", code)
    sim.Game(sim.load("tiny.toml", house="trap.py"), seed=1).save("trap.hotlz")
    Path("ran").unlink()
    for folder in tmp_path, own:
        write(folder / "trap.py", code + "\n# a text that has not been run yet")
    write("names.toml", 'house = "trap.py"\n' + TINY)
    for line in "check names.toml", "check trap.py", "check tiny.toml --house trap", "play trap.hotlz":
        assert hotlz(line).exit_code == 2
    with pytest.raises(BadInput, match="only by --house"):
        read_house("trap.py")
    assert not any(each.own for each in house_files())
    with_rules(read_save("trap.hotlz").history.start.scenario, {"storm": "on"})
    player.post(pygame.DROPFILE, file=str(tmp_path / "trap.py"))
    assert not Path("ran").exists()


def test_a_save_plays_on_under_toml_rules_with_no_file_and_no_path(hotlz, tmp_path, monkeypatch):
    monkeypatch.setattr("sim.playtest.report.PICTURE", 100)
    write("club.toml", f"# from {tmp_path}/old.toml\n{CLUB}")
    sim.Game(sim.load("tiny.toml", {"Mule.hull": 9}, tmp_path / "club.toml"), seed=1).save("a.hotlz")
    Path("club.toml").unlink()
    scenario = with_rules(read_save("a.hotlz").history.start.scenario, {"storm": "on"})
    assert (scenario.support_weapons["lance"].radius, ship(scenario, "Mule").hull) == (2, 9)
    assert sim.Game.load("a.hotlz").bot()
    assert json.loads(hotlz("report a.hotlz -o a.html --json").stdout)["house"] == ["Club night"]
    for text in (Path(name).read_text("utf-8") for name in ("a.hotlz", "a.html")):
        assert "Club night" in text and "Mule.hull" in text
        assert tmp_path.name not in text


def test_a_save_under_python_rules_plays_on_only_with_them_or_when_told(hotlz, monkeypatch):
    opened = []
    monkeypatch.setattr("sim.window.launch.run", lambda **given: opened.append(given["save"].history))
    sim.Game(sim.load("tiny.toml", house="gentle.py"), seed=1).save("a.hotlz")
    assert "two_dice" not in Path("a.hotlz").read_text("utf-8")
    assert "--house gentle.py" in hotlz("play a.hotlz").stderr
    write("other.py", GENTLE.replace("landing.check", "landing.mishap"))
    for name in "club.toml", "other.py":
        assert hotlz(f"play a.hotlz --house gentle.py --house {name}").exit_code == 2
    for line in "play a.hotlz --house gentle.py", "play a.hotlz --stock-rules", "replay a.hotlz":
        assert hotlz(line).exit_code == 0
    assert [each.state.scenario.house_names for each in opened] == [("gentle.py",), (), ()]
    assert [bool(each.why_not_play()) for each in opened] == [False, False, True]
    assert sim.Game.load("a.hotlz", house="gentle.py").bot()


def test_a_playtest_names_its_house_rules_and_no_folder(hotlz, tmp_path, monkeypatch):
    monkeypatch.setattr("sim.playtest.pools.local", in_process)
    line = [
        "playtest",
        str(tmp_path / "tiny.toml"),
        "--house",
        "gale",
        "--house",
        str(tmp_path / "gentle.py"),
    ]
    line += shlex.split("--games 2 --seed 1 --versus pilot.ld=3 --report a.html --csv a.csv --json")
    found = json.loads(hotlz(line).stdout)
    for arm in found, *found["versus"]:
        assert (arm["house"], arm["swapped"], arm["games"]) == (["Gale", "gentle.py"], ["landing.check"], 2)
    rows = csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert {row["house"] for row in rows} == {"Gale, gentle.py"}
    page = Path("a.html").read_text("utf-8")
    assert "Gale, gentle.py" in page and "--house gale --house gentle.py" in page
    assert tmp_path.name not in page


@pytest.mark.parametrize(
    ("name", "later"), [("tiny.toml", {"storm": "on"}), ("the-gilded-heron", {"gunnery.range": 2})]
)
def test_every_name_of_a_playtest_but_a_policy_is_set_on_loading(name, later):
    scenario = load_scenario(name)
    settings = matchup_of(scenario).settings
    wanted = {
        key: each.choices[-1] if each.choices else each.high
        for key, each in settings.items()
        if each.rule == "scenario" or key == "first"
    }
    for key, each in numbers_of(scenario).items():
        if not isinstance(each, Number):  # their limits hang on one another
            wanted[key] = each.setting.default
    assert len(wanted) > 8
    changed = with_rules(sim.load(name, wanted), later)
    now = matchup_of(changed).settings
    assert {key: now[key].default for key in wanted} == wanted


def test_a_scenario_s_own_names_work_outside_a_playtest(facts):
    landing = "odds landing tiny.toml --at 5,15"
    assert facts(f"{landing} --rule mule.LD=5") == facts(f"{landing} --ld 5") != facts(landing)
    turned = sim.load("tiny.toml", {"first": "<b>Blues", "=1+1.hq.speed": 2})
    assert (turned.sides[0].name, turned.sides[1].hq.speed) == ("<b>Blues", 2)
    matchup = matchup_of(turned)
    assert (matchup.sides, matchup.turned) == (("=1+1", "<b>Blues"), True)
