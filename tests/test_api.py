"""`import sim`, as docs/api.md promises it."""

import doctest
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import sim
from tests.playtest.tiny import in_process

PAGE = Path(__file__).parents[1] / "docs" / "api.md"
LZ = (24, 20)
DUEL = """
table = { width = 48, depth = 48 }
[[side]]
ship = [{ name = "Mule", at = [10, 5] }, { name = "Kite" }]
fighter = [
    { name = "Vex", at = [13, 5], weapons = ["lasgun"] }, { name = "Ida", at = [20, 10] }, { name = "Sol" },
]
[[side]]
fighter = [{ name = "Orla", at = [20, 15] }, { name = "Bo", at = [13, 25] }]
"""


@pytest.fixture(scope="module")
def wells():
    return sim.load("cinder-wells")


@pytest.fixture
def duel(tmp_path):
    (path := tmp_path / "duel.toml").write_text(DUEL)
    return sim.Game(sim.load(path, {"travel.time": 2}), seed=1)


def test_the_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sim.playtest.pools.local", in_process)
    failed, tried = doctest.testfile(str(PAGE), module_relative=False, encoding="utf-8")
    assert tried and not failed


def test_every_public_name_is_documented():
    assert [
        name for name in sim.__all__ if name not in PAGE.read_text("utf-8") or not getattr(sim, name)
    ] == []
    assert not hasattr(sim, "Scenario")


def test_neither_the_api_nor_the_commands_import_what_draws():
    script = """
import sys, sim, sim.cli, sim.games.skirmish.commands.odds, sim.games.skirmish.commands.best
wells = sim.load('cinder-wells')
sim.Game(wells).bot()
repr(sim.landing_odds(wells, (24, 20)))
print('pygame' in sys.modules, 'matplotlib' in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "False False\n"


def test_a_swapped_rule_governs_play_as_well_as_odds(wells):
    sure = sim.swap_rule(wells, "landing.check", lambda usual, cup, flight: (sim.Roll((1, 1)), 0))
    assert sim.landing_odds(sure, LZ).on_target == 1
    assert sim.landing_odds(wells, LZ).on_target == pytest.approx(5 / 12)
    for seed in range(4):
        (game := sim.Game(sure, seed)).land(LZ)
        assert game.position("Shrike") == (*LZ, 0)


def test_the_other_rules_can_be_swapped_together(wells):
    for name, rule in {
        "landing.mishap": lambda usual, cup, total: (sim.Roll(cup.roll("mishap", 1)), "crash"),
        "orbital.targeting": lambda usual, cup, targeting, deviation: usual(cup, 12, 0),
        "travel.roll": lambda usual, speed, roll: sim.Check(1, 4 if roll == 1 else 1),
        "call.comms": lambda usual, communications, troubles: usual(0, troubles),
    }.items():
        wells = sim.swap_rule(wells, name, rule)
    assert sim.landing_odds(wells, LZ).crash == sim.strike_odds(wells, LZ, weapon="barrage").on_target == 1
    assert sim.travel_odds(wells) == [0.5, 1]
    assert sim.comms_odds(wells, target=12) == 1 / 36


def test_numpy_numbers_serve(wells):
    assert sim.landing_odds(wells, np.array(LZ), ld=np.int64(9)) == sim.landing_odds(wells, LZ, ld=9)


@pytest.mark.parametrize(
    ("ask", "says"),
    [
        (lambda wells: sim.landing_odds(wells, "24"), "A point is"),
        (lambda wells: sim.landing_odds(wells, (np.nan, 3)), "A point is"),
        (lambda wells: sim.landing_odds(wells, LZ, ld=7.5), "whole number"),
        (lambda wells: sim.landing_odds(wells, LZ, stunts="hot-n-heavy"), "Did you mean hot-and-heavy"),
        (lambda wells: sim.strike_odds(wells, LZ, radius="wide"), "radius is a number"),
        (lambda wells: sim.swap_rule(wells, "landing.chek", print), "Did you mean landing.check"),
        (lambda wells: sim.load("cinder-wells", {"pilot.lb": 9}), "Did you mean pilot.ld"),
        (lambda wells: sim.Game(wells).done(), "must be placed first"),
    ],
)
def test_refusals(wells, ask, says):
    with pytest.raises(sim.BadInput, match=says):
        ask(wells)


def test_moving_charging_and_shooting(duel):
    duel.move("Vex", [13, 8])
    duel.charge("Ida", "Orla")
    assert (duel.position("Vex"), duel.position("Ida")[1] > 13) == ((13, 8, 0), True)
    duel.done()
    assert (duel.turn, duel.waiting_for) == (1, "shooting")
    assert any(event.roll for event in duel.shoot("Vex", "Bo", "lasgun"))


def test_boarding_and_leaving(duel):
    duel.board("Vex", "Mule")
    duel.take_off("Mule")
    assert duel.position("Vex") is duel.position("Mule") is None
    duel.undo()
    assert duel.position("Mule") == (10, 5, 0)
    duel.redo()
    assert duel.position("Mule") is None


def until_it_arrives(game):
    while game.waiting_for in ("movement", "shooting"):
        game.done()
    return game.waiting_for


def test_calling_a_ship(duel):
    duel.call_craft("Kite", "Sol")
    assert until_it_arrives(duel) == "lz"
    duel.land((30, 30))
    assert duel.waiting_for == "passengers"


def test_calling_a_torpedo(duel):
    duel.call_strike("torpedo")
    assert until_it_arrives(duel) == "aim"
    assert duel.aim((30, 30))[0].rule == "orbital.targeting"


def test_the_bot_plays_to_the_end(duel):
    while duel.waiting_for:
        duel.bot()
    assert duel.result.reason
    with pytest.raises(sim.BadInput, match="over"):
        duel.bot()


def never_a_mishap(usual, cup, total):
    return None


def always_double_six(usual, cup, flight):
    return sim.Roll((6, 6)), 0


def test_a_saved_game_goes_on_under_its_swapped_rules_or_when_told_not_to(tmp_path):
    path = tmp_path / "house.hotlz"
    house = sim.swap_rule(sim.load("cinder-wells"), "landing.check", always_double_six)
    sim.Game(house, seed=2).save(path)
    sim.Game.load(path).save(path)
    for other in (None, {"landing.mishap": never_a_mishap}):
        with pytest.raises(sim.BadInput, match=r"landing\.check.*stock_rules=True"):
            sim.Game.load(path, swapped=other).land((24, 20))
    again = sim.Game.load(path, swapped={"landing.check": always_double_six})
    assert again.land((24, 20))[0].roll.faces == (6, 6)
    assert sim.Game.load(path, stock_rules=True).land((24, 20))[0].roll.faces == (6, 3)


def test_a_save_replaces_a_scenario_only_by_force(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("[table]")
    game = sim.Game(sim.load("cinder-wells"), seed=2)
    with pytest.raises(sim.BadInput, match=r"is a scenario.*force=True"):
        game.save(path)
    assert path.read_text() == "[table]"
    game.save(path, force=True)
    assert sim.Game.load(path).seed == 2
