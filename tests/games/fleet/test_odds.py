"""The odds, against the reference figures, icepool and the engine's own frequencies."""

import json
from fractions import Fraction
from math import sqrt

import icepool
import pytest
from click.testing import CliRunner

from sim.cli import main
from sim.dice.sources import Seeded
from sim.games.fleet.game import FLEET
from sim.games.fleet.odds import boarding_odds, collision_odds, shot_odds
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.piloting import Ram
from sim.games.fleet.rules.ships import STOCK_RULES
from tests.games.fleet.games import Game, blue, red

TRIALS = 400


def ram(size, target, *more):
    return CliRunner().invoke(
        main, ["odds", "ram", "--class", str(size), "--target-class", str(target), *more]
    )


def facts(*given):
    found = json.loads(ram(*given, "--json").output)
    return [
        tuple(found[who][key] for key in ("damage_dice", "critical_rolls", "explodes"))
        for who in ("rammer", "target")
    ]


def test_the_reference_collisions():
    assert facts(4, 5) == [(5, 1, 0.25), (4, 1, 0.25)]
    fighter, dreadnought = facts(1, 8)
    assert (fighter[:2], dreadnought) == ((8, 7), (1, 1, 0.25))
    assert facts(1, 8, "--rule", "ram_larger_ignores=1-2")[1] == (1, 1, 0)
    assert facts(8, 1) == [dreadnought, fighter]


def test_the_fighter_s_eight_rolls_by_another_route():
    def roll(state, face):
        total = face - (state == "shaken")
        return "gone" if state == "gone" or total <= 2 else "shaken" if total >= 7 else state

    fighter = icepool.map(roll, icepool.Die(["sound"]), icepool.d8, repeat=8)
    assert facts(1, 8)[0][2] == pytest.approx(float(fighter.probability("gone")), abs=1e-12)


def test_the_command_prints_a_table_and_refuses_a_class_that_there_is_not():
    assert "25.0%" in ram(4, 5).output
    refused = ram(9, 1)
    assert refused.exit_code == 2 and "--class" in refused.output


def close(results, chance):
    return abs(sum(results) / TRIALS - chance) <= 4 * sqrt(chance * (1 - chance) / TRIALS)


def test_rams_and_shots_turn_out_as_their_odds_say():
    wing, mark = blue("A", "wing", hull=12), red("B", 3, hull=4, damaged=("frame",))
    game = Game(wing, mark, options={"check.average": 1})
    ends = [FLEET.apply(game.state, Ram("A", "B"), Seeded(seed)).state.ships for seed in range(TRIALS)]
    for ship, other in (wing, mark), (mark, wing):
        chance = collision_odds(STOCK_RULES, ship, other).harm.destroyed
        assert close([each[ship.name].stage == "destroyed" for each in ends], chance)
    game.at("gunnery")
    ends = [FLEET.apply(game.state, Fire("A", "B"), Seeded(seed)).state.ships for seed in range(TRIALS)]
    check, harm = shot_odds(STOCK_RULES, wing, mark)
    assert (check.chance, harm.destroyed) == (Fraction(8, 20), Fraction(5, 6) * Fraction(3, 8))
    assert close([each["B"].stage == "destroyed" for each in ends], check.chance * harm.destroyed)


def test_boarding_odds():
    odds = boarding_odds(STOCK_RULES, blue("A", 2, crew=2), red("B", 5, crew=1), rounds=2)
    assert odds == (Fraction(6, 20), Fraction(3, 4), Fraction(1, 6) * Fraction(15, 36))
