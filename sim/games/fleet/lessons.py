"""What a fleet action gives its lessons: the commands that an example can name, and easy opponents."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from pydantic import PlainValidator

from sim.engine.players import Choice, Player
from sim.files.forms import Form
from sim.files.values import Name, choice
from sim.games.fleet.bot import Bot
from sim.games.fleet.files.forces import Level
from sim.games.fleet.rules.boarding import Board, Dock, Grapple
from sim.games.fleet.rules.gunnery import Fire
from sim.games.fleet.rules.orders import Allow, Plot, PowerDown, PowerUp
from sim.games.fleet.rules.piloting import Move, Ram
from sim.games.fleet.rules.refit import Hire, Mend, Patch, ToYard
from sim.games.fleet.rules.rounds import Done
from sim.games.fleet.rules.ships import FRAME, SURFACE, SYSTEMS, level
from sim.games.fleet.rules.state import D20, REFIT, Fleet
from sim.lessons.lesson import Commands, Teaching

CONTROLS = ("Hold", "Jump out", "Power down", "Fire at will", "End piloting", "End gunnery")


def pointable(state: Fleet) -> list[str]:
    """The names that a step's `point` may give."""
    rows = (level(su).removeprefix("the ") for su in range(SURFACE, state.scenario.depth + 1))
    wings = (f"{each.name} {number + 1}" for each in state.ships.values() for number in range(each.wings))
    pilots = (name for each in state.ships.values() for name in each.wingmen)
    return [*state.ships, *state.sites, *rows, *wings, *pilots, *CONTROLS]


class CommandForm(Form):
    move: Name = None
    ram: Name = None
    board: Name = None
    grapple: Name = None
    dock: Name = None
    fire: Name = None
    power_down: Name = None
    power_up: Name = None
    allow: Name = None
    jump: Name = None
    patch: Name = None
    mend: Name = None
    hire: Name = None
    yard: Name = None
    end: Annotated[str, PlainValidator(choice("phase", ("piloting", "gunnery", "bombardment", REFIT)))] = ""
    to: Level = None
    target: Name = None
    system: Annotated[str, PlainValidator(choice("system", (*SYSTEMS, FRAME)))] = ""


COMMANDS: Commands = {
    "move": (("to",), lambda form: [Move(form.move, form.to or 0)]),
    "ram": (("target",), lambda form: [Ram(form.ram, form.target)]),
    "board": (("target",), lambda form: [Board(form.board, form.target)]),
    "grapple": (("target",), lambda form: [Grapple(form.grapple, form.target)]),
    "dock": (("target",), lambda form: [Dock(form.dock, form.target)]),
    "fire": (("target",), lambda form: [Fire(form.fire, form.target)]),
    "power_down": ((), lambda form: [PowerDown(form.power_down)]),
    "power_up": ((), lambda form: [PowerUp(form.power_up)]),
    "allow": ((), lambda form: [Allow(form.allow)]),
    "jump": ((), lambda form: [Plot(form.jump)]),
    "patch": ((), lambda form: [Patch(form.patch)]),
    "mend": (("system",), lambda form: [Mend(form.mend, form.system)]),
    "hire": ((), lambda form: [Hire(form.hire)]),
    "yard": ((), lambda form: [ToYard(form.yard)]),
    "end": ((), lambda form: [Done(form.end)]),
}


class Idle:
    """An opponent whose ships neither move nor fight, though they bombard if they are left alone."""

    def decide(self, state: Fleet) -> Choice:
        return Bot().decide(state) if state.now == "bombardment" else Choice(Done(), "")


OPPONENTS: dict[str, Callable[[], Player]] = {"idle": Idle, "gentle": partial(Bot, "cautious")}
TEACHING = Teaching(CommandForm, COMMANDS, OPPONENTS, pointable, D20, ("orders",))
