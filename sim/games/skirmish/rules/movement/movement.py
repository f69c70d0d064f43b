"""Planning a walk, a run, a crawl or a charge, and the commands to move and turn."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import dist

import numpy as np

from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.skirmish.rules.events.fighting import Shortfall
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.movement.advancing import (
    Way,
    set_off,
)
from sim.games.skirmish.rules.movement.ladders import ladder_under, rungs_against
from sim.games.skirmish.rules.movement.pace import allowance, already_moved, left_to_move
from sim.games.skirmish.rules.placing import can_stand, check_spot, walker_at
from sim.games.skirmish.rules.shooting.aiming import check_fit
from sim.games.skirmish.rules.state import TOUCHING, Command, Play, Skirmish, put
from sim.games.skirmish.rules.turn.seeing import view
from sim.saved import saved
from sim.table.kept import planned_once
from sim.table.paths import Reach, Route
from sim.table.standing import crosses_barrier, floors
from sim.table.terrain import Point, Spot, apart, bearing_to, gap, toward
from sim.words import inches

STRIDE = 0.25  # how finely a move is cut short
MOST_WAYPOINTS = 50


def reach_of(state: Skirmish, fighter: Fighter, limit: float, through: str = "") -> Reach:
    """Where a fighter can get to. Craft are in the way, and so is every enemy but the one named `through`."""
    near = state.fighters_near(fighter.at, limit + 2 * state.rules.fighter.radius + TOUCHING)
    enemies = (each for each in near if each.side != fighter.side and each.name != through)
    blocked = (*map(state.body, enemies), *state.hulls())
    return walker_at(state, fighter, fighter.at, limit, blocked)


def check_can_move(state: Skirmish, fighter: Fighter) -> None:
    """Refuse a fighter who can neither move nor crawl."""
    crawls = fighter.down and fighter.place == "table" and not state.engaged(fighter)
    if not crawls:
        check_fit(state, fighter)
    if fighter.action:
        raise Refused(f"{fighter.name} has had its move this turn.")


def can_move(state: Skirmish, fighter: Fighter) -> bool:
    return refusal(check_can_move, state, fighter) is None


def check_can_move_on(state: Skirmish, fighter: Fighter) -> None:
    """Refuse a fighter who can neither begin a move nor make a further part of one."""
    felled_on_the_way = fighter.down and fighter.action != "crawl"
    if fighter.may_move_on and not felled_on_the_way and left_to_move(state, fighter)[1] >= STRIDE:
        fighter = replace(fighter, action="")
    check_can_move(state, fighter)


def stops_a_run(state: Skirmish, fighter: Fighter, at: Spot) -> Fighter | None:
    """An enemy who is in sight of that spot, and near enough to end a run there."""
    body = state.body(fighter, at)
    run_stop = state.rules.move.run_stop
    for enemy in state.fighters_near(at, run_stop + 2 * body.radius + TOUCHING):
        if enemy.side == fighter.side or enemy.hidden or gap(body, state.body(enemy)) > run_stop:
            continue
        if view(state, body, state.body(enemy)).visible:
            return enemy
    return None


def stop_short(state: Skirmish, fighter: Fighter, route: Route, cost: float) -> Route:
    """The longest part of a route, within that cost, that ends on a free spot."""
    part = route.cut(cost)
    while part.length and not can_stand(state, fighter, part.spots[-1]):
        part = route.cut(max(0, part.length - STRIDE))
    return part


def _along(spots: Sequence[Spot], costs: Sequence[float]) -> Iterator[tuple[float, Spot]]:
    """Evenly spaced spots on a way, each after the cost of getting there."""
    steps = np.arange(0, costs[-1], 2 * STRIDE)
    xs, ys, zs = (np.interp(steps, costs, axis).tolist() for axis in zip(*spots, strict=True))
    return zip(steps.tolist(), zip(xs, ys, zs, strict=True), strict=True)


def too_near_to_run(state: Skirmish, fighter: Fighter) -> Fighter | None:
    """An enemy who would have stopped a run where a fighter is, or on the earlier parts of its move."""
    passed = [fighter.at]
    if already_moved(fighter) and state.trail:
        distances = list(accumulate((dist(*leg) for leg in pairwise(state.trail)), initial=0.0))
        passed += [spot for _, spot in _along(state.trail, distances)]
    return next(filter(None, (stops_a_run(state, fighter, spot) for spot in passed)), None)


def route_through(state: Skirmish, fighter: Fighter, spots: Sequence[Spot]) -> tuple[Route, tuple[int, ...]]:
    """The shortest route through each spot in turn, and the index in it of each but the last."""
    if len(spots) > MOST_WAYPOINTS + 1:
        raise Refused(f"A move has at most {MOST_WAYPOINTS} waypoints.")
    _, run = left_to_move(state, fighter)
    route: Route | None = None
    turns = []
    for spot in spots:
        check_spot(state, fighter, spot)
        if route is None:
            route = reach_of(state, fighter, run).route(spot)
        else:
            turns.append(len(route.spots) - 1)
            leg = reach_of(state, replace(fighter, at=route.spots[-1]), run - route.length).route(spot)
            route = route.then(leg) if leg else None
        if route is None:
            break
    if route is None:
        goes = "crawls" if fighter.down else "runs"
        most = f"{inches(run)} more" if already_moved(fighter) else inches(run)
        raise Refused(f"{fighter.name} {goes} {most} at most, and there is no way there that short.")
    return route, tuple(turns)


def paced(state: Skirmish, fighter: Fighter, route: Route, turns: tuple[int, ...]) -> Way:
    """A walk along a route if that is enough, and otherwise a run."""
    walk, _ = left_to_move(state, fighter)
    if route.length <= walk + 1e-6 and fighter.action != "run":
        return Way("crawl" if fighter.down else "walk", route, turns=turns)
    earlier = too_near_to_run(state, fighter) if fighter.action == "walk" else None
    for cost, spot in _along(route.spots, route.costs):
        if enemy := earlier or stops_a_run(state, fighter, spot):
            why = Shortfall("in sight", enemy.name, state.rules.move.run_stop)
            if cost <= walk:
                whole, _ = allowance(state, fighter)
                raise Refused(f"That is beyond a walk of {inches(whole)}, and a run stops when {why}.")
            part = stop_short(state, fighter, route, cost)
            return Way("run", part, why, tuple(each for each in turns if each < len(part.spots) - 1))
    return Way("run", route, turns=turns)


def plan_move(state: Skirmish, fighter: Fighter, to: Spot, via: tuple[Spot, ...] = ()) -> Way:
    """A move to a spot, by way of any waypoints."""
    check_can_move_on(state, fighter)
    route, turns = route_through(state, fighter, (*via, to))
    return paced(state, fighter, route, turns)


def plan_charge(state: Skirmish, fighter: Fighter, target: Fighter) -> Way:
    """A charge into contact, or as far towards the target as the fighter can get."""
    check_fit(state, fighter)
    check_can_move(state, fighter)
    if target.hidden:
        raise Refused(f"{target.name} is hiding.")
    if target.side == fighter.side or target.place != "table":
        raise Refused(f"{target.name} is not an enemy on the table.")
    _, run = allowance(state, fighter)
    route = route_into_contact(state, fighter, target, run, state.rules.move.charge_beyond)
    if route.length <= run + 1e-6:
        return Way("charge", route)
    why = Shortfall("out of reach", target.name, route.length)
    return Way("charge", stop_short(state, fighter, route, run), why)


def route_into_contact(
    state: Skirmish, fighter: Fighter, target: Fighter, run: float, beyond: float = 0
) -> Route:
    """The way to a spot that touches a target. It may be longer than `run`, by about `beyond`."""
    ladder = ladder_under(state, target)
    across = 2 * state.body(fighter).radius + TOUCHING
    ways = reach_of(state, fighter, run + max(beyond, across), target.name)
    direct = ways.route(ladder.head if ladder else target.at)
    if direct is None:
        raise Refused(f"{target.name} is far beyond a charge of {inches(run)}.")
    route = _round_to(state, fighter, target, direct)
    if route is None or route.length > run + 1e-6:
        routes = [each for each in (route, *_up_to(state, fighter, target, direct)) if each]
        route = min(routes, key=lambda each: each.length, default=None)
    if route is None:
        raise Refused(f"There is no room to stand against {target.name}.")
    return route


def after_charge(state: Skirmish, fighter: Fighter, target: Fighter, way: Way) -> Fighter:
    """The fighter as it would be at the end of a charge."""
    crosses = crosses_barrier(state.table, (*way.route.spots, target.at), state.rules.move.step)
    return replace(fighter, at=way.route.spots[-1], action="charge", over_barrier=crosses)


def _round_to(state: Skirmish, fighter: Fighter, target: Fighter, direct: Route) -> Route | None:
    """The way to a floor in contact with a target, as near as may be to the side that it is come at from."""
    contact = 2 * state.body(fighter).radius + TOUCHING / 2
    step = state.rules.move.step
    last = next((spot for spot in reversed(direct.spots) if apart(spot, target.at) >= contact), fighter.at)
    ways = reach_of(state, fighter, direct.length + 4 * contact)
    for turn in sorted(range(-160, 181, 20), key=abs):
        point = toward(target.at, bearing_to(target.at, last) + turn, contact)
        for floor in floors(state.table, point):
            spot = (*point, floor.height)
            free = abs(floor.height - target.at[2]) <= step and can_stand(state, fighter, spot, contact=True)
            route = ways.route(spot) if free else None
            if route:
                return route
    return None


def _up_to(state: Skirmish, fighter: Fighter, target: Fighter, direct: Route) -> Iterator[Route]:
    """The ways up each ladder whose top the target blocks."""
    ways = reach_of(state, fighter, direct.length)
    for foot, rung in rungs_against(state, fighter, target):
        if route := ways.route(foot):
            yield route.up_ladder(rung)


@saved("move")
@dataclass(frozen=True)
class Move(Command):
    """A spot with no height is on the ground. With no facing, the fighter faces the way it went."""

    fighter: str
    to: Point | Spot
    facing: float | None = None
    via: tuple[Spot, ...] = ()  # waypoints

    @planned_once
    def way(self, state: Skirmish) -> Way:
        to = self.to if len(self.to) == 3 else (*self.to, 0)
        return plan_move(state, state.own_fighter(self.fighter), to, self.via)

    def check(self, state: Skirmish) -> None:
        state.require_phase("moving", "movement")
        self.way(state)

    def run(self, play: Play) -> None:
        set_off(play, self.fighter, self.way(play.state), self.facing)


@saved("charge")
@dataclass(frozen=True)
class Charge(Command):
    fighter: str
    target: str

    @planned_once
    def way(self, state: Skirmish) -> Way:
        target = state.model(self.target)
        if not isinstance(target, Fighter):
            raise Refused("Only a fighter can be charged.")
        return plan_charge(state, state.own_fighter(self.fighter), target)

    def check(self, state: Skirmish) -> None:
        state.require_phase("charging", "movement")
        self.way(state)

    def run(self, play: Play) -> None:
        way = self.way(play.state)
        fighter = play.state.fighters[self.fighter]
        target = play.state.fighters[self.target]
        there = after_charge(play.state, fighter, target, way)
        put(play, replace(fighter, over_barrier=there.over_barrier))
        play.state = replace(play.state, chargers=(*play.state.chargers, self.fighter))
        set_off(play, self.fighter, way, bearing_to(there.at, target.at), self.target)


@saved("face")
@dataclass(frozen=True)
class Face(Command):
    fighter: str
    facing: float

    def check(self, state: Skirmish) -> None:
        state.require_phase("turning", "deployment", "movement")
        check_fit(state, state.own_fighter(self.fighter))

    def run(self, play: Play) -> None:
        put(play, replace(play.state.fighters[self.fighter], facing=self.facing % 360))
