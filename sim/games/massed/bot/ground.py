"""Weighing places for a unit: the fire that it would give and take there, and the objectives."""

from functools import partial
from typing import NamedTuple

import numpy as np
import shapely

from sim.games.massed.bot.chart import Chart, chart_of
from sim.games.massed.bot.mission import turns_left
from sim.games.massed.bot.worth import POINT, Temperament, firepower, kill_chances, mean_worth
from sim.games.massed.odds import duel_odds
from sim.games.massed.rules.field import COVERS
from sim.games.massed.rules.movement.movement import reach_of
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
SHORT = 0.99  # of its stride that a unit tries, so that rounding never takes it too far
DETOUR = 0.5  # what something in the way adds to a march, as a share of it
GLIMPSE = 0.15  # what an enemy that is out of sight counts for, since either may move
WORST_LOSS = 0.6  # the most of a unit that a turn's fire is expected to destroy
CLOSING = 0.02  # the worth of each cm toward an enemy that is out of range
EASY_RANGE = 0.8  # the share of its range to which a unit closes
UNARMED_RANGE = 20
ELBOW = 8  # cm that a unit likes to keep from its friends
CROWDING = 0.25  # the cost of each cm less
WEIGHT = 0.03  # the worth of a die that kills nothing
ENEMY_MOVES = 2.5  # from an objective, within which an enemy contests it
FRIEND_SHARE = 0.8  # of a friend at an objective that is counted on to stay
FRIEND_REACH = 25  # cm over which that falls by one
USUAL_PACE = 1.5  # moves a turn
LATER = 0.7  # the worth of a later turn's points, as a share of this turn's
DOUBT = 1.5  # stands that make a small lead at an objective count for less
SLOWED = 0.75  # the share of its reach left to a charge into difficult ground
ARMS_LENGTH = 1.5  # cm that a charge need not cover
CHARGES = 2  # that are weighed for a unit


class Options(NamedTuple):
    """Places for a unit, its own first, and what each is worth."""

    places: Floats
    costs: Floats  # of getting there
    fire: Floats
    standing: Floats  # all else that a place is worth


def options(state: Massed, unit: Unit, reach: float, mood: Temperament, bound: dict[str, Point]) -> Options:
    """The places that a unit might go to, weighed. `bound` says where other units are going to be."""
    chart = chart_of(state.field)
    foes = state.deployed(1 - unit.side)
    places = _places(state, chart, unit, reach, foes[0])
    centres = np.array([each.centre for each in foes])
    away = distances(places, centres) - SPREAD
    seen = GLIMPSE + (1 - GLIMPSE) * chart.sees(places, centres)

    given = np.zeros(away.shape)
    for weapon, many in unit.dice.items():
        kills = state.known(("kills", unit.side, weapon), partial(_kills, state, weapon, foes))
        given += np.where(away <= weapon.range, many * kills, 0)
    guns = state.known(("guns", unit.side, unit.kind.save), partial(_guns, state, foes, unit.kind))
    whose = guns[:, 0].astype(int)
    ranges, moves = guns[:, 1:3].T
    exposure = ((ranges + moves - away[:, whose]) / (moves + 1)).clip(0, 1) * seen[:, whose]
    taken = (exposure * (_shelter(chart, unit, places) @ guns[:, 3:].T)).sum(1)

    standing = -mood.caution * mean_worth(unit) * np.minimum(FOCUS * taken, unit.models * WORST_LOSS)
    standing += mood.haste * _objectives(state, unit, places, bound)
    if turns_left(state) > 1:
        longest = max((each.range for each in unit.dice), default=UNARMED_RANGE)
        standing -= CLOSING * np.maximum(0, away.min(1) - EASY_RANGE * longest)
    friends = [bound.get(each.name, each.centre) for each in state.deployed(unit.side) if each is not unit]
    if friends:
        standing -= CROWDING * np.maximum(0, ELBOW - distances(places, np.array(friends)).min(1))
    return Options(places, _costs(state, chart, unit, places), (given * seen).max(1), standing)


def _places(state: Massed, chart: Chart, unit: Unit, reach: float, foe: Unit) -> Floats:
    """A unit's own place, rings round it, and strides toward each objective and an enemy."""
    here = np.array(unit.centre)
    aims = np.array([*(each.at for each in state.scenario.objectives), foe.centre]) - here
    far = np.maximum(np.hypot(*aims.T), 1e-9)[:, None]
    strides = [unit.move / 2, unit.move]
    if reach > unit.move:
        strides.append(reach)
    rings = [RING * each for each in strides]
    onward = [aims * np.minimum(1, each / far) for each in strides[1:]]
    places = here + np.vstack([np.zeros((1, 2)), *rings, *onward]) * SHORT
    room = chart.at(places, chart.room)
    room[0] = True
    return np.asarray(places[room])


