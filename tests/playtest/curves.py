"""Searches for balance on curves whose crossing is known."""

import math
import random
from types import SimpleNamespace

from sim.engine.rulebook import Setting
from sim.playtest.balance_answer import Answer
from sim.playtest.balancing import Question, next_round, values_between
from sim.playtest.matchup import Row

BASE = SimpleNamespace(name="Curve", sides=("Reds", "Blues"), changes={}, house=())


def logistic(x):
    return 0.5 + 0.5 * math.tanh(x / 2)


# Each gives the first side's chance, from how far a value is past the crossing, in ranges.
CURVES = {
    "gentle": lambda past: 0.5 + 0.4 * past,
    "steady": lambda past: logistic(4 * past),
    "steep, falling": lambda past: logistic(-15 * past),
    "levelling off": lambda past: 0.95 - 0.45 * math.exp(-4 * past) if past > -0.18 else 0.03,
    "slow to start": lambda past: min(0.97, 0.35 + 0.15 * math.exp(4 * past)),
    "a step": lambda past: 0.75 if past > 0 else 0.3,
}


def question(span="0..100", games=400, usual=50):
    setting = Setting("x", "", "", usual, low=0, high=1000)
    return Question(BASE, setting, values_between(setting, span), games, 0)


def evenly(asked, results):
    """A sweep of eleven values, with the same games."""
    if any(results):
        return []
    return [asked.nearest(game % 11 / 10, range(len(results))) for game in range(asked.games)]


def searched(asked, chance, seed, draws=0.0, rounds=next_round):
    dice = random.Random(seed)
    results = [{} for _ in asked.values]
    game = 0
    while arms := rounds(asked, results):
        for arm in arms:
            winner = 0 if dice.random() < chance(asked.values[arm]) else 1
            results[arm][game] = Row(game, None if dice.random() < draws else winner, "", 1, (), (), ())
            game += 1
    return Answer(asked, results)


def trial(curve, seed, asked, rounds=next_round):
    """Whether the interval held the crossing; the answer's error, and the interval's width, in ranges."""
    low, high = asked.values[0], asked.values[-1]
    crossing = low + (high - low) * random.Random(-seed - 1).uniform(0.15, 0.85)
    found = searched(asked, lambda x: CURVES[curve]((x - crossing) / (high - low)), seed, 0.1, rounds)
    if found.low is None:
        return False, abs(found.nearest - crossing) / (high - low), 1
    held = found.low <= crossing <= found.high
    return held, abs(found.nearest - crossing) / (high - low), (found.high - found.low) / (high - low)
