"""The exact chances of a shot, from the rules that fire it."""

from collections.abc import Iterable
from fractions import Fraction
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from sim.dice.exact import chance_that, chances, then
from sim.frozen import replace
from sim.games.skirmish.rules.kit import Blow, Weapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.falling import fall_hit, fall_spot
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import Shot, hit_chance
from sim.games.skirmish.rules.shooting.shooting import roll_miss, roll_shots
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.blast import danger, hit_shares
from sim.games.skirmish.rules.wounds.harm import (
    can_be_hit,
    can_be_pinned,
    initiative_check,
    injury_on,
    taken_out,
)
from sim.games.skirmish.rules.wounds.hit_odds import Model, after_hit, as_target, was_wounded


class Fall(NamedTuple):
    """A drop that a fighter may go over when it is pinned or put down."""

    chance: Fraction  # of slipping
    blow: Blow | None  # None if no one survives it


class ShotOdds(NamedTuple):
    """What one attack does to its target, with any fall that follows. A failed nerve test comes on top."""

    hit: float  # at least once
    pinned: float  # left pinned, and on its feet
    wounded: float  # loses a wound or a hull point, or worse
    down: float  # put down by this attack
    out: float  # out of action, or shot down
    falls: float  # goes over an edge

    @property
    def taken_out(self) -> float:
        return self.down + self.out

    @property
    def worth(self) -> tuple[float, float, float]:
        """A key that sorts the better shot higher."""
        return self.taken_out + self.wounded, self.wounded, self.hit


def shot_odds(state: Skirmish, shot: Shot) -> ShotOdds:
    chance = hit_chance(state.rules, shot.needs)
    if shot.weapon.radius:
        chance = _blast_chance(state, shot, chance)
    target = replace(shot.target, at=shot.at)
    pins = can_be_pinned(state, target)
    return attack_odds(state.rules, target, shot.blow, chance, shot.weapon, falls_of(state, target), pins)


def falls_of(state: Skirmish, model: Model) -> tuple[Fall, ...]:
    """The fall that a model risks where it stands, then the one that it risks where that ends, and so on."""
    if isinstance(model, Craft) or not model.at[2]:
        return ()
    spot = fall_spot(state, model)
    if spot is None:
        return ()
    slips = 1 - initiative_check(state.rules, model).chance
    fall = Fall(slips, fall_hit(state.rules, model, model.at[2] - spot[2]))
    return fall, *falls_of(state, replace(model, at=spot))


def best_shot(state: Skirmish, shots: Iterable[Shot]) -> Shot | None:
    return max(shots, key=lambda shot: shot_odds(state, shot).worth, default=None)


def attack_odds(
    rules: Rules,
    target: Model,
    blow: Blow,
    chance: Fraction = Fraction(1),
    weapon: Weapon | None = None,
    falls: tuple[Fall, ...] = (),
    pins: bool = True,
    shots: int = 1,
) -> ShotOdds:
    """The odds of an attack in which each of the weapon's shots has that `chance` to hit.

    With no weapon, there are that many `shots`.
    """
    return _attack_odds(rules, as_target(target), blow, chance, weapon, falls, pins, shots)


@lru_cache(4096)
def _attack_odds(
    rules: Rules,
    target: Model,
    blow: Blow,
    chance: Fraction,
    weapon: Weapon | None,
    falls: tuple[Fall, ...],
    pins: bool,
    shots: int,
) -> ShotOdds:
    # Each way that the attack can go is the target as it then is, and whether it has been hit.
    def one_shot(before: tuple[Model, bool]) -> dict[tuple[Model, bool], Fraction]:
        hit = after_hit(rules, before[0], blow, pins)
        after = {(model, True): chance * share for model, share in hit.items()}
        return after | {before: after.get(before, 0) + 1 - chance}

    def volley(shots: int) -> dict[tuple[Model, bool], Fraction]:
        return then(volley(shots - 1), one_shot) if shots else {(target, False): Fraction(1)}

    def outcome(end: tuple[Model, bool]) -> dict[ShotOdds, Fraction]:
        model, hit = end
        fallen = _after_falls(rules, target, model, falls)
        return then(fallen, lambda fate: {_fate(target, fate[0], hit, falls=fate[1]): Fraction(1)})

    ends = then(_shots(rules, weapon), volley) if weapon else volley(shots)
    fates = then(ends, outcome)
    return ShotOdds(*(float(chance_that(fates, itemgetter(at))) for at in range(len(ShotOdds._fields))))


def _fate(before: Model, after: Model, hit: bool, falls: bool) -> ShotOdds:
    """One way for an attack to end, as odds that are each 0 or 1."""
    out = not can_be_hit(after)
    if isinstance(after, Craft) or isinstance(before, Craft):
        return ShotOdds(hit, pinned=False, wounded=after != before, down=False, out=out, falls=falls)
    wounded = was_wounded(before, after)
    down = after.down and not before.down
    return ShotOdds(hit, pinned=after.pinned, wounded=wounded, down=down, out=out, falls=falls)


@lru_cache(256)
def _shots(rules: Rules, weapon: Weapon) -> dict[int, Fraction]:
    return chances(lambda cup: roll_shots(rules, cup, weapon)[1])


def _after_falls(
    rules: Rules, before: Model, after: Model, falls: tuple[Fall, ...]
) -> dict[tuple[Model, bool], Fraction]:
    """What becomes of a fighter whom a hit has changed from `before` to `after`, and whether it falls."""
    if not falls or isinstance(before, Craft) or isinstance(after, Craft):
        return {(after, False): Fraction(1)}
    if before.down or not (after.pinned or after.down):
        return {(after, False): Fraction(1)}
    slips, blow = falls[0]
    landed: dict[Model, Fraction] = {taken_out(after): Fraction(1)}
    if blow:
        landed = after_hit(rules, after, blow, pins=True)
    further = then(landed, lambda hurt: _after_falls(rules, after, hurt, falls[1:]))
    fallen = then(further, lambda end: {(end[0], True): slips})
    return fallen | {(after, False): 1 - slips}


@lru_cache(16)
def _downed_share(rules: Rules) -> float:
    """Of the injury rolls that fell a fighter on its feet, the share that also harm one who is down."""
    injuries = [injury_on(rules, face) for face in range(1, 7)]
    felling = injuries.count("down") + injuries.count("out")
    return injuries.count("out") / max(1, felling)


def left_to_lose(rules: Rules, model: Model) -> float:
    """What a model counts for as a target, where one on its feet is 1."""
    return _downed_share(rules) if isinstance(model, Fighter) and model.down else 1


def _blast_chance(state: Skirmish, shot: Shot, on_target: Fraction) -> Fraction:
    """A blast that misses may still catch its target."""
    misses = chances(lambda cup: roll_miss(state.rules, cup, shot.distance)[1])
    body = state.body(shot.target, shot.at)
    zone = danger(state.rules, body, shot.weapon.radius, penetrating=False, dropped_from=shot.at[2])
    caught = hit_shares(state, (zone,), shot.at, np.array([0, *misses]))[0]
    weights = np.array([on_target, *((1 - on_target) * share for share in misses.values())], float)
    return Fraction(float(caught @ weights)).limit_denominator(10**9)
