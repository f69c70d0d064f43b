from dataclasses import replace

import pytest

from sim.games.skirmish.rules.calling.calls import CallCraft
from sim.games.skirmish.rules.calling.travel import speed_of
from sim.games.skirmish.rules.landing.landing import ChooseLZ
from tests.games.skirmish.games import blue, events, game, next_turn, only, play, pod, red, ship

ASH = red("Ash", 5, 5)


def test_each_own_turn_after_the_call_adds_speed_once_more():
    called = play(game(ASH, blue("Rex", 40, 40), ship(speed=3)), CallCraft("Ship"))
    assert not events(next_turn(called.state, side=1), "travel.roll")
    first = next_turn(called.state, 6, 5)
    second = next_turn(first.state, 4, 5)
    assert [only(each, "travel.roll").roll.total for each in (first, second)] == [14, 15]
    assert (first.state.craft["Ship"].stage, second.state.decision) == ("inbound", ChooseLZ("Ship"))


def test_the_distance_to_orbit_sets_the_target():
    state = game(ASH, ship(stage="inbound"), options={"travel.time": "high atmosphere"})
    assert next_turn(state, 3, 4).state.decision == ChooseLZ("Ship")


@pytest.mark.parametrize(("side", "arrives"), [(0, True), (1, False)])
def test_an_hq_ships_own_orbit_sets_the_target_for_its_side_alone(side, arrives):
    state = game(ASH, ship(stage="inbound"))
    sides = list(state.sides)
    sides[side] = replace(sides[side], hq=replace(state.hq(side), orbit=9))
    state = replace(state, sides=tuple(sides))
    assert (next_turn(state, 3, 4).state.decision == ChooseLZ("Ship")) == arrives


@pytest.mark.parametrize(("craft", "speed"), [(ship(), 2), (ship(skills=("push-it",)), 4), (pod(), 3)])
def test_a_ship_has_its_own_speed_and_a_pod_that_of_the_hq_ship(craft, speed):
    assert speed_of(game(craft), craft) == speed


def test_speed_is_at_least_one():
    state = game(ASH, pod("supply", stage="inbound", rolls=2))
    state = replace(state, sides=(replace(state.sides[0], hq=replace(state.hq(0), speed=0)), state.sides[1]))
    assert only(next_turn(state, 1, 1), "travel.roll").roll.total == 5


def test_a_ship_must_get_home_before_it_is_called_again():
    state = game(ASH, red("Eli", craft="Ship"), ship(stage="homebound", rolls=1))
    assert "not at the HQ ship" in CallCraft("Ship").refusal(state)
    home = next_turn(state, 6, 5).state
    assert CallCraft("Ship", ("Eli",)).refusal(home) is None
