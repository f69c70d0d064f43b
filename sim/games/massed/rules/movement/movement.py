"""Advancing, charging and falling back."""

import math
from dataclasses import dataclass

import numpy as np
import shapely

from sim.engine.events import Tone
from sim.engine.rolling import log
from sim.errors import Refused
from sim.games.massed.rules.events import Marched
from sim.games.massed.rules.fighting.aiming import at_least
from sim.games.massed.rules.fighting.sight import engagements, gaps
from sim.games.massed.rules.movement.formation import reformed, stragglers
from sim.games.massed.rules.movement.marching import March, crowd, march
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Command, Massed, Play, Step, change, take_go
from sim.games.massed.rules.turn.morale import dares
from sim.games.massed.rules.units import Unit
from sim.saved import saved
from sim.table.rays import distances
from sim.table.shapes import TOUCH, Floats
from sim.table.terrain import Point, apart, bearing_to, toward
from sim.words import centimetres, count, listed

AROUND = np.array([toward((0, 0), bearing, 1) for bearing in range(0, 360, 30)])
GANGING_UP = 6  # a stand will go this much further for an enemy of its own
SWERVES = (0, 30, -30, 60, -60, 90, -90)


def allowance(rules: Rules, unit: Unit) -> float:
    if unit.order == "first fire":
        return 0
    return unit.move * (1 if unit.order == "advance" else rules.massed.double)


def cannot_move(state: Massed, unit: Unit) -> str | None:
    if unit.falling_back:
        return f"{unit.name} is falling back, and takes no orders."
    if not allowance(state.rules, unit):
        return (
            f"{unit.name} is on first fire orders, and does not move."
            if unit.move
            else f"{unit.name} cannot move."
        )
    if unit.may_act is False:
        return f"{unit.name} is pinned: it failed its check this turn."
    if "movement" in unit.done:
        return f"{unit.name} has had its go."
    if foes := engagements(state).get(unit.name):
        return f"{unit.name} is in close combat with {listed(sorted(foes))}."
    return None


def _mover(state: Massed, name: str) -> Unit:
    state.require_phase("moving", "movement")
    if reason := cannot_move(state, unit := state.own(name)):
        raise Refused(reason)
    return unit


def _check_coherency(state: Massed, going: March) -> None:
    if astray := stragglers(state.rules, going.ends):
        most = centimetres(state.rules.massed.coherency)
        raise Refused(
            f"That would leave {count(astray, 'stand')} more than {most} from the rest of the unit."
        )


def in_ranks(state: Massed, unit: Unit, to: Point, facing: float, ranks: int) -> March:
    places = reformed(unit.points, unit.radii(state.rules).max(), to, facing, ranks)
    return march(state, unit, places, allowance(state.rules, unit))


def _go(play: Play, unit: Unit, going: March, verdict: str, text: str = "", **changes: object) -> None:
    after = change(play, unit.name, stands=unit.at(going.ends).stands, **changes)
    text = centimetres(apart(unit.centre, after.centre)) + text
    law = "massed.move" if unit.order == "advance" else "massed.orders"
    tone: Tone = "warning" if unit.falling_back else "plain"
    log(play, unit, Marched(law, unit.name, verdict, text, tone, paths=going.paths))


class Marching(Command):
    def plan(self, state: Massed) -> March:
        """Where the stands would go. Raises Refused."""
        last = state.known("march", dict[Marching, March])
        if (going := last.get(self)) is None:
            last.clear()
            going = last[self] = self._plan(state)
        return going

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
        far, most = apart(unit.centre, self.to), allowance(state.rules, unit)
        if not state.table.holds(self.to):
            raise Refused("That is off the table.")
        if far > most + TOUCH:
            raise Refused(f"That is {at_least(far)} away; {unit.name} moves {centimetres(most)}.")
        if not math.isfinite(self.facing or 0) or (self.ranks is not None and self.ranks < 1):
            raise Refused("A unit needs a facing in degrees, and at least one rank.")
        _check_coherency(state, going := in_ranks(state, unit, self.to, *self._form(unit)))
        return going

    def _form(self, unit: Unit) -> tuple[float, int]:
        return unit.facing if self.facing is None else self.facing % 360, self.ranks or unit.ranks

    def run(self, play: Play) -> None:
        going = self.plan(play.state)
        if dares(play, unit := take_go(play, self.unit)):
            facing, ranks = self._form(unit)
            covered = int((play.state.field.cover(going.ends) > 0).sum())
            text = f", with {covered} of {count(unit.models, 'stand')} in cover" * bool(covered)
            _go(
                play,
                unit,
                going,
                "Advances" if unit.order == "advance" else "Runs",
                text,
                facing=facing,
                ranks=ranks,
            )


