"""Deployment, and the order of a turn."""

import pytest

from sim.engine.game import Begin
from sim.games.skirmish.game import set_up
from sim.games.skirmish.rules.movement.movement import Move
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.turn.deployment import Deploy
from sim.games.skirmish.rules.turn.turn import Done
from tests.games.skirmish.games import blue, game, next_turn, play, red, ship

ASH, REX = red("Ash", 10, 10), blue("Rex", 30, 10)


def begun(deploy=False, **options):
    return play(set_up(game(ASH, REX, options=options).scenario, deploy), Begin()).state


def moving(*things):
    return play(set_up(game(*things).scenario), Begin()).state


def test_sides_deploy_and_then_alternate_whole_turns():
    state, seen = begun(deploy=True), []
    for _ in range(7):
        seen.append(f"{state.turn} {state.sides[state.side].name} {state.phase}")
        state = play(state, Done()).state
    assert seen == [
        "0 Red deployment",
        "0 Blue deployment",
        "1 Red movement",
        "1 Red shooting",
        "1 Blue movement",
        "1 Blue shooting",
        "2 Red movement",
    ]


def test_a_fighter_deploys_within_its_zone_or_stays_in_reserve():
    state = begun(deploy=True)
    assert "outside the deployment zone" in Deploy("Ash", (10, 16.1, 0)).refusal(state)
    assert play(state, Deploy("Ash", (10, 15, 0))).state.fighters["Ash"].at == (10, 15, 0)
    assert play(state, Deploy("Ash")).state.fighters["Ash"].in_reserve


def test_a_command_out_of_its_time_is_refused():
    assert "belongs to shooting" in Shoot("Ash", "Rex", "autogun").refusal(begun())
    assert "whose turn it is" in Move("Rex", (30, 11)).refusal(begun())
    arriving = game(ASH, ship(stage="aloft"))
    assert "Settle the arrival" in Move("Ash", (10, 11)).refusal(arriving)
    assert "must be placed first" in Done().refusal(arriving)


@pytest.mark.parametrize(("ruling", "facing"), [("on", 90), ("off", 0)])
def test_a_fighter_with_no_enemy_in_its_arc_turns_to_one(ruling, facing):
    assert play(begun(turn_to_face=ruling), Done()).state.fighters["Ash"].facing == facing


@pytest.mark.parametrize(
    ("ahead", "facing"),
    [
        ([blue("Sal", 10, 40)], 90),
        ([blue("Sal", 10, 32)], 0),
        ([blue("Sal", 10, 15), red("Bex", 11, 15)], 90),
        ([blue("Sal", 10, 15, down=True)], 90),
    ],
    ids=["out of range", "in range", "in a fight", "down"],
)
def test_only_an_enemy_that_could_be_shot_stops_the_turn(ahead, facing):
    assert play(moving(ASH, REX, *ahead), Done()).state.fighters["Ash"].facing == facing


def test_the_turn_passes_over_a_nearer_enemy_who_cannot_be_shot():
    fighting = blue("Sal", 4, 10), red("Bex", 3, 10)
    assert play(moving(ASH, REX, *fighting), Done()).state.fighters["Ash"].facing == 90


def test_a_side_with_nothing_to_choose_is_passed_over():
    state = next_turn(game(REX)).state
    assert (state.side, state.phase) == (1, "movement")
