"""Weighing places for a unit: the fire that it would give and take there, and the objectives."""

from typing import NamedTuple

import numpy as np
import shapely

from sim.massed.bot.worth import POINT, Temperament, kill_chances, mean_worth
from sim.massed.close_combat import duel_odds
from sim.massed.state import Massed
from sim.massed.units import Unit
from sim.massed.victory import stands_near
from sim.table.rays import distances
from sim.table.shapes import Floats, lines
from sim.table.terrain import Point, toward

RING = np.array([toward((0, 0), bearing, 1) for bearing in range(0, 360, 36)])
SPREAD = 4  # a unit's nearest stands are about this much nearer than its centre
FOCUS = 0.3  # the share of the fire that could reach a unit that does


class Options(NamedTuple):
    """A unit's own place first."""

    places: Floats
    costs: Floats  # of getting there
    fire: Floats
    standing: Floats  # all else that a place is worth


def options(state: Massed, unit: Unit, reach: float, mood: Temperament, bound: dict[str, Point]) -> Options:
    """`bound` says where other units are going to be."""
    rules, field, here = state.rules, state.field, np.array(unit.centre)
    foes = state.deployed(1 - unit.side)
    aims = (
        np.array([each.at for each in state.scenario.objectives] + [each.centre for each in foes[:1]]) - here
    )
    far = np.maximum(np.hypot(*aims.T), 1e-9)[:, None]
    strides = [unit.move / 2, unit.move, reach][: 2 + (reach > unit.move)]
    offsets = [
        *(RING * each for each in strides),
        *(aims * np.minimum(1, each / far) for each in strides[1:]),
    ]
    places = here + np.vstack([np.zeros((1, 2)), *offsets]) * 0.99
    room = shapely.intersects_xy(field.room(unit.radii(rules).max() + 1), *places.T)
    room[0] = True
    places = places[room]
    direct = np.hypot(*(places - here).T)
    along = here + (places - here)[:, None] * np.array([0.15, 0.5, 0.85])[:, None]
    slow = shapely.intersects_xy(field.difficult, along[..., 0], along[..., 1]).mean(1)
    costs = direct * (1 + slow * (rules.length("massed.difficult") - 1))
    costs *= 1 + 0.5 * shapely.intersects(field.walls(1.0), lines(unit.centre, places))

    centres = np.array([each.centre for each in foes])
    away = distances(places, centres) - SPREAD
    seen, cover, their_cover = field.screens.clear(places, centres), field.cover(places), field.cover(centres)
    kind, worth = unit.alive[0].profile, mean_worth(unit)
    given, taken = np.zeros(away.shape), np.zeros(len(places))
    for index, foe in enumerate(foes):
        theirs, gap, clear = foe.alive[0].profile, away[:, index], seen[:, index]
        for weapon, many in unit.dice.items():
            each = kill_chances(rules, weapon, theirs)[their_cover[index]] * mean_worth(foe)
            given[:, index] += (gap <= weapon.range) * (many * (each + 0.03))
        for weapon, many in foe.dice.items() if not foe.falling_back else ():
            exposure: Floats = np.clip((weapon.range + foe.move - gap) / (foe.move + 1), 0, 1)
            taken += (
                exposure * (0.15 + 0.85 * clear) * (many * np.array(kill_chances(rules, weapon, kind)))[cover]
            )
    fire = (given * (0.15 + 0.85 * seen)).max(1)
    standing = -mood.caution * worth * np.minimum(FOCUS * taken, unit.models * 0.6)
    standing += mood.haste * _objectives(state, unit, places, bound)
    # With nothing else to choose by, close with the enemy.
    standing -= 0.02 * np.maximum(0, away.min(1) - 0.8 * max((each.range for each in unit.dice), default=20))
    friends = [bound.get(each.name, each.centre) for each in state.deployed(unit.side) if each is not unit]
    if friends:
        standing -= 0.25 * np.maximum(0, 8 - distances(places, np.array(friends)).min(1))
    return Options(places, costs, fire, standing)


def _objectives(state: Massed, unit: Unit, places: Floats, bound: dict[str, Point]) -> Floats:
    """An objective draws the units that could tip it, and more the nearer they are."""
    rules, found = state.rules, np.zeros(len(places))
    within, turns = rules.length("massed.objective-range"), rules["massed.turns"] - state.turn
    others = [each for each in state.on_table if each is not unit and not each.falling_back]
    for objective in state.scenario.objectives:
        own = enemy = 0.0
        for each in others:
            (x, y), (at_x, at_y) = bound.get(each.name, each.centre), objective.at
            off = ((x - at_x) ** 2 + (y - at_y) ** 2) ** 0.5 - within
            if each.side != unit.side:
                enemy += each.models * min(1, max(0, 1 - off / (2.5 * each.move + 1)))
            elif off < 0 or each.name in bound:
                own += each.models * min(1, max(0, 0.8 - off / 25))
        tipped = _odds(own + unit.models, enemy) - _odds(own, enemy)
        off = np.hypot(*(places - objective.at).T) - within
        inside = np.clip(0.5 - off / (2 * SPREAD), 0, 1)
        inside[0] = stands_near(state, unit, objective) / unit.models
        later = np.clip(turns - np.maximum(0, off + SPREAD / 2) / (1.5 * unit.move + 1), 0, None)
        found = np.maximum(found, tipped * objective.points * POINT * (inside + 0.7 * later))
    return found


def _odds(own: float, enemy: float) -> float:
    """The points that those stands would take from an objective, less those given away."""
    return (own - enemy) / (own + enemy + 1.5)


def assault(state: Massed, unit: Unit, mood: Temperament) -> list[tuple[float, Unit]]:
    """The enemies that a charge might reach, each after the worth of trying, the best first."""
    rules, found = state.rules, []
    reach = unit.move * rules.length("massed.double")
    for foe in state.deployed(1 - unit.side):
        if np.hypot(*np.subtract(unit.centre, foe.centre)) > reach + 20:
            continue
        slowed = 0.75 if shapely.intersects_xy(state.field.difficult, *foe.centre) else 1
        arriving = int((distances(unit.points, foe.points).min(1) <= reach * slowed + 1.5).sum())
        if arriving:
            lead = round(_assault(unit) - _assault(foe))
            pairs, extra = min(arriving, foe.models), min(max(0, arriving - foe.models), foe.models)
            (wins, loses), (more_wins, more_loses) = duel_odds(rules, lead), duel_odds(rules, lead, (1, 0))
            kills = pairs * wins + extra * (1 - wins) * more_wins
            losses = pairs * loses + extra * (1 - wins) * more_loses
            found.append((1.3 * (mood.fury * kills * mean_worth(foe) - losses * mean_worth(unit)), foe))
    return sorted(found, key=lambda each: -each[0])


def _assault(unit: Unit) -> float:
    return sum(each.profile.assault for each in unit.alive) / unit.models
