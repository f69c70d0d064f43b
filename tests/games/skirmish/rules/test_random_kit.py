"""Random legal play with random kit keeps every invariant, and bears out the chances that it states.

For a long run, set HOTLZ_KIT_GAMES to a few hundred.
"""

import os
from collections import defaultdict
from functools import cache
from itertools import pairwise
from math import sqrt

import pytest

from sim.dice.sources import Seeded
from sim.engine.luck import luck
from sim.games.skirmish.game import SKIRMISH
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.shooting.shot_odds import shot_odds
from tests.games.skirmish.brawl import rearmed
from tests.games.skirmish.rules.test_random_play import brawl, played_out
from tests.games.skirmish.trespass import switches

SEEDS = range(int(os.environ.get("HOTLZ_KIT_GAMES", "6")))
REPLAYS = 5  # of each shot, with other dice


@cache
def brawled(seed):
    return played_out(rearmed(brawl(switches(seed)), seed), seed, referee=0.1 * (seed % 2))


@pytest.mark.parametrize("seed", SEEDS)
def test_a_brawl_with_random_kit_ends(seed):
    assert brawled(seed).state.turn <= 5


def test_rolls_pass_as_often_as_their_events_say_they_should():
    happened = [event for seed in SEEDS for event in brawled(seed).events]
    for rule in {event.rule for event in happened}:
        under_it = [event for event in happened if event.rule == rule]
        for rolled in (luck(under_it, 0), luck(under_it, 1)):
            assert not rolled.judged or abs(rolled.sigmas) < 4, rule


def shots_at_fighters():
    """Each such command in the games, with the state that it was given in."""
    for seed in SEEDS:
        for before, entry in pairwise(brawled(seed).entries):
            if isinstance(entry.command, Shoot) and entry.command.target in before.state.fighters:
                yield before.state, entry.command


def test_shots_fell_their_targets_as_often_as_the_preview_says():
    trials = defaultdict(list)
    for index, (state, command) in enumerate(shots_at_fighters()):
        shot = command.shot(state)
        odds = shot_odds(state, shot)
        for replay in range(REPLAYS):
            after = SKIRMISH.apply(state, command, Seeded(REPLAYS * index + replay)).state
            target = after.fighters[command.target]
            for group in (
                "all",
                shot.weapon.label,
                *(each.name for each in shot.shooter.traits + target.traits),
            ):
                trials[group, "out"].append((odds.out, target.place == "out"))
                trials[group, "down"].append((odds.down, target.down and not shot.target.down))
    assert len(trials["all", "out"]) > 50
    for group, results in trials.items():
        surprise = sum(happened - chance for chance, happened in results)
        spread = sqrt(sum(chance * (1 - chance) for chance, _ in results))
        assert abs(surprise) < 4 * spread + 1.5, group
