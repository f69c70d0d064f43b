"""Each suppression rule and switch, on both sides of its boundary. A die of 1 misses."""

from dataclasses import replace
from fractions import Fraction

import pytest

from sim.dice.exact import chance_that, chances
from sim.games.massed.rules.fighting.aiming import Share
from sim.games.massed.rules.fighting.firing import Fire
from sim.games.massed.rules.fighting.psychic import Terrify
from sim.games.massed.rules.fighting.suppression import Target, chance_to_act, pressure, recovery_check
from sim.games.massed.rules.movement.movement import FallBack, Move
from sim.games.massed.rules.turn.morale import Rally, Recover
from sim.games.massed.rules.turn.turn import StartTurn
from sim.games.massed.rules.units import STOCK_RULES
from tests.games.massed.armies import ARMOURED, GUARD, HEAVY, MOB, battle, blue, fire, less, play, red, run

PLATOONS = [red(name, 10, 50, 10 + 4 * number) for number, name in enumerate("ABCD")]


def mob(**changes):
    return blue("Mob", 6, 50, 50, **{"kind": MOB} | changes)


def counters_after(dice, target=None, **setup):
    state, _ = play(battle(red("A", 20, 50, 20), target or mob(), **setup), fire("A", Mob=dice), *[1] * dice)
    return state.units["Mob"].counters


def test_three_platoons_give_three_counters_and_a_fourth_adds_none():
    state, told = battle(*PLATOONS, mob()), []
    for name in "ABCD":
        state, (aimed, _) = play(state, fire(name, Mob=10), *[1] * 10)
        told.append((aimed.line.text.rpartition(" ")[2], state.units["Mob"].counters))
    assert told == [("6", 1), ("8", 2), ("10", 3), ("12", 3)]
    _, (check, *_) = play(battle(red("A", 1, 50, 20, counters=3), mob()), fire("A", Mob=1), 5)
    assert [each.value for each in check.roll.modifiers] == [-2]


@pytest.mark.parametrize(("counters", "chance"), [(0, "1"), (1, "1/2"), (2, "1/3"), (3, "1/6"), (4, "1/6")])
def test_the_chance_to_act_is_the_reference_figure_and_what_play_gives(counters, chance):
    assert chance_to_act(STOCK_RULES, 4, counters) == Fraction(chance)
    state = battle(red("A", 2, 50, 20, order="advance", counters=counters), mob(), phase="movement")
    faces = [[face] for face in range(1, 7)] if counters else [[]]
    moved = [play(state, Move("A", (50, 25)), *each)[0].units["A"].centre[1] == 25 for each in faces]
    assert Fraction(sum(moved), len(moved)) == Fraction(chance)


@pytest.mark.parametrize(("switch", "chance"), [("flat", "5/6"), ("penalised", "1/2")])
def test_recovery_with_three_counters(switch, chance):
    rules = STOCK_RULES.changed({"suppression_recovery": switch})
    assert pressure(rules, Target(6, counters=2), [(10, 0)]).recovers == Fraction(chance)
    check = recovery_check(rules, 3)
    assert chance_that(chances(lambda cup: cup.test("", check).passed), bool) == Fraction(chance)


@pytest.mark.parametrize(("dice", "counters"), [(5, 0), (6, 1), (20, 1)])
def test_as_many_dice_as_models_give_one_counter_and_more_give_no_more(dice, counters):
    assert counters_after(dice) == counters


def test_models_are_counted_before_the_dice_fall():
    state, _ = play(battle(*PLATOONS, mob()), fire("A", Mob=5), 6, 6, 1, 1, 1)
    assert (state.units["Mob"].models, state.units["Mob"].counters) == (4, 0)
    state, _ = play(state, fire("B", Mob=4), 1, 1, 1, 1)
    assert state.units["Mob"].counters == 1


def test_the_dice_of_two_units_are_not_added_but_those_of_two_weapons_are():
    state, _ = play(battle(*PLATOONS, mob()), fire("A", Mob=3), 1, 1, 1)
    assert play(state, fire("B", Mob=3), 1, 1, 1)[0].units["Mob"].counters == 0
    mixed = battle(red("A", [GUARD, GUARD, HEAVY, HEAVY], 50, 20), mob())
    both = Fire("A", (Share("Mob", "rifles", 2), Share("Mob", "heavy weapons", 4)))
    assert play(mixed, both, *[1] * 6)[0].units["Mob"].counters == 1


@pytest.mark.parametrize(("shares", "counters"), [((6, 4), [1, 1]), ((5, 5), [0, 1]), ((7, 3), [1, 0])])
def test_each_share_is_judged_by_itself(shares, counters):
    state = battle(*PLATOONS, mob(), blue("Few", 4, 50, 45))
    state, _ = play(state, fire("A", Mob=shares[0], Few=shares[1]), *[1] * 10)
    assert [state.units[name].counters for name in ("Mob", "Few")] == counters


@pytest.mark.parametrize(
    ("step", "counters", "firers", "needed"),
    [
        ("counters", 1, 0, 8),
        ("counters", 2, 1, 10),
        ("counters", 0, 2, 6),
        ("firers", 2, 0, 6),
        ("firers", 0, 2, 10),
    ],
)
def test_what_raises_the_price(step, counters, firers, needed):
    target, options = mob(counters=counters, firers=firers), {"suppression_step": step}
    assert counters_after(needed - 1, target, options=options) == counters
    assert counters_after(needed, target, options=options) == counters + 1


