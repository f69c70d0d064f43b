"""Charging the fighter who blocks the top of a ladder."""

from dataclasses import replace

import pytest

from sim.games.skirmish.bot import Bot
from sim.games.skirmish.rules.movement.falling import Teeter
from sim.games.skirmish.rules.movement.ladders import ladder_under
from sim.games.skirmish.rules.movement.movement import Charge, Move
from sim.games.skirmish.rules.referee import Change
from sim.games.skirmish.rules.wounds.melee import stance
from sim.table.terrain import Ladder
from tests.games.skirmish.games import blue, game, in_phase, next_turn, play, red, resolve, verdicts
from tests.tables import block

ANN = red("Ann", 13, 8.5)
BOB = blue("Bob", 13, 10.55, 3)
CHARGE = Charge("Ann", "Bob")


def tower(*things, top=3):
    return game(block("Tower", 10, 10, 16, 16, top), *things, ladders=(Ladder("Ladder", (13, 10), top),))


def charged(*others):
    return play(tower(ANN, BOB, *others), CHARGE).state


@pytest.mark.parametrize("at", [(13, 10.55), (13, 10.01), (13, 10.98), (13.8, 10.3), (12.6, 10.01)])
def test_the_blocker_is_charged_from_the_ladder_and_has_the_higher_ground(at):
    state = play(tower(ANN, blue("Bob", *at, 3)), CHARGE).state
    ann, bob = state.fighters.values()
    assert ladder_under(state, ann)
    assert state.engaged(ann)
    assert state.engaged(bob)
    assert "higher ground" in str(stance(state.rules, bob, ann, False).modifiers)
    assert "higher ground" not in str(stance(state.rules, ann, bob, True).modifiers)


def test_the_climb_is_paid_for_and_a_charge_that_falls_short_ends_on_the_floor():
    assert CHARGE.way(tower(ANN, BOB)).route.length == pytest.approx(3, abs=0.01)
    state = play(tower(ANN, blue("Bob", 13, 10.55, 9), top=9), CHARGE).state
    assert state.fighters["Ann"].at == pytest.approx((13, 9.5, 0), abs=0.01)


def test_the_ladder_holds_one_charger_and_no_one_may_just_walk_up_it():
    state = charged(red("Cy", 14, 8.5))
    assert "mid-air" in Move("Ann", state.fighters["Ann"].at).refusal(tower(ANN, BOB))
    second = Charge("Cy", "Bob")
    assert "no room" in (second.refusal(state) or "")


@pytest.mark.parametrize(
    ("loser", "what", "height"), [("Bob", "out", 3), ("Bob", "down", 0), ("Ann", "down", 0)]
)
def test_when_the_fight_is_over_the_charger_leaves_the_ladder(loser, what, height):
    state = play(charged(), Change(loser, what, 1)).state
    if (loser, what) == ("Bob", "down"):  # She stays for this turn's fight, to finish him off.
        assert ladder_under(state, state.fighters["Ann"])
        state = next_turn(state).state
    assert state.fighters["Ann"].at[2] == height


def test_a_fighter_knocked_off_a_ladder_falls_to_its_foot():
    outcome = resolve(charged(), Teeter("Ann"), 6, 1)
    assert "Falls 2″" in verdicts(outcome)
    assert outcome.state.fighters["Ann"].at[2] == 0


def test_overwatch_fires_on_the_way_to_the_ladder():
    watcher = blue("Cy", 13, 2, facing=0, overwatch=True)
    outcome = play(tower(ANN, BOB, watcher), CHARGE, 1)
    assert not outcome.state.fighters["Cy"].overwatch
    assert outcome.state.engaged(outcome.state.fighters["Ann"])


def test_a_friend_of_the_blocker_can_charge_the_fighter_on_the_ladder():
    state = in_phase(charged(blue("Cy", 15, 12, 3)), "movement", side=1)
    state = play(state, Charge("Cy", "Ann")).state
    assert len(state.in_contact(state.fighters["Ann"])) == 2


def test_a_bot_charges_up_a_ladder():
    brute = red("Ann", 13, 8.5, role="leader", weapons=("chainsword",))
    brute = replace(brute, profile=replace(brute.profile, ws=8))
    assert Bot(calls=False).decide(tower(brute, BOB)).command == CHARGE
