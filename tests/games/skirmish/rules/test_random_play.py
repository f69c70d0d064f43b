"""Random legal play keeps every invariant, and every game ends."""

import random
from functools import cache
from itertools import cycle

import pytest

from sim.engine.history import History
from sim.engine.luck import luck
from sim.files.scenario import load_scenario
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.games.skirmish.rules.kit import STOCK_RULES
from tests.games.skirmish.games import blue, check_events, check_state, game, pod, random_command, red, ship
from tests.games.skirmish.trespass import SHIPPED, generated_table, switches, trespasses
from tests.tables import block

NUMBERS = [setting for setting in STOCK_RULES.settings.values() if not setting.choices]


def played_out(scenario, seed, referee=0.0, deploy=False, watched=True):
    rng, history = random.Random(seed), History(SKIRMISH, set_up(scenario, deploy), seed)
    while not history.state.result:
        assert len(history.entries) < 2000
        before = history.state
        entry = history.play(random_command(before, rng, referee))
        check_state(entry.state)
        if watched:
            assert list(trespasses(before, entry)) == []
    check_events(history.state, history.events)
    return history


def brawl(options):
    """Close quarters, with every kind of craft and weapon, and no early bottling."""
    return game(
        block("Roof", 20, 22, 26, 26, 3),
        block("Canopy", 4, 30, 14, 40, 4.25, base=4),
        red("Ash", 18, 16, role="leader", weapons=("laspistol", "sword")),
        red("Bex", 21, 16, weapons=("frag missile",)),
        red("Cal", 23.5, 23, 3, weapons=("heavy stubber",)),
        red("Dov", craft="Ship"),
        red("Eli"),
        red("Fay"),
        blue("Rex", 18, 27, role="leader", weapons=("chainsword", "autopistol")),
        blue("Sal", 15, 27, weapons=("frag missile",)),
        blue("Tam", 28, 26, weapons=("autocannon",), save=4),
        blue("Uma", 30.5, 26, role="juve", weapons=("meltagun",)),
        blue("Vic"),
        ship(stage="aloft"),
        ship(name="Rival", side=1),
        pod(),
        pod("supply", name="Crate"),
        options={"bottle.percent": 100, "travel.time": 9, "landing.mishap-above": 9, "victory.turns": 5}
        | options,
    ).scenario


@pytest.mark.parametrize(("name", "altered"), list(zip(SHIPPED, cycle([True, False]))))
def test_a_shipped_scenario_plays_to_its_end(name, altered):
    scenario = load_scenario(name, switches(name) if altered else {})
    state = played_out(scenario, int(altered), deploy=altered).state
    assert state.turn <= state.rules.victory.turns


@pytest.mark.parametrize("seed", range(2))
def test_a_generated_table_plays_to_its_end(seed):
    options = switches(seed) | {"landing.mishap-above": 9, "travel.time": 9, "victory.turns": 4}
    assert played_out(generated_table(seed, options), seed).state.turn <= 4


@cache
def brawled(seed):
    return played_out(brawl(switches(seed)), seed, referee=0.15 * (seed % 2))


@pytest.mark.parametrize("seed", range(16))
def test_a_brawl_ends_under_any_switches_and_a_meddling_referee(seed):
    assert brawled(seed).state.turn <= 5


def test_rolls_pass_as_often_as_their_events_say_they_should():
    happened = [event for seed in range(16) for event in brawled(seed).events]
    for rule in {event.rule for event in happened}:
        under_it = [event for event in happened if event.rule == rule]
        assert max(abs(luck(under_it, side).sigmas) for side in (0, 1)) < 4, rule


@pytest.mark.parametrize("seed", range(10))
def test_a_brawl_ends_with_numbers_at_their_limits(seed):
    rng = random.Random(seed)
    extremes = {each.name: rng.choice([each.low, each.high]) for each in rng.sample(NUMBERS, 25)}
    assert played_out(brawl(extremes | {"victory.turns": 3}), seed, watched=False).state.turn <= 3


def test_two_fighters_sealed_apart_end_at_the_turn_limit():
    wall = block("Wall", -1, 23, 49, 25, 10, walkable=False)
    sealed = game(
        wall, red("Ash", 24, 5), blue("Rex", 24, 40), options={"channel": "noisy", "call.target": 30}
    )
    state = played_out(sealed.scenario, 1).state
    assert (state.turn, state.side, state.result.winner) == (8, 1, None)


def test_the_same_seed_plays_the_same_game():
    assert played_out(brawl({}), 3).events == played_out(brawl({}), 3).events
