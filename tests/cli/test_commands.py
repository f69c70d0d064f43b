import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from sim.files.scenario import shipped_scenarios
from sim.games.skirmish.rules.kit import STOCK_RULES

ROOT = Path(__file__).parents[2]
EXAMPLES = re.findall(r"^hotlz (.+)$", (ROOT / "docs" / "commands.md").read_text("utf-8"), re.MULTILINE)
CI_EXAMPLES = re.findall(r"bin/hotlz (odds .+)$", (ROOT / ".ci" / "run").read_text("utf-8"), re.MULTILINE)
HOTLZ = [sys.executable, "-m", "sim"]


@pytest.mark.parametrize("line", EXAMPLES + CI_EXAMPLES)
def test_the_examples_run(hotlz, line):
    result = hotlz(line)
    assert (result.exit_code, result.stderr) == (0, "")
    assert result.stdout
    assert all(Path(name).stat().st_size for name in re.findall(r"\S+\.(?:png|csv)", line))


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("odds landing yard.toml --at 21,14", "Hut is 1″ away"),
        ("roll landing yard.toml --at 37,14,0", "takes Nifty Flying"),
        ("odds landing yard.toml --at -1,5", "off the table"),
        ("odds strike yard.toml --at 49,5", "off the table"),
        ("odds landing yard.toml --at nan,5", "'nan' is not a finite number"),
        ("odds landing yard.toml --at 24, 30", "no spaces"),
        ("odds landing yard.toml --at 24,24 --stunt touch-n-go", "Did you mean touch-and-go"),
        ("odds landing yard.toml --at 24,24 --ld 1000000", "from 1 to 20"),
        ("odds strike yard.toml --at 24,24,0", "no height"),
        ("odds strike yard.toml --at 24,24 --weapon lanse", "Did you mean lance"),
        ("odds strike yard.toml --at 24,24 --deviation 5000", "from 0 to 12"),
        ("odds strike yard.toml --at 24,24 --radius -1", "from 0 to 24"),
        ("odds strike yard.toml --at 24,24 --csv no/odds.csv", "cannot be written"),
        ("odds strike yard.toml --at 24,24 --csv ./yard.toml", "the file being read"),
        ("roll landing yard.toml --at 24,24 --dice 1,1,7", "A d6 has no 7"),
        ("roll landing yard.toml --at 24,24 --dice 1,,2", "not a list of die faces"),
        ("roll strike yard.toml --at 24,24 --bearing inf", "not a finite number"),
        ("odds travel --time far", "low-orbit"),
        ("odds travel --speed 0", "from 1 to"),
        ("odds comms --rule storm", "NAME=VALUE"),
        ("odds comms --rule strom=on", "Did you mean storm"),
        ("sight yard.toml --from 5,5,2 --to 24,24,0", "--from is in mid-air"),
        ("sight yard.toml --from 5,5,0 --to 15,14,0", "--to is inside Hut"),
        ("sight yard.toml --from 5,5,0 --to 40,40,0", "--to is inside Mule"),
        ("render bare.toml -o no/table.png", "no/table.png"),
        ("rules landing.chek", "Did you mean landing.check"),
        ("check cinder-well", "Did you mean cinder-wells"),
        ("check '\x1b[2J'", r"\x1b[2J: No such file"),
        ("check bare.toml '\x1b[2J'", r"\x1b[2J"),
        ("play bare.toml", "needs two"),
        ("replay yard.toml", "yard.toml"),
        ("report gone.hotlz -o report.html", "gone.hotlz"),
    ],
)
def test_bad_input(hotlz, line, says):
    result = hotlz(line)
    assert (result.exit_code, result.stdout) == (2, "")
    assert says in result.stderr


def test_scenarios(facts):
    first = facts("scenarios")["scenarios"][0]
    assert (first["game"], facts(f"check {first['id']}")["name"]) == ("skirmish", first["name"])


def test_check_lists_every_fault(hotlz):
    Path("bad.toml").write_text("[table]\nwidth = inf\ndeptj = 48")
    result = hotlz("check bad.toml --json")
    assert result.exit_code == 2
    assert json.loads(result.stdout) == {"ok": False, "faults": result.stderr.splitlines()}
    assert len(result.stderr.splitlines()) == 2


