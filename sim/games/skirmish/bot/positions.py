"""The best places for one fighter to end its move."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.games.skirmish.bot.charges import charge_threat
from sim.games.skirmish.bot.chart import FAR, OPEN, UNSEEN, Chart
from sim.games.skirmish.bot.destinations import Destination
from sim.games.skirmish.bot.objective import stance_of
from sim.games.skirmish.bot.outlook import Lines, Outlook, threat
from sim.games.skirmish.bot.worth import firepower, importance
from sim.games.skirmish.rules.effects import permission
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.pace import allowance
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.shooting.guns import may_fire_running
from sim.games.skirmish.rules.state import Skirmish
from sim.table.shapes import Array, Floats
from sim.table.terrain import Spot

SHORTLIST = 6  # it lists this many walks, and as many runs
FEAR = 1.3  # scales every temperament's caution
CRAWLING = 0.3  # the caution of one who is down, and seldom shot at
DRAWN_OFF = 0.8  # how much an enemy's best shot at a friend takes off its shot at this fighter
LEAST_DRAWN = 0.45  # and the share that is left whatever its other targets
SILENCING = 1.15  # turns the worth of a shot at a plain fighter into the chance that it cannot fire back
SWING = 8  # to win or to tie a zone by standing in it is worth this many inches of getting there
WHOLE_TURNS = 0.5  # how much it counts the turns of a journey, and not its inches
LOOKING_AHEAD = 0.5  # how much a field of fire over the zones counts, beside a shot now
HIDDEN = 0.4  # the share of the danger that is left to a fighter who hides
HIP_SHOT = 0.6  # the share of a shot's worth that is left after a run, for one who may still fire
ARRIVAL = 3  # being there is worth this many inches of getting there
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
    target: Fighter | Craft | None
    shot: float  # its worth
    danger: float
    sheltered: bool  # no enemy has a clear view
    arrived: bool


class Prospects(NamedTuple):
    positions: list[Position]  # staying put comes first
    progress: Floats  # for each waypoint, what the objective alone makes it worth
    caution: float
    may_run: bool


class _Heading(NamedTuple):
    progress: Floats  # what each waypoint is worth as a step on the way
    there: Array  # the waypoints that count as arriving


class _Survey(NamedTuple):
    """What does not depend on a fighter's friends. Each array has staying put first, and then each move."""

    waypoints: Array
    runs: Array
    shots: Floats  # a row for each enemy, and a last for the ship that is worth hunting
    fire: Floats  # a row for each enemy
    unsilenced: Floats  # the share of each that is left if the fighter shoots first
    sheltered: Array
    can_hide: Array
    barred: Array


@lru_cache(64)
def _survey(outlook: Outlook, fighter: Fighter) -> _Survey:
    chart = outlook.chart
    costs = chart.costs(fighter.at)
    walk, run = allowance(outlook.state, fighter)
    in_reach = np.flatnonzero((costs > MARGIN) & (costs <= run - MARGIN))
    waypoints = np.append(chart.nearest(fighter.at), in_reach)
    runs = np.append(False, costs[in_reach] > walk - MARGIN)
    lines, shots = _lines_and_shots(outlook, fighter, in_reach, runs)
    at_ship = np.where(runs, 0, outlook.shots_at_quarry(fighter, moved=True)[waypoints])
    at_ship[0] = outlook.shots_at_quarry(fighter)[waypoints[0]]
    sheltered = lines.cover.max(axis=0, initial=UNSEEN) < OPEN
    can_hide = sheltered & (lines.range > TOO_NEAR_TO_HIDE).all(axis=0)
    if not permission(fighter.traits, "run-and-hide"):
        can_hide &= ~runs
    fire = np.maximum(outlook.fire(lines), charge_threat(outlook, fighter, waypoints))
    barred = runs & _stops_a_run(outlook, lines)
    aimed_at = shots == shots.max(axis=0, initial=0)
    hits = np.minimum(1, SILENCING * shots / np.maximum(outlook.prizes, MARGIN))
    unsilenced = 1 - aimed_at * hits
    return _Survey(
        waypoints, runs, np.vstack([shots, at_ship]), fire, unsilenced, sheltered, can_hide, barred
    )


