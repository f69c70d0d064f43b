import pytest

from sim.games.skirmish.rules.movement.hiding import Hide
from sim.games.skirmish.rules.movement.movement import Charge, Move
from sim.games.skirmish.rules.shooting.shooting import Shoot
from tests.games.skirmish.games import blue, game, in_phase, play, red
from tests.tables import block

COVER, REX = block("Barrier", 9, 11, 11, 11.4, 1, walkable=False), blue("Rex", 10, 18)


def hiding(*things):
    return play(game(red("Ash", 10, 10), COVER, *things), Hide("Ash")).state


def test_a_hidden_fighter_can_be_neither_shot_nor_charged():
    state = hiding(REX)
    assert "hiding" in Shoot("Rex", "Ash", "autogun").refusal(in_phase(state, "shooting", 1))
    assert "hiding" in Charge("Rex", "Ash").refusal(in_phase(state, "movement", 1))


@pytest.mark.parametrize(
    ("ash", "reason"),
    [
        (red("Ash", 20, 10), "clear view"),
        (red("Ash", 10, 10, action="run"), "after running"),
        (red("Ash", 10, 10, shot=True), "after running"),
    ],
)
def test_hiding_takes_cover_and_a_quiet_turn(ash, reason):
    assert reason in Hide("Ash").refusal(game(ash, COVER, REX))


@pytest.mark.parametrize(("to", "hidden"), [((10, 14.1), True), ((10, 14), False), ((15, 12), False)])
def test_an_enemy_finds_it_by_a_clear_view_or_within_its_initiative(to, hidden):
    state = play(in_phase(hiding(REX), "movement", 1), Move("Rex", to)).state
    assert state.fighters["Ash"].hidden == hidden


def test_shooting_gives_it_away():
    state = play(in_phase(hiding(REX), "shooting"), Shoot("Ash", "Rex", "autogun"), 1).state
    assert not state.fighters["Ash"].hidden
