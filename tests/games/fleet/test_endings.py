"""A game that can no longer be won ends at once, and one that still can goes on."""

import pytest

from sim.engine.game import Result
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.orders import PowerDown
from sim.games.fleet.rules.referee import Change
from sim.games.fleet.rules.rounds import Done, EndRound
from sim.games.fleet.rules.scenario import Objective
from sim.games.fleet.rules.victory import verdict
from tests.games.fleet.games import Game, blue, red, site

PRIZE = Objective("prize", 0, ship="Prize", home=9)
NO_TUG = Result(1, "Blue have no ship left that can tow Prize")
TOO_FAR = Result(1, "Prize is too far from 9 SU to be towed there in time")


def taken(su, **others):
    return blue("Prize", 5, su, crew=0, prize=True, **others)


@pytest.mark.parametrize("dice", [(20, 1, 1, 1, 1), (20, 1, 1, 1, 3, 1)], ids=["explodes", "engines"])
def test_the_loss_of_the_only_tug_ends_the_game(dice):
    game = Game(blue("Tug", 4, hull=0), red("Prize", 5), objective=PRIZE).at("gunnery", 1)
    assert game.do(Fire("Prize", "Tug"), *dice).state.result == NO_TUG


def test_the_game_goes_on_while_a_tug_could_power_up_or_the_prize_is_home():
    game = Game(blue("Tug", 4), blue("Other", 4), red("Prize", 5), objective=PRIZE)
    assert not game.do(PowerDown("Tug")).do(Change("Other", "crew", 0)).state.result
    assert game.do(Change("Tug", "crew", 0)).state.result == NO_TUG
    assert verdict(Game(red("Prize", 5, 9), objective=PRIZE).state) is None


@pytest.mark.parametrize(
    ("tug", "prize", "result"),
    [
        (4, taken(5, held_by="Tug"), None),
        (4, taken(4, held_by="Tug"), TOO_FAR),
        (4, taken(7), None),
        (4, taken(6), TOO_FAR),  # a round goes on the grapple
        (7, taken(1), None),  # it can be docked, and carried off by a jump
    ],
)
def test_a_prize_must_be_near_enough_for_the_rounds_that_are_left(tug, prize, result):
    game = Game(blue("Tug", tug, prize.su), prize, objective=PRIZE, options={"victory.rounds": 3})
    assert verdict(game.at("gunnery").state) == result


def test_a_round_that_is_wasted_can_put_home_out_of_reach():
    game = Game(blue("Tug", 4), taken(3, held_by="Tug"), objective=PRIZE, options={"victory.rounds": 3})
    assert verdict(game.state) is None
    assert game.at("gunnery", 0, EndRound()).do(Done()).state.result == TOO_FAR


@pytest.mark.parametrize(("people", "winner"), [(8000, None), (8001, 1)])
def test_an_evacuation_fails_when_it_is_too_slow_without_its_leader(people, winner):
    models = site("Town", "city"), site("Marshal", "person")
    game = Game(*models, objective=Objective("evacuate", 0, people=people))
    assert verdict(game.state) is None
    result = game.do(Change("Marshal", "strength", 0)).state.result
    assert result == (
        winner and Result(1, "At most 8,000 of the 8,001 people needed can reach safety in time")
    )


def test_there_is_no_refit_when_a_side_has_nothing_left_for_the_second_battle():
    game = Game(blue("A", 4), red("B", 2), spare=False, battles=2).at("piloting", 1)
    assert game.do(PowerDown("B")).state.result == Result(0, "Red have no powered ship left")
