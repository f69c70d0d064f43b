from dataclasses import replace

import pytest

from sim.games.skirmish.rules.calling.calls import Teleport
from sim.games.skirmish.rules.calling.travel import WalkOn
from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.passengers import Board, Disembark, Unload
from sim.games.skirmish.rules.movement.movement import Charge, Move
from sim.games.skirmish.rules.movement.overwatch import Overwatch
from sim.games.skirmish.rules.shooting.shooting import Shoot
from tests.games.skirmish.games import blue, events, game, in_phase, next_turn, only, play, red, resolve, ship
from tests.tables import block

ASH, RUN = red("Ash", 10, 10), Move("Ash", (18, 10))
REX, SAL = blue("Rex", 12.5, 30, overwatch=True), blue("Sal", 16.5, 30, overwatch=True)
# Each watcher sees the runner only down an alley of its own.
ALLEYS = [block("Hab", west, 12, east, 31, 6) for west, east in ((0, 11.9), (13.1, 15.9), (17.1, 30))]
MISS, HIT, NO_WOUND, AMMO = 1, 5, 1, 6


def test_overwatch_takes_the_whole_turn_and_lasts_until_the_next():
    state = play(game(ASH, blue("Rex", 10, 30)), Overwatch("Ash")).state
    assert "has had its move" in RUN.refusal(state)
    assert "overwatch" in Shoot("Ash", "Rex", "autogun").refusal(in_phase(state, "shooting"))
    assert [next_turn(state, side=side).state.fighters["Ash"].overwatch for side in (1, 0)] == [True, False]
    assert "has had its move" in Overwatch("Ash").refusal(game(replace(ASH, action="walk")))


def test_a_watcher_has_one_shot_and_only_in_its_arc():
    outcome = play(game(ASH, red("Bex", 12, 8), REX, replace(SAL, facing=0)), RUN, MISS)
    assert (only(outcome, Fired).actor, only(outcome, Fired).roll.modifiers) == ("Rex", ())
    assert not events(play(outcome.state, Move("Bex", (13, 8))), Fired)


def test_two_watchers_split_one_move_in_three():
    outcome = play(game(ASH, SAL, REX, *ALLEYS), RUN, MISS, MISS)
    shots, legs = events(outcome, Fired), [each.path for each in events(outcome, Moved)]
    assert [(each.actor, dict(each.roll.modifiers)["fleeting target"]) for each in shots] == [
        ("Rex", -1),
        ("Sal", -1),
    ]
    assert [leg[0] for leg in legs] == [ASH.at, *(each.end for each in shots)]
    assert [leg[-1] for leg in legs] == [*(each.end for each in shots), (18, 10, 0)]
    assert outcome.state.fighters["Ash"].moved == 8


def test_a_mover_pinned_midway_stops_there_and_the_next_watcher_keeps_its_shot():
    outcome = play(game(ASH, SAL, REX, *ALLEYS), RUN, 6, NO_WOUND, AMMO)
    assert outcome.state.fighters["Ash"].at == only(outcome, Fired).end != ASH.at
    assert outcome.state.fighters["Sal"].overwatch


def test_a_mover_who_breaks_midway_does_not_finish_the_move():
    state = game(ASH, red("Bex", 10, 8.5), blue("Rex", 12.5, 30, overwatch=True, weapons=("frag missile",)))
    bex_goes_down, ash_breaks, flees = (6, 3), (6, 6), (1, 1)
    outcome = play(state, RUN, HIT, NO_WOUND, *bex_goes_down, *ash_breaks, *flees)
    assert outcome.state.fighters["Ash"].at == only(outcome, Moved).path[-1]
    assert only(outcome, Moved).rule == "nerve"


def test_a_charger_is_harder_to_hit_and_is_stopped_by_a_hit():
    outcome = play(game(ASH, blue("Rex", 10, 18, overwatch=True)), Charge("Ash", "Rex"), HIT, NO_WOUND)
    assert dict(only(outcome, Fired).roll.modifiers)["charging"] == -1
    assert not outcome.state.engaged(outcome.state.fighters["Ash"])


@pytest.mark.parametrize(("skills", "hit"), [((), True), (("evasive",), False)])
def test_a_landing_draws_overwatch_which_an_evasive_pilot_spoils(skills, hit):
    outcome = play(game(ship(stage="aloft", skills=skills), REX), Land((12, 20)), 1, 1, 2, *[1] * hit)
    assert only(outcome, Fired).hit == hit


def test_being_hit_ends_overwatch():
    outcome = play(game(ASH, REX, phase="shooting"), Shoot("Ash", "Rex", "autogun"), HIT, NO_WOUND)
    assert not outcome.state.fighters["Rex"].overwatch


@pytest.mark.parametrize("order", [Disembark("Bex"), Unload("Ship")])
def test_getting_out_draws_one_shot(order):
    state = game(ship(12, 15), red("Bex", craft="Ship"), red("Cal", craft="Ship"), REX)
    shot = only(play(state, order, MISS), Fired)
    assert (shot.target, dict(shot.roll.modifiers)["appearing"]) == ("Bex", -1)


@pytest.mark.parametrize(("aim", "dice"), [((12, 20), [MISS]), ((40, 30), [])])
def test_teleporting_draws_a_shot_in_the_arc(aim, dice):
    outcome = play(game(ASH, red("Bex"), REX), Teleport(("Bex",), aim), 1, 1, *dice)
    assert [each.target for each in events(outcome, Fired)] == ["Bex"] * len(dice)


def test_walking_on_draws_a_shot_and_boarding_does_not():
    arriving = red("Bex", 0, 15, place="edge")
    assert only(resolve(game(arriving, REX), WalkOn("Bex"), MISS), Fired).target == "Bex"
    assert not events(play(game(ship(12, 15), red("Bex", 12, 18), REX), Board("Bex", "Ship")), Fired)


def test_a_watcher_keeps_its_shot_from_one_who_is_down():
    crawled = play(game(replace(ASH, down=True), REX), Move("Ash", (11, 10))).state
    assert crawled.fighters["Rex"].overwatch
    felled = play(game(ASH, REX, SAL), RUN, HIT, 4, 3).state
    assert [felled.fighters[name].overwatch for name in ("Rex", "Sal")].count(True) == 1
