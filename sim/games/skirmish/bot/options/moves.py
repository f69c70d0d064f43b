"""Where a fighter is offered to go."""

from collections.abc import Iterator

import numpy as np

from sim.engine.options import Offer
from sim.errors import Refused
from sim.games.skirmish.bot.chart import UNSEEN, chart_of
from sim.games.skirmish.bot.options.facts import moving
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.advancing import Way
from sim.games.skirmish.rules.movement.movement import Move, plan_move
from sim.games.skirmish.rules.movement.pace import allowance
from sim.games.skirmish.rules.state import TOUCHING, Skirmish
from sim.games.skirmish.rules.turn.seeing import lookouts
from sim.table.shapes import Array, Floats
from sim.table.terrain import Spot, apart

TRIES = 3  # spots that it tries for each goal, before giving that up
Goal = tuple[str, Spot]


def zones(state: Skirmish) -> list[Goal]:
    chart = chart_of(state.scenario)
    return [
        (each.name, chart.middle(each)) for each in state.scenario.objective.zones if chart.inside(each).any()
    ]


def moves(state: Skirmish, fighter: Fighter) -> Iterator[Offer]:
    """A walk and a run towards each goal, and a walk to the spot that fewest enemies see."""
    chart = chart_of(state.scenario)
    if not chart.places:
        return
    costs = chart.costs(fighter.at)
    walk, run = allowance(state, fighter)
    free = costs <= run
    for body in state.bodies(but=fighter.name):
        if apart(body.at, fighter.at) <= run + body.radius + 1:
            free &= chart.gaps(body) > TOUCHING
    walks = free & (costs <= walk)
    for name, goal in _goals(state, fighter):
        # No walk leads from the middle of a hull.
        left = chart.apart(goal) if name in state.craft else chart.costs(goal)
        for among in walks, free:
            if found := _best(state, fighter, left, among):
                move, way = found
                option = moving(state, fighter.name, way)
                away = float(left[chart.nearest(way.route.spots[-1])])
                yield move, option._replace(words=f"{option.words}, for {name}", target=name, distance=away)
    hulls = state.hulls()
    seen = [chart.sight(each.at, hulls)[1] != UNSEEN for each in lookouts(state, state.side)]
    exposure = np.sum(seen, axis=0) + costs / (run + 1)  # of two as well hidden, the nearer is better
    if seen and (found := _best(state, fighter, exposure, walks)):
        move, way = found
        option = moving(state, fighter.name, way)
        yield move, option._replace(words=f"{option.words}, for cover")


def _goals(state: Skirmish, fighter: Fighter) -> list[Goal]:
    goals = zones(state)
    for craft in state.craft.values():
        wanted = (
            fighter.empty if craft.kind == "supply" else craft.kind == "ship" and craft.side == fighter.side
        )
        if wanted and craft.stage == "landed":
            goals.append((craft.name, craft.at))
    enemies = list(lookouts(state, state.side)) or state.enemies(state.side)
    if enemies:
        nearest = min(enemies, key=lambda each: apart(each.at, fighter.at))
        return [*goals, (nearest.name, nearest.at)]
    return [*goals, ("the middle", (state.table.width / 2, state.table.depth / 2, 0))]


def _best(state: Skirmish, fighter: Fighter, cost: Floats, among: Array) -> tuple[Move, Way] | None:
    """The legal move to the waypoint with the least cost."""
    chart = chart_of(state.scenario)
    indexes = among.nonzero()[0]
    for index in indexes[np.argsort(cost[indexes], kind="stable")[:TRIES]]:
        spot = chart.places[index]
        if spot == fighter.at:
            return None
        try:
            way = plan_move(state, fighter, spot)
        except Refused:
            continue
        return Move(fighter.name, spot), way
    return None
