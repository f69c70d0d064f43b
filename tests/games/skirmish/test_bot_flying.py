"""The bot as a pilot: the fire that it expects, the stunts that it flies, and its ferrying."""

from dataclasses import replace

import pytest

from sim.games.skirmish.bot import TEMPERAMENTS, Bot
from sim.games.skirmish.bot.errands import back_in_time
from sim.games.skirmish.bot.ferrying import departures
from sim.games.skirmish.bot.flak import Exposure, Flak
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.lab.fire import _volley
from sim.games.skirmish.rules.calling.calls import CallCraft
from sim.games.skirmish.rules.landing.stunts import flying
from sim.games.skirmish.rules.scenario import Objective
from tests.games.skirmish.games import blue, game, red, ship

GUNS = [blue(f"Gun {x}", x, 44, weapons=["heavy stubber"]) for x in (18, 24, 30)]
RIDERS = [red(name, craft="Ship") for name in ("Ash", "Birch")]
PAIR = Objective("extract", fighters=2)


def outlook(state):
    return Outlook(state, (), TEMPERAMENTS["steady"])


@pytest.mark.parametrize("stunts", [(), ("hot-and-heavy",)])
def test_it_expects_the_pot_shots_that_the_lab_works_out(stunts):
    state = game(*GUNS, blue("Near", 24, 30, weapons=["meltagun", "laspistol"]), ship(stage="aloft"))
    target = flying(state.rules, state.craft["Ship"], stunts)
    lz = (24, 22, 0)
    damage = Flak(state, outlook(state), target, Exposure.at(state, outlook(state), target, lz)).pot_shots
    exact = _volley(state, target, lz)
    assert damage[-1, 0] == pytest.approx(exact.shot_down)
    assert damage[:, 0] @ range(4) == pytest.approx(exact.hull_lost)


def test_it_comes_in_hot_under_guns_and_says_why():
    petrel = ship(stage="aloft", must_survive=True)
    hot = Bot(stunts={"touch-and-go": False}).decide(game(*RIDERS, *GUNS, petrel))
    assert "hot-and-heavy" in hot.command.stunts
    assert "Hot and Heavy cuts the risk of being shot down from" in hot.reason


def test_with_no_guns_about_it_flies_a_stunt_only_to_be_gone_before_a_strike():
    state = game(*RIDERS, blue("Foe", 24, 44, weapons=[]), ship(stage="aloft", must_survive=True))
    assert Bot().decide(state).command.stunts == ("touch-and-go",)
    ours, theirs = state.sides
    calm = replace(state, sides=(ours, replace(theirs, hq=None)))
    assert not Bot().decide(calm).command.stunts


@pytest.mark.parametrize(("apart", "snatches"), [(3, True), (14, False)])
def test_it_touches_and_goes_only_if_enough_can_board(apart, snatches):
    party = red("Ash", 20, 20), red("Birch", 20 + apart, 20)
    choice = Bot().decide(game(*party, *GUNS, ship(stage="aloft", ld=10), objective=PAIR))
    assert ("touch-and-go" in choice.command.stunts) == snatches


def test_a_round_trip_takes_two_journeys():
    state = game(ship(), options={"travel.time": 9})
    assert [back_in_time(state, state.craft["Ship"], turns) for turns in (1, 2)] == pytest.approx(
        [0, (21 / 36) ** 2]
    )


@pytest.mark.parametrize(("guns", "turn", "lifts_off"), [([], 1, False), (GUNS, 1, True), (GUNS, 7, False)])
def test_it_leaves_the_downed_only_if_a_second_trip_is_the_better_chance(guns, turn, lifts_off):
    party = red("Ash", craft="Ship", reinforcement=False), red("Birch", 20, 17, down=True)
    state = game(*party, *guns, ship(20, 20), objective=PAIR, options={"travel.time": 9})
    state = replace(state, turn=turn)
    assert bool(list(departures(state, outlook(state)))) == lifts_off


def test_it_calls_the_ship_down_again_with_the_next_wave():
    state = game(red("Ash", 5, 5), red("Birch"), ship(must_survive=True))
    state = replace(state, sides=tuple(replace(s, hq=replace(s.hq, teleporter=False)) for s in state.sides))
    assert Bot().decide(state).command == CallCraft("Ship", ("Birch",))
