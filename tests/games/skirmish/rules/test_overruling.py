"""The referee's rulings on sight and on support."""

from dataclasses import replace

import pytest

from sim.engine.hits import wounding_hits
from sim.engine.refereeing import ChangeSetting
from sim.games.skirmish.rules.calling.calls import comms
from sim.games.skirmish.rules.referee import Change, ChangeHQ, ChangeSupportAmmo, OverruleSight, PlaceModel
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import shot_odds
from sim.games.skirmish.rules.turn.seeing import cover
from sim.games.skirmish.rules.turn.tally import losses_to_bottle, tally
from sim.games.skirmish.rules.turn.victory import must_bottle
from tests.games.skirmish.games import blue, game, next_turn, only, play, red
from tests.tables import block

ASH, BEX, ZED = red("Ash", 10, 10), red("Bex", 12, 10), blue("Zed", 10, 25)
WALL = block("Wall", 0, 17, 20, 18, 6)
SHOOT = Shoot("Ash", "Zed", "autogun")


def ruled(cover, *terrain):
    return play(game(ASH, BEX, ZED, *terrain, phase="shooting"), OverruleSight("Ash", "Zed", cover)).state


def seen(state, viewer="Ash", target="Zed"):
    return cover(state, state.body(state.fighters[viewer]), state.body(state.fighters[target]))


@pytest.mark.parametrize(("cover", "sixths"), [("none", 3), ("partial", 2), ("full", 1)])
def test_a_ruling_opens_a_blocked_shot_and_sets_its_odds(cover, sixths):
    assert SHOOT.refusal(game(ASH, ZED, WALL, phase="shooting")) == "Wall hides Zed from Ash."
    state = ruled(cover, WALL)
    assert shot_odds(state, SHOOT.shot(state)).hit == pytest.approx(sixths / 6)


def test_a_ruling_closes_an_open_shot_until_it_is_taken_back():
    state = ruled("unseen")
    assert SHOOT.refusal(state) == "The referee's ruling hides Zed from Ash."
    assert SHOOT.refusal(play(state, OverruleSight("Ash", "Zed", None)).state) is None


def test_a_ruling_is_for_one_shot_of_one_fighter():
    state = ruled("none", WALL)
    assert [seen(state), seen(state, "Bex"), seen(state, "Zed", "Ash")] == ["none", None, None]
    assert seen(play(state, SHOOT, 1).state) is None
    assert seen(play(state, PlaceModel("Zed", (10, 26, 0))).state) is None
    assert seen(next_turn(state).state) is None
    assert seen(replace(state, side=1)) is None


def test_only_a_shot_that_could_be_taken_is_ruled_on():
    state = game(ASH, BEX, replace(ZED, hidden=True), phase="shooting")
    assert "own side" in OverruleSight("Ash", "Bex", "none").refusal(state)
    assert "hiding" in OverruleSight("Ash", "Zed", "none").refusal(state)
    assert "whose turn it is" in OverruleSight("Zed", "Ash", "none").refusal(state)


def test_interference_and_an_hq_ships_values_change_the_next_call():
    state = game(ASH, ZED)
    assert comms(state, 0) is None
    state = play(state, ChangeSetting("jamming", "on")).state
    outcome = play(state, ChangeHQ(0, "communications", 5))
    assert sorted(each.value for each in comms(outcome.state, 0).modifiers) == [-3, 5]
    assert only(outcome, "referee").line.text == "Sets HQ ship's communications to 5"
    assert ChangeHQ(0, "armour", 0).refusal(state) == "HQ ship's armour runs from 1 to 12."


def test_the_waiting_sides_support_can_be_emptied_and_reloaded():
    state = play(game(ASH, ZED), ChangeSupportAmmo(1, "lance", empty=True)).state
    assert [state.battery(side, "lance").empty for side in (0, 1)] == [False, True]
    assert not play(state, ChangeSupportAmmo(1, "lance", empty=False)).state.battery(1, "lance").empty


def test_bottle_tests_begin_after_just_the_losses_that_are_shown():
    state = game(*(red(f"Red {n}", 2 + 3 * n, 2) for n in range(9)), ZED)
    for lost, more in enumerate([3, 2, 1, 0]):
        assert (losses_to_bottle(state, 0), must_bottle(state, 0)) == (more, more == 0)
        state = play(state, Change(f"Red {lost}", "out", 1)).state


@pytest.mark.parametrize(("faces", "hits"), [((5, 6, 1), {"Ash": 1}), ((5, 1), {})])
def test_only_a_hit_that_wounds_is_counted_for_its_shooter(faces, hits):
    outcome = play(game(ASH, ZED, phase="shooting"), SHOOT, *faces)
    tallies = [tally(outcome.state, side) for side in (0, 1)]
    assert [wounding_hits(outcome.events, tallies, side) for side in (0, 1)] == [hits, {}]
