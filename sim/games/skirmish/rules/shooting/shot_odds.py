"""The exact chances of a shot, from the rules that fire it."""

from collections.abc import Iterable
from fractions import Fraction
from functools import cache, lru_cache, partial
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from sim.dice.exact import chance_that, chances, then
from sim.frozen import replace
from sim.games.skirmish.rules.kit import Blow, Weapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.falling import fall_hit, fall_spot
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.aiming import Shot, is_reckless, on_target
from sim.games.skirmish.rules.shooting.shooting import roll_scatter, roll_shots
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.blast import danger, exposed, hit_shares
from sim.games.skirmish.rules.wounds.harm import (
    can_be_hit,
    can_be_pinned,
    initiative_check,
    injury_on,
    taken_out,
)
from sim.games.skirmish.rules.wounds.hit_odds import Model, after_hit, as_target, was_wounded
from sim.table.terrain import apart

WEB = 0.5  # what it is worth to web a fighter, where a wound is 1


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
    webbed: float = 0

    @property
    def taken_out(self) -> float:
        return self.down + self.out

    @property
    def worth(self) -> tuple[float, float, float]:
        """A key that sorts the better shot higher."""
        return self.taken_out + self.wounded + WEB * self.webbed, self.wounded, self.hit


def shot_odds(state: Skirmish, shot: Shot, nth: int = 0) -> ShotOdds:
    """The odds of a whole attack on its target; or, if it is shared, on the `nth` of its targets."""
    aimed = (shot, *shot.shared)[nth]
    fire = tuple(_Fire(each.blow, _chance_of_a_hit(state, each), each.weapon) for each in aimed.in_turn)
    target = replace(aimed.target, at=aimed.at)
    return _attack_odds(
        state.rules,
        as_target(target),
        fire,
        falls_of(state, target),
        can_be_pinned(state, target),
        targets=1 + len(shot.shared),
        nth=nth,
    )


def _chance_of_a_hit(state: Skirmish, shot: Shot) -> Fraction:
    """A blast that misses may still catch its target."""
    if shot.weapon.template or not shot.weapon.radius:
        return on_target(state.rules, shot)
    (chance,) = _blast_chances(state, shot, [replace(shot.target, at=shot.at)])
    return Fraction(chance).limit_denominator(10**9)


def bystanders(state: Skirmish, shot: Shot) -> dict[str, float]:
    """For each model but the target that a template or one blast may hit, the chance that it does."""
    if shot.weapon.template:
        found = {each.model.name: float(each.chance(state.rules)) for each in shot.under}
    elif shot.weapon.radius:
        reach = max(scatter_odds(state.rules, shot)) + shot.weapon.radius
        near = [each for each in exposed(state) if apart(each.at, shot.at) < reach + state.body(each).radius]
        found = dict(zip((each.name for each in near), _blast_chances(state, shot, near), strict=True))
    else:
        return {}
    return {name: chance for name, chance in found.items() if chance and name != shot.target.name}


def scatter_odds(rules: Rules, shot: Shot) -> dict[float, Fraction]:
    """The chance of each distance that a blast scatters, if it misses."""
    return chances(lambda cup: roll_scatter(rules, cup, shot)[1])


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
    return max(shots, key=lambda shot: rank(state, shot, shot_odds(state, shot)), default=None)


def rank(state: Skirmish, shot: Shot, odds: ShotOdds) -> tuple[float, ...]:
    """A key that sorts the better shot higher. One that burns a friend or rests the gun is a last resort."""
    return not is_reckless(state, shot), odds.hit > 0, not shot.weapon.rests, *odds.worth


class _Fire(NamedTuple):
    """Like shots at one target: as many as the weapon's dice give, or with no weapon that many `shots`."""

    blow: Blow
    chance: Fraction  # that each hits
    weapon: Weapon | None
    shots: int = 1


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
    return _attack_odds(rules, as_target(target), (_Fire(blow, chance, weapon, shots),), falls, pins)


@lru_cache(4096)
def _attack_odds(
    rules: Rules,
    target: Model,
    fire: tuple[_Fire, ...],
    falls: tuple[Fall, ...],
    pins: bool,
    targets: int = 1,
    nth: int = 0,
) -> ShotOdds:
    """The shots are dealt in turn to that many `targets`, of which this is the `nth`."""

    # Each way that the attack can go is the target as it then is, and whether it has been hit.
    def one_shot(shot: _Fire, before: tuple[Model, bool]) -> dict[tuple[Model, bool], Fraction]:
        hit = after_hit(rules, before[0], shot.blow, pins)
        after = {(model, True): shot.chance * share for model, share in hit.items()}
        return after | {before: after.get(before, 0) + 1 - shot.chance}

    @cache
    def volley(shots: tuple[int, ...]) -> dict[tuple[Model, bool], Fraction]:
        """After those shots, each of which is an index of `fire`."""
        if not shots:
            return {(target, False): Fraction(1)}
        return then(volley(shots[:-1]), partial(one_shot, fire[shots[-1]]))

    def outcome(end: tuple[Model, bool]) -> dict[ShotOdds, Fraction]:
        model, hit = end
        fallen = _after_falls(rules, target, model, falls)
        return then(fallen, lambda fate: {_fate(target, fate[0], hit, falls=fate[1]): Fraction(1)})

    ends = then(_sequences(rules, fire), lambda shots: volley(shots[nth::targets]))
    fates = then(ends, outcome)
    return ShotOdds(*(float(chance_that(fates, itemgetter(at))) for at in range(len(ShotOdds._fields))))


def _sequences(rules: Rules, fire: tuple[_Fire, ...]) -> dict[tuple[int, ...], Fraction]:
    """The chance of each run of shots that the guns can give, where a shot is an index of `fire`."""
    runs: dict[tuple[int, ...], Fraction] = {(): Fraction(1)}
    for index, each in enumerate(fire):
        numbers = _shots(rules, each.weapon) if each.weapon else {each.shots: Fraction(1)}
        runs = {
            run + (index,) * number: chance * share
            for run, chance in runs.items()
            for number, share in numbers.items()
        }
    return runs


def _fate(before: Model, after: Model, hit: bool, falls: bool) -> ShotOdds:
    """One way for an attack to end, as odds that are each 0 or 1."""
    out = not can_be_hit(after)
    if isinstance(after, Craft) or isinstance(before, Craft):
        return ShotOdds(hit, pinned=False, wounded=after != before, down=False, out=out, falls=falls)
    wounded = was_wounded(before, after)
    down = after.down and not before.down
    return ShotOdds(hit, after.pinned, wounded, down, out, falls, webbed=after.webbed and not before.webbed)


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


def _blast_chances(state: Skirmish, shot: Shot, models: list[Model]) -> list[float]:
    """The chance that the blast hits each model, whether it is on target or scatters."""
    rules = state.rules
    hits = on_target(rules, shot)
    misses = scatter_odds(rules, shot)
    zones = tuple(
        danger(rules, state.body(each), shot.weapon.radius, penetrating=False, dropped_from=shot.at[2])
        for each in models
    )
    caught = hit_shares(state, zones, shot.at, np.array([0, *misses]))
    weights = np.array([hits, *((1 - hits) * share for share in misses.values())], float)
    return [float(each @ weights) for each in caught]
