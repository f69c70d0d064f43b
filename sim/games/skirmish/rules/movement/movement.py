"""Walking, running, crawling, charging and turning."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, pairwise
from math import dist
from typing import NamedTuple

import numpy as np

from sim.engine.events import Event
from sim.engine.rolling import log
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.skirmish.rules.effects import modifiers_to, multipliers_of, times
from sim.games.skirmish.rules.events.fighting import Advanced, SetOff, Shortfall
from sim.games.skirmish.rules.models import Action, Fighter
from sim.games.skirmish.rules.movement.ladders import has_room_on_ladder, ladder_under, rungs_against
from sim.games.skirmish.rules.placing import can_stand, check_spot, piece_under, walker_at
from sim.games.skirmish.rules.shooting.aiming import check_fit
from sim.games.skirmish.rules.state import TOUCHING, Command, Play, Skirmish, Step, put
from sim.games.skirmish.rules.turn.seeing import view
from sim.saved import saved
from sim.table.kept import planned_once
from sim.table.paths import Reach, Route
from sim.table.standing import crosses_barrier, floors
from sim.table.terrain import Point, Spot, apart, bearing_to, gap, toward
from sim.words import inches

STRIDE = 0.25  # how finely a move is cut short
MOST_WAYPOINTS = 50
RULES = {"walk": "move.walk", "run": "move.run", "crawl": "injury", "charge": "move.charge", "fled": "nerve"}


class Way(NamedTuple):
    """A move as it would be made."""

    action: Action
    route: Route
    short: Shortfall | None = None
    turns: tuple[int, ...] = ()  # the indexes of the route's spots at which one leg ends and the next begins
    jumps_from: int | None = None  # the index of the spot from which it jumps down

    @property
    def jump(self) -> tuple[Spot, Spot] | None:
        """The spots that it jumps from and to."""
        if self.jumps_from is None:
            return None
        return self.route.spots[self.jumps_from], self.route.spots[self.jumps_from + 1]


def allowance(state: Skirmish, fighter: Fighter) -> tuple[float, float]:
    """How far a fighter may walk or crawl, and how far it may run or charge."""
    if fighter.down:
        return state.rules.injury.crawl, state.rules.injury.crawl
    leap = fighter.leap or 0
    run = fighter.profile.m * state.rules.move.run_factor * times(fighter.traits, "run")
    return fighter.profile.m + leap, max(fighter.profile.m, run) + leap


def _spent(fighter: Fighter) -> float:
    """What the earlier parts of its move have cost."""
    return fighter.moved if fighter.action else 0


def left_to_move(state: Skirmish, fighter: Fighter) -> tuple[float, float]:
    """What is left of a fighter's `allowance`."""
    walk, run = allowance(state, fighter)
    return max(0, walk - _spent(fighter)), max(0, run - _spent(fighter))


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
    if _spent(fighter) and state.trail:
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
        most = f"{inches(run)} more" if _spent(fighter) else inches(run)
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


def set_off(
    play: Play, name: str, way: Way, facing: float | None = None, target: str = "", jump: Step | None = None
) -> None:
    """Begin a move, or a further part of one. `jump` is the step that makes the way's jump, if it has one."""
    fighter = play.state.fighters[name]
    route = way.route
    by_choice = way.action in ("walk", "run", "crawl")
    spent = _spent(fighter) if by_choice else 0
    hidden = fighter.hidden and way.action in ("walk", "crawl")
    fighter = replace(fighter, action=way.action, moved=spent, hidden=hidden, overwatch=False)
    put(play, replace(fighter, may_move_on=by_choice and not way.short))
    if by_choice:
        earlier = play.state.trail if spent else ()
        play.state = replace(play.state, trail=(*earlier, *route.spots))
    steps: list[Step] = []
    last = len(route.spots) - 1
    legs = list(pairwise(sorted({0, *way.turns, last})))
    if not legs or legs[-1][0] == way.jumps_from:  # overwatch answers a leg, so a jump never ends a move
        legs.append((last, last))
    for first, end in legs:
        costs = tuple(cost - route.costs[first] for cost in route.costs[first : end + 1])
        leg = Leg(name, route.spots[first : end + 1], costs, target)
        if end == last:
            leg = replace(leg, facing=facing, shortfall=way.short)
        steps.append(jump if jump and first == way.jumps_from else leg)
    play.then(*steps[1:])
    steps[0].run(play)


