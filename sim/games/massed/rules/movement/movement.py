"""Advancing, charging and falling back."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from sim.engine.rolling import log
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.massed.rules.events import Gait, Hampered, Marched
from sim.games.massed.rules.fighting.aiming import at_least
from sim.games.massed.rules.fighting.sight import engagements, gaps, in_contact
from sim.games.massed.rules.fighting.suppression import share_kept
from sim.games.massed.rules.movement.formation import reformed, stragglers
from sim.games.massed.rules.movement.marching import March, crowd, march
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Command, Massed, Play, Step, put, take_go
from sim.games.massed.rules.turn.morale import check_not_pinned, check_takes_orders, dares
from sim.games.massed.rules.units import Order, Unit
from sim.saved import saved
from sim.table.rays import distances
from sim.table.shapes import TOUCH, Floats
from sim.table.terrain import Point, apart, bearing_to, toward
from sim.words import centimetres, count, listed

AROUND = np.array([toward((0, 0), bearing, 1) for bearing in range(0, 360, 30)])
GANGING_UP = 6  # a stand will go this much further for an enemy of its own
LAST_RESORT = 1000  # is added to the distance of a place that a stand cannot reach
SWERVES = (0, 30, -30, 60, -60, 90, -90)  # the bearings that a unit tries, from straight away


@rule("massed.orders")
def allowance(rules: Rules, order: Order, move: float) -> float:
    """How far a unit with that move may go on an order."""
    if order == "first fire":
        return 0
    return move if order == "advance" else move * rules.massed.double


def reach_of(rules: Rules, unit: Unit, order: Order | None = None) -> float:
    """How far a unit may go, with the counters that it has, on its own order or on that one."""
    order = order or unit.order
    full = allowance(rules, order, unit.move)
    return full if order == "fall back" else full * share_kept(rules, unit.counters)


def check_can_move(state: Massed, unit: Unit) -> None:
    check_takes_orders(unit)
    if not unit.move:
        raise Refused(f"{unit.name} cannot move.")
    if not allowance(state.rules, unit.order, unit.move):
        raise Refused(f"{unit.name} is on {unit.order} orders, and does not move.")
    if not reach_of(state.rules, unit):
        raise Refused(f"{unit.name} is suppressed, and cannot move.")
    check_not_pinned(unit)
    if "movement" in unit.done:
        raise Refused(f"{unit.name} has had its go.")
    if foes := engagements(state).get(unit.name):
        raise Refused(f"{unit.name} is in close combat with {listed(sorted(foes))}.")


def _mover(state: Massed, name: str) -> Unit:
    state.check_phase("moving", "movement")
    unit = state.own(name)
    check_can_move(state, unit)
    return unit


def _check_coherency(state: Massed, going: March) -> None:
    if astray := stragglers(state.rules, going.ends):
        most = centimetres(state.rules.massed.coherency)
        raise Refused(
            f"That would leave {count(astray, 'stand')} more than {most} from the rest of the unit."
        )


def _go(play: Play, unit: Unit, going: March, gait: Gait, foe: str = "") -> None:
    full = allowance(play.state.rules, unit.order, unit.move)
    kept = reach_of(play.state.rules, unit)
    if kept < full:
        log(play, unit, Hampered("suppression.half-move", what="move", full=full, kept=kept))
    after = unit.at(going.ends)
    put(play, after)
    covered = int(np.count_nonzero(play.state.field.cover(going.ends)))
    marched = Marched(
        "massed.move" if unit.order == "advance" else "massed.orders",
        paths=going.paths,
        gait=gait,
        length=apart(unit.centre, after.centre),
        foe=foe,
        covered=covered,
        in_cover=covered > 0,
        arrived=in_contact(play.state, after, play.state.units[foe]) if gait == "charge" else 0,
    )
    log(play, unit, marched)


class Marching(Command):
    def plan(self, state: Massed) -> March:
        """Where the stands would go. Raises Refused."""
        last = state.known("march", dict[Marching, March])
        if self not in last:
            last.clear()
            last[self] = self._plan(state)
        return last[self]

    def _plan(self, state: Massed) -> March:
        raise NotImplementedError

    def check(self, state: Massed) -> None:
        self.plan(state)


@saved("massed.move")
@dataclass(frozen=True)
class Move(Marching):
    """Form up with the unit's centre at a point. It keeps its facing and its ranks unless they are given."""

    unit: str
    to: Point
    facing: float | None = None
    ranks: int | None = None

    def _plan(self, state: Massed) -> March:
        unit = _mover(state, self.unit)
        far = apart(unit.centre, self.to)
        most = reach_of(state.rules, unit)
        if not state.table.holds(self.to):
            raise Refused("That is off the table.")
        if far > most + TOUCH:
            raise Refused(f"That is {at_least(far)} away; {unit.name} moves {centimetres(most)}.")
        if not math.isfinite(self.facing or 0) or (self.ranks is not None and self.ranks < 1):
            raise Refused("A unit needs a facing in degrees, and at least one rank.")
        formed = self._formed(unit)
        places = reformed(unit.points, unit.radii(state.rules).max(), self.to, formed.facing, formed.ranks)
        going = march(state, unit, places, most)
        _check_coherency(state, going)
        return going

    def _formed(self, unit: Unit) -> Unit:
        """The unit, with the facing and the ranks that it is to have."""
        facing = unit.facing if self.facing is None else self.facing % 360
        return replace(unit, facing=facing, ranks=self.ranks or unit.ranks)

    def run(self, play: Play) -> None:
        going = self.plan(play.state)
        if dares(play, take_go(play, self.unit)):
            unit = play.state.units[self.unit]
            _go(play, self._formed(unit), going, "advance" if unit.order == "advance" else "run")


