"""The exact chances of a shot, from the rules that fire it."""

from collections.abc import Iterable
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from sim.dice.exact import chance_that, chances, then
from sim.dice.rolls import Cup
from sim.engine.rulebook import Rulebook
from sim.skirmish.aiming import Shot, hit_chance
from sim.skirmish.blast import danger, hit_shares
from sim.skirmish.harm import batter, can_be_hit, suffer
from sim.skirmish.kit import Blow, Weapon
from sim.skirmish.models import Craft, Fighter
from sim.skirmish.shooting import roll_miss, roll_shots
from sim.skirmish.state import Skirmish

Model = Fighter | Craft


class ShotOdds(NamedTuple):
    """What one attack does to its target. A fall or a failed nerve test comes on top."""

    hit: float  # at least once
    pinned: float  # left pinned, and on its feet
    wounded: float  # loses a wound or a hull point, or worse
    down: float  # put down by this attack
    out: float  # out of action, or shot down

    @property
    def taken_out(self) -> float:
        return self.down + self.out

    @property
    def worth(self) -> tuple[float, float, float]:
        return self.taken_out + self.wounded, self.wounded, self.hit


def shot_odds(state: Skirmish, shot: Shot) -> ShotOdds:
    chance = hit_chance(state.rules, shot.needs)
    if shot.weapon.radius:
        chance = _blast_chance(state, shot, chance)
    return attack_odds(state.rules, shot.target, shot.weapon.blow(shot.shooter.profile), chance, shot.weapon)


def best_shot(state: Skirmish, shots: Iterable[Shot]) -> Shot | None:
    return max(shots, key=lambda shot: shot_odds(state, shot).worth, default=None)


def attack_odds(
    rules: Rulebook, target: Model, blow: Blow, chance: Fraction = Fraction(1), weapon: Weapon | None = None
) -> ShotOdds:
    """`chance` is that of hitting with each of the weapon's shots."""
    # Only what bears on the result is kept, so that like targets share their odds.
    if isinstance(target, Fighter):
        bare: Model = Fighter(
            "", 0, "", target.profile, (), target.save, wounds_lost=target.wounds_lost, down=target.down
        )
    else:
        bare = Craft(
            "", 0, "ship", 0, 0, armour=target.armour, hull=target.hull, damage=target.damage, stage="landed"
        )
    return _attack_odds(rules, bare, blow, chance, weapon)


@lru_cache(4096)
def _attack_odds(
    rules: Rulebook, target: Model, blow: Blow, chance: Fraction, weapon: Weapon | None
) -> ShotOdds:
    def one_shot(before: tuple[Model, bool]) -> dict[tuple[Model, bool], Fraction]:
        after = {(model, True): chance * share for model, share in _after_hit(rules, before[0], blow).items()}
        return after | {before: after.get(before, 0) + 1 - chance}

    def volley(shots: int) -> dict[tuple[Model, bool], Fraction]:
        return then(volley(shots - 1), one_shot) if shots else {(target, False): Fraction(1)}

    ends = then(_shots(rules, weapon), volley) if weapon else volley(1)
    fates = then(ends, lambda end: {_fate(target, *end): Fraction(1)})
    return ShotOdds(*(float(chance_that(fates, itemgetter(at))) for at in range(len(ShotOdds._fields))))


def _fate(before: Model, after: Model, hit: bool) -> tuple[bool, ...]:
    out = not can_be_hit(after)
    if isinstance(after, Fighter) and isinstance(before, Fighter):
        return hit, after.pinned, replace(after, pinned=False) != before, after.down and not before.down, out
    return hit, False, after != before, False, out


@lru_cache(256)
def _shots(rules: Rulebook, weapon: Weapon) -> dict[int, Fraction]:
    return chances(lambda cup: roll_shots(rules, cup, weapon)[1])


@lru_cache(4096)
def _after_hit(rules: Rulebook, model: Model, blow: Blow) -> dict[Model, Fraction]:
    def resolve(cup: Cup) -> Model:
        if isinstance(model, Fighter):
            return list(suffer(rules, cup, model, blow))[-1][0]
        return list(batter(rules, cup, model, blow))[-1][0]

    return chances(resolve) if can_be_hit(model) else {model: Fraction(1)}


def _blast_chance(state: Skirmish, shot: Shot, on_target: Fraction) -> Fraction:
    """A blast that misses may still catch its target."""
    misses = chances(lambda cup: roll_miss(state.rules, cup, shot.distance)[1])
    body = state.body(shot.target, shot.at)
    zone = danger(state.rules, body, shot.weapon.radius, penetrating=False, dropped_from=shot.at[2])
    caught = hit_shares(state, (zone,), shot.at, np.array([0, *misses]))[0]
    weights = np.array([on_target, *((1 - on_target) * share for share in misses.values())], float)
    return Fraction(float(caught @ weights)).limit_denominator(10**9)
