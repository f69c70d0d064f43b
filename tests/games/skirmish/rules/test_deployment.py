"""Who may set up where, the bot's line-up, and giving up."""

from dataclasses import replace

import shapely

from sim.engine.game import Begin
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.game import set_up
from sim.games.skirmish.rules.calling.calls import Call
from sim.games.skirmish.rules.movement.movement import Move
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.turn.deployment import Deploy, Infiltrating, PlaceAll
from sim.games.skirmish.rules.turn.seeing import watchers
from sim.games.skirmish.rules.turn.turn import Done
from sim.games.skirmish.rules.turn.victory import BottleOut, BottleTest
from sim.table.terrain import Piece
from tests.games.skirmish.games import KIT, blue, events, game, play, red, resolve, ship

WALL = Piece("Wall", shapely.box(18, 30, 30, 31), base=0, top=6)
COVER = Piece("Cover", shapely.box(20, 5, 28, 6), base=0, top=6)
FIXED = {"deployment.reserves": "fixed"}
REX = blue("Rex", 24, 44)
GHOST = red("Ghost", 4, 3, skills=(KIT.skills["Infiltration"],))
ZONES = {0: Zone("South", shapely.box(0, 0, 48, 8)), 1: Zone("North", shapely.box(22, 42, 26, 46))}


def begun(*things, deploy=True, options=()):
    scenario = replace(game(*things, options=options).scenario, deployment=ZONES)
    return play(set_up(scenario, deploy), Begin()).state


def bots_deploy(state):
    while state.phase == "deployment":
        state = play(state, Bot().decide(state).command).state
    return state


def test_fixed_reserves_must_come_from_orbit():
    things = red("Ash", 4, 3), red("Bo"), red("Cy", craft="Ship"), ship(), REX
    assert Deploy("Bo", (10, 3, 0)).refusal(begun(*things)) is None
    state = begun(*things, options=FIXED)
    assert Deploy("Bo", (10, 3, 0)).refusal(state) == "Bo must come down from orbit."
    assert PlaceAll(("Cy",), ((10, 3, 0),)).refusal(state) == "Cy must come down from orbit."
    assert Deploy("Cy").refusal(state) == "Cy must come down in Ship."
    held = play(state, Deploy("Ash")).state
    assert Deploy("Ash", (10, 3, 0)).refusal(held) is None


def test_fighters_placed_together_may_swap_spots_but_not_share_one():
    state = begun(red("Ash", 4, 3), red("Bo", 8, 3), REX)
    swapped = play(state, PlaceAll(("Ash", "Bo"), ((8, 3, 0), (4, 3, 0)))).state
    assert swapped.fighters["Ash"].at == (8, 3, 0)
    assert PlaceAll(("Ash", "Bo"), ((8, 3, 0), (8, 3, 0))).refusal(state) == "Ash is in the way."


def test_an_infiltrator_sets_up_last_and_out_of_sight():
    state = begun(GHOST, red("Ash", 8, 3), REX, WALL)
    assert "outside the deployment zone" in Deploy("Ghost", (24, 28, 0)).refusal(state)
    state = play(play(state, Done()).state, Done()).state
    assert (type(state.decision), state.side) == (Infiltrating, 0)
    assert Deploy("Ghost", (40, 40, 0)).refusal(state) == "Rex would see Ghost there."
    assert "Only the infiltrators" in Deploy("Ash", (24, 28, 0)).refusal(state)
    state = play(play(state, Deploy("Ghost", (24, 28, 0))).state, Done()).state
    assert (state.turn, state.side, state.fighters["Ghost"].at) == (1, 0, (24, 28, 0))


def test_the_bot_deploys_in_cover_and_leaves_its_passengers_and_reserves():
    things = red("Ash", 4, 3), red("Bo"), red("Cy", craft="Ship")
    state = bots_deploy(begun(*things, ship(), REX, COVER))
    assert [state.fighters[name].place for name in ("Bo", "Cy")] == ["hq", "aboard"]
    assert ZONES[0].holds(state.fighters["Ash"].at)
    assert not list(watchers(state, 0, state.body(state.fighters["Ash"])))


def test_the_bots_infiltrator_gets_forward_unseen():
    state = bots_deploy(begun(GHOST, REX, WALL))
    ghost = state.fighters["Ghost"]
    assert ghost.at[1] > 20
    assert not list(watchers(state, 0, state.body(ghost)))


def test_a_gang_left_wholly_in_orbit_deploys_in_its_first_turn_and_then_moves():
    things = red("Ash"), red("Bo"), ship(), REX
    state = begun(*things, deploy=False)
    order = Bot().decide(state).command
    after = play(state, order).state
    assert (len(after.deployed(0)), after.turn, after.phase) == (2, 1, "movement")
    assert order.refusal(after)
    assert order.refusal(replace(state, turn=2))
    assert isinstance(Bot().decide(begun(*things, deploy=False, options=FIXED)).command, Call)


def test_iron_will_gives_a_leader_a_second_bottle_test():
    iron = (KIT.skills["Iron Will"],)
    lost = red("Bo", place="out")
    state = game(red("Ash", 4, 3, role="leader", skills=iron), lost, REX)
    saved = resolve(state, BottleTest(), 6, 6, 1, 1)
    assert saved.state.result is None
    assert "Iron Will" in events(saved, "bottle")[1].line.text
    assert resolve(state, BottleTest(), 6, 6, 6, 6).state.result.winner == 1
    assert (
        resolve(game(red("Ash", 4, 3, skills=iron), lost, REX), BottleTest(), 6, 6).state.result.winner == 1
    )


def test_a_gang_may_bottle_out_only_before_it_acts():
    state = game(red("Ash", 4, 3), REX)
    result = play(state, BottleOut()).state.result
    assert (result.winner, result.reason) == (1, "Red chose to bottle out")
    assert "start of its turn" in BottleOut().refusal(play(state, Move("Ash", (4, 5, 0))).state)
