"""What a skirmish gives its lessons: the commands that an example can name, and easy opponents."""

from collections.abc import Callable
from functools import partial
from typing import Annotated, Any

from pydantic import PlainValidator

from sim.engine.players import Choice, Player
from sim.engine.refereeing import ChangeSetting
from sim.files import values
from sim.files.forms import Form
from sim.files.values import At, Name, Names
from sim.games.skirmish.bot import Bot
from sim.games.skirmish.campaign import hold_post_game
from sim.games.skirmish.rules.calling.calls import CallCraft, CallStrike, Teleport
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.landing.passengers import TakeOff, Unload
from sim.games.skirmish.rules.landing.stunts import stunts_of
from sim.games.skirmish.rules.movement.movement import Move
from sim.games.skirmish.rules.shooting.shooting import Shoot
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.strikes import Aim
from sim.games.skirmish.rules.turn.turn import Done
from sim.lessons.lesson import MOST_COMMANDS, Commands, Teaching
from sim.table.terrain import Point, Spot

BIGGEST_DIE = 6
CONTROLS = ("Call HQ", "Send them", "Teleporter", "Unload all", "End movement", "End turn", "Land here")
REFEREE = ("Referee", "Any setting")
PANELS = ("map", "mishaps", "stunts", "distances", "orders")


def pointable(state: Skirmish) -> list[str]:
    """The names that a step's `point` may give."""
    guns = (each.weapon.name for side in state.sides if side.hq for each in side.hq.batteries)
    flights = (f"In flight: {name}" for name in state.craft)
    pieces = (each.name for each in state.table.pieces)
    stunts = (each.title for each in stunts_of(state.rules).values())
    return [*state.fighters, *state.craft, *pieces, *guns, *flights, *stunts, *CONTROLS, *REFEREE]


def _place(value: object) -> Point | Spot:
    return values.point(value) if isinstance(value, list) and len(value) == 2 else values.spot(value)


def _settings(value: object) -> list[ChangeSetting]:
    if not isinstance(value, dict) or not all(isinstance(each, str | int | float) for each in value.values()):
        raise ValueError(f'{values.shown(value)} is not a table such as {{ "wind.inches" = 4 }}.')
    return [ChangeSetting(name, given) for name, given in value.items()]


class CommandForm(Form):
    land: Annotated[Point | Spot | None, PlainValidator(_place)] = None
    aim: At = None
    unload: Name = None
    lift_off: Name = None
    call: Name = None
    strike: Name = None
    teleport: Names = None
    move: Name = None
    shoot: Name = None
    end: Annotated[int, values.within(1, MOST_COMMANDS)] = 1
    set: Annotated[Any, PlainValidator(_settings)] = ()
    post_game: Annotated[str, PlainValidator(values.choice("post-game", ["pause", "round"]))] = ""
    stunts: Names = None
    fighters: Names = None
    at: At = None
    to: Annotated[Point | Spot | None, PlainValidator(_place)] = None
    target: Name = None
    weapon: Name = None


COMMANDS: Commands = {
    "land": ((), lambda form: [Land(form.land, form.stunts or ())]),
    "aim": ((), lambda form: [Aim(form.aim)]),
    "unload": ((), lambda form: [Unload(form.unload)]),
    "lift_off": ((), lambda form: [TakeOff(form.lift_off)]),
    "call": ((), lambda form: [CallCraft(form.call, form.fighters or (), form.at)]),
    "strike": ((), lambda form: [CallStrike(form.strike, form.at)]),
    "teleport": (("at",), lambda form: [Teleport(form.teleport, form.at)]),
    "move": (("to",), lambda form: [Move(form.move, form.to)]),
    "shoot": (("target", "weapon"), lambda form: [Shoot(form.shoot, form.target, form.weapon)]),
    "post_game": ((), lambda form: [hold_post_game(ends_round=form.post_game == "round", goes_on=True)]),
    "set": ((), lambda form: form.set),
    "end": ((), lambda form: [Done()] * form.end),
}


class Idle:
    """An opponent who does no more than it must."""

    def decide(self, state: Skirmish) -> Choice:
        return Choice(Done(), "") if Done().refusal(state) is None else Bot().decide(state)


OPPONENTS: dict[str, Callable[[], Player]] = {"idle": Idle, "gentle": partial(Bot, "cautious", calls=False)}
TEACHING = Teaching(CommandForm, COMMANDS, OPPONENTS, pointable, BIGGEST_DIE, PANELS)
