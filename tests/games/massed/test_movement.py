"""Orders, marching, coherency, charging and close combat."""

from dataclasses import replace

import pytest
from shapely import box

from sim.errors import refusal
from sim.games.massed.odds import duel_odds, expected_losses
from sim.games.massed.rules.fighting.close_combat import CloseCombat
from sim.games.massed.rules.fighting.sight import engagements, gaps
from sim.games.massed.rules.movement.movement import Charge, FallBack, Move
from sim.games.massed.rules.placing import check_place
from sim.games.massed.rules.units import STOCK_RULES
from sim.table.terrain import Ground, Piece
from tests.games.massed.armies import BOSSES, MOB, TANK, battle, blue, play, red, run

FAR = blue("Far", 1, 190, 190)


def moving(*things, **setup):
    return battle(*things, FAR, phase="movement", **setup)


def ends(state, to, **form):
    return play(state, Move("A", to, **form))[0].units["A"]


@pytest.mark.parametrize(
    ("order", "kind", "far"), [("advance", MOB, 10), ("charge", MOB, 20), ("advance", TANK, 20)]
)
def test_how_far_a_unit_moves(order, kind, far):
    state = moving(red("A", 3, 50, 50, order=order, kind=kind))
    assert ends(state, (50, 50 + far)).centre == pytest.approx((50, 50 + far))
    assert Move("A", (50, 50.01 + far)).refusal(state) == f"That is {far}.1 cm away; A moves {far} cm."


@pytest.mark.parametrize(
    ("changes", "reason"),
    [
        ({"order": "first fire"}, "A is on first fire orders, and does not move."),
        ({"order": "fall back"}, "A is falling back, and takes no orders."),
        ({"order": "advance", "done": ("movement",)}, "A has had its go."),
    ],
)
def test_who_may_not_move(changes, reason):
    assert Move("A", (50, 51)).refusal(moving(red("A", 3, 50, 50, **changes))) == reason


def test_a_unit_wheels_and_changes_its_ranks_and_no_stand_outruns_its_move():
    state = moving(unit := red("A", 6, 50, 50, order="advance"))
    assert ends(state, (50, 50), facing=90, ranks=2).bounds == pytest.approx((48.5, 47, 51.5, 53))
    gone = ((ends(state, (50, 60), facing=90).points - unit.points) ** 2).sum(1) ** 0.5
    assert gone.max() == pytest.approx(10)


def test_difficult_ground_costs_double():
    bog = Ground("Bog", box(0, 54, 100, 100), "sludge", difficult=True)
    assert ends(moving(red("A", 1, 50, 50, order="advance"), bog), (50, 60)).centre == pytest.approx((50, 57))


def test_stands_go_round_solid_terrain_and_never_end_in_it():
    state = moving(red("A", 1, 50, 50, order="charge"), Piece("Hut", box(47, 53, 54, 57), 5))
    assert ends(state, (50, 60)).centre == pytest.approx((50, 60))
    assert ends(state, (50, 70)).centre[1] < 69
    assert ends(state, (50, 54)).centre[1] == pytest.approx(52, abs=0.1)


def test_stands_pass_through_friends_but_stop_short_of_the_enemy():
    unit = red("A", 1, 50, 50, order="charge")
    assert ends(moving(unit, red("B", 3, 50, 60)), (50, 70)).centre == (50, 70)
    assert ends(moving(unit, red("B", 3, 50, 60)), (50, 60)).centre == (50, 58)
    assert ends(moving(unit, blue("B", 3, 50, 60)), (50, 70)).centre == (50, 55)


@pytest.mark.parametrize(("apart", "legal"), [(6, True), (6.01, False)])
def test_coherency(apart, legal):
    unit = red("A", 2, 50, 50)
    unit = unit.at(unit.points * 0 + [(50, 50), (50 + apart, 50)])
    assert (refusal(check_place, battle(unit).table, STOCK_RULES, unit, []) is None) == legal


