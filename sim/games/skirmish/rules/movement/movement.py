"""Walking, running, crawling, charging and turning."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sim.engine.rolling import log
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.skirmish.rules.events.fighting import Advanced, SetOff, Shortfall
from sim.games.skirmish.rules.models import Action, Fighter
from sim.games.skirmish.rules.movement.ladders import has_room_on_ladder, ladder_under, rungs_against
from sim.games.skirmish.rules.placing import can_stand, check_spot, piece_under, walker_at
from sim.games.skirmish.rules.shooting.aiming import check_fit
from sim.games.skirmish.rules.state import TOUCHING, Command, Play, Skirmish, Step, put
from sim.games.skirmish.rules.turn.seeing import view
from sim.saved import saved
from sim.table.paths import Reach, Route
from sim.table.standing import crosses_barrier, floors
from sim.table.terrain import Point, Spot, apart, bearing_to, gap, toward
from sim.words import inches

STRIDE = 0.25  # how finely a move is cut short
RULES = {"walk": "move.walk", "run": "move.run", "crawl": "injury", "charge": "move.charge", "fled": "nerve"}


class Way(NamedTuple):
    """A move as it would be made."""

    action: Action
    route: Route
    short: Shortfall | None = None


def allowance(state: Skirmish, fighter: Fighter) -> tuple[float, float]:
    """How far a fighter may walk or crawl, and how far it may run or charge."""
    if fighter.down:
        return state.rules.injury.crawl, state.rules.injury.crawl
    return fighter.profile.m, fighter.profile.m * state.rules.move.run_factor


def reach_of(state: Skirmish, fighter: Fighter, limit: float, through: str = "") -> Reach:
    """Where a fighter can get to. Craft are in the way, and so is every enemy but the one named `through`."""
    blocked = (
        *(state.body(each) for each in state.enemies(fighter.side) if each.name != through),
        *state.hulls(),
    )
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


def stops_a_run(state: Skirmish, fighter: Fighter, at: Spot) -> Fighter | None:
    """An enemy who is in sight of that spot, and near enough to end a run there."""
    body = state.body(fighter, at)
    for enemy in state.enemies(fighter.side):
        if enemy.hidden or gap(body, state.body(enemy)) > state.rules.move.run_stop:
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


def _along(route: Route) -> Iterator[tuple[float, Spot]]:
    """Evenly spaced spots on a route, each after the cost of getting there."""
    costs = np.arange(0, route.length, 2 * STRIDE)
    xs, ys, zs = (np.interp(costs, route.costs, axis).tolist() for axis in zip(*route.spots, strict=True))
    return zip(costs.tolist(), zip(xs, ys, zs, strict=True), strict=True)


def plan_move(state: Skirmish, fighter: Fighter, to: Spot) -> Way:
    """A walk if that is enough, and otherwise a run."""
    check_can_move(state, fighter)
    check_spot(state, fighter, to)
    walk, run = allowance(state, fighter)
    route = reach_of(state, fighter, run).route(to)
    if route is None:
        goes = "crawls" if fighter.down else "runs"
        raise Refused(f"{fighter.name} {goes} {inches(run)} at most, and there is no way there that short.")
    if route.length <= walk + 1e-6:
        return Way("crawl" if fighter.down else "walk", route)
    for cost, spot in _along(route):
        if enemy := stops_a_run(state, fighter, spot):
            why = Shortfall("in sight", enemy.name, state.rules.move.run_stop)
            if cost <= walk:
                raise Refused(f"That is beyond a walk of {inches(walk)}, and a run stops when {why}.")
            return Way("run", stop_short(state, fighter, route, cost), why)
    return Way("run", route)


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


def set_off(play: Play, name: str, way: Way, facing: float | None = None, target: str = "") -> None:
    """Begin a move. Overwatch may answer before the fighter advances."""
    fighter = play.state.fighters[name]
    route = way.route
    hidden = fighter.hidden and way.action in ("walk", "crawl")
    put(play, replace(fighter, action=way.action, moved=0, hidden=hidden, overwatch=False))
    play.then(Advance(name, route.spots, route.costs, facing, shortfall=way.short))
    # Overwatch stops a move only on a floor, so it is told of a charge up a ladder as far as the foot.
    last = -2 if ladder_under(play.state, fighter, route.spots[-1]) else -1
    log(play, fighter, SetOff(RULES[way.action], target=target, to=route.spots[last], cost=route.costs[last]))


def halt(play: Play, name: str) -> None:
    """Drop what is left of a fighter's move."""
    left = (step for step in play.state.stack if not (isinstance(step, Advance) and step.fighter == name))
    play.state = replace(play.state, stack=tuple(left))


@saved("advance")
@dataclass(frozen=True)
class Advance(Step):
    """Go on along a route from wherever the fighter has got to, unless it has been stopped."""

    fighter: str
    spots: tuple[Spot, ...]
    costs: tuple[float, ...]
    facing: float | None = None
    short: str = ""  # never read, but saves hold it
    shortfall: Shortfall | None = None

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if not self._can_go_on(play.state, fighter):
            return
        end = self.spots[-1]
        ahead = (spot for spot, cost in zip(self.spots, self.costs, strict=True) if cost > fighter.moved)
        path = (fighter.at, *ahead)
        put(play, replace(fighter, at=end, moved=self.costs[-1], facing=self._facing_after(fighter, path)))
        floor = piece_under(play.state, end)
        event = Advanced(
            RULES[fighter.action],
            path=path,
            action=fighter.action,
            cost=self.costs[-1] - fighter.moved,
            onto=floor.name if floor else "",
            shortfall=self.shortfall,
        )
        log(play, fighter, event)

    def _can_go_on(self, state: Skirmish, fighter: Fighter) -> bool:
        end = self.spots[-1]
        stopped = fighter.pinned or (fighter.down and fighter.action != "crawl")
        arrived = fighter.moved > 0 and fighter.at == end
        if fighter.place != "table" or stopped or arrived:
            return False
        # Overwatch may have driven someone onto the spot.
        return can_stand(state, fighter, end, contact=True) or has_room_on_ladder(state, fighter, end)

    def _facing_after(self, fighter: Fighter, path: tuple[Spot, ...]) -> float:
        """The facing that was asked for, or else the way that the fighter last went."""
        if self.facing is not None:
            return self.facing % 360
        end = self.spots[-1]
        behind = next((spot for spot in reversed(path) if apart(spot, end) > 1e-3), None)
        return bearing_to(behind, end) if behind else fighter.facing


@saved("move")
@dataclass(frozen=True)
class Move(Command):
    """A spot with no height is on the ground. With no facing, the fighter faces the way it went."""

    fighter: str
    to: Point | Spot
    facing: float | None = None

    def way(self, state: Skirmish) -> Way:
        to = self.to if len(self.to) == 3 else (*self.to, 0)
        return plan_move(state, state.own_fighter(self.fighter), to)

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
