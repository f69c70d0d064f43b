"""The order of a turn, and the sides' taking turns within it."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.rolls import Roll
from sim.engine.events import Event, TurnBegan
from sim.errors import Refused
from sim.games.massed.rules.fighting.close_combat import CloseCombat
from sim.games.massed.rules.fighting.firing import can_fire
from sim.games.massed.rules.fighting.psychic import victims
from sim.games.massed.rules.movement.movement import FallBack, cannot_move
from sim.games.massed.rules.state import Command, Massed, Phase, PhaseName, Play, Step, change, take_go
from sim.games.massed.rules.turn.morale import Rally, Recover
from sim.games.massed.rules.turn.victory import Score
from sim.games.massed.rules.units import ORDERS, Order, Unit
from sim.saved import saved
from sim.words import listed

CHOICES: tuple[PhaseName, ...] = ("movement", "first fire", "advance fire", "psychic")


def ready(state: Massed, side: int) -> Iterator[Unit]:
    """The units that have something to do in this phase."""
    phase = state.phase
    for unit in state.deployed(side):
        if phase == "orders":
            able = not unit.falling_back
        elif phase == "movement":
            able = not cannot_move(state, unit)
        elif phase == "psychic":
            able = bool(victims(state, unit))
        else:
            able = can_fire(state, unit)
        if able:
            yield unit


@saved("massed.start-turn")
@dataclass(frozen=True)
class StartTurn(Step):
    def run(self, play: Play) -> None:
        play.rolled.clear()
        units = play.state.units.items()
        fresh = {name: unit.changed(firers=0, may_act=None, done=()) for name, unit in units}
        play.set(turn=play.state.turn + 1, side=0, units=fresh)
        play.then(
            Ordering("orders"),
            Initiative(),
            *(FallBack(each.name) for each in play.state.on_table if each.falling_back),
            *_alternating("movement"),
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
            play.set(side=1)
            play.then(self)
            return
        for side, army in enumerate(play.state.sides):
            units = play.state.deployed(side)
            given = {order: [each.name for each in units if each.order == order] for order in ORDERS}
            if text := "; ".join(f"{listed(names)} on {order}" for order, names in given.items() if names):
                play.emit(Event("massed.orders", "Orders", army.name, text, side=side))


@saved("massed.orders")
@dataclass(frozen=True)
class Orders(Command):
    """A unit that is left out keeps the order that it had."""

    orders: tuple[tuple[str, Order], ...] = ()

    def check(self, state: Massed) -> None:
        state.require_phase("giving orders", "orders")
        for name, order in self.orders:
            if state.own(name).falling_back:
                raise Refused(f"{name} is falling back, and takes no orders.")
            if order not in ORDERS:
                raise Refused(f"An order is {listed(ORDERS, 'or')}, not {order}.")

    def run(self, play: Play) -> None:
        for name, order in self.orders:
            change(play, name, order=order)
        step = play.state.stack[0]
        play.pop()
        step.run(play)


@saved("massed.initiative")
@dataclass(frozen=True)
class Initiative(Step):
    def run(self, play: Play) -> None:
        sides = play.state.sides
        faces = [play.cup(each.name, side).roll("massed.turn")[0] for side, each in enumerate(sides)]
        winner, text = int(faces[1] > faces[0]), f"{sides[0].name} {faces[0]}, {sides[1].name} {faces[1]}"
        if tie := faces[0] == faces[1]:
            play.then(self)
        else:
            play.set(initiative=winner)
        verdict = "Tie" if tie else sides[winner].name
        play.emit(Event("massed.turn", "Initiative", verdict, text, side=winner, roll=Roll(tuple(faces))))


def _alternating(name: PhaseName) -> tuple[Step, Step]:
    return Lead(), Alternating(name)


@saved("massed.lead")
@dataclass(frozen=True)
class Lead(Step):
    def run(self, play: Play) -> None:
        play.set(side=play.state.initiative)


@saved("massed.alternating")
@dataclass(frozen=True)
class Alternating(Phase):
    """A side with nothing left to do is passed over, and the phase ends when neither has."""

    def waits(self, state: Massed) -> bool:
        return any(ready(state, state.side))

    def run(self, play: Play) -> None:
        play.then(self)
        if any(ready(play.state, 1 - play.state.side)):
            play.set(side=1 - play.state.side)
        else:
            play.pop()


@saved("massed.hold")
@dataclass(frozen=True)
class Hold(Command):
    """Give up a unit's go in this phase; or with no name, those of all the side's units."""

    unit: str = ""

    def check(self, state: Massed) -> None:
        state.require_phase("holding", *CHOICES)
        if self.unit and state.own(self.unit) not in ready(state, state.side):
            raise Refused(f"{self.unit} has nothing to do in the {state.phase} phase.")

    def run(self, play: Play) -> None:
        state = play.state
        if self.unit:
            take_go(play, self.unit)
            return
        for unit in state.deployed(state.side):
            if state.phase not in unit.done:
                change(play, unit.name, done=(*unit.done, state.phase))
