import csv
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from click.testing import CliRunner

import sim
from sim.cli import main
from sim.files.save import read_save
from sim.playtest import pools
from sim.playtest.batch import Batch
from tests.playtest.tiny import TINY, in_process


@pytest.fixture(autouse=True)
def tiny(hotlz, monkeypatch):
    monkeypatch.setattr(pools, "local", in_process)
    Path("tiny.toml").write_text(TINY)


def test_any_game_of_the_sheet_replays_from_its_seed(facts, monkeypatch):
    found = facts("playtest tiny.toml --games 4 --seed 5 --versus Mule.ld=3 --csv a.csv --report a.html")
    assert found["games"] == sum(found["wins"].values()) + found["draws"] == 4
    assert found["versus"][0]["changes"] == {"Mule.ld": 3} and "Mule.ld = 3" in Path("a.html").read_text(
        "utf-8"
    )
    *_, row = csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())
    facts(f"playtest tiny.toml --versus Mule.ld=3 --replay {row['seed']} --save a.hotlz")
    history = read_save("a.hotlz").history
    (miss,) = (
        event.distance for event in history.events if event.line.title == "Scatter" and event.actor == "Mule"
    )
    assert (history.seed, history.state.result.reason, miss) == (
        8,
        row["reason"],
        float(row["landing_miss.=1+1"]),
    )
    opened = []
    monkeypatch.setattr("sim.window.launch.run", lambda **given: opened.append(given))
    CliRunner().invoke(main, "playtest tiny.toml --rule Mule.ld=3 --replay 8")
    assert opened[0]["replay"] and opened[0]["save"].history.events == history.events


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("", ["Wins", "Never fired", "went first in every game", "<b>Blues"]),
        ("--first-turn --versus '=1+1.stunts=always'", ["going second", "than luck", "→"]),
        ("--sweep Mule.ld=7..8", ["8 (baseline)", "Mule.ld = 7"]),
    ],
)
def test_the_tables(hotlz, line, says):
    printed = " ".join(hotlz(f"playtest tiny.toml --games 2 --seed 1 {line}").stdout.split())
    assert [each for each in says if each not in printed] == []


@pytest.mark.parametrize(
    ("line", "says"),
    [
        ("--versus strom=on", "Did you mean storm"),
        ("--versus Mul.ld=5", "Did you mean Mule.ld"),
        ("--versus Mule.ld=13", "from 1 to 12"),
        ("--versus '<b>Blues.stunts=often'", "bot, always or never"),
        ("--versus storm", "NAME=VALUE"),
        ("--versus Mule.ld=5 --versus mule.ld=10", "use --sweep"),
        ("--sweep Mule.ld=9..5", "from 2 to 16 values"),
        ("--sweep Mule.ld=5..9:0", "The step"),
        ("--sweep Mule.ld=5,6 --sweep Vex.ld=5,6", "Only one"),
        ("--games 0", "from 1 to"),
        ("--jobs 0", "from 1 to"),
        ("--report no/a.html", "no folder"),
        ("--csv tiny.toml", "the file being read"),
        ("--save a.hotlz", "needs --replay"),
    ],
)
def test_refusals(hotlz, line, says):
    result = hotlz(f"playtest tiny.toml {line}")
    assert (result.exit_code, result.stdout) == (2, "")
    assert says in result.stderr


def test_the_files_are_written_though_nobody_reads_the_output(hotlz, monkeypatch):
    """As with `| head`, where rich exits at the broken pipe."""
    monkeypatch.setattr("sim.cli.playtest.show", lambda *_: sys.exit(1))
    assert hotlz("playtest tiny.toml --games 2 --csv a.csv --report a.html").exit_code == 1
    assert len(Path("a.csv").read_text("utf-8-sig").splitlines()) == 3
    assert Path("a.html").stat().st_size


def test_a_playtest_in_which_every_game_failed_is_a_failure(hotlz, monkeypatch):
    monkeypatch.setattr("sim.playtest.bots.Bots.row", lambda matchup, seed: 1 / 0)
    result = hotlz("playtest tiny.toml --games 2 --seed 7 --csv a.csv")
    assert (result.exit_code, result.stderr) == (1, "Baseline: every game failed.\n")
    assert "Seed 8: ZeroDivisionError" in result.stdout and "failed" in Path("a.csv").read_text("utf-8")


def test_a_playtest_that_loses_its_workers_writes_what_it_has(hotlz, monkeypatch):
    def check():
        raise pools.Lost("the cluster has no workers left")

    @contextmanager
    def failing(packed, size):
        with in_process(packed, size) as crew:
            yield crew._replace(check=lambda: played and check())

    played, keep = [], Batch._keep
    monkeypatch.setattr(Batch, "_keep", lambda *given: played.append(keep(*given)))
    monkeypatch.setattr(pools, "local", failing)
    result = hotlz("playtest tiny.toml --games 9 --jobs 1 --csv a.csv")
    assert result.exit_code == 1 and "no workers left" in result.stderr
    assert len(Path("a.csv").read_text("utf-8").splitlines()) == 2


def test_every_report_names_the_swapped_rules():
    stock = sim.load("tiny.toml")
    house = sim.swap_rule(stock, "landing.mishap", lambda *arguments: None)
    found = sim.run_playtest(stock, 1, seed=1, versus=house, report="a.html", csv="a.csv")
    assert (found["swapped"], found["versus"][0]["swapped"]) == ([], ["landing.mishap"])
    assert "House rules: landing.mishap" in Path("a.html").read_text("utf-8")
    rows = csv.DictReader(Path("a.csv").read_text("utf-8-sig").splitlines())
    assert [row["swapped"] for row in rows] == ["", "landing.mishap"]
