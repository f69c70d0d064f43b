"""The order of a turn, and the sides' taking turns within it."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Cup, Roll
from sim.engine.events import TurnBegan
from sim.engine.rulebook import rule
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.massed.rules.events import Idle, InitiativeRolled, Ordered, PassedOver
from sim.games.massed.rules.fighting.aiming import has_target
from sim.games.massed.rules.fighting.barrage import Overhead, use_call
from sim.games.massed.rules.fighting.close_combat import CloseCombat
from sim.games.massed.rules.fighting.firing import FIRES_IN, check_can_fire
from sim.games.massed.rules.fighting.psychic import check_can_terrify, victims
from sim.games.massed.rules.fighting.sight import engagements
from sim.games.massed.rules.movement.movement import FallBack, check_can_move, reach_of
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import (
    Command,
    HandOver,
    Massed,
    Phase,
    PhaseName,
    Play,
    Step,
    having_gone,
    put,
    take_go,
)
from sim.games.massed.rules.turn.morale import Rally, Recover, check_takes_orders
from sim.games.massed.rules.turn.victory import Score, leader
from sim.games.massed.rules.units import ORDERS, Order, Unit
from sim.saved import saved
from sim.words import listed

CHOICES: tuple[PhaseName, ...] = ("movement", "barrage", "first fire", "advance fire", "psychic")


def check_ready(state: Massed, unit: Unit) -> None:
    """Refuse a unit that has nothing to do in this phase."""
    if state.phase == "orders":
        check_takes_orders(unit)
        if "orders" in unit.done:
            raise Refused(f"{unit.name} has had its order.")
        return
    if state.phase == "movement":
        check_can_move(state, unit)
        return
    if state.phase == "psychic":
        check_can_terrify(state, unit)
        reaches = bool(victims(state, unit))
    else:
        check_can_fire(state, unit)
        reaches = has_target(state, unit)
    if not reaches:
        raise Refused(f"{unit.name} has no enemy in range and in sight.")


def ready(state: Massed, side: int) -> Iterator[Unit]:
    """The units that have something to do in this phase."""
    return (unit for unit in state.deployed(side) if not refusal(check_ready, state, unit))


def passed_over(state: Massed, side: int) -> dict[Idle, list[str]]:
    """The units whose orders give them a go in this phase that they cannot use. Pinned ones aside."""
    found: dict[Idle, list[str]] = {}
    for unit in state.deployed(side):
        if state.phase in unit.done or unit.falling_back or unit.may_act is False:
            continue
        if state.phase == "movement":
            if unit.name in engagements(state) and reach_of(state.rules, unit):
                found.setdefault("in close combat", []).append(unit.name)
        elif FIRES_IN.get(unit.order) == state.phase and unit.dice and not has_target(state, unit):
            found.setdefault("no target", []).append(unit.name)
    return found


@saved("massed.start-turn")
@dataclass(frozen=True)
class StartTurn(Step):
    def run(self, play: Play) -> None:
        play.rolled.clear()
        for unit in play.state.units.values():
            put(play, replace(unit, firers=0, fresh=0, may_act=None, done=()))
        play.state = replace(play.state, turn=play.state.turn + 1, side=0)
        play.then(
            Ordering("orders"),
            Initiative(),
            *(FallBack(each.name) for each in play.state.on_table if each.falling_back),
            *_alternating("movement"),
            Lead(),
            Overhead("barrage"),
            HandOver(),
            Overhead("barrage"),
            *_alternating("first fire"),
            CloseCombat(),
            Phase("close combat"),
            *_alternating("advance fire"),
            *_alternating("psychic"),
            Rally(),
            Recover(),
            Score(),
            Phase("end"),
            StartTurn(),
        )
        play.emit(TurnBegan("massed.turn", turn=play.state.turn))


@saved("massed.ordering")
@dataclass(frozen=True)
class Ordering(Phase):
    """The first side, and then the second; and then both are shown."""

    def waits(self, state: Massed) -> bool:
        return any(ready(state, state.side))

    def run(self, play: Play) -> None:
        if play.state.side == 0:
            play.state = replace(play.state, side=1)
            play.then(self)
            return
        for side in 0, 1:
            units = [each for each in play.state.deployed(side) if not each.falling_back]
            if orders := tuple((each.name, each.order) for each in units):
                play.emit(Ordered("massed.orders", side=side, orders=orders))


@saved("massed.orders")
@dataclass(frozen=True)
class Orders(Command):
    """A unit that is left out keeps the order that it had."""

    orders: tuple[tuple[str, Order], ...] = ()

    def check(self, state: Massed) -> None:
        state.check_phase("giving orders", "orders")
        for name, order in self.orders:
            check_takes_orders(state.own(name))
            if order not in ORDERS:
                raise Refused(f"An order is {listed(ORDERS, 'or')}, not {order}.")

    def run(self, play: Play) -> None:
        for name, order in self.orders:
            put(play, replace(play.state.units[name], order=order))
        step = play.state.stack[0]
        play.pop()
        step.run(play)


@saved("massed.one-order")
@dataclass(frozen=True)
class OneOrder(Command):
    """One unit's order. The side's orders are complete once every unit has had one."""

    unit: str
    order: Order

    def check(self, state: Massed) -> None:
        Orders(((self.unit, self.order),)).check(state)
        check_ready(state, state.own(self.unit))

    def run(self, play: Play) -> None:
        unit = replace(play.state.units[self.unit], order=self.order)
        put(play, having_gone(play.state, unit))


@rule("massed.turn")
def roll_initiative(rules: Rules, cup: Cup) -> int:
    """One side's roll for the initiative."""
    return cup.roll("massed.turn")[0]


