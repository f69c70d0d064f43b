from dataclasses import replace

import pytest

from sim.games.skirmish.rules.landing.landing import ChooseLZ, Land
from sim.games.skirmish.rules.landing.passengers import Passengers
from sim.games.skirmish.rules.movement.movement import Move
from sim.games.skirmish.rules.referee import Change, PlaceModel
from tests.games.skirmish.games import blue, game, next_turn, only, play, red, ship, verdicts
from tests.tables import block

ASH, ALOFT = red("Ash", 10, 10), ship(stage="aloft")


def test_a_ruling_is_logged_and_leaves_a_pending_landing_to_follow_it():
    outcome = play(game(ALOFT), Change("Ship", "ld", 12))
    assert only(outcome, "referee").line.text == "Sets Ship's ld to 12"
    assert outcome.state.decision == ChooseLZ("Ship")
    assert verdicts(play(outcome.state, Land((24, 24)), 5, 5)) == ["On target", "On target"]


def test_filling_the_last_lz_keeps_the_waiting_ship_aloft():
    lids = block("Lid", 3, -1, 49, 49, 5, walkable=False), block("Lid", -1, 3, 3, 49, 5, walkable=False)
    outcome = play(game(ALOFT, ship(name="Other"), *lids), PlaceModel("Other", (0, 0, 0)))
    assert verdicts(outcome) == ["Moves", "Stays aloft"]


@pytest.mark.parametrize("ruling", [PlaceModel("Eli", (5, 5, 0)), Change("Eli", "out", 1)])
def test_taking_the_last_passenger_off_ends_the_unloading(ruling):
    state = play(game(ALOFT, red("Eli", craft="Ship")), Land((24, 24)), 1, 1).state
    assert state.decision == Passengers("Ship")
    assert play(state, ruling).state.phase == "movement"


def test_a_craft_put_on_a_fighter_moves_it_aside():
    assert verdicts(play(game(ASH, ship()), PlaceModel("Ship", (10, 10, 0)))) == ["Moves", "Steps aside"]


def test_a_fighter_freed_from_pinning_gets_its_turn_back():
    state = next_turn(game(replace(ASH, pinned=True), red("Bex", 30, 10))).state
    assert Move("Ash", (11, 10)).refusal(play(state, Change("Ash", "pinned", 0)).state) is None


def test_putting_a_fighter_down_ends_its_pinning():
    assert play(game(replace(ASH, pinned=True)), Change("Ash", "down", 1)).state.fighters["Ash"] == replace(
        ASH, down=True
    )


def test_a_number_that_runs_to_one_is_still_logged_as_a_number():
    assert only(play(game(ship(hull=2)), Change("Ship", "damage", 1)), "referee").line.text.endswith("to 1")


@pytest.mark.parametrize(
    ("ruling", "reason"),
    [
        (PlaceModel("Rex", (10, 10, 0)), "Ash is in the way"),
        (PlaceModel("Ash", (5, 5, 3)), "in mid-air"),
        (PlaceModel("Ship", (30, 30, 0)), "in flight"),
        (Change("Ash", "luck", 1), "can change"),
        (Change("Ash", "bs", 13), "from 1 to 12"),
        (Change("Eli", "pinned", 1), "not on the table"),
        (Change("Rex", "pinned", 1), "is down"),
    ],
)
def test_an_impossible_ruling_is_refused(ruling, reason):
    assert reason in ruling.refusal(game(ASH, red("Eli"), blue("Rex", 20, 20, down=True), ALOFT))


@pytest.mark.parametrize(("wounds", "place"), [(2, "table"), (3, "out")])
def test_flesh_wounds_that_leave_no_ws_and_no_bs_put_a_fighter_out(wounds, place):
    assert play(game(ASH), Change("Ash", "flesh wounds", wounds)).state.fighters["Ash"].place == place