@pytest.mark.parametrize(
    ("start", "end", "visible", "cover"),
    [
        ("5,5,0", "5,25,0", True, "none"),
        ("5,14,0", "25,14,0", False, None),
        ("10,30", "10,40", True, "partial"),
    ],
)
def test_sight(facts, start, end, visible, cover):
    seen = facts(f"sight yard.toml --from {start} --to {end}")
    assert (seen["visible"], seen["cover"]) == (visible, cover)


def test_rules_lists_every_setting(hotlz, facts):
    assert {*STOCK_RULES.settings, "suppression", "ram_larger_ignores"} <= set(hotlz("rules").stdout.split())
    listed = facts("rules --game skirmish --rule pilot.ld=9")["settings"]
    assert {each["name"]: each["default"] for each in listed} == STOCK_RULES.values


def test_a_setting_leads_to_its_rule(facts):
    rule = facts("rules call.target --rule call.target=11")
    assert (rule["name"], rule["standing"]) == ("call.comms", STOCK_RULES.rules["call.comms"].standing)
    assert "must reach 11" in rule["text"]


@pytest.fixture
def opened(monkeypatch):
    calls = []
    monkeypatch.setattr("sim.window.launch.run", lambda **what: calls.append(what))
    return calls


def test_the_window_is_given_what_was_asked_for(hotlz, opened):
    sim.Game(sim.load("cinder-wells"), seed=5).save("raid.hotlz")
    for line in "", "play cinder-wells --seed 3 --rule pilot.ld=9", "play raid.hotlz", "replay raid.hotlz":
        assert hotlz(line).exit_code == 0
    menu, new, resumed, replayed = opened
    assert not any(menu.values())
    assert (new["seed"], new["scenario"].rules.pilot.ld) == (3, 9)
    assert (resumed["save"].history.seed, resumed["replay"], replayed["replay"]) == (5, False, True)
    assert "keeps its own seed" in hotlz("play raid.hotlz --seed 0").stderr


def test_the_lab_the_lessons_and_the_demo_open(hotlz, monkeypatch):
    calls = []
    for name in "lab", "learn", "demo":
        monkeypatch.setattr(f"sim.window.launch.{name}", lambda *given: calls.append(given))
    for line in "lab bare.toml", "learn", "learn mine.toml", "demo --seed 3 --rule pilot.ld=9":
        assert hotlz(line).exit_code == 0
    (table,), contents, lesson, (shown, seed, _loop) = calls
    assert (table.name, contents, lesson) == ("bare", (None,), ("mine.toml",))
    assert (shown.name, shown.rules.pilot.ld, seed) == (shipped_scenarios()[0].name, 9, 3)


def test_report(hotlz):
    sim.Game(sim.load("cinder-wells"), seed=5).save("raid.hotlz")
    assert hotlz("report raid.hotlz -o raid.html").exit_code == 0
    assert "Raid on Cinder Wells" in Path("raid.html").read_text("utf-8")
    assert hotlz("report raid.hotlz -o no/raid.html").exit_code == 2


def test_json_stands_alone_even_when_pygame_draws(hotlz):
    bare = {
        key: value for key, value in os.environ.items() if not key.startswith(("PYGAME", "SDL", "DISPLAY"))
    }
    line = ["odds", "landing", "bare.toml", "--at", "9,9", "--png", "odds.png", "--json"]
    assert json.loads(subprocess.check_output(HOTLZ + line, env=bare))["at"] == [9, 9, 0]


@pytest.mark.parametrize("line", [["rules"], ["rules", "--json"]])
def test_a_closed_pipe_is_quiet(line):
    with subprocess.Popen(HOTLZ + line, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""


def test_check_tells_of_a_lost_picture(hotlz, tmp_path):
    (tmp_path / "yard.toml").write_text('table = { width = 9, depth = 9, picture = "gone.png" }')
    assert "picture: gone.png: No such picture" in hotlz("check yard.toml").stderr
