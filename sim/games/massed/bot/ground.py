"""Weighing places for a unit: the fire that it would give and take there, and the objectives."""

from functools import partial
from typing import NamedTuple

import numpy as np
import shapely

from sim.games.massed.bot.chart import chart_of
from sim.games.massed.bot.worth import POINT, Temperament, firepower, kill_chances, mean_worth
from sim.games.massed.rules.field import COVERS
from sim.games.massed.rules.fighting.close_combat import duel_odds
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Profile, Unit, Weapon
from sim.table.rays import distances
from sim.table.shapes import Floats
from sim.table.terrain import Point, toward

RING = np.array([toward((0, 0), bearing, 1) for bearing in range(0, 360, 36)])
ALONG = np.array([0.1, 0.3, 0.5, 0.7, 0.9])[:, None]
SPREAD = 4  # a unit's nearest stands are about this much nearer than its centre
DECISIVE = 1.5  # a fight's losses come all at once, and break units
SILENCED = 0.4  # the share of a charged unit's fire that is stopped
FOCUS = 0.3  # the share of the fire that could reach a unit that does


class Options(NamedTuple):
    """A unit's own place first."""

    places: Floats
    costs: Floats  # of getting there
    fire: Floats
    standing: Floats  # all else that a place is worth


def options(state: Massed, unit: Unit, reach: float, mood: Temperament, bound: dict[str, Point]) -> Options:
    """`bound` says where other units are going to be."""
    rules, chart, here = state.rules, chart_of(state.field), np.array(unit.centre)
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
    room = chart.at(places, chart.room)
    room[0] = True
    places = places[room]
    way = here + (places - here)[:, None] * ALONG
    costs = np.hypot(*(places - here).T) * (1 + 0.5 * ~chart.at(way, chart.room).all(1))
    costs *= 1 + chart.at(way, chart.slow).mean(1) * (rules.massed.difficult - 1)

    centres = np.array([each.centre for each in foes])
    away, seen = distances(places, centres) - SPREAD, 0.15 + 0.85 * chart.sees(places, centres)
    cover = chart.at(places, chart.cover)
    kind, worth = unit.kind, mean_worth(unit)
    given = np.zeros(away.shape)
    for weapon, many in unit.dice.items():
        kills = state.known(("kills", unit.side, weapon), partial(_kills, state, weapon, foes))
        given += (away <= weapon.range) * (many * kills)
    guns = state.known(("guns", unit.side, kind.save), lambda: _guns(state, foes, kind))
    whose, ranges, moves = guns[:, 0].astype(int), guns[:, 1], guns[:, 2]
    exposure = ((ranges + moves - away[:, whose]) / (moves + 1)).clip(0, 1) * seen[:, whose]
    taken = (exposure * guns[:, 3:].T[cover]).sum(1)
    fire = (given * seen).max(1)
    standing = -mood.caution * worth * np.minimum(FOCUS * taken, unit.models * 0.6)
    standing += mood.haste * _objectives(state, unit, places, bound)
    # With nothing else to choose by, close with the enemy.
    standing -= 0.02 * np.maximum(0, away.min(1) - 0.8 * max((each.range for each in unit.dice), default=20))
    friends = [bound.get(each.name, each.centre) for each in state.deployed(unit.side) if each is not unit]
    if friends:
        standing -= 0.25 * np.maximum(0, 8 - distances(places, np.array(friends)).min(1))
    return Options(places, costs, fire, standing)


def _kills(state: Massed, weapon: Weapon, foes: list[Unit]) -> Floats:
    """What one die would destroy of each enemy, and a little for its weight."""
    chart = chart_of(state.field)
    covers = chart.at(np.array([each.centre for each in foes]), chart.cover).tolist()
    pairs = zip(foes, covers, strict=True)
    return np.array(
        [kill_chances(state.rules, weapon, it.kind)[at] * mean_worth(it) + 0.03 for it, at in pairs]
    )


def _guns(state: Massed, foes: list[Unit], kind: Profile) -> Floats:
    """A row for each enemy weapon: whose it is, its range, their move, and its kills in each cover."""
    rows = [
        (index, weapon.range, foe.move, *(many * each for each in kill_chances(state.rules, weapon, kind)))
        for index, foe in enumerate(foes)
        if not foe.falling_back
        for weapon, many in foe.dice.items()
    ]
    return np.array(rows, float).reshape(-1, 3 + len(COVERS))


def _objectives(state: Massed, unit: Unit, places: Floats, bound: dict[str, Point]) -> Floats:
    """An objective draws the units that could tip it, and more the nearer they are."""
    rules, objectives = state.rules, state.scenario.objectives
    if not objectives:
        return np.zeros(len(places))
    within, turns = rules.massed.objective_range, rules.massed.turns - state.turn
    others = [each for each in state.on_table if each is not unit and not each.falling_back]
    rows = [
        (
            *bound.get(each.name, each.centre),
            each.models,
            each.move,
            each.side == unit.side,
            each.name in bound,
        )
        for each in others
    ]
    facts, sites = np.array(rows, float).reshape(-1, 6), np.array([each.at for each in objectives])
    models, move, friend, going = facts[:, 2:].T
    off = distances(sites, facts[:, :2]) - within
    enemy = ((1 - off / (2.5 * move + 1)).clip(0, 1) * models * (1 - friend)).sum(1)
    own = ((0.8 - off / 25).clip(0, 1) * models * friend * np.maximum(off < 0, going)).sum(1)
    tipped = (_odds(own + unit.models, enemy) - _odds(own, enemy)) * [each.points for each in objectives]
    off = distances(places, sites) - within
    inside = (0.5 - off / (2 * SPREAD)).clip(0, 1)
    inside[0] = (distances(unit.points, sites) <= within).mean(0)
    later = np.maximum(0, turns - np.maximum(0, off + SPREAD / 2) / (1.5 * unit.move + 1))
    return np.asarray((tipped * POINT * (inside + 0.7 * later)).max(1))


def _odds(own: Floats, enemy: Floats) -> Floats:
    """The points that those stands would take from an objective, less those given away."""
    return (own - enemy) / (own + enemy + 1.5)


def assault(state: Massed, unit: Unit, mood: Temperament, places: Floats) -> list[tuple[float, int, Unit]]:
    """The best two charges: what each is worth, which of the places it would end near, and its target."""
    rules, found = state.rules, []
    reach = unit.move * rules.massed.double
    for foe in state.deployed(1 - unit.side):
        if not foe.within(reach + 2, unit.bounds):
            continue
        slowed = 0.75 if shapely.intersects_xy(state.field.difficult, *foe.centre) else 1
        arriving = int((distances(unit.points, foe.points).min(1) <= reach * slowed + 1.5).sum())
        if arriving:
            lead = round(_assault(unit) - _assault(foe))
            pairs, extra = min(arriving, foe.models), min(max(0, arriving - foe.models), foe.models)
            (wins, loses), (more_wins, more_loses) = duel_odds(rules, lead), duel_odds(rules, lead, (1, 0))
            kills = pairs * wins + extra * (1 - wins) * more_wins
            losses = pairs * loses + extra * (1 - wins) * more_loses
            worth = DECISIVE * (mood.fury * kills * mean_worth(foe) - losses * mean_worth(unit))
            near = int(np.hypot(*(places - foe.centre).T).argmin())
            found.append((worth + firepower(foe) * SILENCED, near, foe))
    return sorted(found, key=lambda each: -each[0])[:2]


def _assault(unit: Unit) -> float:
    return sum(each.profile.assault for each in unit.alive) / unit.models
