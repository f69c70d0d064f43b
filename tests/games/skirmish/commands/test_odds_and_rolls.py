import csv
from pathlib import Path

import pytest
from pytest import approx


def test_landing_odds(facts):
    odds = facts("odds landing yard.toml --at '24, 24' --stunt 'Hot and Heavy'")
    assert [odds[key] for key in ("on_target", "sloppy", "crash")] == approx([1 / 6, 5 / 72, 1 / 72])
    assert sum(odds[key] for key in ("on_target", "clear", "obstructed", "overshoot")) == approx(1)
    assert facts("odds landing bare.toml --at 24,24")["mean_distance"] == approx(49 / 9)


@pytest.mark.parametrize("how", ["--ld 9", "--rule pilot.ld=9", "--rule landing.deviation-dice=1"])
def test_a_better_pilot(facts, how):
    assert facts(f"odds landing bare.toml --at 24,24 {how}")["on_target"] == approx(7 / 12)


def test_strike_odds(facts):
    odds = facts("odds strike yard.toml --at 37,10 --weapon Barrage")
    assert odds["on_target"] == approx(5 / 18)
    assert sum(each["probability"] for each in odds["levels"]) == approx(1 - odds["off_table"])
    assert list(odds["hit"]) == ["=Top[/]", "Under", "Søren"]
    assert (odds["hit"]["Under"], list(odds["ships_hit"])) == (0, ["Mule"])


def test_options_overrule_the_weapon(facts):
    odds = facts(
        "odds strike yard.toml --at 37,10 --weapon barrage --deviation 0 --targeting 12 --radius 1.5"
    )
    assert odds["hit"] == {"=Top[/]": 1, "Under": 0, "Søren": 0.5}


@pytest.mark.parametrize("time", ["15", "low-orbit", "'Low orbit'"])
def test_travel_odds(facts, time):
    arrived = facts(f"odds travel --time {time} --speed 3")["arrived_by"]
    assert arrived == [1 / 36, 193 / 648, 9389 / 11664, 417629 / 419904, 1]


def test_only_a_certainty_reads_100_percent(hotlz):
    lines = hotlz("odds travel --time 60 --speed 1").stdout.splitlines()
    assert ">99.9%" in lines[-2]
    assert [line for line in lines if "100%" in line] == lines[-1:]


@pytest.mark.parametrize(
    ("how", "chance"), [("--value 2", 13 / 18), ("--value -2", 1 / 6), ("--value 2 --rule storm=on", 5 / 12)]
)
def test_comms_odds(facts, how, chance):
    assert facts(f"odds comms --target 8 {how}")["success"] == chance


def test_names_are_neither_markup_nor_formulas(hotlz):
    assert "=Top[/] ([red]Reds)" in hotlz("odds strike yard.toml --at 37,10 --csv odds.csv").stdout
    rows = list(csv.DictReader(Path("odds.csv").read_text("utf-8-sig").splitlines()))
    assert [row["name"] for row in rows if row["figure"] == "hit"] == ["'=Top[/]", "Under", "Søren"]
    assert sum(float(row["value"]) for row in rows if row["figure"] == "distance") == approx(1)


@pytest.mark.parametrize(
    ("line", "total", "dice", "distance", "mishap", "outcome", "position"),
    [
        ("--at 15,14 --dice 3,3", 6, 0, 0, None, "on_target", [15, 14, 6]),
        ("--at 24,24 --dice 4,4,1,2 --bearing -90", 8, 2, 3, None, "clear", [21, 24, 0]),
        ("--at 24,14 --dice 3,4,3 --bearing 270", 7, 1, 3, None, "obstructed", [22, 14, 0]),
        ("--at 24,46 --dice 3,4,3 --bearing 0", 7, 1, 3, None, "overshoot", [24, 48]),
        ("--at 37,14,0 --stunt nifty-flying --dice 1,1", 4, 0, 0, None, "on_target", [37, 14, 0]),
        (
            "--at 24,24 --ld 12 --stunt touch-and-go --dice 5,6,6,1,1,1 --bearing 0",
            13,
            3,
            3,
            "crash",
            "clear",
            [24, 27, 0],
        ),
    ],
)
def test_rolling_a_landing(facts, line, total, dice, distance, mishap, outcome, position):
    rolled = facts(f"roll landing yard.toml {line}")
    keys = "total", "deviation_dice", "distance", "mishap", "outcome"
    assert [rolled[key] for key in keys] == [total, dice, distance, mishap, outcome]
    assert rolled["position"] == approx(position, abs=1e-3)


@pytest.mark.parametrize(
    ("line", "distance", "position", "hit"),
    [
        ("--at 37,10 --dice 3,4,4", 0, [37, 10, 4.25], ["=Top[/]", "Søren"]),
        ("--at 37,8 --dice 4,4,2,3 --bearing 0", 2, [37, 10, 4.25], ["=Top[/]"]),
        ("--at 37,10 --weapon torpedo --dice 1,1", 0, [37, 10, 4.25], ["=Top[/]", "Under", "Søren"]),
        ("--at 1,1 --dice 4,4,2 --bearing 180", 2, None, []),
    ],
)
def test_rolling_a_strike(facts, line, distance, position, hit):
    rolled = facts(f"roll strike yard.toml {line}")
    assert [rolled[key] for key in ("distance", "position", "hit")] == [distance, position, hit]


def test_the_seed_that_is_drawn_repeats_the_roll(facts):
    first = facts(line := "roll landing yard.toml --at 24,24 --ld 2")
    assert facts(f"{line} --seed {first['seed']}") == first


def test_a_referee_is_told_each_step_and_what_was_not_used(hotlz):
    told = hotlz("roll landing yard.toml --at 24,24 --dice 1,2,5,6 --bearing 9 --seed 4").stdout
    for words in "[1] [2]", "Sets down on the ground", "unused: 5, 6", "bearing was not needed", "--seed 4":
        assert words in told
