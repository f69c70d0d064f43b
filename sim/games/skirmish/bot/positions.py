"""The best places for one fighter to end its move."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.games.skirmish.bot.chart import FAR, OPEN, UNSEEN
from sim.games.skirmish.bot.destinations import Destination
from sim.games.skirmish.bot.outlook import Lines, Outlook
from sim.games.skirmish.bot.worth import importance
from sim.games.skirmish.rules.effects import permission
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.movement import allowance
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.shooting.guns import may_fire_running
from sim.table.shapes import Array, Floats
from sim.table.terrain import Spot

SHORTLIST = 10
HIDDEN = 0.4  # the share of the danger that is left to a fighter who hides
HIP_SHOT = 0.6  # the share of a shot's worth that is left after a run, for one who may still fire
ARRIVAL = 5  # being there is worth this many inches of getting there
HEIGHT = 0.004  # an inch of it, for the view that it will give in later turns
LIP = 0.35  # how much more a hit costs beside a drop
DELAY = 0.015  # what each inch of the way takes off a goal
FAIR_SHOT = 0.1  # the least that makes a spot one to fire from
TOO_NEAR_TO_HIDE = 3  # inches; about an enemy's Initiative
HOPELESS = 0.2  # a spot that is worth this much less than staying put is not listed
MARGIN = 0.01  # inches that a move keeps in hand
INERTIA = 0.015  # keeps a fighter from shuffling between spots that are much the same


class Position(NamedTuple):
    worth: float
    spot: Spot
    runs: bool
    target: Fighter | None
    danger: float
    sheltered: bool  # no enemy has a clear view
    arrived: bool


class Prospects(NamedTuple):
    positions: list[Position]  # staying put comes first
    progress: Floats  # for each waypoint, what the destination alone makes it worth
    goal: Spot


class _Heading(NamedTuple):
    goal: Spot  # the spot to make for
    progress: Floats  # what each waypoint is worth as a step on the way
    there: Array  # the waypoints that count as arriving


@lru_cache(64)
def prospects(outlook: Outlook, fighter: Fighter, destination: Destination | None) -> Prospects:
    chart = outlook.chart
    caution = 1 if fighter.down else outlook.temperament.caution * importance(outlook.state, fighter)
    heading = _heading(outlook, fighter, destination, caution)

    # From here on, an array's first item is for staying put, and the rest for the waypoints in reach.
    costs = chart.costs(fighter.at)
    walk, run = allowance(outlook.state, fighter)
    in_reach = np.flatnonzero((costs > MARGIN) & (costs <= run - MARGIN))
    waypoints = np.append(chart.nearest(fighter.at), in_reach)
    runs = np.append(False, costs[in_reach] > walk - MARGIN)
    lines, shots = _lines_and_shots(outlook, fighter, in_reach, runs)
    best_shot = shots.max(axis=0, initial=0)
    danger = outlook.threat(lines)
    sheltered = lines.cover.max(axis=0, initial=UNSEEN) < OPEN
    can_hide = sheltered & (lines.range > TOO_NEAR_TO_HIDE).all(axis=0)
    if not permission(fighter.traits, "run-and-hide"):
        can_hide &= ~runs

    firing = best_shot - caution * danger
    lying_low = -caution * danger * np.where(can_hide, HIDDEN, 1)
    worth = np.maximum(firing, lying_low)
    worth += heading.progress[waypoints] + HEIGHT * chart.z[waypoints]
    worth[0] += INERTIA
    arrived = heading.there[waypoints]
    if arrived[0] and _outside_its_zone(fighter, destination):  # though its nearest waypoint is inside
        worth[0] -= ARRIVAL * outlook.temperament.haste
        arrived[0] = False
    worth[runs & _stops_a_run(outlook, lines)] = -np.inf

    best_moves = 1 + np.argsort(-worth[1:], kind="stable")[:SHORTLIST]
    positions = []
    for each in [0, *best_moves.tolist()]:
        if worth[each] < worth[0] - HOPELESS:
            continue
        spot = chart.places[waypoints[each]] if each else fighter.at
        might_fall = spot[2] and danger[each] and chart.on_lip(spot)
        fall = LIP * caution * danger[each] if might_fall else 0
        position = Position(
            worth=float(worth[each] - fall),
            spot=spot,
            runs=bool(runs[each]),
            target=outlook.foes[int(shots[:, each].argmax())] if best_shot[each] else None,
            danger=float(danger[each]),
            sheltered=bool(sheltered[each]),
            arrived=bool(arrived[each]),
        )
        positions.append(position)
    return Prospects(positions, heading.progress, heading.goal)


def _lines_and_shots(
    outlook: Outlook, fighter: Fighter, in_reach: Array, runs: Array
) -> tuple[Lines, Floats]:
    """The lines to each enemy and the worth of a shot at it, from where it stands and from each move."""
    here = outlook.lines_to(fighter)
    lines = Lines(
        range=np.hstack([here.range, outlook.lines.range[:, in_reach]]),
        cover=np.hstack([here.cover, outlook.lines.cover[:, in_reach]]),
        their_cover=np.hstack([here.their_cover, outlook.lines.their_cover[:, in_reach]]),
    )
    if fighter.down:
        return lines, np.zeros(lines.range.shape)
    on_the_run = HIP_SHOT if any(may_fire_running(fighter, gun) for gun in fighter.guns) else 0
    shots = outlook.shots(fighter, lines, moved=True) * np.where(runs, on_the_run, 1)
    shots[:, :1] = outlook.shots(fighter, here)
    return lines, shots


def _outside_its_zone(fighter: Fighter, destination: Destination | None) -> bool:
    if destination and isinstance(destination.area, Zone):
        return not destination.area.holds(fighter.at)
    return False


def _stops_a_run(outlook: Outlook, lines: Lines) -> Array:
    """The moves that start or end near an enemy in sight. Such a run is cut short, often in the open."""
    nearest = np.where(lines.cover == UNSEEN, FAR, lines.range).min(axis=0, initial=FAR)
    return np.asarray(np.minimum(nearest, nearest[0]) <= outlook.state.rules.move.run_stop)


def _heading(outlook: Outlook, fighter: Fighter, destination: Destination | None, caution: float) -> _Heading:
    """Where a fighter makes for: the best spot of its destination, or else the best to fire from."""
    chart = outlook.chart
    haste = outlook.temperament.haste
    costs = chart.costs(fighter.at)
    nowhere = np.zeros(len(costs), bool)
    if fighter.down:
        return _Heading(fighter.at, progress=np.zeros(len(costs)), there=nowhere)
    shots = outlook.shots(fighter, outlook.lines).max(axis=0, initial=0)
    worth = shots - caution * outlook.danger + HEIGHT * chart.z - DELAY * costs
    if destination:
        there = destination.waypoints(chart)
        goal = chart.best(worth - 2 * DELAY * costs, among=there)
        progress = haste * destination.urgency * np.where(there, ARRIVAL, -chart.costs(goal))
        return _Heading(goal, progress, there)
    reachable = costs < FAR
    firing = reachable & (shots > FAIR_SHOT)
    if firing.any():
        goal = chart.best(worth, among=firing)
    else:  # it can only close in
        goal = chart.best(worth - outlook.nearest_foe, among=reachable)
    return _Heading(goal, progress=-haste / 2 * chart.costs(goal), there=nowhere)