def prospects(
    state: Skirmish, outlook: Outlook, fighter: Fighter, destination: Destination | None
) -> Prospects:
    chart = outlook.chart
    stance = stance_of(state)
    caution = FEAR * stance.fear * outlook.temperament.caution * importance(state, fighter)
    if fighter.down:
        caution = CRAWLING
    heading = _heading(outlook, fighter, destination, caution)
    swings = SWING * outlook.temperament.haste * stance.urgency
    progress = heading.progress.copy()
    standing_there = 0.0
    for zone in _zones_to_swing(state, fighter):
        progress += swings * chart.inside(zone)
        if zone.holds(fighter.at):
            standing_there += swings

    survey = _survey(outlook, fighter)
    waypoints = survey.waypoints
    best_shot = survey.shots.max(axis=0)
    drawn_off = DRAWN_OFF * _fire_at_friends(state, outlook, fighter)
    fire = np.maximum(survey.fire - drawn_off, LEAST_DRAWN * survey.fire)
    danger = threat(fire)
    firing = best_shot - caution * threat(fire * survey.unsilenced)
    lying_low = -caution * danger * np.where(survey.can_hide, HIDDEN, 1)
    worth = np.maximum(firing, lying_low) + HEIGHT * chart.z[waypoints]
    worth[1:] += progress[waypoints[1:]]
    worth[0] += heading.progress[waypoints[0]] + standing_there + INERTIA
    arrived = heading.there[waypoints]
    if arrived[0] and _outside_its_zone(fighter, destination):  # though its nearest waypoint is inside
        worth[0] -= ARRIVAL * outlook.temperament.haste
        arrived[0] = False
    worth[survey.barred] = -np.inf

    targets = [*outlook.foes, outlook.quarry]
    ranked = 1 + np.argsort(-worth[1:], kind="stable")
    runs = survey.runs[ranked]
    positions = []
    for each in [0, *ranked[runs][:SHORTLIST].tolist(), *ranked[~runs][:SHORTLIST].tolist()]:
        if worth[each] < worth[0] - HOPELESS:
            continue
        spot = chart.places[waypoints[each]] if each else fighter.at
        might_fall = spot[2] and danger[each] and chart.on_lip(spot)
        fall = LIP * caution * danger[each] if might_fall else 0
        position = Position(
            worth=float(worth[each] - fall),
            spot=spot,
            runs=bool(survey.runs[each]),
            target=targets[int(survey.shots[:, each].argmax())] if best_shot[each] else None,
            shot=float(best_shot[each]),
            danger=float(danger[each]),
            sheltered=bool(survey.sheltered[each]),
            arrived=bool(arrived[each]),
        )
        positions.append(position)
    return Prospects(positions, progress, caution, may_run=not survey.barred.any())


def _zones_to_swing(state: Skirmish, fighter: Fighter) -> list[Zone]:
    """The zones that a fighter would win, or keep the enemy from winning, by standing in them."""
    others = [each for each in state.on_table if each.able and each is not fighter]
    found = []
    for zone in state.scenario.objective.zones if fighter.able else ():
        inside = [each.side for each in others if zone.holds(each.at)]
        if inside.count(1 - fighter.side) - inside.count(fighter.side) in (0, 1):
            found.append(zone)
    return found


def _fire_at_friends(state: Skirmish, outlook: Outlook, fighter: Fighter) -> Floats:
    """A column of each enemy's best shot at anyone else. It has only one, so a second target costs little."""
    friends = (each for each in state.deployed(fighter.side) if each is not fighter)
    exposed = [outlook.chart.nearest(each.at) for each in friends if not each.down and not each.hidden]
    return np.asarray(outlook.fire_on_waypoints[:, exposed].max(axis=1, initial=0, keepdims=True))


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


@lru_cache(64)
def _heading(outlook: Outlook, fighter: Fighter, destination: Destination | None, caution: float) -> _Heading:
    """Where a fighter makes for: the best spot of its destination, or else the best to fire from."""
    chart = outlook.chart
    haste = outlook.temperament.haste
    costs = chart.costs(fighter.at)
    nowhere = np.zeros(len(costs), bool)
    if fighter.down:
        return _Heading(progress=np.zeros(len(costs)), there=nowhere)
    shots = outlook.shots(fighter, outlook.lines).max(axis=0, initial=0)
    shots = np.maximum(shots, outlook.shots_at_quarry(fighter))
    if not destination:
        shots += LOOKING_AHEAD * _field_of_fire(outlook, fighter)
    worth = shots - caution * outlook.danger + HEIGHT * chart.z - DELAY * costs
    if destination:
        there = destination.waypoints(chart)
        goal = chart.best(worth - 2 * DELAY * costs, among=there)
        inches = chart.costs(goal)
        _, run = allowance(outlook.state, fighter)
        if run:
            inches = (1 - WHOLE_TURNS) * inches + WHOLE_TURNS * run * (np.ceil(inches / run) - 0.5)
        return _Heading(haste * destination.urgency * np.where(there, ARRIVAL, -inches), there)
    reachable = costs < FAR
    firing = reachable & (shots > FAIR_SHOT)
    if firing.any():
        goal = chart.best(worth, among=firing)
    else:  # it can only close in
        goal = chart.best(worth - outlook.nearest_foe, among=reachable)
    return _Heading(progress=-haste / 2 * chart.costs(goal), there=nowhere)


def _field_of_fire(outlook: Outlook, fighter: Fighter) -> Floats:
    """The worth from each waypoint of a shot into the zones, where the enemy has to come."""
    chart = outlook.chart
    zones = outlook.state.scenario.objective.zones
    table = firepower(outlook.state.rules, fighter)
    total = np.zeros(len(chart.places))
    for zone in zones:
        ranges, _, covers = chart.sight(_middle(chart, zone), ())
        total += table[ranges, covers] / len(zones)
    return total


_middle = lru_cache(32)(Chart.middle)
