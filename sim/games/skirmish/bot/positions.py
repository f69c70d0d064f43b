"""The best places for one fighter to end its move."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.games.skirmish.bot.chart import FAR, OPEN, UNSEEN
from sim.games.skirmish.bot.errands import Errand
from sim.games.skirmish.bot.outlook import Lines, Outlook
from sim.games.skirmish.bot.worth import importance
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.movement import allowance
from sim.games.skirmish.rules.scenario import Zone
from sim.table.shapes import Array, Floats
from sim.table.terrain import Spot

SHORTLIST = 10
HIDDEN = 0.4  # the share of the danger that is left to a fighter who hides
ARRIVAL = 5  # being there is worth this many inches of getting there
HEIGHT = 0.004  # an inch of it, for the view that it will give in later turns
LIP = 0.35  # how much more a hit costs beside a drop
DELAY = 0.015  # what each inch of the way takes off a goal
FAIR_SHOT = 0.1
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
    progress: Floats  # for each waypoint, what the errand alone makes it worth
    goal: Spot


@lru_cache(64)
def prospects(outlook: Outlook, fighter: Fighter, errand: Errand | None) -> Prospects:
    state, chart, temperament = outlook.state, outlook.chart, outlook.temperament
    costs, (walk, run) = chart.costs(fighter.at), allowance(state, fighter)
    caution = temperament.caution * importance(state, fighter) if not fighter.down else 1
    goal, progress, there = _heading(outlook, fighter, errand, caution)

    near = ((costs <= run - 0.01) & (costs > 0.01)).nonzero()[0]
    here = outlook.lines_to(fighter)
    lines = Lines(*(np.hstack([own, rest[:, near]]) for own, rest in zip(here, outlook.lines, strict=True)))
    index = np.append(chart.nearest(fighter.at), near)
    runs = np.append(False, costs[near] > walk - 0.01)
    shots = outlook.shots(fighter, lines, moved=True) * ~runs
    shots[:, :1] = outlook.shots(fighter, here)
    shot, danger = shots.max(axis=0, initial=0) * (not fighter.down), outlook.threat(lines)
    sheltered = lines.cover.max(axis=0, initial=UNSEEN) < OPEN
    hides = sheltered & ~runs & (lines.range > 3).all(axis=0)
    worth = np.maximum(shot - caution * danger, -caution * danger * np.where(hides, HIDDEN, 1))
    worth += progress[index] + HEIGHT * chart.z[index]
    worth[0] += INERTIA
    arrived = there[index]
    if errand and isinstance(errand.area, Zone) and arrived[0] and not errand.area.holds(fighter.at):
        worth[0], arrived[0] = worth[0] - ARRIVAL * temperament.haste, False
    # A run that comes near an enemy is cut short, most likely in the open.
    in_sight = np.where(lines.cover == UNSEEN, FAR, lines.range).min(axis=0, initial=FAR)
    worth[runs & (np.minimum(in_sight, in_sight[0]) <= state.rules.move.run_stop)] = -np.inf

    positions = []
    for each in [0, *(1 + np.argsort(-worth[1:], kind="stable")[:SHORTLIST]).tolist()]:
        if worth[each] >= worth[0] - 0.2:
            spot = chart.places[index[each]] if each else fighter.at
            fall = LIP * caution * danger[each] if spot[2] and danger[each] and chart.on_lip(spot) else 0
            target = outlook.foes[int(shots[:, each].argmax())] if shot[each] else None
            positions.append(
                Position(
                    float(worth[each] - fall), spot, bool(runs[each]), target, float(danger[each]),
                    bool(sheltered[each]), bool(arrived[each]),
                )
            )  # fmt: skip
    return Prospects(positions, progress, goal)


def _heading(
    outlook: Outlook, fighter: Fighter, errand: Errand | None, caution: float
) -> tuple[Spot, Floats, Array]:
    """The spot to make for, the worth of each step of the way, and the waypoints that will do."""
    chart, haste = outlook.chart, outlook.temperament.haste
    costs = chart.costs(fighter.at)
    if fighter.down:
        return fighter.at, np.zeros(len(costs)), costs < 0
    shots = outlook.shots(fighter, outlook.lines).max(axis=0, initial=0)
    worth = shots - caution * outlook.danger + HEIGHT * chart.z - DELAY * costs
    if errand:
        there = errand.waypoints(chart)
        goal = chart.places[int(np.where(there, worth - 2 * DELAY * costs, -np.inf).argmax())]
        return goal, haste * errand.urgency * np.where(there, ARRIVAL, -chart.costs(goal)), there
    firing = (shots > FAIR_SHOT) & (costs < FAR)
    if not firing.any():  # then it can only close in
        firing, worth = costs < FAR, worth - outlook.nearest_foe
    goal = chart.places[int(np.where(firing, worth, -np.inf).argmax())]
    return goal, -haste / 2 * chart.costs(goal), costs < 0
