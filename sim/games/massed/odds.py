"""Exact odds of fire, barrages, close combat and acting under fire, from the functions that play uses."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import NamedTuple

import numpy as np
import shapely

from sim.dice.exact import chance_that, sums, then
from sim.games.massed.rules.field import Cover
from sim.games.massed.rules.fighting import suppression
from sim.games.massed.rules.fighting.barrage import attack_dice, check_aim, comms, ship_of, under
from sim.games.massed.rules.fighting.close_combat import bouts, combat_dice
from sim.games.massed.rules.fighting.firing import Dice, Lot, hit_check, lots, pressure_on, save_check
from sim.games.massed.rules.fighting.psychic import resisting_check
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Profile, Unit, Weapon
from sim.orbit.odds import ScatterOdds
from sim.orbit.scattering import orbital_spread
from sim.table.rays import distances
from sim.table.scatter import Region
from sim.table.shapes import TOUCH, Array, Floats
from sim.table.terrain import Point

ARC = 24  # sides to a quarter of a disc, which then falls short by 0.05% of its radius at most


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
    return _forecast(state.rules, target, dice, lots(state, unit, target, dice))


def _forecast(rules: Rules, target: Unit, dice: Dice, struck: list[Lot]) -> Forecast:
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


@dataclass(frozen=True, kw_only=True)
class BarrageOdds(ScatterOdds):
    """But for `through`, each chance is for a call that has got through."""

    through: float
    radius: float
    hit: dict[str, float]  # that a unit has a stand under it
    suppressed: dict[str, float]
    any_enemy: float
    any_friend: float


def barrage_odds(state: Massed, aim: Point) -> BarrageOdds:
    """For the side to play, which has a ship overhead. Raises `Refused` for a point off the table."""
    check_aim(state, aim)
    rules = state.rules
    ship = ship_of(rules, state.side)
    assert ship
    check = comms(rules, ship)
    spread = orbital_spread(rules, ship.targeting, ship.orbit, state.table.unit)
    hit = {each.name: spread.share_in(_danger(state, [each]), aim) for each in state.on_table}
    return BarrageOdds(
        aim=(*aim, 0),
        spread=spread,
        edges=spread.off_edges(state.table, aim),
        through=float(check.chance) if check else 1,
        radius=rules.barrage.radius,
        hit=hit,
        suppressed={name: hit[name] if barrage_pressure(state, name).gained else 0 for name in hit},
        any_enemy=spread.share_in(_danger(state, state.deployed(1 - state.side)), aim),
        any_friend=spread.share_in(_danger(state, state.deployed(state.side)), aim),
    )


def barrage_pressure(state: Massed, name: str) -> suppression.Pressure:
    """What a barrage does to a unit that is under it, casualties aside."""
    rules = state.rules
    return state.known(("barrage", name), lambda: pressure_on(rules, state.units[name], attack_dice(rules)))


def losses_on_target(state: Massed, aim: Point) -> tuple[float, float]:
    """The enemy's stands, and the caller's own, that a barrage which does not scatter should destroy."""
    losses = [0.0, 0.0]
    for name, struck in under(state, aim).items():
        unit = state.units[name]
        losses[unit.side] += _forecast(state.rules, unit, attack_dice(state.rules), struck).mean_losses
    return losses[1 - state.side], losses[state.side]


def _danger(state: Massed, units: Sequence[Unit]) -> Region:
    """Where an impact would have a stand of those units under it."""

    def find() -> Region:
        radius = state.rules.barrage.radius
        stands = np.vstack([each.points for each in units])
        outline = state.table.outline()

        def holds(x: Floats, y: Floats) -> Array:
            near = distances(np.column_stack([x, y]), stands).min(1) <= radius + TOUCH
            return np.asarray(near & shapely.intersects_xy(outline, x, y))

        discs = shapely.buffer(shapely.points(stands), radius, quad_segs=ARC)
        return Region(shapely.union_all(discs).intersection(outline), holds_each=holds)

    return state.known(("danger", *(each.name for each in units)), find)
