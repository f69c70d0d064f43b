"""Walking, running, crawling, charging and turning."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from sim.engine.rolling import log
from sim.errors import Refused
from sim.games.skirmish.rules.events.ground import Moved, SetOff
from sim.games.skirmish.rules.models import Action, Fighter
from sim.games.skirmish.rules.movement.ladders import has_room_on_ladder, ladder_under, rungs_against
from sim.games.skirmish.rules.placing import can_stand, check_spot, surface_name, walker_at
from sim.games.skirmish.rules.shooting.aiming import unfit
from sim.games.skirmish.rules.state import TOUCHING, Command, Play, Skirmish, Step, change
from sim.games.skirmish.rules.turn.seeing import view
from sim.saved import saved
from sim.table.paths import Reach, Route
from sim.table.standing import floors
from sim.table.terrain import Point, Spot, apart, bearing_to, gap, toward
from sim.words import inches

STRIDE = 0.25  # how finely a move is cut short
DETOUR = 12  # how far beyond its reach a charge looks for a way
VERBS = {"walk": "Walks", "run": "Runs", "crawl": "Crawls", "charge": "Charges", "fled": "Flees"}
RULES = {"walk": "move.walk", "run": "move.run", "crawl": "injury", "charge": "move.charge", "fled": "nerve"}


class Way(NamedTuple):
    """A move as it would be made."""

    action: Action
    route: Route
    short: str = ""  # why it stops before the spot asked for


def allowance(state: Skirmish, fighter: Fighter) -> tuple[float, float]:
    """How far a fighter may walk or crawl, and how far it may run or charge."""
    if fighter.down:
        return (state.rules.injury.crawl,) * 2
    return fighter.profile.m, fighter.profile.m * state.rules.move.run_factor


def reach_of(state: Skirmish, fighter: Fighter, limit: float, through: str = "") -> Reach:
    """Enemies and craft are in the way; friends let it by."""
    blocked = (
        *(state.body(each) for each in state.enemies(fighter.side) if each.name != through),
        *state.hulls(),
    )
    return walker_at(state, fighter, fighter.at, limit, blocked)


def cannot_move(state: Skirmish, fighter: Fighter) -> str | None:
    crawls = fighter.down and fighter.place == "table" and not state.engaged(fighter)
    if not crawls and (reason := unfit(state, fighter)):
        return reason
    return f"{fighter.name} has had its move this turn." if fighter.action else None


def stops_a_run(state: Skirmish, fighter: Fighter, at: Spot) -> Fighter | None:
    body, near = state.body(fighter, at), state.rules.move.run_stop
    close = (
        each
        for each in state.enemies(fighter.side)
        if not each.hidden and gap(body, state.body(each)) <= near
    )
    return next((each for each in close if view(state, body, state.body(each)).visible), None)


def stop_short(state: Skirmish, fighter: Fighter, route: Route, cost: float) -> Route:
    """The longest part of a route, within that cost, that ends on a free spot."""
    part = route.cut(cost)
    while part.length and not can_stand(state, fighter, part.spots[-1]):
        part = route.cut(max(0, part.length - STRIDE))
    return part


def plan_move(state: Skirmish, fighter: Fighter, to: Spot) -> Way:
    """A walk if that is enough, and otherwise a run."""
    if reason := cannot_move(state, fighter):
        raise Refused(reason)
    check_spot(state, fighter, to)
    walk, run = allowance(state, fighter)
    if (route := reach_of(state, fighter, run).route(to)) is None:
        goes = "crawls" if fighter.down else "runs"
        raise Refused(f"{fighter.name} {goes} {inches(run)} at most, and there is no way there that short.")
    if route.length <= walk + 1e-6:
        return Way("crawl" if fighter.down else "walk", route)
    costs = np.arange(0, route.length, 2 * STRIDE)
    xs, ys, zs = (np.interp(costs, route.costs, axis).tolist() for axis in zip(*route.spots, strict=True))
    for cost, *spot in zip(costs.tolist(), xs, ys, zs, strict=True):
        if enemy := stops_a_run(state, fighter, (spot[0], spot[1], spot[2])):
            why = f"{enemy.name} is in sight within {inches(state.rules.move.run_stop)}"
            if cost <= walk:
                raise Refused(f"That is beyond a walk of {inches(walk)}, and a run stops when {why}.")
            return Way("run", stop_short(state, fighter, route, cost), why)
    return Way("run", route)


def plan_charge(state: Skirmish, fighter: Fighter, target: Fighter) -> Way:
    if reason := unfit(state, fighter) or cannot_move(state, fighter):
        raise Refused(reason)
    if target.side == fighter.side or target.place != "table" or target.hidden:
        raise Refused(
            f"{target.name} is hiding." if target.hidden else f"{target.name} is not an enemy on the table."
        )
    run = allowance(state, fighter)[1]
    ladder = ladder_under(state, target)
    ways = reach_of(state, fighter, run + DETOUR, target.name)
    if (direct := ways.route(ladder.head if ladder else target.at)) is None:
        raise Refused(f"{target.name} is far beyond a charge of {inches(run)}.")
    route = _round_to(state, fighter, target, direct)
    if route is None or route.length > run + 1e-6:
        routes = [each for each in (route, *_up_to(state, fighter, target, direct)) if each]
        route = min(routes, key=lambda each: each.length, default=None)
    if route is None:
        raise Refused(f"There is no room to stand against {target.name}.")
    if route.length <= run + 1e-6:
        return Way("charge", route)
    why = f"{target.name} is {inches(route.length)} away"
    return Way("charge", stop_short(state, fighter, route, run), why)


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
            if free and (route := ways.route(spot)):
                return route
    return None


def _up_to(state: Skirmish, fighter: Fighter, target: Fighter, direct: Route) -> Iterator[Route]:
    """The ways up each ladder whose top the target blocks."""
    ways = reach_of(state, fighter, direct.length)
    for foot, rung in rungs_against(state, fighter, target):
        if route := ways.route(foot):
            yield route.up_ladder(rung)


def set_off(play: Play, name: str, way: Way, facing: float | None = None, target: str = "") -> None:
    fighter, route = play.state.fighters[name], way.route
    hidden = fighter.hidden and way.action in ("walk", "crawl")
    change(play, name, action=way.action, moved=0, hidden=hidden, overwatch=False)
    play.then(Advance(name, route.spots, route.costs, facing, way.short))
    # Overwatch stops a move only on a floor, so it is told of a charge up a ladder as far as the foot.
    last = -2 if ladder_under(play.state, fighter, route.spots[-1]) else -1
    log(play, fighter, SetOff(RULES[way.action], target=target, to=route.spots[last], cost=route.costs[last]))


def halt(play: Play, name: str) -> None:
    """Drop what is left of a fighter's move."""
    left = (step for step in play.state.stack if not (isinstance(step, Advance) and step.fighter == name))
    play.set(stack=tuple(left))


