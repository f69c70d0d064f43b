"""The turn, breaking and routing, psykers, victory and the referee."""

from dataclasses import replace

import pytest
from shapely import box

from sim.dice.sources import Scripted
from sim.engine.game import Begin
from sim.games.massed.game import MASSED, set_up
from sim.games.massed.rules.fighting.psychic import Terrify
from sim.games.massed.rules.referee import Change, PlaceUnit
from sim.games.massed.rules.scenario import Objective
from sim.games.massed.rules.turn.morale import Rally
from sim.games.massed.rules.turn.turn import Hold, Orders
from sim.games.massed.rules.turn.victory import Score
from sim.table.terrain import Piece
from tests.games.massed.armies import ARMOURED, GUARD, battle, blue, fire, less, play, red, run

GUNS, HILL = red("A", 10, 50, 10), Objective("Hill", (100, 100), 3)


def give(state, command, *faces):
    dice = Scripted(faces)
    outcome = MASSED.apply(state, command, dice)
    assert not dice.faces_left
    return outcome.state


def begun(*units, faces=(6, 1)):
    state = give(set_up(battle(*units).scenario), Begin())
    return give(give(state, Orders()), Orders(), *faces)


@pytest.mark.parametrize(("faces", "first"), [((4, 3), 0), ((3, 4), 1), ((2, 2, 1, 6), 1)])
def test_the_sides_alternate_from_the_initiative_through_each_phase(faces, first):
    units = [red(name, 1, 10 * n, 10, order="advance") for n, name in enumerate("ABC", 1)]
    state = begun(*units, blue("X", 1, 10, 40, order="advance"), blue("Y", 1, 20, 40), faces=faces)
    goes = []
    while state.turn == 1:
        goes.append((state.phase, state.side))
        state = give(state, next(it for it in map(Hold, "ABCXY") if not it.refusal(state)))
    sides = [first, 1 - first, 0, 0]
    moves, shots = ([(phase, side) for side in sides] for phase in ("movement", "advance fire"))
    assert goes == [*moves, ("first fire", 1), *shots]
    assert (state.phase, state.side) == ("orders", 0)


def test_orders_are_checked_and_holding_with_all_ends_only_that_sides_phase():
    state = give(
        set_up(battle(GUNS, red("B", 1, 9, 9, order="fall back"), blue("X", 1, 50, 40)).scenario), Begin()
    )
    assert Orders((("B", "advance"),)).refusal(state) == "B is falling back, and takes no orders."
    assert "first fire, advance or charge" in Orders((("A", "fall back"),)).refusal(state)
    assert fire("A", X=1).refusal(state).startswith("It is the orders phase")
    state = give(begun(GUNS, red("B", 1, 30, 9), blue("X", 1, 50, 40)), Hold())
    assert (state.phase, state.side) == ("first fire", 1)


@pytest.mark.parametrize(
    ("stands", "lost", "tests"), [(6, 2, False), (6, 3, True), (5, 2, False), (5, 3, True)]
)
def test_a_break_test_comes_at_half_strength(stands, lost, tests):
    state, _ = play(battle(GUNS, blue("X", stands, 50, 40)), fire("A", X=lost), *[6] * lost, *[3] * tests)
    unit = state.units["X"]
    assert (unit.broken, unit.falling_back, state.sides[0].points) == (tests, tests, 2 * tests)


def test_there_is_one_break_test_on_the_best_morale_and_one_award():
    state = battle(
        GUNS, red("B", 5, 50, 15), less(blue("X", [GUARD] * 5 + [ARMOURED], 60, 40), 2), blue("Y", 1, 9, 99)
    )
    state, _ = play(state, fire("A", X=1), 6, 2)
    state, _ = play(state, fire("B", X=1), 6)
    assert (state.units["X"].models, state.units["X"].broken, state.sides[0].points) == (2, False, 0)
    for scored, points in (False, 2), (True, 0):
        last = battle(GUNS, blue("X", 1, 50, 40, scored=scored), blue("Y", 1, 9, 99))
        assert play(last, fire("A", X=1), 6)[0].sides[0].points == points