def test_a_move_that_would_strand_a_stand_is_refused_and_a_move_closes_gaps():
    unit = red("A", 3, 50, 50, order="charge")
    bog = Ground("Bog", box(0, 0, 48, 100), "sludge", difficult=True)
    assert "leave 1 stand more than 6 cm from the rest" in Move("A", (50, 70)).refusal(moving(unit, bog))
    unit = red("A", 5, 50, 50, order="advance")
    holed = replace(unit, stands=tuple(replace(it, lost=0 < n < 4) for n, it in enumerate(unit.stands)))
    assert ends(moving(holed), (50, 52)).bounds == pytest.approx((48.5, 52, 51.5, 52))


def test_a_charge_must_reach_and_needs_the_order():
    unit = red("A", 1, 50, 50, order="charge")
    state, _ = play(moving(unit, blue("B", 1, 50, 73)), Charge("A", "B"))
    assert engagements(state) == {"A": {"B"}, "B": {"A"}}
    assert (
        Charge("A", "B").refusal(moving(unit, blue("B", 1, 50, 73.1)))
        == "B is 20.1 cm away; A charges 20 cm."
    )
    assert "Only a charge" in Charge("A", "B").refusal(
        moving(replace(unit, order="advance"), blue("B", 1, 50, 55))
    )
    locked = moving(red("A", 1, 50, 50, order="advance"), blue("B", 1, 50, 53))
    assert Move("A", (50, 45)).refusal(locked) == "A is in close combat with B."


def test_chargers_spread_along_their_target():
    state = moving(red("A", 5, 50, 50, order="charge"), blue("B", 5, 50, 62))
    state, _ = play(state, Charge("A", "B"))
    touching = gaps(state.rules, state.units["A"], state.units["B"]) <= 1
    assert touching.any(0).all() and touching.any(1).all()


def test_a_unit_falls_back_double_from_the_nearest_enemy_and_stays_on_the_table():
    state, _ = run(moving(red("A", 3, 50, 50, order="fall back"), blue("B", 3, 50, 47)), FallBack("A"))
    assert state.units["A"].centre == pytest.approx((50, 70))
    state, _ = run(moving(red("A", 3, 50, 5, order="fall back"), blue("B", 3, 50, 30)), FallBack("A"))
    assert state.units["A"].points[:, 1].min() == pytest.approx(1)


def fight(*things, faces):
    state, _ = run(moving(*things, red("Rest", 1, 10, 10)), CloseCombat(), *faces)
    return [state.units[name].models for name in "AB"]


@pytest.mark.parametrize(("second", "left"), [(3, [0, 1]), (4, [1, 1]), (5, [1, 0])])
def test_the_lower_total_is_removed_and_counters_make_no_difference(second, left):
    things = red("A", 1, 50, 50, counters=3), blue("B", 1, 50, 53, kind=MOB)
    assert fight(*things, faces=[3, second, 3, 3]) == left


def test_stands_out_of_contact_do_not_fight():
    assert fight(red("A", 1, 50, 50), blue("B", 1, 50, 53.01), faces=[]) == [1, 1]


def test_a_further_attacker_rolls_a_further_die_unless_the_fight_is_over():
    things = red("A", 2, 50, 50, tested=True), blue("B", 1, 50, 52, kind=BOSSES)
    assert fight(*things, faces=[1, 1, 1, 1, 3, 2, 2, 1, 1]) == [1, 0]
    assert fight(*things, faces=[6, 6, 1, 1]) == [2, 0]


def test_the_dice_of_a_further_attacker_can_be_capped():
    things = red("A", 2, 50, 50, tested=True), blue("B", 1, 50, 52, kind=BOSSES), red("Rest", 1, 10, 10)
    state = moving(*things, options={"massed.most-combat-dice": 2})
    _, events = run(state, CloseCombat(), 1, 1, 1, 1, 6, 6, 1, 1)
    assert events[1].roll.faces == (6, 6)


def test_the_odds_of_a_fight():
    assert duel_odds(STOCK_RULES, 0) == pytest.approx((575 / 1296, 575 / 1296))
    losses = expected_losses(moving(red("A", 1, 50, 50), blue("B", 1, 50, 53, kind=MOB)))
    assert (losses["A"], losses["B"]) == pytest.approx((721 / 1296, 435 / 1296))
