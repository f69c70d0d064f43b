from dataclasses import replace

import pytest

from sim.games.skirmish.rules.calling.calls import CallCraft, CallStrike, Sweep, Teleport, caller, comms
from sim.games.skirmish.rules.models import Side
from tests.games.skirmish.games import blue, game, in_phase, next_turn, only, play, pod, red, ship, verdicts
from tests.tables import block

ASH, BEX = red("Ash", 5, 5, role="leader"), red("Bex", 9, 5)
CALL = CallCraft("Ship")


def test_a_clear_channel_takes_no_roll_and_one_call_a_turn():
    state = play(game(ASH, ship()), CALL).state
    assert state.craft["Ship"].stage == "inbound"
    assert "made this turn's call" in Sweep((5, 5)).refusal(in_phase(state, "shooting"))
    assert Sweep((5, 5)).refusal(next_turn(state, 1, 1).state) is None


def test_calling_costs_the_caller_nothing():
    assert play(game(ASH, ship()), CALL).state.fighters["Ash"] == ASH


@pytest.mark.parametrize(
    ("change", "who"),
    [({}, "Ash"), ({"pinned": True}, "Ash"), ({"down": True}, "Bex"), ({"broken": True}, "Bex")],
)
def test_the_leader_calls_or_else_the_best_leadership_that_is_able(change, who):
    assert caller(game(red("Kid", 1, 1, role="juve"), BEX, replace(ASH, **change)), 0).name == who


@pytest.mark.parametrize(("faces", "stage"), [((3, 3), "inbound"), ((2, 3), "docked")])
def test_a_noisy_call_must_reach_the_target_and_is_spent_either_way(faces, stage):
    state = play(game(ASH, ship(), options={"channel": "noisy"}), CALL, *faces).state
    assert (state.craft["Ship"].stage, state.sides[0].called) == (stage, True)


def test_a_failed_call_spends_no_ammo():
    state = game(ASH, options={"storm": "on"})
    assert play(state, CallStrike("lance", (20, 20)), 1, 1).state.hq(0) == state.hq(0)


def test_interference_adds_up_by_name():
    weather = dict.fromkeys(("storm", "jamming", "machinery"), "on")
    state = game(replace(ASH, pinned=True), block("Roof", 0, 0, 9, 9, 4, base=3), options=weather)
    named = {"comms": 2, "storm": -2, "jamming": -3, "machinery": -1, "pinned": -1, "roof": -1}
    assert dict(comms(state, 0).modifiers) == named


def test_with_no_caller_the_hq_ship_sends_only_reserves_and_takes_no_roll():
    state = game(red("Eli"), ship(), options={"storm": "on"})
    assert "only send reserves" in CALL.refusal(state)
    assert "only send reserves" in CallStrike("lance", (5, 5)).refusal(state)
    outcome = play(state, CallCraft("Ship", ("Eli",)))
    assert verdicts(outcome) == ["Not needed", "On its way"]
    assert (outcome.state.fighters["Eli"].place, outcome.state.fighters["Eli"].craft) == ("aboard", "Ship")


def test_a_side_with_no_one_deployed_can_teleport_in_time_to_move():
    assert next_turn(game(red("Eli"))).state.phase == "movement"


@pytest.mark.parametrize(
    ("call", "reason"),
    [
        (CallCraft("Ship", ("Ash",)), "not waiting on the HQ ship"),
        (CallCraft("Ship", ("Eli", "Eli")), "not waiting on the HQ ship"),
        (CallCraft("Ship", ("Eli", "Fay")), "room for 1 more fighter"),
        (CallCraft("Ship", ("Vic",)), "not a fighter of Red"),
        (CallCraft("Shipp"), "Did you mean Ship"),
        (CallCraft("Away"), "not at the HQ ship"),
        (CallCraft("Pod"), "needs reserves"),
        (CallStrike("lanse", (5, 5)), "Did you mean lance"),
        (CallStrike("lance"), "needs an aim point"),
        (CallStrike("lance", (49, 5)), "off the table"),
        (CallStrike("torpedo", (5, 5)), "aimed when it arrives"),
        (Teleport(("Eli", "Fay", "Gil"), (5, 5)), "room for 2"),
    ],
)
def test_a_bad_request_is_refused_with_its_reason(call, reason):
    reserves = red("Eli"), red("Fay"), red("Gil"), blue("Vic")
    assert reason in call.refusal(
        game(ASH, *reserves, ship(seats=1), ship(name="Away", stage="inbound"), pod())
    )


def test_a_side_with_no_hq_ship_cannot_call():
    state = game(ASH)
    assert "no HQ ship" in Sweep((5, 5)).refusal(replace(state, sides=(Side("Red", None), state.sides[1])))


def test_a_comms_roll_is_the_callers_luck():
    event = only(
        play(
            in_phase(game(blue("Rex", 5, 5), options={"channel": "noisy"}), "movement", 1),
            Sweep((5, 5)),
            1,
            1,
        ),
        "call.comms",
    )
    assert (event.side, event.actor, event.roll.passed) == (1, "Rex", False)