def halt(play: Play, name: str) -> None:
    """Drop what is left of a fighter's move."""
    left = (
        each for each in play.state.stack if not (isinstance(each, Advance | Leg) and each.fighter == name)
    )
    play.state = replace(play.state, stack=tuple(left))


def _is_stopped(fighter: Fighter) -> bool:
    return fighter.place != "table" or fighter.pinned or (fighter.down and fighter.action != "crawl")


@saved("leg")
@dataclass(frozen=True)
class Leg(Step):
    """Set off for the next waypoint, or for the end of a move. Overwatch may answer before the advance."""

    fighter: str
    spots: tuple[Spot, ...]
    costs: tuple[float, ...]
    target: str = ""
    facing: float | None = None
    shortfall: Shortfall | None = None

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if _is_stopped(fighter) or dist(fighter.at, self.spots[0]) > 1e-6:
            return
        advance = Advance(self.fighter, self.spots, self.costs, self.facing, shortfall=self.shortfall)
        play.then(replace(advance, spent=fighter.moved))
        # Overwatch stops a move only on a floor, so it is told of a charge up a ladder as far as the foot.
        last = -2 if ladder_under(play.state, fighter, self.spots[-1]) else -1
        event = SetOff(RULES[fighter.action], target=self.target, to=self.spots[last], cost=self.costs[last])
        log(play, fighter, event)


@saved("end-move")
@dataclass(frozen=True)
class EndMove(Step):
    fighter: str

    def run(self, play: Play) -> None:
        put(play, replace(play.state.fighters[self.fighter], may_move_on=False))


def another_acts(state: Skirmish, event: Event) -> Iterator[Step]:
    """A move in parts is over once another fighter of the side does anything."""
    actor = state.fighters.get(event.actor)
    if actor and actor.side == state.side and event.rule != "move.hold-fire":
        yield from (EndMove(each.name) for each in state.on_table if each.may_move_on and each is not actor)


def _skills_used(state: Skirmish, fighter: Fighter, moved: float) -> tuple[str, ...]:
    """The skills that lengthen a fighter's move, if it has gone further than it could without them."""
    if not fighter.traits or fighter.action not in ("walk", "run", "charge"):
        return ()
    walk, run = allowance(state, replace(fighter, skills=(), wargear=(), leap=None))
    if moved <= (walk if fighter.action == "walk" else run) + 1e-6:
        return ()
    names = [each.name for each in modifiers_to(fighter.traits, "move-dice") if fighter.leap]
    if fighter.action != "walk":
        names += [each.name for each in multipliers_of(fighter.traits, "run")]
    return tuple(names)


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
    spent: float = 0  # on the move's earlier legs and parts

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        # Overwatch splits a leg with advances of its own, which begin where the whole leg does.
        whole = (
            each for each in play.state.stack if isinstance(each, Advance) and each.fighter == self.fighter
        )
        spent = max(each.spent for each in (self, *whole))
        if not self._can_go_on(play.state, fighter, spent):
            return
        end = self.spots[-1]
        ahead = (
            spot for spot, cost in zip(self.spots, self.costs, strict=True) if spent + cost > fighter.moved
        )
        path = (fighter.at, *ahead)
        moved = spent + self.costs[-1]
        put(play, replace(fighter, at=end, moved=moved, facing=self._facing_after(fighter, path)))
        floor = piece_under(play.state, end)
        event = Advanced(
            RULES[fighter.action],
            path=path,
            action=fighter.action,
            cost=moved - fighter.moved,
            onto=floor.name if floor else "",
            shortfall=self.shortfall,
            thanks_to=_skills_used(play.state, fighter, moved),
        )
        log(play, fighter, event)

    def _can_go_on(self, state: Skirmish, fighter: Fighter, spent: float) -> bool:
        end = self.spots[-1]
        arrived = fighter.moved > spent and fighter.at == end
        if _is_stopped(fighter) or arrived:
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