def test_a_firer_counts_without_effect_but_only_for_the_turn_and_only_if_it_fired():
    state = battle(*PLATOONS[:2], red("C", 10, 50, 22, counters=1), mob())
    state, _ = play(state, fire("A", Mob=1), 1)
    state, _ = play(state, fire("C", Mob=10), 1)
    assert state.units["Mob"].firers == 1
    assert run(state, StartTurn())[0].units["Mob"].firers == 0


@pytest.mark.parametrize(("saves", "dice", "counters"), [(6, 11, 0), (6, 12, 1), (4, 11, 0), (3, 6, 1)])
def test_small_arms_count_half_when_over_half_the_stands_have_a_save(saves, dice, counters):
    assert counters_after(dice, blue("Mob", [ARMOURED] * saves + [MOB] * (6 - saves), 50, 50)) == counters


@pytest.mark.parametrize(("rifles", "heavy", "counters"), [(0, 5, 0), (0, 6, 1), (3, 4, 0), (4, 4, 1)])
def test_a_save_modifier_counts_in_full_and_halves_add_up(rifles, heavy, counters):
    state = battle(red("A", [GUARD] * 4 + [HEAVY] * 3, 50, 20), mob(kind=ARMOURED))
    shares = Share("Mob", "rifles", rifles), Share("Mob", "heavy weapons", heavy)
    state, _ = play(state, Fire("A", tuple(each for each in shares if each.dice)), *[1] * (rifles + heavy))
    assert state.units["Mob"].counters == counters


def test_off_means_no_counter_and_on_can_be_house_ruled():
    assert counters_after(20, options={"suppression": "off"}) == 0
    assert counters_after(7, mob(counters=1), options={"suppression.extra-dice": 1}) == 2
    stricter = STOCK_RULES.swapped("suppression.threshold", lambda rules, counted, needed: counted > needed)
    assert [counters_after(dice, rules=stricter) for dice in (6, 7)] == [0, 1]


@pytest.mark.parametrize(("face", "acts"), [(3, False), (4, True)])
def test_one_check_decides_both_the_move_and_the_shot(face, acts):
    state = battle(red("A", 2, 50, 20, order="advance", counters=1), mob(), phase="movement")
    unit = play(state, Move("A", (50, 25)), face)[0].units["A"]
    assert unit.centre == (50, 25 if acts else 20)
    later = battle(replace(unit, counters=3), mob(), phase="advance fire")
    if acts:
        assert [each.rule for each in play(later, fire("A", Mob=1), 1)[1]] == [
            "suppression.threshold",
            "massed.fire",
        ]
    else:
        assert "pinned" in fire("A", Mob=1).refusal(later)
    assert run(later, StartTurn())[0].units["A"].may_act is None


def test_falling_back_needs_no_check():
    state, _ = run(battle(red("A", 2, 50, 30, order="fall back", counters=4), mob()), FallBack("A"))
    assert state.units["A"].centre == pytest.approx((50, 10))


@pytest.mark.parametrize(("counters", "needs"), [(0, 4), (1, 4), (2, 5), (3, 6), (5, 6)])
def test_the_penalty_on_break_rout_and_psychic_tests(counters, needs):
    for face, passes in (needs - 1, False), (needs, True):
        shot = battle(*PLATOONS, less(mob(counters=counters), 2))
        assert play(shot, fire("A", Mob=1), 6, face)[0].units["Mob"].broken != passes
        fleeing = battle(*PLATOONS, mob(counters=counters, order="fall back", broken=True))
        assert run(fleeing, Rally(), face)[0].units["Mob"].routed != passes
        haunted = battle(red("A", ["psyker"], 50, 30), mob(counters=counters), phase="psychic")
        assert play(haunted, Terrify("A", "Mob"), face)[0].units["Mob"].falling_back != passes


def test_a_counter_from_the_same_attack_counts_in_the_break_test():
    state, _ = play(battle(*PLATOONS, mob(counters=1)), fire("A", Mob=8), 6, 6, 6, 1, 1, 1, 1, 1, 4)
    assert state.units["Mob"].broken


@pytest.mark.parametrize(
    ("switch", "counters", "face", "left"),
    [
        *[("flat", 3, 1, 3), ("flat", 3, 2, 0), ("penalised", 1, 2, 0), ("penalised", 3, 3, 3)],
        *[("penalised", 3, 4, 0), ("penalised", 9, 5, 9), ("penalised", 9, 6, 0)],
    ],
)
def test_recovery_takes_all_the_counters_or_none(switch, counters, face, left):
    state = battle(*PLATOONS, mob(counters=counters), options={"suppression_recovery": switch})
    assert run(state, Recover(), face)[0].units["Mob"].counters == left


@pytest.mark.parametrize(("percent", "counters"), [(49, 0), (50, 1)])
def test_the_share_of_saves_that_makes_a_unit_armoured(percent, counters):
    half = blue("Mob", [ARMOURED] * 3 + [MOB] * 3, 50, 50)
    assert counters_after(6, half, options={"suppression.armoured-percent": percent}) == counters


def test_the_faces_that_always_pass_can_be_taken_away():
    assert chance_to_act(STOCK_RULES.changed({"massed.always-passes": 0}), 4, 9) == 0
    rules = STOCK_RULES.changed({"suppression_recovery": "penalised", "suppression.always-recovers": 0})
    assert recovery_check(rules, 9).chance == 0