def _places_to_fight(state: Massed, unit: Unit, target: Unit) -> Floats:
    """Beside the target's stands. The nearest choose first, and spread out if they can."""
    rules = state.rules
    radius = unit.radii(state.rules).max()
    stand_off = target.radii(rules) + radius + rules.massed.contact / 3
    places = (target.points[:, None] + AROUND * stand_off[:, None, None]).reshape(-1, 2)
    foes = np.arange(target.models).repeat(len(AROUND))
    points, sizes = crowd(state, [each for each in state.on_table if each.name != unit.name])
    free = (distances(places, points) >= sizes + radius).all(1)
    free &= shapely.intersects_xy(state.field.room(radius), *places.T)
    far = distances(unit.points, places)
    goals = unit.points.copy()
    extra = np.where(free, 0, np.inf)
    out_of_reach = np.where(far > reach_of(rules, unit), LAST_RESORT, 0)
    for index in np.argsort(far.min(1), kind="stable"):
        best = (far[index] + out_of_reach[index] + extra).argmin()
        goals[index] = places[best] if np.isfinite(extra[best]) else target.centre
        extra[foes == foes[best]] += GANGING_UP
        extra[np.hypot(*(places - places[best]).T) < 2 * radius] = np.inf
    return goals


@saved("massed.charge")
@dataclass(frozen=True)
class Charge(Marching):
    unit: str
    target: str

    def _plan(self, state: Massed) -> March:
        unit = _mover(state, self.unit)
        target = state.enemy(self.target)
        if unit.order != "charge":
            raise Refused(f"{unit.name} is on {unit.order} orders. Only a charge can reach close combat.")
        most = reach_of(state.rules, unit)
        going = march(state, unit, _places_to_fight(state, unit, target), most, charging=True)
        if not in_contact(state, unit.at(going.ends), target):
            gap = gaps(state.rules, unit, target).min() - state.rules.massed.contact
            if gap > most:
                away = at_least(gap)
                raise Refused(f"{target.name} is {away} away; {unit.name} charges {centimetres(most)}.")
            raise Refused(f"{unit.name} cannot reach {target.name}: the way is blocked, or too slow.")
        _check_coherency(state, going)
        return going

    def run(self, play: Play) -> None:
        going = self.plan(play.state)
        if dares(play, take_go(play, self.unit)):
            unit = play.state.units[self.unit]
            facing = bearing_to(unit.centre, play.state.units[self.target].centre)
            _go(play, replace(unit, facing=facing), going, "charge", self.target)


@saved("massed.fall-back")
@dataclass(frozen=True)
class FallBack(Step):
    """Straight away from the nearest enemy, or as near to that as gets it further off."""

    unit: str

    def run(self, play: Play) -> None:
        state = play.state
        unit = play.state.units[self.unit]
        foe = min(state.deployed(1 - unit.side), key=lambda each: distances(unit.points, each.points).min())
        away = bearing_to(foe.centre, unit.centre)
        most = reach_of(state.rules, unit)
        best = None
        gain = 0.0
        for swerve in SWERVES:
            shift = np.array(toward((0, 0), away + swerve, most))
            going = march(state, unit, unit.points + shift, most)
            further = apart(tuple(going.ends.mean(0)), foe.centre) - apart(unit.centre, foe.centre)
            if further > gain and stragglers(state.rules, going.ends) <= stragglers(state.rules, unit.points):
                best = going
                gain = further
            if gain > most / 2:
                break
        if best:
            _go(play, unit, best, "fall back", foe.name)