def _shelter(chart: Chart, unit: Unit, places: Floats) -> Floats:
    """For each place, the share of a unit's stands that would be in each kind of cover."""
    covers = chart.at(places[:, None] + (unit.points - unit.centre), chart.cover)
    return np.asarray(np.eye(len(COVERS))[covers].mean(1))


def _costs(state: Massed, chart: Chart, unit: Unit, places: Floats) -> Floats:
    """Roughly how much of its move a unit would use to reach each place."""
    here = np.array(unit.centre)
    way = here + (places - here)[:, None] * ALONG
    costs = np.hypot(*(places - here).T) * np.where(chart.at(way, chart.room).all(1), 1, 1 + DETOUR)
    return np.asarray(costs * (1 + chart.at(way, chart.slow).mean(1) * (state.rules.massed.difficult - 1)))


def _kills(state: Massed, weapon: Weapon, foes: list[Unit]) -> Floats:
    """What one die would destroy of each enemy, and a little for its weight."""
    chart = chart_of(state.field)
    covers = chart.at(np.array([each.centre for each in foes]), chart.cover).tolist()
    pairs = zip(foes, covers, strict=True)
    return np.array(
        [kill_chances(state.rules, weapon, it.kind)[at] * mean_worth(it) + WEIGHT for it, at in pairs]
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
    rules = state.rules
    objectives = state.scenario.objectives
    if not objectives:
        return np.zeros(len(places))
    within = rules.massed.objective_range
    turns = turns_left(state) - 1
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
    facts = np.array(rows, float).reshape(-1, 6)
    sites = np.array([each.at for each in objectives])
    models, move, friend, going = facts[:, 2:].T
    off = distances(sites, facts[:, :2]) - within
    enemy = ((1 - off / (ENEMY_MOVES * move + 1)).clip(0, 1) * models * (1 - friend)).sum(1)
    own = ((FRIEND_SHARE - off / FRIEND_REACH).clip(0, 1) * models * friend * np.maximum(off < 0, going)).sum(
        1
    )
    tipped = (_odds(own + unit.models, enemy) - _odds(own, enemy)) * [each.points for each in objectives]
    off = distances(places, sites) - within
    inside = (0.5 - off / (2 * SPREAD)).clip(0, 1)
    inside[0] = (distances(unit.points, sites) <= within).mean(0)
    later = np.maximum(0, turns - np.maximum(0, off + SPREAD / 2) / (USUAL_PACE * unit.move + 1))
    return np.asarray((tipped * POINT * (inside + LATER * later)).max(1))


def _odds(own: Floats, enemy: Floats) -> Floats:
    """The points that those stands would take from an objective, less those given away."""
    return (own - enemy) / (own + enemy + DOUBT)


def assault(state: Massed, unit: Unit, mood: Temperament, places: Floats) -> list[tuple[float, int, Unit]]:
    """The best charges: what each is worth, which of the places it would end near, and its target."""
    rules = state.rules
    found = []
    reach = reach_of(rules, unit, "charge")
    for foe in state.deployed(1 - unit.side):
        if not foe.within(reach + 2, unit.bounds):
            continue
        slowed = SLOWED if shapely.intersects_xy(state.field.difficult, *foe.centre) else 1
        arriving = int((distances(unit.points, foe.points).min(1) <= reach * slowed + ARMS_LENGTH).sum())
        if arriving:
            lead = round(_assault(unit) - _assault(foe))
            pairs = min(arriving, foe.models)
            extra = min(max(0, arriving - foe.models), foe.models)
            wins, loses = duel_odds(rules, lead)
            more_wins, more_loses = duel_odds(rules, lead, before=(1, 0))
            kills = pairs * wins + extra * (1 - wins) * more_wins
            losses = pairs * loses + extra * (1 - wins) * more_loses
            worth = DECISIVE * (mood.fury * kills * mean_worth(foe) - losses * mean_worth(unit))
            if not unit.scored and losses + firepower(rules, foe) >= unit.models:
                worth -= rules.massed.unit_points * POINT  # it expects to be wiped out
            near = int(np.hypot(*(places - foe.centre).T).argmin())
            found.append((worth + firepower(rules, foe) * SILENCED, near, foe))
    return sorted(found, key=lambda each: -each[0])[:CHARGES]


def _assault(unit: Unit) -> float:
    return sum(each.profile.assault for each in unit.alive) / unit.models