def in_contact(state: Massed, unit: Unit, target: Unit) -> int:
    """How many of a unit's stands are in close combat with a target."""
    nearest = gaps(state.rules, unit, target).min(1)
    return int((nearest <= state.rules.massed.contact + TOUCH).sum())


def _places_to_fight(state: Massed, unit: Unit, target: Unit) -> Floats:
    """Beside the target's stands. The nearest choose first, and spread out if they can."""
    rules, radius = state.rules, unit.radii(state.rules).max()
    stand_off = target.radii(rules) + radius + rules.massed.contact / 3
    places = (target.points[:, None] + AROUND * stand_off[:, None, None]).reshape(-1, 2)
    foes = np.arange(target.models).repeat(len(AROUND))
    points, sizes = crowd(state, [each for each in state.on_table if each.name != unit.name])
    free = (distances(places, points) >= sizes + radius).all(1)
    free &= shapely.intersects_xy(state.field.room(radius), *places.T)
    far, goals, extra = distances(unit.points, places), unit.points.copy(), np.where(free, 0, np.inf)
    out_of_reach = 1000 * (far > allowance(rules, unit))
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
        unit, target = _mover(state, self.unit), state.enemy(self.target)
        if unit.order != "charge":
            raise Refused(f"{unit.name} is on {unit.order} orders. Only a charge can reach close combat.")
        most = allowance(state.rules, unit)
        going = march(state, unit, _places_to_fight(state, unit, target), most, charging=True)
        if not in_contact(state, unit.at(going.ends), target):
            if (gap := gaps(state.rules, unit, target).min() - state.rules.massed.contact) > most:
                away = at_least(gap)
                raise Refused(f"{target.name} is {away} away; {unit.name} charges {centimetres(most)}.")
            raise Refused(f"{unit.name} cannot reach {target.name}: the way is blocked, or too slow.")
        _check_coherency(state, going)
        return going

    def run(self, play: Play) -> None:
        going, target = self.plan(play.state), play.state.units[self.target]
        if dares(play, unit := take_go(play, self.unit)):
            arrived = in_contact(play.state, unit.at(going.ends), target)
            text = f", and {arrived} of {unit.models} reach {target.name}"
            _go(play, unit, going, "Charges", text, facing=bearing_to(unit.centre, target.centre))


@saved("massed.fall-back")
@dataclass(frozen=True)
class FallBack(Step):
    """Straight away from the nearest enemy, or as near to that as gets it further off."""

    unit: str

    def run(self, play: Play) -> None:
        state, unit = play.state, play.state.units[self.unit]
        foe = min(state.deployed(1 - unit.side), key=lambda each: distances(unit.points, each.points).min())
        away, most = bearing_to(foe.centre, unit.centre), allowance(state.rules, unit)
        best, gain = None, 0.0
        for swerve in SWERVES:
            shift = np.array(toward((0, 0), away + swerve, most))
            going = march(state, unit, unit.points + shift, most)
            further = apart(tuple(going.ends.mean(0)), foe.centre) - apart(unit.centre, foe.centre)
            if further > gain and stragglers(state.rules, going.ends) <= stragglers(state.rules, unit.points):
                best, gain = going, further
            if gain > most / 2:
                break
        if best:
            _go(play, unit, best, "Falls back", f" from {foe.name}")