@saved("advance")
@dataclass(frozen=True)
class Advance(Step):
    """Go on along a route from wherever the fighter has got to, unless it has been stopped."""

    fighter: str
    spots: tuple[Spot, ...]
    costs: tuple[float, ...]
    facing: float | None = None
    short: str = ""

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        action, end = fighter.action, self.spots[-1]
        stopped = fighter.pinned or (fighter.down and action != "crawl")
        if fighter.place != "table" or stopped or (fighter.moved and fighter.at == end):
            return
        stands = can_stand(play.state, fighter, end, contact=True)
        if not stands and not has_room_on_ladder(play.state, fighter, end):
            return  # overwatch drove someone onto the spot
        ahead = (spot for spot, cost in zip(self.spots, self.costs, strict=True) if cost > fighter.moved)
        path = (fighter.at, *ahead)
        behind = next((spot for spot in reversed(path) if apart(spot, end) > 1e-3), None)
        onward = bearing_to(behind, end) if behind else fighter.facing
        facing = onward if self.facing is None else self.facing % 360
        change(play, fighter.name, at=end, moved=self.costs[-1], facing=facing)
        verdict = f"{VERBS[action]} {inches(self.costs[-1] - fighter.moved)}"
        text = f"Ends on {surface_name(play.state, end)}"
        if self.short:
            text = f"Stops short: {self.short}"
        elif met := play.state.in_contact(fighter, end):
            text = f"Into contact with {met[0].name}"
        log(play, fighter, Moved(RULES[action], fighter.name, verdict, text, path=path))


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
        if not isinstance(target := state.model(self.target), Fighter):
            raise Refused("Only a fighter can be charged.")
        return plan_charge(state, state.own_fighter(self.fighter), target)

    def check(self, state: Skirmish) -> None:
        state.require_phase("charging", "movement")
        self.way(state)

    def run(self, play: Play) -> None:
        way = self.way(play.state)
        facing = bearing_to(way.route.spots[-1], play.state.fighters[self.target].at)
        set_off(play, self.fighter, way, facing, self.target)


@saved("face")
@dataclass(frozen=True)
class Face(Command):
    fighter: str
    facing: float

    def check(self, state: Skirmish) -> None:
        state.require_phase("turning", "deployment", "movement")
        if reason := unfit(state, state.own_fighter(self.fighter)):
            raise Refused(reason)

    def run(self, play: Play) -> None:
        change(play, self.fighter, facing=self.facing % 360)
