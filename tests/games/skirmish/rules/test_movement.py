from dataclasses import replace

import pytest

from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.movement.movement import Charge, Face, Move
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.table.terrain import Ground, Ladder
from tests.games.skirmish.games import blue, game, in_phase, only, play, red, ship
from tests.tables import block

ASH = red("Ash", 10, 10)


def moved(state, command):
    return play(state, command).state.fighters["Ash"]


@pytest.mark.parametrize(("x", "action"), [(14, "walk"), (14.1, "run"), (18, "run")])
def test_beyond_m_a_walk_becomes_a_run(x, action):
    ash = moved(game(ASH), Move("Ash", (x, 10)))
    assert (ash.at, ash.action, ash.facing) == ((x, 10, 0), action, 90)


def test_a_fighter_who_has_spent_its_move_still_turns_freely():
    state = play(game(ASH), Move("Ash", (18, 10), facing=-90)).state
    assert state.fighters["Ash"].facing == 270
    assert "has had its move" in Move("Ash", (12, 10)).refusal(state)
    assert moved(state, Face("Ash", 45)).facing == 45


@pytest.mark.parametrize(
    ("to", "reason"),
    [
        ((18.1, 10), "runs 8″ at most"),
        ((10, 7), "inside Hut"),
        ((10, 12, 3), "in mid-air"),
        ((12, 10), "Bex is in the way"),
        ((10, 13), "Only a charge"),
    ],
)
def test_a_bad_move_is_refused_with_its_reason(to, reason):
    state = game(ASH, red("Bex", 12, 10), blue("Rex", 10, 14), block("Hut", 8, 6, 12, 8, 3))
    assert reason in Move("Ash", to).refusal(state)


@pytest.mark.parametrize(
    ("between", "straight"),
    [
        (block("Barrier", 12.8, 9, 13.2, 11, 1, walkable=False), True),
        (block("Wall", 12.8, 9, 13.2, 11, 1.1, walkable=False), False),
        (red("Bex", 13, 10), True),
        (blue("Rex", 13, 10, hidden=True), False),
        (ship(13, 11), False),
    ],
)
def test_low_barriers_and_friends_are_no_obstacle(between, straight):
    assert (moved(game(ASH, between), Move("Ash", (16, 10))).moved == pytest.approx(6)) == straight


def test_difficult_ground_costs_double():
    mud = Ground("Mud", block("", 11, 0, 12, 48, 1).shape, difficult=True)
    assert moved(game(ASH, ground=(mud,)), Move("Ash", (13, 10))).moved == pytest.approx(4)


def test_a_ladder_costs_its_height():
    state = game(ASH, block("Hut", 11, 5, 20, 15, 3), ladders=(Ladder("Ladder", (11, 10), 3),))
    assert moved(state, Move("Ash", (12, 10, 3))).moved == pytest.approx(5, abs=0.1)


def test_a_run_stops_within_eight_of_a_visible_enemy_and_gives_no_shot():
    state = play(game(ASH, blue("Rex", 10, 25)), Move("Ash", (10, 18))).state
    assert state.fighters["Ash"].at == pytest.approx((10, 16, 0))
    assert "ran" in Shoot("Ash", "Rex", "autogun").refusal(in_phase(state, "shooting"))
    assert "a run stops" in Move("Ash", (10, 15)).refusal(game(ASH, blue("Rex", 10, 20)))


def test_a_charge_ends_in_contact():
    state = play(game(ASH, blue("Rex", 10, 19)), Charge("Ash", "Rex")).state
    assert state.engaged(state.fighters["Ash"])


def test_a_short_charge_goes_as_far_as_it_can_and_ends_the_turn():
    outcome = play(game(ASH, blue("Rex", 10, 22)), Charge("Ash", "Rex"))
    assert only(outcome, Moved).path[-1] == pytest.approx((10, 18, 0))
    assert "charged" in Shoot("Ash", "Rex", "autogun").refusal(in_phase(outcome.state, "shooting"))


def test_a_downed_fighter_only_crawls():
    state = game(replace(ASH, down=True), blue("Rex", 10, 13))
    assert moved(state, Move("Ash", (12, 10))).action == "crawl"
    assert "crawls 2″ at most" in Move("Ash", (12.1, 10)).refusal(state)
    assert "is down" in Charge("Ash", "Rex").refusal(state)