@saved("massed.initiative")
@dataclass(frozen=True)
class Initiative(Step):
    def run(self, play: Play) -> None:
        cups = (play.cup(each.name, side) for side, each in enumerate(play.state.sides))
        faces = tuple(roll_initiative(play.state.rules, cup) for cup in cups)
        winner = leader(faces)
        if winner is None:
            play.then(self)
        else:
            play.state = replace(play.state, initiative=winner)
        play.emit(InitiativeRolled("massed.turn", side=winner or 0, roll=Roll(faces), tie=winner is None))


def _alternating(name: PhaseName) -> tuple[Step, Step]:
    return Lead(), Alternating(name)


@saved("massed.lead")
@dataclass(frozen=True)
class Lead(Step):
    def run(self, play: Play) -> None:
        play.state = replace(play.state, side=play.state.initiative)


@saved("massed.alternating")
@dataclass(frozen=True)
class Alternating(Phase):
    """A side with nothing left to do is passed over, and the phase ends when neither has."""

    def waits(self, state: Massed) -> bool:
        return any(ready(state, state.side))

    def run(self, play: Play) -> None:
        play.then(self)
        if any(ready(play.state, 1 - play.state.side)):
            play.state = replace(play.state, side=1 - play.state.side)
            return
        for side in 0, 1:
            for why, names in passed_over(play.state, side).items():
                law = "massed.sight" if why == "no target" else "massed.move"
                play.emit(PassedOver(law, side=side, units=tuple(names), why=why))
        play.pop()


@saved("massed.hold")
@dataclass(frozen=True)
class Hold(Command):
    """Give up a unit's go in this phase; or with no name, those of all the side's units, or its barrage."""

    unit: str = ""

    def check(self, state: Massed) -> None:
        state.check_phase("holding", *CHOICES)
        if self.unit and state.own(self.unit) not in ready(state, state.side):
            raise Refused(f"{self.unit} has nothing to do in the {state.phase} phase.")

    def run(self, play: Play) -> None:
        if self.unit:
            take_go(play, self.unit)
        elif play.state.phase == "barrage":
            use_call(play)
        else:
            for unit in play.state.deployed(play.state.side):
                put(play, having_gone(play.state, unit))
