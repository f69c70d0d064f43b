"""Waypoints, moves in parts, jumping down, Leap and Sprint."""

from dataclasses import replace

import pytest

from sim.games.skirmish.bot import Bot
from sim.games.skirmish.rules.events.fighting import Advanced, Jumped
from sim.games.skirmish.rules.events.ground import Fell
from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.movement.jumping import Jump
from sim.games.skirmish.rules.movement.movement import Charge, Face, Move
from sim.games.skirmish.rules.movement.overwatch import Overwatch
from tests.games.skirmish.games import KIT, blue, events, game, next_turn, only, play, red
from tests.tables import block

ASH = red("Ash", 10, 10)


def after(state, *commands):
    for command in commands:
        state = play(state, command).state
    return state


def skilled(fighter, name):
    return replace(fighter, skills=(KIT.skills[name],))


def test_waypoints_cost_the_whole_way():
    ash = after(game(ASH), Move("Ash", (13, 13), via=((10, 13, 0),))).fighters["Ash"]
    assert (ash.at, ash.moved, ash.action, ash.facing) == ((13, 13, 0), 6, "run", 90)
    assert "8″ at most" in Move("Ash", (11, 10), via=((10, 15, 0),)).refusal(game(ASH))
    assert "mid-air" in Move("Ash", (11, 10), via=((10, 11, 2),)).refusal(game(ASH))


def test_overwatch_fires_on_the_way_that_is_taken():
    wall = block("Wall", 5, 12, 11.5, 12.5, 4, walkable=False)
    state = game(ASH, wall, blue("Rex", 12, 22, overwatch=True))
    assert not events(play(state, Move("Ash", (9, 10))), Fired)
    outcome = play(state, Move("Ash", (10, 10.5), via=((10, 11, 0), (11.7, 11, 0))), 1)
    assert only(outcome, Fired).end[0] > 10.5
    ash = outcome.state.fighters["Ash"]
    assert (ash.at, ash.moved) == ((10, 10.5, 0), pytest.approx(4.47, abs=0.01))


def test_a_fighter_who_is_pinned_on_one_leg_takes_no_other():
    state = game(ASH, blue("Rex", 10, 22, overwatch=True))
    outcome = play(state, Move("Ash", (12, 11), via=((10, 11, 0),)), 5, 1)
    assert outcome.state.fighters["Ash"].at[0] == 10
    assert "pinned" in Move("Ash", (11, 10)).refusal(outcome.state)


def test_parts_add_up_from_a_walk_to_a_run():
    state = after(game(ASH), Move("Ash", (12, 10)), Face("Ash", 0), Move("Ash", (12, 12)))
    assert state.fighters["Ash"].action == "walk"
    state = after(state, Move("Ash", (13, 12)))
    assert (state.fighters["Ash"].action, state.fighters["Ash"].moved) == ("run", 5)
    assert "3″ more at most" in Move("Ash", (16.1, 12)).refusal(state)


@pytest.mark.parametrize("other", [Move("Bex", (20, 21)), Overwatch("Bex")])
def test_a_move_ends_when_another_fighter_acts(other):
    state = after(game(ASH, red("Bex", 20, 20)), Move("Ash", (11, 10)), other)
    assert "has had its move" in Move("Ash", (12, 10)).refusal(state)


def test_parts_give_no_charge_and_no_run_past_an_enemy():
    state = after(game(ASH, blue("Rex", 10, 20)), Move("Ash", (10, 12)), Move("Ash", (10, 10)))
    assert "has had its move" in Charge("Ash", "Rex").refusal(state)
    assert "a run stops" in Move("Ash", (10, 8)).refusal(state)


def roof(height, *things, skill=None):
    ash = red("Ash", 10, 10, height)
    return game(skilled(ash, skill) if skill else ash, block("Hut", 5, 5, 11, 15, height), *things)


@pytest.mark.parametrize(("height", "skill"), [(3, None), (6, "Catfall")])
def test_a_low_jump_is_harmless_and_costs_only_the_way_across(height, skill):
    outcome = play(roof(height, skill=skill), Jump("Ash", (14, 10, 0)))
    ash = outcome.state.fighters["Ash"]
    assert only(outcome, Jumped).height == height
    assert (ash.at, ash.action, ash.moved) == ((14, 10, 0), "walk", pytest.approx(4))


def test_a_higher_jump_is_a_fall_that_ends_the_move():
    outcome = play(roof(4), Jump("Ash", (14, 10, 0)), 1)
    assert only(outcome, Fell).strength == 4
    assert outcome.state.fighters["Ash"].at == pytest.approx((11.5, 10, 0), abs=0.11)


@pytest.mark.parametrize(
    ("thing", "reason"),
    [
        (block("Parapet", 10.8, 5, 11, 15, 5, base=3, walkable=False), "no open edge"),
        (block("Awning", 11, 5, 16, 15, 2.9, base=2.7, walkable=False), "no open edge"),
        (block("Wall", 12.3, 0, 12.6, 30, 5, walkable=False), "no way there"),
        (red("Bex", 11.6, 10), "in the way"),
    ],
)
def test_no_jump_goes_through_anything(thing, reason):
    assert reason in Jump("Ash", (14, 10, 0)).refusal(roof(3, thing))


def test_no_jump_goes_through_the_floor():
    state = game(red("Ash", 10, 10, 3), block("Deck", 5, 5, 15, 15, 3, base=2.8))
    assert "no open edge" in Jump("Ash", (11, 10, 0)).refusal(state)


def test_leap_adds_its_die_to_a_walk():
    state = next_turn(game(skilled(ASH, "Leap"), blue("Rex", 40, 40)), 3).state
    event = only(play(state, Move("Ash", (17, 10))), Advanced)
    assert (event.action, event.thanks_to) == ("walk", ("Leap",))
    assert "11″ at most" in Move("Ash", (21.1, 10)).refusal(state)


def test_sprint_runs_and_charges_at_three_times_move():
    state = game(skilled(ASH, "Sprint"), blue("Rex", 10, 22.9))
    assert "thanks to Sprint" in only(play(state, Charge("Ash", "Rex")), Advanced).line.text
    assert "12″ at most" in Move("Ash", (22.1, 10)).refusal(state)


@pytest.mark.parametrize("changes", [{"skills": (KIT.skills["Sprint"],)}, {"leap": 4}])
def test_the_bot_charges_as_far_as_its_skills_allow(changes):
    state = game(red("Ash", 10, 10, weapons=("sword",), **changes), blue("Rex", 10, 22))
    assert Bot(calls=False).decide(state).command == Charge("Ash", "Rex")
