from dataclasses import replace

import pytest
import shapely

from sim.games.skirmish.rules.landing.crash import Crash
from sim.games.skirmish.rules.landing.passengers import Board, TakeOff
from sim.games.skirmish.rules.scenario import Objective, Zone
from sim.games.skirmish.rules.turn.hopeless import Settle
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


STANDS = {"bottle.ahead": "stands"}
ENDS = {"victory.hopeless": "ends"}


def with_points(state, *points):
    return replace(state, sides=tuple(replace(s, points=p) for s, p in zip(state.sides, points, strict=True)))


@pytest.mark.parametrize(
    ("options", "enemy", "faces"), [(STANDS, 2, ()), (STANDS, 3, (6, 6)), ({}, 2, (6, 6))]
)
def test_a_switch_spares_the_gang_that_is_ahead_its_bottle_test(options, enemy, faces):
    state = with_points(game(BOSS, OUT, options=options, objective=YARD), 3, enemy)
    assert bool(resolve(state, BottleTest(), *faces).state.result) == bool(faces)


@pytest.mark.parametrize(("turn", "faces"), [(3, ()), (4, (6, 6))])
def test_no_bottle_test_is_rolled_before_its_first_turn(turn, faces):
    state = replace(game(BOSS, OUT, options={"bottle.first-turn": 4}), turn=turn)
    assert bool(resolve(state, BottleTest(), *faces).state.result) == bool(faces)


def test_a_side_loses_with_a_ship_that_must_survive():
    result = resolve(game(BOSS, ship(20, 20, must_survive=True)), Crash("Ship")).state.result
    assert (result.winner, result.reason) == (1, "Red lost Ship")
    assert not resolve(game(BOSS, ship(20, 20)), Crash("Ship")).state.result


def test_an_extraction_ends_with_its_last_ship_only_by_the_switch():
    def crashed(*more, options):
        state = game(BOSS, ship(20, 20), *more, objective=ESCAPE, options=options)
        return resolve(state, Crash("Ship")).state.result

    assert crashed(options=ENDS).reason == "Red have no ship left to fly them out"
    assert not crashed(ship(name="Spare"), options=ENDS)
    assert not crashed(options={})


def test_an_extraction_ends_when_too_few_are_left_but_the_downed_may_yet_get_up():
    def settled(second):
        goal = replace(ESCAPE, fighters=2)
        state = game(BOSS, second, red("Reserve"), ship(), objective=goal, options=ENDS)
        return resolve(state, Settle()).state.result

    assert settled(replace(OUT, reinforcement=False)).reason == "Red must fly 2 out, and have 1 fighter left"
    assert not settled(red("Eli", 9, 9, down=True))


@pytest.mark.parametrize(("turn", "over"), [(4, False), (5, True)])
def test_an_extraction_ends_when_its_ship_cannot_be_back_in_time(turn, over):
    # From low orbit, a ship of Speed 2 needs at least two rolls each way.
    state = replace(game(BOSS, red("Eli", 30, 30), ship(20, 20), objective=ESCAPE, options=ENDS), turn=turn)
    assert bool(play(state, TakeOff("Ship")).state.result) == over


@pytest.mark.parametrize(
    ("lead", "options", "must_survive", "over"),
    [(4, STANDS, False, False), (5, STANDS, False, True), (5, {}, False, False), (5, STANDS, True, False)],
)
def test_a_game_for_zones_ends_once_nothing_could_undo_the_lead(lead, options, must_survive, over):
    state = game(BOSS, ship(30, 30, must_survive=must_survive), objective=YARD, options=ENDS | options)
    state = with_points(replace(state, turn=7), lead, 0)  # the yard is scored four more times
    assert bool(resolve(state, Settle()).state.result) == over
