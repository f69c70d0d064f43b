"""Whom a strike hits and takes out, exactly.

Its blasts share one targeting roll, so they are independent only once the number of scatter dice is known.
Each figure is worked out for every number of dice, and then averaged.
"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.shot_odds import (
    Fall,
    attack_odds,
    falls_of,
)
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.blast import danger, exposed, hit_chance
from sim.games.skirmish.rules.wounds.harm import can_be_pinned
from sim.orbit.scattering import distance_odds, orbital_spread, spread_of, targeting_dice
from sim.table.blasts import Danger
from sim.table.cover import by_distance, cover, shares_by_distance
from sim.table.kept import kept
from sim.table.marker import Marker
from sim.table.shapes import Floats
from sim.table.spread import Spread, settled
from sim.table.terrain import Spot


class Case(NamedTuple):
    """A result of the targeting roll, after which each blast scatters by itself."""

    chance: float
    spread: Spread


@lru_cache(64)
def cases_of(rules: Rules, targeting: int, weapon: SupportWeapon) -> tuple[Case, ...]:
    """A lone blast shares its roll with no other, so one case serves."""
    if weapon.blasts == 1:
        return (Case(1, orbital_spread(rules, targeting, weapon.deviation)),)
    return tuple(
        Case(float(chance), spread_of(rules, distance_odds(rules, {dice: Fraction(1)})))
        for dice, chance in targeting_dice(rules, targeting, weapon.deviation).items()
    )


def expected_worth(worths: tuple[float, ...], each_blast: Floats) -> Floats:
    """The mean of `worths` (those of one hit, two hits and so on) when each blast has that chance."""
    blasts = len(worths)
    total = np.zeros(each_blast.shape)
    for hits, worth in enumerate(worths, 1):
        total += worth * comb(blasts, hits) * each_blast**hits * (1 - each_blast) ** (blasts - hits)
    return total


class _Moment:
    """A state as the key of a cache. A state never changes, so it is enough that it is the same object."""

    def __init__(self, state: Skirmish) -> None:
        self.state = state
        self.table = state.table

    def __hash__(self) -> int:
        return id(self.state)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Moment) and other.state is self.state


@kept(8)
def _dangers_at(moment: _Moment, marker: Marker, penetrating: bool) -> tuple[Danger, ...]:
    state = moment.state
    return tuple(danger(state.rules, state.body(each), marker, penetrating) for each in exposed(state))


@kept(256)
def _falls_at(moment: _Moment, name: str) -> tuple[Fall, ...]:
    """Finding where a fighter would land is slow, and no aim point changes it."""
    return falls_of(moment.state, moment.state.model(name))


def out_after(state: Skirmish, model: Fighter | Craft, weapon: SupportWeapon) -> tuple[float, ...]:
    """The chance that one hit takes a model out or shoots it down, that two do, and so on."""
    falls = _falls_at(_Moment(state), model.name)
    pins = can_be_pinned(state, model)
    return tuple(
        attack_odds(state.rules, model, weapon.blow, falls=falls, pins=pins, shots=hits).out
        for hits in range(1, weapon.blasts + 1)
    )


@dataclass(frozen=True, eq=False)
class Salvo:
    """A strike by the side to play. Each figure is worked out when it is first asked for."""

    state: Skirmish
    weapon: SupportWeapon
    targeting: int
    aim: Spot
    heading: float = 0

    @cached_property
    def hit(self) -> dict[str, float]:
        """For each fighter and landed ship, the chance of at least one hit."""
        chances = self._at_least_once(self._each_blast)
        return {model.name: chance for model, chance in zip(self._models, chances, strict=True)}

    @cached_property
    def out(self) -> dict[str, float]:
        """For each fighter and landed ship, the chance of being taken out or shot down."""
        found = dict.fromkeys(self.hit, 0.0)
        for model, each_blast in zip(self._models, self._each_blast, strict=True):
            if self.hit[model.name]:
                by_case = expected_worth(out_after(self.state, model, self.weapon), each_blast)
                found[model.name] = settled(float(by_case @ self._case_chances))
        return found

    @cached_property
    def any_hit(self) -> tuple[float, float]:
        """The chance of hitting any enemy, and of hitting any friend. Landed ships count."""
        if not any(self.hit.values()):
            return 0.0, 0.0
        state = self.state
        found = cover(state.table, self._dangers, self.aim, self._spread)
        missed = 1 - hit_chance(state.rules, found.wholly * 1.0, found.at_all * 1.0)
        friend = np.array([model.side == state.side for model in self._models])
        someone = 1 - np.array([missed[~friend].prod(axis=0), missed[friend].prod(axis=0)])
        enemy, own = self._at_least_once(self._by_case(by_distance(found, someone, self._spread)))
        return enemy, own

    @cached_property
    def _models(self) -> list[Fighter | Craft]:
        return exposed(self.state)

    @cached_property
    def _dangers(self) -> tuple[Danger, ...]:
        return _dangers_at(_Moment(self.state), self.weapon.marker(self.heading), self.weapon.penetrating)

    @cached_property
    def _spread(self) -> Spread:
        return orbital_spread(self.state.rules, self.targeting, self.weapon.deviation)

    @cached_property
    def _cases(self) -> tuple[Case, ...]:
        return cases_of(self.state.rules, self.targeting, self.weapon)

    @property
    def _case_chances(self) -> Floats:
        return np.array([case.chance for case in self._cases], float)

    @cached_property
    def _each_blast(self) -> Floats:
        """The chance that one blast hits each model (a row) in each case (a column)."""
        if not self._models:
            return np.zeros((0, len(self._cases)))
        wholly, at_all = shares_by_distance(self.state.table, self._dangers, self.aim, self._spread)
        return self._by_case(hit_chance(self.state.rules, wholly, at_all))

    def _by_case(self, by_inch: Floats) -> Floats:
        """Columns for each inch of scatter become columns for each case."""
        distances = (case.spread.distances for case in self._cases)
        return np.column_stack([by_inch[:, : len(each)] @ each for each in distances])

    def _at_least_once(self, each_blast: Floats) -> list[float]:
        by_case = each_blast
        if self.weapon.blasts > 1:
            by_case = 1 - (1 - each_blast) ** self.weapon.blasts
        return [settled(chance) for chance in (by_case @ self._case_chances).tolist()]
