"""A slip in a house rule is bad input that names the rule."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest

import sim
from sim.dice.rolls import Check, Roll
from sim.files.scenario import parse_scenario
from sim.games.fleet.odds import collision_odds
from sim.games.fleet.rules import ships
from sim.games.massed.rules import units
from sim.games.massed.rules.fighting.suppression import Target, pressure
from sim.games.skirmish.rules.landing.pot_shots import pot_shot_check
from tests.playtest.tiny import TINY

YARD = parse_scenario(TINY)
ROLL = Roll((3, 4))
ASKS = {
    "landing.check": lambda scenario: sim.landing_odds(scenario, (12, 6)),
    "landing.mishap": lambda scenario: sim.landing_odds(scenario, (12, 6)),
    "orbital.targeting": lambda scenario: sim.strike_odds(scenario, (12, 6)),
    "travel.roll": sim.travel_odds,
    "call.comms": sim.comms_odds,
}


def one_die_fewer(usual, cup, flight):
    roll, dice = usual(cup, flight)
    return roll, dice - 1


def sixes_explode(usual, cup, flight):
    while cup.roll("again") == (6,):
        pass
    return ROLL, 0


def rolls_for_ever(usual, cup, flight):
    while True:
        cup.roll("again")


@pytest.mark.parametrize(
    ("name", "result", "cause"),
    [
        ("landing.check", (ROLL, "2d3"), "'2d3' where a whole number from 0 to 200 belongs"),
        ("landing.check", (ROLL, 1.5), "1.5 where a whole number"),
        ("landing.check", (ROLL, math.nan), "nan where"),
        ("landing.check", (ROLL, 10**400), "from 0 to 200"),
        ("landing.check", (7, 1), "7 where a Roll"),
        ("landing.check", (Roll(7), 1), "7 where a tuple"),
        ("landing.check", None, "None where a tuple of 2"),
        ("landing.mishap", (ROLL, "boom"), "'boom' where 'sloppy' or 'crash'"),
        ("landing.mishap", "crash", "a tuple of 2 or None"),
        ("orbital.targeting", (ROLL, 5000), "5000 where"),
        ("travel.roll", True, "True where a Check"),
        ("travel.roll", Check(-1, 7), "-1 where"),
        ("call.comms", Check(2, "7+"), "'7+' where"),
        ("call.comms", Check(2, math.nan), "nan where"),
        ("call.comms", Check(2, 7, sides=0), "0 where a whole number from 1"),
        ("call.comms", Check(2, 7, (1,)), "1 where a Modifier"),
    ],
)
def test_a_result_that_does_not_fit(name, result, cause):
    with pytest.raises(sim.BadInput, match=f"house rule for {name} returned") as refusal:
        ASKS[name](sim.swap_rule(YARD, name, lambda *arguments: result))
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("house_rule", "cause"),
    [
        (one_die_fewer, "returned -1 where"),
        (lambda cup: None, "raised TypeError"),
        (lambda usual, cup, flight: flight.leadership, "raised AttributeError"),
        (lambda usual, cup, flight: cup.roll("mine", -1), "0 to 200 dice, not -1"),
        (lambda usual, cup, flight: cup.roll("mine", "2d3"), "0 to 200 dice, not '2d3'"),
        (lambda usual, cup, flight: cup.roll("mine", 20), "too many dice"),
        (lambda usual, cup, flight: [cup.roll("mine", 4) for _ in range(3)], "too many dice"),
        (sixes_explode, "too many dice"),
        (rolls_for_ever, "too many dice"),
        ("2d3", "must be a function"),
    ],
)
def test_a_rule_that_goes_wrong(house_rule, cause):
    with pytest.raises(sim.BadInput, match=r"house rule for landing\.check") as refusal:
        sim.landing_odds(sim.swap_rule(YARD, "landing.check", house_rule), (12, 6))
    assert cause in str(refusal.value)


def test_a_game_is_unchanged_by_a_rule_that_goes_wrong():
    game = sim.Game(sim.swap_rule(YARD, "landing.check", rolls_for_ever), seed=1)
    before = game.events
    with pytest.raises(sim.BadInput, match=r"landing\.check .* more than 1000 times"):
        game.land((12, 6))
    assert (game.events, game.waiting_for) == (before, "lz")


def test_the_other_games_rules_are_held_to_the_same():
    ship = ships.Ship.new("Gnat", 0, next(iter(ships.DESIGNS.values())), 1)
    with pytest.raises(sim.BadInput, match=r"ram\.damage returned -1"):
        collision_odds(ships.STOCK_RULES.swapped("ram.damage", lambda *_: -1), ship, ship)
    rules = units.STOCK_RULES.swapped("suppression.weapons", lambda *_: math.nan)
    with pytest.raises(sim.BadInput, match=r"suppression\.weapons returned nan"):
        pressure(rules, Target(5, False, 0, 0, 4), [(6, 0)])


def test_lists_and_other_kinds_of_number_will_do(tmp_path):
    house = sim.swap_rule(YARD, "landing.check", lambda *_: [Roll([np.int64(1), 2]), 1.0])
    game = sim.Game(house, seed=1)
    assert game.land((12, 6))[0].roll.faces == (1, 2)
    game.save(tmp_path / "game.hotlz")
    for target, chance in (7.5, 15 / 36), (math.inf, 0):
        house = sim.swap_rule(YARD, "call.comms", lambda *_, target=target: Check(2, target))
        assert sim.comms_odds(house) == pytest.approx(chance)


@pytest.mark.parametrize(
    "check", [Check(3, 11), Check(2, 9, under=True, always_passes=14, sides=8), Check(0, 0)]
)
def test_a_checks_chance_is_the_share_of_falls_that_pass(check):
    falls = list(product(range(1, check.sides + 1), repeat=check.dice))
    assert check.chance * len(falls) == sum(map(check.passes, falls))


def test_a_check_of_many_dice_has_a_chance():
    assert Check(41, 144).chance == 0.5  # the mean is 143.5


def test_the_pot_shot_rule_is_given_an_initiative():
    house = sim.swap_rule(YARD, "landing.pot-shots", lambda usual, initiative: usual(initiative + 1))
    fighter = house.fighters[0]
    assert pot_shot_check(house.rules, fighter).chance == Fraction(fighter.profile.i + 1, 6)
