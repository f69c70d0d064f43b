"""What a massed battle gives its lessons: the commands that an example can name, and easy opponents."""

from collections.abc import Callable
from typing import Annotated, Any

from pydantic import PlainValidator

from sim.engine.players import Choice, Player
from sim.files import values
from sim.files.forms import Form
from sim.files.values import At, Name
from sim.games.massed.bot import Bot
from sim.games.massed.rules.fighting.aiming import Share, dice_of
from sim.games.massed.rules.fighting.barrage import Barrage
from sim.games.massed.rules.fighting.firing import Fire
from sim.games.massed.rules.fighting.psychic import Terrify
from sim.games.massed.rules.movement.movement import Charge, Move
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.turn import Hold, Orders
from sim.games.massed.rules.units import ORDERS
from sim.lessons.lesson import MOST_COMMANDS, Commands, Teaching

BIGGEST_DIE = 6
CONTROLS = ("Give orders", "Suggest", "Hold", "Hold all", "Hold fire", "Call the barrage", "No barrage")


def pointable(state: Massed) -> list[str]:
    """The names that a step's `point` may give."""
    orders = (f"{name}: {order}" for name in ("All", *state.units) for order in ORDERS)
    targets = (f"Target: {name}" for name in state.units)
    volleys = (f"Fire {dice_of(sum(each.dice.values()))}" for each in state.units.values())
    objectives = (each.name for each in state.scenario.objectives)
    return [*state.units, *objectives, *orders, *targets, *volleys, *CONTROLS]


def _by_unit(each: values.Reader[Any]) -> PlainValidator:
    def read(value: object) -> tuple[tuple[str, Any], ...]:
        if not isinstance(value, dict):
            raise ValueError(f"{values.shown(value)} is not a table of units in {{ braces }}.")
        return tuple((values.name(name), each(given)) for name, given in value.items())

    return PlainValidator(read)


class CommandForm(Form):
    orders: Annotated[Any, _by_unit(values.choice("order", ORDERS))] = ()
    move: Name = None
    charge: Name = None
    fire: Name = None
    terrify: Name = None
    barrage: At = None
    end: Annotated[int, values.within(1, MOST_COMMANDS)] = 1
    to: At = None
    target: Name = None
    weapon: Name = None
    dice: Annotated[Any, _by_unit(values.whole(1, 1000))] = ()


COMMANDS: Commands = {
    "orders": ((), lambda form: [Orders(form.orders)]),
    "move": (("to",), lambda form: [Move(form.move, form.to)]),
    "charge": (("target",), lambda form: [Charge(form.charge, form.target)]),
    "fire": (
        ("weapon", "dice"),
        lambda form: [Fire(form.fire, tuple(Share(name, form.weapon, many) for name, many in form.dice))],
    ),
    "terrify": (("target",), lambda form: [Terrify(form.terrify, form.target)]),
    "barrage": ((), lambda form: [Barrage(form.barrage)]),
    "end": ((), lambda form: [Hold()] * form.end),
}


class Idle:
    """An opponent who does no more than it must."""

    def decide(self, state: Massed) -> Choice:
        return Choice(Orders() if state.phase == "orders" else Hold(), "")


class Sentry(Idle):
    """One who stays where it is, and shoots last."""

    def decide(self, state: Massed) -> Choice:
        return (
            Bot(suppressing=False).decide(state) if state.phase == "advance fire" else super().decide(state)
        )


OPPONENTS: dict[str, Callable[[], Player]] = {"idle": Idle, "gentle": Sentry}
TEACHING = Teaching(CommandForm, COMMANDS, OPPONENTS, pointable, BIGGEST_DIE)
