"""Pods, the teleporter and the scanner."""

import pytest

from sim.games.skirmish.rules.calling.calls import CallCraft, Sweep, Teleport
from sim.games.skirmish.rules.landing.passengers import Unload
from sim.games.skirmish.rules.movement.movement import Move
from sim.games.skirmish.rules.strikes.strikes import Aim
from sim.table.terrain import apart
from tests.games.skirmish.games import blue, game, next_turn, play, pod, red, verdicts
from tests.tables import block

ASH, ELI = red("Ash", 2, 2), red("Eli", craft="Pod")


def arrived(*things, kind="pod"):
    return next_turn(game(ASH, pod(kind, stage="aloft"), *things)).state


def test_a_drop_pod_travels_scatters_and_unloads():
    away = play(game(ASH, red("Eli"), pod()), CallCraft("Pod", ("Eli",))).state
    down = play(next_turn(away, 6, 6).state, Aim((24, 24)), 3, 4, 5, bearings=[0]).state
    assert down.craft["Pod"].at == (24, 29, 0)
    assert play(down, Unload("Pod")).state.fighters["Eli"].place == "table"


def test_by_a_switch_a_pod_is_aimed_at_the_call():
    away = play(game(ASH, pod("supply"), options={"aim_at": "call"}), CallCraft("Pod", (), (9, 9))).state
    assert next_turn(away, 6, 6, 1, 1).state.craft["Pod"].at == (9, 9, 0)


def test_a_pod_settles_on_the_nearest_point_clear_for_it():
    state = arrived(block("Mast", 23, 20, 30, 28, 5, walkable=False), kind="supply")
    assert play(state, Aim((24, 24)), 1, 1).state.craft["Pod"].at == pytest.approx((22, 24, 0), abs=1e-4)


def test_a_pod_with_nowhere_clear_stays_aloft_with_its_passengers():
    outcome = play(arrived(ELI, block("Lid", -1, -1, 49, 49, 5, base=4, walkable=False)), Aim((9, 9)), 1, 1)
    assert verdicts(outcome)[-1] == "Stays aloft"
    assert (outcome.state.phase, outcome.state.fighters["Eli"].place) == ("movement", "aboard")


def test_beyond_the_edge_a_pod_is_lost_and_its_passengers_walk_on():
    gone = play(arrived(ELI), Aim((46, 24)), 3, 4, 5, bearings=[90]).state
    assert gone.craft["Pod"].stage == "lost"
    assert next_turn(gone).state.deployed(0)[1].at == (48, 24, 0)


@pytest.mark.parametrize(("y", "empty"), [(22.5, ()), (22, ("autogun",))])
def test_touching_a_supply_pod_restores_weapons(y, empty):
    state = game(red("Ash", 24, 20, empty=("autogun",)), pod("supply", stage="landed", at=(24, 24, 0)))
    assert play(state, Move("Ash", (24, y))).state.fighters["Ash"].empty == empty


def test_the_teleporter_sets_fighters_down_at_once_under_open_sky():
    state = game(ASH, red("Eli"), red("Fay"), block("Canopy", 22, 20, 30, 28, 4, base=3, walkable=False))
    state = play(state, Teleport(("Eli", "Fay"), (20, 24)), 3, 4, 1, 2, bearings=[90]).state
    first, second = (each.at for each in state.deployed(0)[1:])
    assert (first[0], apart(first, second)) == pytest.approx((22, 1), abs=0.01)


def test_a_beam_that_strays_off_the_table_leaves_them_in_reserve():
    outcome = play(game(ASH, red("Eli")), Teleport(("Eli",), (47, 24)), 3, 4, 1, 1, bearings=[90])
    assert outcome.state.fighters["Eli"].place == "hq"


@pytest.mark.parametrize(("faces", "hidden"), [((3, 4), [False, True]), ((4, 4), [True, True])])
def test_a_sweep_within_targeting_reveals_those_within_twelve(faces, hidden):
    lurkers = blue("Rex", 24, 36, hidden=True), blue("Sal", 37, 24, hidden=True)
    state = play(game(ASH, block("Wall", 0, 5, 9, 6, 9), *lurkers), Sweep((24, 24)), *faces).state
    assert [each.hidden for each in state.deployed(1)] == hidden
