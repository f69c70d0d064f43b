from dataclasses import replace

import pytest
import shapely

from sim.games.skirmish.rules.landing.passengers import Board, TakeOff
from sim.games.skirmish.rules.scenario import Objective, Zone
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.rules.turn.victory import BottleTest, Score
from tests.games.skirmish.games import blue, game, only, play, red, resolve, ship

BOSS, OUT = red("Boss", 5, 5, role="leader"), red("Gone", place="out")
YARD = Objective("hold", (Zone("Yard", shapely.box(0, 0, 20, 20)),))
ESCAPE = Objective("extract", side=0, fighters=1)


def at_the_end(state):
    return resolve(replace(state, turn=8, side=1), Score()).state.result


@pytest.mark.parametrize(("faces", "winner"), [((4, 4), None), ((4, 5), 1)])
def test_a_quarter_lost_tests_the_leaders_leadership(faces, winner):
    result = resolve(game(BOSS, OUT, red("Eli"), red("Fay")), BottleTest(), *faces).state.result
    assert (result and result.winner) == winner


def test_reserves_count_in_the_gang_and_the_extracted_are_no_losses():
    state = game(BOSS, OUT, red("Eli"), red("Fay"), red("Safe", place="extracted"))
    assert not resolve(state, BottleTest()).events


def test_the_best_able_leadership_stands_in():
    state = game(replace(BOSS, down=True), red("Kid", 7, 5, role="juve"), red("Ash", 9, 5))
    assert only(resolve(state, BottleTest(), 1, 1), "bottle").roll.target == 7


def test_a_gang_with_no_one_left_loses_and_nothing_more_is_played():
    state = resolve(game(OUT), BottleTest()).state
    assert (state.result.winner, Done().refusal(state)) == (1, "The game is over.")


@pytest.mark.parametrize(
    ("rex", "points"), [({}, [0, 0]), ({"down": True}, [1, 0]), ({"broken": True}, [1, 0])]
)
def test_a_zone_scores_for_the_side_with_more_able_fighters(rex, points):
    state = resolve(game(BOSS, blue("Rex", 15, 15, **rex), objective=YARD), Score()).state
    assert [side.points for side in state.sides] == points


def test_at_the_turn_limit_points_decide_and_then_losses():
    models = BOSS, OUT, blue("Rex", 40, 40)
    assert [at_the_end(game(*models, objective=goal)).winner for goal in (YARD, None)] == [0, 1]


def test_extraction_wins_at_once_and_loses_on_time():
    state = game(BOSS, ship(5, 9), objective=ESCAPE)
    assert at_the_end(state).winner == 1
    assert play(play(state, Board("Boss", "Ship")).state, TakeOff("Ship")).state.result.winner == 0


def test_a_downed_leaders_leadership_is_no_use_in_a_bottle_test():
    state = game(replace(BOSS, down=True), red("Eli"))
    test = only(resolve(state, BottleTest(), 1, 1), "bottle")
    assert (test.actor, test.roll.target) == ("Eli", 7)


def test_a_game_has_timed_out_only_if_its_last_turn_was_played():
    last_turn = replace(game(BOSS, OUT), turn=8)
    assert resolve(replace(last_turn, side=1), Score()).state.timed_out
    bottled = resolve(last_turn, BottleTest(), 6, 6).state
    assert bottled.result
    assert not bottled.timed_out
