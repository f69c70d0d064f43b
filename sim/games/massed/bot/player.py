"""The bot: one decision at a time, from the state alone. It never looks at orders that are still secret."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from sim.engine.players import USUAL_TEMPERAMENT, Choice
from sim.errors import BadInput
from sim.games.massed.bot.fire import share_out
from sim.games.massed.bot.ground import assault, options
from sim.games.massed.bot.worth import TEMPERAMENTS, firepower, mean_worth
from sim.games.massed.rules.fighting.firing import Fire
from sim.games.massed.rules.fighting.psychic import Terrify, victims
from sim.games.massed.rules.fighting.sight import engagements
from sim.games.massed.rules.fighting.suppression import morale_check
from sim.games.massed.rules.movement.movement import Charge, Move, allowance
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.morale import chance_to_act
from sim.games.massed.rules.turn.turn import Hold, Orders, ready
from sim.games.massed.rules.units import Order, Unit
from sim.table.rays import distances
from sim.table.terrain import Point, apart, bearing_to
from sim.words import listed

FIRST_SHOT = 1.25  # fire is worth more before the enemy's
TRIES = 4


class Bot:
    def __init__(self, temperament: str = USUAL_TEMPERAMENT, suppressing: bool = True) -> None:
        """Without `suppressing` it shoots only to kill."""
        if temperament not in TEMPERAMENTS:
            raise BadInput(f"A bot is {listed(TEMPERAMENTS, 'or')}, not '{temperament}'.")
        self.mood, self.suppressing = TEMPERAMENTS[temperament], suppressing

    def decide(self, state: Massed) -> Choice:
        units = list(ready(state, state.side))
        if state.phase == "orders":
            return Choice(Orders(tuple(self._orders(state, units))), "Gives its orders")
        if state.phase == "movement":
            # Charges go first, before their targets can walk away.
            own, foes = (
                np.array([each.centre for each in them]) for them in (units, state.deployed(1 - state.side))
            )
            unit = units[
                int((distances(own, foes).min(1) + [1e4 * (it.order != "charge") for it in units]).argmin())
            ]
            return next(each for each in self._moves(state, unit) if each.command.refusal(state) is None)
        if state.phase == "psychic":
            target = max(victims(state, units[0]), key=lambda each: _dread(state, each))
            return Choice(Terrify(units[0].name, target.name), f"{units[0].name} works on {target.name}")
        # The heaviest fire goes first, before it can be suppressed.
        unit = max(units, key=lambda each: firepower(each) * float(chance_to_act(state.rules, each)))
        shares, reason = share_out(state, unit, self.suppressing)
        return Choice(Fire(unit.name, shares), reason)

    def _orders(self, state: Massed, units: list[Unit]) -> Iterator[tuple[str, Order]]:
        bound: dict[str, Point] = {}
        fighting = engagements(state)
        for unit in units:
            reach = unit.move * state.rules.massed.double
            if unit.name in fighting or not reach:
                yield unit.name, "first fire"
                continue
            places, costs, fire, standing = options(state, unit, reach, self.mood, bound)
            walks = np.where(costs <= unit.move, standing + fire, -np.inf)
            runs = np.where(costs <= reach, standing, -np.inf)
            plans: list[tuple[float, Order, int]] = [
                (standing[0] + FIRST_SHOT * fire[0], "first fire", 0),
                (walks.max(), "advance", int(walks.argmax())),
                (runs.max(), "charge", int(runs.argmax())),
                *(
                    (standing[near] + worth, "charge", near)
                    for worth, near, _ in assault(state, unit, self.mood, places)
                ),
            ]
            _, order, place = max(plans, key=lambda each: each[0])
            bound[unit.name] = tuple(places[place])
            yield unit.name, order

    def _moves(self, state: Massed, unit: Unit) -> Iterator[Choice]:
        """The best first."""
        reach = allowance(state.rules, unit)
        places, costs, fire, standing = options(state, unit, reach, self.mood, {})
        worths = np.where(costs <= reach, standing + fire * (unit.order == "advance"), -np.inf)
        for worth, near, foe in assault(state, unit, self.mood, places) if unit.order == "charge" else ():
            if standing[near] + worth > worths.max():
                yield Choice(Charge(unit.name, foe.name), f"{unit.name} charges {foe.name}")
        facing = round(bearing_to(unit.centre, _nearest(state, unit)) / 15) * 15.0
        turn = (facing - unit.facing + 180) % 360 - 180
        facing = (unit.facing + min(30, max(-30, turn))) % 360
        for index in np.argsort(-worths, kind="stable")[:TRIES].tolist():
            if not index:
                break
            x, y = places[index].tolist()
            why = (
                "a better shot" if fire[index] - fire[0] > standing[index] - standing[0] else "better ground"
            )
            yield Choice(Move(unit.name, (x, y), facing), f"{unit.name} makes for {why}")
        yield Choice(Hold(unit.name), f"{unit.name} holds its ground")


def _nearest(state: Massed, unit: Unit) -> Point:
    return min((each.centre for each in state.deployed(1 - unit.side)), key=partial(apart, unit.centre))


def _dread(state: Massed, target: Unit) -> float:
    fails = 1 - float(morale_check(state.rules, target.morale, target.counters).chance)
    return fails * target.models * mean_worth(target)
