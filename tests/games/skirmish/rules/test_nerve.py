"""Pinning, breaking and rallying."""

from dataclasses import replace

import pytest

from sim.games.skirmish.rules.movement.movement import Move
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.turn.turn import Done, Recovery
from sim.games.skirmish.rules.wounds.nerve import Flee, GetUp, NerveTest, Rally, in_sight
from tests.games.skirmish.games import KIT, blue, events, game, next_turn, only, play, red, resolve, verdicts
from tests.tables import block

PINNED, BROKEN = red("Ash", 10, 10, pinned=True), red("Ash", 10, 10, broken=True)
REX, SAL = blue("Rex", 10, 20), blue("Sal", 13, 20)


def felled(things, *faces, **options):
    state = game(red("Ash", 10, 10), REX, *things, phase="shooting", options=options)
    return play(state, Shoot("Ash", "Rex", "autogun"), 5, 4, 3, *faces)


@pytest.mark.parametrize(
    ("things", "dice", "pinned"),
    [
        ([PINNED, red("Bex", 13, 10)], [3], False),
        ([PINNED, red("Bex", 13, 10)], [4], True),
        ([PINNED, red("Bex", 13.1, 10)], [], True),
        ([PINNED, red("Bex", 13, 10, role="juve")], [], True),
        ([PINNED, red("Bex", 13, 10, down=True)], [], True),
        ([replace(PINNED, role="leader")], [3], False),
        ([replace(PINNED, role="leader", profile=replace(KIT.profiles["leader"], i=9))], [6], True),
    ],
)
def test_getting_up_takes_a_steady_friend_or_a_leader(things, dice, pinned):
    assert resolve(game(*things), GetUp("Ash"), *dice).state.fighters["Ash"].pinned == pinned


def test_a_pinned_fighter_loses_one_turn():
    state = next_turn(game(PINNED, red("Bex", 30, 10))).state
    assert "is pinned" in Move("Ash", (11, 10)).refusal(state)
    assert not play(play(state, Done()).state, Done()).state.fighters["Ash"].pinned


def test_one_pinned_in_its_own_turn_loses_the_next():
    assert resolve(game(PINNED), Recovery()).state.fighters["Ash"].pinned


def test_only_friends_within_two_test_their_nerve():
    assert only(felled([SAL, blue("Tam", 6.9, 20)], 3, 4), "nerve").actor == "Sal"


def test_a_leader_within_six_lends_its_leadership():
    assert verdicts(felled([SAL, blue("Boss", 20, 20, role="leader")], 4, 4))[-1] == "Holds"


def test_a_fighter_who_breaks_runs_for_cover():
    state = felled([SAL, block("Hab", 14, 17, 22, 19, 6)], 4, 4, 3, 3).state
    assert state.fighters["Sal"].broken
    assert not in_sight(state, state.fighters["Sal"])


def test_with_no_dice_to_run_it_cowers():
    assert verdicts(felled([SAL], 4, 4, **{"nerve.flee-dice": 0}))[-2:] == ["Breaks", "Cowers"]


def test_a_broken_fighter_who_gets_up_runs_that_turn():
    state = game(replace(BROKEN, pinned=True), red("Bex", 13, 10), REX)
    assert next_turn(state, 1, 3, 3).state.fighters["Ash"].action == "fled"


@pytest.mark.parametrize("change", [{"broken": False}, {"pinned": True}])
def test_one_rallied_or_pinned_since_the_turn_began_does_not_run(change):
    assert not resolve(game(replace(BROKEN, **change), REX), Flee("Ash")).events


def test_rallying_waits_until_out_of_sight():
    assert not events(resolve(game(BROKEN, REX), Rally("Ash")), "nerve")
    hidden = game(BROKEN, REX, block("Hab", 5, 12, 15, 14, 6))
    assert not resolve(hidden, Rally("Ash"), 3, 4).state.fighters["Ash"].broken


def test_no_one_rallies_in_the_turn_that_it_broke():
    state = resolve(
        game(red("Ash", 10, 10), REX, block("Hab", 5, 12, 15, 14, 6)), NerveTest("Ash"), 6, 6
    ).state
    assert not resolve(state, Rally("Ash")).events
    assert not next_turn(state, 3, 4).state.fighters["Ash"].broken


@pytest.mark.parametrize(
    ("condition", "needs"), [({}, 8), ({"pinned": True}, 8), ({"down": True}, 7), ({"broken": True}, 7)]
)
def test_a_leader_who_is_down_or_broken_lends_no_leadership(condition, needs):
    state = game(red("Ash", 10, 10), red("Boss", 14, 10, role="leader", **condition))
    assert only(resolve(state, NerveTest("Ash"), 1, 1), "nerve").roll.target == needs
