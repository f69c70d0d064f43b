"""Exact odds of fire, close combat and acting under fire, from the functions that play uses."""

from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from sim.dice.exact import chance_that, sums, then
from sim.games.massed.rules.field import Cover
from sim.games.massed.rules.fighting import suppression
from sim.games.massed.rules.fighting.close_combat import bouts, combat_dice
from sim.games.massed.rules.fighting.firing import Dice, Lot, hit_check, lots, pressure_on, save_check
from sim.games.massed.rules.fighting.psychic import resisting_check
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Profile, Unit, Weapon
from sim.table.shapes import Floats


class Forecast(NamedTuple):
    """What some dice will do to their target."""

    pressure: suppression.Pressure
    may_act: float  # for the rest of this turn
    losses: list[float]  # the chance of each number of stands
    lots: list[Lot]

    @property
    def mean_losses(self) -> float:
        return sum(many * chance for many, chance in enumerate(self.losses))


def chance_to_act(rules: Rules, unit: Unit, counters: int | None = None) -> Fraction:
    """The chance that a unit may move and shoot in the rest of this turn, with its counters or that many."""
    if unit.may_act is not None:
        return Fraction(unit.may_act)
    return suppression.chance_to_act(rules, unit.morale, unit.counters if counters is None else counters)


def share_of_fire(rules: Rules, unit: Unit, counters: int | None = None) -> float:
    """The share of its dice that a unit can expect to roll this turn, with its counters or that many."""
    kept = suppression.share_kept(rules, unit.counters if counters is None else counters)
    return float(chance_to_act(rules, unit, counters)) * kept


def chance_to_fail(rules: Rules, unit: Unit) -> Fraction:
    """The chance that a unit would fail to resist a psyker now."""
    return 1 - resisting_check(rules, unit.morale, unit.counters).chance


def kill_chance(rules: Rules, weapon: Weapon, profile: Profile, cover: Cover) -> float:
    """The chance that one die hits and is not saved."""
    hits = float(hit_check(rules, weapon, cover).chance)
    save = save_check(rules, weapon, profile)
    return hits * (1 - float(save.chance)) if save else hits


@lru_cache(1024)
def _binomial(dice: int, chance: float) -> Floats:
    return np.array([comb(dice, n) * chance**n * (1 - chance) ** (dice - n) for n in range(dice + 1)])


def forecast(state: Massed, unit: Unit, target: Unit, dice: Dice) -> Forecast:
    """What a unit's dice will do to a target, if it does fire."""
    rules = state.rules
    struck = lots(state, unit, target, dice)
    losses = np.ones(1)
    for lot in struck:
        kills = np.ones(1)
        for weapon, many in lot.dice.items():
            kills = np.convolve(kills, _binomial(many, kill_chance(rules, weapon, lot.profile, lot.cover)))
        most = len(lot.numbers)
        losses = np.convolve(losses, [*kills[:most], kills[most:].sum()])
    pressed = pressure_on(rules, target, dice)
    return Forecast(pressed, float(chance_to_act(rules, target, pressed.counters)), losses.tolist(), struck)


@lru_cache(512)
def _duel(dice: int, other_dice: int, lead: int) -> tuple[float, float]:
    margins = then(
        sums(dice), lambda total: {total + lead - other: p for other, p in sums(other_dice).items()}
    )
    return float(chance_that(margins, lambda by: by > 0)), float(chance_that(margins, lambda by: by < 0))


def duel_odds(rules: Rules, lead: int, before: tuple[int, int] = (0, 0)) -> tuple[float, float]:
    """The chances that a stand wins and that it loses, given its lead in assault factor."""
    return _duel(combat_dice(rules, before[0]), combat_dice(rules, before[1]), lead)


def expected_losses(state: Massed) -> dict[str, float]:
    """The stands that each unit can expect to lose, if close combat were fought now."""
    survives: dict[tuple[str, int], float] = {}
    for (one, other), before in bouts(state):
        assault = [state.units[name].stands[number].profile.assault for name, number in (one, other)]
        wins, loses = duel_odds(state.rules, assault[0] - assault[1], before)
        first = survives.get(one, 1.0)
        second = survives.get(other, 1.0)
        survives[one] = first * (1 - second * loses)
        survives[other] = second * (1 - first * wins)
    losses = dict.fromkeys(state.units, 0.0)
    for (name, _), chance in survives.items():
        losses[name] += 1 - chance
    return losses
