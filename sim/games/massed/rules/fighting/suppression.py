"""The suppression rules, as pure functions that play, the odds and the bot all call."""

from collections.abc import Iterable, Mapping
from fractions import Fraction
from math import ceil, floor
from typing import Annotated, NamedTuple

from sim.dice.limits import Amount, Bounds
from sim.dice.rolls import Check, Modifier, modifiers
from sim.engine.rulebook import rule
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.units import Unit, Weapon


class Target(NamedTuple):
    """All that suppression asks about a unit."""

    models: int
    armoured: bool = False
    counters: int = 0
    firers: int = 0
    morale: int = 4
    fresh: int = 0  # of its counters, those that are too new to be removed this turn


class Pressure(NamedTuple):
    """What one attack does to its target, casualties aside."""

    needed: int | None  # None when suppression is off
    counted: float
    gained: bool
    counters: int  # afterwards
    may_act: Fraction
    recovers: Fraction
    keeps: float = 1  # the share of its move and its dice
    fresh: int = 0  # afterwards


def in_use(rules: Rules) -> bool:
    return rules.suppression.switch == "on"


def pins(rules: Rules) -> bool:
    """Whether a unit with a counter has to pass a check to act."""
    return rules.suppression_effect == "morale"


def lingers(rules: Rules) -> bool:
    """Whether a counter stays through the end phase of the turn in which it was gained."""
    return rules.suppression_lasts == "next-turn"


@rule("suppression.armoured")
def counts_as_armoured(rules: Rules, models: int, with_saves: int) -> bool:
    """Whether a unit is armoured, when that many of its models have a save."""
    return with_saves * 100 > models * rules.suppression.armoured_percent


def is_armoured(rules: Rules, unit: Unit) -> bool:
    return counts_as_armoured(rules, unit.models, unit.with_saves)


@rule("suppression.half-move")
def share_kept(rules: Rules, counters: int) -> Annotated[float, Bounds(0, 1)]:
    """The share of its move and of its attack dice that a unit with that many counters keeps."""
    if not counters or pins(rules):
        return 1
    return rules.suppression.kept_percent / 100


def dice_kept(dice: Mapping[Weapon, int], share: float) -> dict[Weapon, int]:
    """That share of some dice, rounded up. The most piercing weapons keep the odd ones."""
    exact = {weapon: round(many * share, 9) for weapon, many in dice.items()}
    kept = {weapon: floor(many) for weapon, many in exact.items()}
    odd = ceil(round(sum(exact.values()), 6)) - sum(kept.values())
    uneven = [weapon for weapon in dice if kept[weapon] < exact[weapon]]
    for weapon in sorted(uneven, key=lambda each: (each.save, each.to_hit))[:odd]:
        kept[weapon] += 1
    return kept


def as_target(rules: Rules, unit: Unit) -> Target:
    return Target(unit.models, is_armoured(rules, unit), unit.counters, unit.firers, unit.morale, unit.fresh)


@rule("suppression.more")
def dice_needed(rules: Rules, target: Target) -> Amount:
    """The dice that one attack needs to put a counter on the target."""
    steps = target.counters if rules.suppression_step == "counters" else target.firers
    return target.models + steps * rules.suppression.extra_dice


@rule("suppression.weapons")
def die_worth(rules: Rules, save_modifier: int, armoured: bool) -> float:
    """What one attack die counts for toward a counter."""
    return rules.suppression.small_arms if armoured and save_modifier == 0 else 1


@rule("suppression.threshold")
def suppresses(rules: Rules, counted: float, needed: int) -> bool:
    """Whether an attack whose dice count for that much gives a counter."""
    return counted >= needed


@rule("suppression.penalty")
def penalty(rules: Rules, counters: int) -> tuple[Modifier, ...]:
    """What that many counters add to a check of morale."""
    return modifiers(("suppression", -max(0, counters - 1) * rules.suppression.penalty))


@rule("massed.morale")
def morale_check(rules: Rules, morale: int, counters: int) -> Check:
    """Every check of a unit's morale: to act, to stand, to rally, and against a psyker."""
    return Check(1, morale, penalty(rules, counters), always_passes=rules.massed.always_passes)


@rule("suppression.effect")
def acting_check(rules: Rules, morale: int, counters: int) -> Check:
    """The check that a unit with counters must pass to move or shoot."""
    return morale_check(rules, morale, counters)


@rule("suppression.recovery")
def recovery_check(rules: Rules, counters: int) -> Check:
    """The roll that removes a unit's counters."""
    penalised = rules.suppression_recovery == "penalised"
    added = penalty(rules, counters) if penalised else ()
    return Check(1, rules.suppression.recover_on, added, always_passes=rules.suppression.always_recovers)


def chance_to_act(rules: Rules, morale: int, counters: int) -> Fraction:
    return acting_check(rules, morale, counters).chance if counters and pins(rules) else Fraction(1)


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
    fresh = target.fresh + gained if lingers(rules) else 0
    if fresh:
        recovers = Fraction(0)
    elif counters:
        recovers = recovery_check(rules, counters).chance
    else:
        recovers = Fraction(1)
    may_act = chance_to_act(rules, target.morale, counters)
    return Pressure(needed, counted, gained, counters, may_act, recovers, share_kept(rules, counters), fresh)
