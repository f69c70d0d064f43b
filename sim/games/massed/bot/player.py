"""The bot: one decision at a time, from the state alone. It never looks at orders that are still secret."""

from collections import Counter
from collections.abc import Iterator
from functools import partial

import numpy as np

from sim.engine.players import USUAL_TEMPERAMENT, Choice
from sim.errors import BadInput
from sim.games.massed.bot import barrage
from sim.games.massed.bot.fire import covering_fire, share_out
from sim.games.massed.bot.ground import assault, options
from sim.games.massed.bot.mission import daring, must_gamble, objective_at, points_held, turns_left
from sim.games.massed.bot.worth import POINT, TEMPERAMENTS, Temperament, firepower, mean_worth
from sim.games.massed.odds import chance_to_fail, share_of_fire
from sim.games.massed.rules.fighting.firing import Fire
from sim.games.massed.rules.fighting.psychic import Terrify, victims
from sim.games.massed.rules.fighting.sight import engagements
from sim.games.massed.rules.fighting.suppression import in_use
from sim.games.massed.rules.movement.movement import Charge, Move, reach_of
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.turn import Hold, Orders, ready
from sim.games.massed.rules.units import Order, Unit
from sim.table.rays import distances
from sim.table.terrain import Point, apart, bearing_to
from sim.words import count, listed

FIRST_SHOT = 1.25  # fire is worth more before the enemy's
DRIVEN_OFF = 0.25  # the share of its worth that a unit loses by falling back for a turn
TRIES = 4  # places that a unit tries before it holds
FACING_STEP = 15
MOST_WHEEL = 30  # degrees in one move


class Bot:
    def __init__(self, temperament: str = USUAL_TEMPERAMENT, suppressing: bool = True) -> None:
        """Without `suppressing` it shoots only to kill."""
        if temperament not in TEMPERAMENTS:
            raise BadInput(f"A bot is {listed(TEMPERAMENTS, 'or')}, not '{temperament}'.")
        self.mood = TEMPERAMENTS[temperament]
        self.suppressing = suppressing

    def decide(self, state: Massed) -> Choice:
        if state.phase == "barrage":
            return barrage.call(state, self._mood(state), self.suppressing)
        units = list(ready(state, state.side))
        if state.phase == "orders":
            return self._orders(state, units)
        if state.phase == "movement":
            unit = _first_to_move(state, units)
            return next(each for each in self._moves(state, unit) if each.command.refusal(state) is None)
        if state.phase == "psychic":
            target = max(victims(state, units[0]), key=lambda each: _dread(state, each))
            return Choice(Terrify(units[0].name, target.name), f"{units[0].name} works on {target.name}")
        # The heaviest fire goes first, before it can be suppressed.
        unit = max(units, key=lambda each: _likely_fire(state, each))
        shares, reason = share_out(state, unit, self.suppressing)
        return Choice(Fire(unit.name, shares), reason)

    def _mood(self, state: Massed) -> Temperament:
        return daring(self.mood) if must_gamble(state, state.side) else self.mood

    def _orders(self, state: Massed, units: list[Unit]) -> Choice:
        mood = self._mood(state)
        orders: dict[str, Order] = {}
        bound: dict[str, Point] = {}
        planned: Counter[str] = Counter()
        fighting = engagements(state)
        for unit in units:
            reach = reach_of(state.rules, unit, "charge")
            if unit.name in fighting or not reach:
                orders[unit.name] = "first fire"
                continue
            places, costs, fire, standing = options(state, unit, reach, mood, bound)
            silenced = 0.0
            targets: list[str] = []
            if self.suppressing and in_use(state.rules):
                silenced, targets = covering_fire(state, unit, planned)
            walks = np.where(costs <= reach_of(state.rules, unit, "advance"), standing + fire, -np.inf)
            runs = np.where(costs <= reach, standing, -np.inf)
            plans: list[tuple[float, Order, int]] = [
                (standing[0] + FIRST_SHOT * fire[0] + silenced, "first fire", 0),
                (walks.max(), "advance", int(walks.argmax())),
                (runs.max(), "charge", int(runs.argmax())),
            ]
            for worth, near, _ in assault(state, unit, mood, places):
                plans.append((standing[near] + worth, "charge", near))
            _, order, place = max(plans, key=lambda each: each[0])
            bound[unit.name] = tuple(places[place])
            orders[unit.name] = order
            if order == "first fire":
                planned.update(targets)
        # The reason is shown while the orders are still secret, so it names none of them.
        reason = "Gives its orders"
        if must_gamble(state, state.side):
            reason = f"Takes risks: it stands to lose, with {count(turns_left(state), 'turn')} left"
        return Choice(Orders(tuple(orders.items())), reason)

    def _moves(self, state: Massed, unit: Unit) -> Iterator[Choice]:
        """What a unit might do with its move, the best first."""
        reach = reach_of(state.rules, unit)
        mood = self._mood(state)
        places, costs, fire, standing = options(state, unit, reach, mood, {})
        worths = np.where(costs <= reach, standing + fire if unit.order == "advance" else standing, -np.inf)
        if unit.order == "charge":
            for worth, near, foe in assault(state, unit, mood, places):
                if standing[near] + worth > worths.max():
                    yield Choice(Charge(unit.name, foe.name), f"{unit.name} charges {foe.name}")
        facing = _facing(state, unit)
        for index in np.argsort(-worths, kind="stable")[:TRIES].tolist():
            if not index:
                break
            x, y = places[index].tolist()
            objective = objective_at(state, (x, y))
            if unit.order == "advance" and fire[index] - fire[0] > standing[index] - standing[0]:
                why = "a better shot"
            elif objective and objective != objective_at(state, unit.centre):
                why = objective
            else:
                why = "better ground"
            yield Choice(Move(unit.name, (x, y), facing), f"{unit.name} makes for {why}")
        yield Choice(Hold(unit.name), f"{unit.name} holds its ground")


def _first_to_move(state: Massed, units: list[Unit]) -> Unit:
    """The nearest to the enemy. Charges go first, before their targets can walk away."""
    units = [each for each in units if each.order == "charge"] or units
    own = np.array([each.centre for each in units])
    foes = np.array([each.centre for each in state.deployed(1 - state.side)])
    return units[int(distances(own, foes).min(1).argmin())]


def _facing(state: Massed, unit: Unit) -> float:
    """A unit's facing, wheeled some way toward the nearest enemy."""
    nearest = min((each.centre for each in state.deployed(1 - unit.side)), key=partial(apart, unit.centre))
    wanted = float(round(bearing_to(unit.centre, nearest) / FACING_STEP) * FACING_STEP)
    turn = (wanted - unit.facing + 180) % 360 - 180
    return (unit.facing + min(MOST_WHEEL, max(-MOST_WHEEL, turn))) % 360


def _likely_fire(state: Massed, unit: Unit) -> float:
    return firepower(state.rules, unit) * share_of_fire(state.rules, unit)


def _dread(state: Massed, target: Unit) -> float:
    """What a psychic attack on a target is worth."""
    if target.falling_back:
        return 0
    worth = points_held(state, target) * POINT
    if turns_left(state) > 1:
        worth += firepower(state.rules, target) + target.models * mean_worth(target) * DRIVEN_OFF
    return float(chance_to_fail(state.rules, target)) * worth
