"""Where to set up before the first turn."""

from collections.abc import Iterator, Sequence

import numpy as np

from sim.engine.players import Choice
from sim.errors import Refused
from sim.games.skirmish.bot.chart import FAR, UNSEEN, Chart, chart_of
from sim.games.skirmish.bot.objective import must_leave
from sim.games.skirmish.bot.worth import has_heavy_gun
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.deployment import (
    Infiltrating,
    PlaceAll,
    check_place,
    deployment_zone,
    infiltrators,
    lifted,
    may_deploy_late,
    placed,
    unplaced,
)
from sim.table.shapes import Array, Floats
from sim.table.terrain import Spot

# The worths are in inches of walking.
EXPOSURE = np.array([0, 0.3, 0.55, 1])  # by cover, as in the chart's COVERS
IN_THE_OPEN = 14  # the cost of standing in full view of every place that fire may come from
FIELD_OF_FIRE = 18  # the worth to a heavy gunner of seeing all of them
HEAVY_HASTE = 0.3  # how much the walk counts for one who means to stand and shoot
BUNCHED = 5  # the cost of each friend who is near enough to share a blast
BLAST_WIDTH = 2.5
STRAYING = 0.4  # the cost of each inch beyond NEAR_ENOUGH from the nearest friend
NEAR_ENOUGH = 5
LEFT_ALONE = 6  # further inches make no difference, so that a second group may form
ON_A_LIP = 4  # the cost of a spot from which a hit may be a fall
LIPS_TRIED = 6
ARMS_LENGTH = 12  # an infiltrator is alone, so each inch nearer to an enemy than this costs it two
LOOKOUTS = 5  # the spots that stand for the enemy's zone


def to_place(state: Skirmish) -> list[Fighter]:
    """Those who set up now. Whoever the scenario puts aboard a craft, or in reserve, stays there."""
    if isinstance(state.decision, Infiltrating):
        return infiltrators(state)
    if unplaced(state.scenario, state.side):
        return state.gang(state.side)
    return state.deployed(state.side)


def deployments(state: Skirmish) -> Iterator[Choice]:
    """The side's line-up, if it may set up now and does not stand so already."""
    if state.phase != "deployment" and not may_deploy_late(state):
        return
    order = line_up(state, [each.name for each in to_place(state)])
    standing = {each.name: each.at for each in state.deployed(state.side)}
    if any(standing.get(name) != spot for name, spot in zip(order.fighters, order.spots, strict=True)):
        infiltrating = isinstance(state.decision, Infiltrating)
        yield Choice(order, "Infiltrates, out of sight" if infiltrating else "Deploys in cover")


def line_up(state: Skirmish, names: Sequence[str]) -> PlaceAll:
    """A good spot for each of those fighters of the side to play, leaving out any for whom there is none."""
    chart = chart_of(state.scenario)
    if not names or not chart.places:
        return PlaceAll((), ())
    state = lifted(state, list(names))
    allowed = _allowed(state, chart)
    walks = [_walk(chart, goal) for goal in _goals(state, chart)]
    sights = np.array([chart.sight(spot, state.hulls()) for spot in _fire_from(state, chart)])
    exposure = IN_THE_OPEN * EXPOSURE[sights[:, 1]].mean(axis=0)
    field_of_fire = FIELD_OF_FIRE * (sights[:, 2] != UNSEEN).mean(axis=0)
    found: dict[str, Spot] = {}
    leader_first = sorted((state.fighters[name] for name in names), key=lambda each: not each.is_leader)
    for index, fighter in enumerate(leader_first):
        walk = walks[index * len(walks) // len(names)]  # the goals are shared out evenly
        if has_heavy_gun(fighter) and not must_leave(state):
            worth = field_of_fire - exposure - HEAVY_HASTE * walk
        else:
            worth = -exposure - walk
        if spot := _best_spot(state, chart, fighter, worth - _company(state, chart), allowed):
            found[fighter.name] = spot
            state = placed(state, fighter.name, spot)
            allowed = allowed & (chart.gaps(chart.body_at(spot)) > 0)
    return PlaceAll(tuple(found), tuple(found.values()))


def _allowed(state: Skirmish, chart: Chart) -> Array:
    """The waypoints of the side's zone, and for infiltrators those that no enemy seems to see."""
    inside = chart.inside(deployment_zone(state, state.side))
    if not isinstance(state.decision, Infiltrating) or must_leave(state):
        return inside
    unseen = np.ones(len(chart.places), bool)
    for enemy in state.enemies(state.side):
        unseen &= chart.sight(enemy.at, state.hulls())[1] == UNSEEN
    return np.asarray(inside | unseen)


def _goals(state: Skirmish, chart: Chart) -> list[Spot]:
    """The zones to hold, or else the enemy's zone. A side that waits for a ship stays in its own."""
    zones = [each for each in state.scenario.objective.zones if chart.inside(each).any()]
    zones = zones or [deployment_zone(state, state.side if must_leave(state) else 1 - state.side)]
    return [chart.middle(each) for each in zones]


def _walk(chart: Chart, goal: Spot) -> Floats:
    """How far each waypoint is from a goal. One from which there is no way is very far."""
    costs = chart.costs(goal)
    return np.where(costs < FAR, costs, FAR + chart.apart(goal))


def _fire_from(state: Skirmish, chart: Chart) -> list[Spot]:
    """Where the enemy stands or may deploy, and the middle of the table, where it will soon be."""
    theirs = chart.inside(deployment_zone(state, 1 - state.side)).nonzero()[0]
    samples = [chart.places[index] for index in theirs[:: 1 + len(theirs) // LOOKOUTS]]
    middle = chart.places[chart.nearest((state.table.width / 2, state.table.depth / 2, 0))]
    return [*([each.at for each in state.enemies(state.side)] or samples), middle]


def _company(state: Skirmish, chart: Chart) -> Floats:
    """What each waypoint costs for being too near to friends or enemies, or too far from friends."""
    cost = np.zeros(len(chart.places))
    friends = np.array([chart.apart(each.at) for each in state.deployed(state.side)])
    if len(friends):
        cost += BUNCHED * (friends < BLAST_WIDTH).sum(axis=0)
    if isinstance(state.decision, Infiltrating):
        foes = [chart.apart(each.at) for each in state.enemies(state.side)]
        if foes:
            cost += 2 * (ARMS_LENGTH - np.min(foes, axis=0)).clip(0)
    elif len(friends):
        cost += STRAYING * (friends.min(axis=0) - NEAR_ENOUGH).clip(0, LEFT_ALONE)
    return cost


def _best_spot(state: Skirmish, chart: Chart, fighter: Fighter, worth: Floats, allowed: Array) -> Spot | None:
    """The best waypoint that the rules accept."""
    indexes = allowed.nonzero()[0]
    legal: dict[Spot, float] = {}
    for index in indexes[np.argsort(-worth[indexes], kind="stable")]:
        spot = chart.places[index]
        try:
            check_place(state, fighter, spot)
        except Refused:
            continue
        if not chart.on_lip(spot):
            legal[spot] = worth[index]
            break
        legal[spot] = worth[index] - ON_A_LIP
        if len(legal) == LIPS_TRIED:
            break
    return max(legal, key=legal.__getitem__, default=None)
