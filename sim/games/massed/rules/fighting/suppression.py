"""The suppression rules, as pure functions that play, the odds and the bot all call."""

from collections.abc import Iterable
from fractions import Fraction
from typing import NamedTuple

from sim.dice.limits import Amount
from sim.dice.rolls import Check, Modifier, modifiers
from sim.engine.rulebook import rule
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.units import Unit


class Target(NamedTuple):
    """All that suppression asks about a unit."""

    models: int
    armoured: bool = False
    counters: int = 0
    firers: int = 0
    morale: int = 4


class Pressure(NamedTuple):
    """What one attack does to its target, casualties aside."""

    needed: int | None  # None when suppression is off
    counted: float
    gained: bool
    counters: int  # afterwards
    may_act: Fraction
    recovers: Fraction


def in_use(rules: Rules) -> bool:
    return rules.suppression.switch == "on"


def is_armoured(rules: Rules, unit: Unit) -> bool:
    return unit.with_saves * 100 > unit.models * rules.suppression.armoured_percent


def as_target(rules: Rules, unit: Unit) -> Target:
    return Target(unit.models, is_armoured(rules, unit), unit.counters, unit.firers, unit.morale)


@rule("suppression.more")
def dice_needed(rules: Rules, target: Target) -> Amount:
    steps = target.counters if rules.suppression_step == "counters" else target.firers
    return target.models + steps * rules.suppression.extra_dice


@rule("suppression.weapons")
def die_worth(rules: Rules, save_modifier: int, armoured: bool) -> float:
    return rules.suppression.small_arms if armoured and save_modifier == 0 else 1


@rule("suppression.threshold")
def suppresses(rules: Rules, counted: float, needed: int) -> bool:
    return counted >= needed


@rule("suppression.penalty")
def penalty(rules: Rules, counters: int) -> tuple[Modifier, ...]:
    return modifiers(("suppression", -max(0, counters - 1) * rules.suppression.penalty))


@rule("massed.morale")
def morale_check(rules: Rules, morale: int, counters: int) -> Check:
    return Check(1, morale, penalty(rules, counters), always_passes=rules.massed.always_passes)


@rule("suppression.recovery")
def recovery_check(rules: Rules, counters: int) -> Check:
    penalised = rules.suppression_recovery == "penalised"
    added = penalty(rules, counters) if penalised else ()
    return Check(1, rules.suppression.recover_on, added, always_passes=rules.suppression.always_recovers)


def chance_to_act(rules: Rules, morale: int, counters: int) -> Fraction:
    return morale_check(rules, morale, counters).chance if counters else Fraction(1)


def dice_counted(rules: Rules, target: Target, dice: Iterable[tuple[int, int]]) -> float:
    """What an attack is worth toward a counter. `dice` gives each weapon's dice and its save modifier."""
    return round(sum(many * die_worth(rules, save, target.armoured) for many, save in dice), 9)


def pressure(rules: Rules, target: Target, dice: Iterable[tuple[int, int]]) -> Pressure:
    """What an attack does to its target. `dice` is as for `dice_counted`."""
    counted = dice_counted(rules, target, dice)
    if not in_use(rules):
        return Pressure(None, counted, False, 0, Fraction(1), Fraction(1))
    needed = dice_needed(rules, target)
    gained = suppresses(rules, counted, needed)
    counters = target.counters + gained
    recovers = recovery_check(rules, counters).chance if counters else Fraction(1)
    return Pressure(
        needed, counted, gained, counters, chance_to_act(rules, target.morale, counters), recovers
    )