def test_a_broken_unit_falls_back_and_tests_next_turn_before_it_recovers():
    state = begun(GUNS, less(blue("X", 6, 50, 40, order="charge"), 2), blue("Y", 1, 9, 190))
    state = give(give(state, Hold()), fire("A", X=4), 6, 1, 1, 1, 1, 1)
    assert (state.turn, state.units["X"].broken, state.units["X"].counters) == (2, True, 1)
    state = give(give(state, Change("X", "counters", 2)), Orders((("A", "charge"),)))
    state = give(state, Orders(), 6, 1)
    assert state.units["X"].centre[1] > 59
    assert give(state, Hold(), 4).units["X"].routed
    rallied = give(state, Hold(), 5, 2).units["X"]
    assert (rallied.broken, rallied.order, rallied.counters) == (False, "advance", 0)


def test_a_psyker_reaches_25_in_sight_and_its_victim_is_not_broken():
    psyker, curse = red("A", ["psyker"], 50, 10), Terrify("A", "X")

    def state(far, *things, unit=psyker):
        return battle(unit, blue("X", 1, 50, 10 + far), *things, phase="psychic")

    assert curse.refusal(state(25.01)) == "X is 25.1 cm away; a psyker reaches 25 cm."
    assert curse.refusal(state(25, Piece("Hut", box(40, 20, 60, 22), 5))) == "X is out of the psyker's sight."
    assert curse.refusal(state(25, unit=GUNS)) == "A has no psyker."
    assert curse.refusal(state(3)) == "A is in close combat."
    after, _ = play(state(25), curse, 3)
    assert (after.units["X"].order, after.units["X"].broken, after.sides[0].points) == ("fall back", False, 0)
    assert run(after, Rally())[0].units["X"].falling_back
    assert not run(replace(after, turn=2), Rally())[0].units["X"].falling_back


@pytest.mark.parametrize(
    ("enemy", "points"),
    [
        (blue("X", 1, 100, 110), [0, 0]),
        (blue("X", 1, 100, 110.01), [3, 0]),
        (blue("X", 2, 100, 105), [0, 3]),
        (blue("X", 2, 100, 105, order="fall back"), [3, 0]),
    ],
)
def test_an_objective_goes_to_more_stands_within_10(enemy, points):
    state, _ = run(battle(red("A", 1, 100, 95), enemy, objectives=[HILL]), Score())
    assert [side.points for side in state.sides] == points


def test_the_battle_ends_on_time_or_with_an_army():
    state = battle(red("A", 1, 100, 95), blue("X", 1, 100, 140), objectives=[HILL])
    assert run(replace(state, turn=4), Score())[0].result is None
    assert run(replace(state, turn=5), Score())[0].result.winner == 0
    assert run(replace(battle(GUNS, blue("X", 1, 9, 99)), turn=5), Score())[0].result.winner is None
    assert play(state, fire("A", X=1), 6)[0].result.reason == "Blue have no unit left on the table"


@pytest.mark.parametrize(
    ("lead", "switch", "ends"), [(5, "ends", False), (6, "ends", True), (6, "plays-on", False)]
)
def test_a_battle_ends_when_the_points_that_are_left_are_too_few(lead, switch, ends):
    """The hill for one more turn and the one unit that has not been broken are 5 points."""
    units = GUNS, red("B", 1, 150, 10, scored=True), blue("X", 1, 100, 140)
    state = battle(*units, objectives=[HILL], options={"hopeless_battle": switch})
    state = replace(state, turn=4, sides=(replace(state.sides[0], points=lead), state.sides[1]))
    result = run(state, Score())[0].result
    if ends:
        assert (result.winner, result.reason) == (0, "Blue cannot catch up, with the points 6 to 0")
    else:
        assert result is None


def test_the_referee_moves_and_changes_any_unit():
    state = battle(GUNS, less(blue("X", 4, 50, 40), 1))
    assert play(state, PlaceUnit("X", (120, 90)))[0].units["X"].centre == pytest.approx((120, 90))
    assert PlaceUnit("X", (50, 11)).refusal(state) == "X overlaps A."
    assert Change("X", "stands", 5).refusal(state) == "X's stands runs from 1 to 4."
    for what, value in ("stands", 4), ("counters", 2), ("pinned", 1), ("broken", 1):
        state, _ = play(state, Change("X", what, value))
    unit = state.units["X"]
    assert (unit.models, unit.counters, unit.may_act, unit.order) == (4, 2, False, "fall back")
