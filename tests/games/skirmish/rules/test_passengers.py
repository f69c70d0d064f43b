from dataclasses import replace

import pytest

from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.passengers import Board, Disembark, Passengers, TakeOff, Unload
from sim.games.skirmish.rules.movement.movement import Move
from sim.games.skirmish.rules.turn.turn import Done
from sim.table.terrain import gap
from tests.games.skirmish.games import blue, game, next_turn, play, red, ship
from tests.tables import block

ELI, ASH = red("Eli", craft="Ship"), red("Ash", 24, 28.5)


def landed(*things):
    return play(game(ship(stage="aloft"), *things), Land((24, 24)), 1, 1).state


def test_a_full_ship_unloads_within_reach_of_its_hull():
    state = play(landed(*(red(f"No. {n}", craft="Ship") for n in range(8))), Unload("Ship")).state
    assert [gap(state.body(each), *state.hulls()) <= 2 for each in state.on_table] == [True] * 8


def test_a_passenger_picks_a_spot_and_then_acts_as_usual():
    state = landed(ELI)
    assert state.decision == Passengers("Ship")
    assert "within 2″ of the hull" in Disembark("Eli", (24, 28.6, 0)).refusal(state)
    assert "Ship is in the way" in Disembark("Eli", (24, 26, 0)).refusal(state)
    out = play(state, Disembark("Eli", (24, 28.5, 0))).state
    assert play(out, Move("Eli", (24, 32))).state.fighters["Eli"].at == (24, 32, 0)


def test_a_passenger_may_stay_aboard_and_get_out_later():
    state = play(landed(ELI), Done()).state
    assert state.fighters["Eli"].place == "aboard"
    assert Unload("Ship").refusal(next_turn(state).state) is None


def test_with_no_room_to_get_out_play_goes_on():
    state = landed(ELI, block("Pillar", 23, 23, 25, 25, 9))
    assert "no free spot" in Unload("Ship").refusal(state)
    assert play(state, Done()).state.phase == "movement"


def test_a_ship_sits_through_the_enemys_turn():
    state = landed(ASH)
    assert "sit through" in TakeOff("Ship").refusal(state)
    assert play(next_turn(state).state, TakeOff("Ship")).state.craft["Ship"].stage == "homebound"


def test_lifting_off_extracts_those_who_began_on_the_table():
    aboard = play(game(ship(24, 24), ASH, ELI), Board("Ash", "Ship")).state
    assert "only just boarded" in Disembark("Ash").refusal(aboard)
    gone = play(aboard, TakeOff("Ship")).state
    assert [each.place for each in gone.gang(0)] == ["extracted", "aboard"]


@pytest.mark.parametrize(
    ("things", "reason"),
    [
        ([red("Ash", 24, 29)], "must be within 2″"),
        ([replace(ASH, down=True)], "cannot board"),
        ([replace(ASH, broken=True)], "cannot board"),
        ([ASH, blue("Rex", 24, 29.5)], "cannot board"),
        ([ASH, ELI], "is full"),
    ],
)
def test_boarding_is_refused_with_its_reason(things, reason):
    assert reason in Board("Ash", "Ship").refusal(game(ship(24, 24, seats=1), *things))
