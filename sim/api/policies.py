"""A player's own bot in a playtest: how it reaches a worker, and what it is handed there."""

import inspect
import io
import pickle
import random
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from hashlib import sha256
from typing import Any

import cloudpickle
import numpy as np

from sim.api.skirmish import Game
from sim.catalogue import seat_of
from sim.engine.battle import Battle
from sim.engine.game import Command
from sim.engine.options import Decision, Option
from sim.engine.players import Choice, Player
from sim.errors import BadInput
from sim.playtest import watchdog
from sim.playtest.bots import Bots
from sim.playtest.plan import Plan

Function = Callable[[Game], Option]

# After `from random import choice`, a policy holds one of these. It must get the worker's, and not a copy.
GENERATORS = (vars(random)["_inst"], vars(np.random.mtrand)["_rand"])


class PolicyFailed(Exception):
    """It fails one game. The message names the policy."""


def played_by(plan: Plan, players: object) -> Plan:
    """The plan with what a script gave for each side, a function or None, in every arm."""
    if not isinstance(players, list | tuple) or len(players) != len(plan.base.sides):
        raise BadInput(f"players is a list of two, each a policy or None, not {players!r:.60}.")
    for each in players:
        if each is not None and not callable(each):
            raise BadInput(f"A player is a function from a game to an option, or None, not {each!r:.60}.")
    policies = [None if each is None else OwnBot(each) for each in players]
    arms = []
    for arm in plan.arms:
        assert isinstance(arm.matchup, Bots)
        arms.append(arm._replace(matchup=arm.matchup.played_by(policies)))
    return plan._replace(arms=tuple(arms), policies=tuple(each.name if each else None for each in policies))


class OwnBot:
    """A policy, packed. Each game unpacks it afresh, so that nothing which it remembers reaches the next."""

    def __init__(self, function: Function) -> None:
        self.name = _name_of(function)
        try:
            self._packed = _pack(function)
        except Exception as fault:
            raise BadInput(
                f"The policy {self.name} holds something that cannot be sent to a worker: {fault}"
            ) from None

    def player(self, seed: int, bot: Player) -> Player:
        with _blamed(self.name):
            function = _Unpacker(io.BytesIO(self._packed)).load()
        return _Seated(self.name, function, seed, bot)


class _Seated:
    """A policy in one game. The real seed and the true state stay here, where it cannot reach them."""

    def __init__(self, name: str, function: Function, seed: int, bot: Player) -> None:
        self.name = name
        self.function = function
        self.seed = seed
        self.bot = bot
        self.asked = 0

    def decide(self, state: Battle) -> Choice:
        decision = Decision(seat_of(state.scenario), state, self.bot)
        command = self._ask(decision)
        while decision.is_prevented(command, state):
            decision = decision.without(command, state)
            command = self._ask(decision)
        return Choice(command, f"Chosen by {self.name}")

    def _ask(self, decision: Decision) -> Command[Any]:
        self.asked += 1
        digest = sha256(f"{self.seed}/{decision.known.side}/{self.asked}".encode()).digest()
        seed = int.from_bytes(digest[:4])
        game = Game._standing_in(decision, seed)
        offers = decision.offers  # worked out first, since a fault in that is not the policy's
        with _random_from(seed), _blamed(self.name):
            option = self.function(game)
        command = decision.command_for(option)
        if command is None:
            what = "an option of another moment" if isinstance(option, Option) else "no option"
            raise PolicyFailed(
                f"The policy {self.name} returned {option!r:.80}, which is {what}. "
                f"It must return one of the {len(offers)} that game.options() first gave it."
            )
        return command


@contextmanager
def _blamed(name: str) -> Iterator[None]:
    """Lays an error or a hang to a policy."""
    watchdog.feed(f"the policy {name}")
    try:
        yield
    except (Exception, SystemExit, KeyboardInterrupt) as fault:
        raise PolicyFailed(
            f"The policy {name} raised {type(fault).__name__}{_line(fault)}: {fault}"
        ) from fault
    watchdog.feed()


def _line(fault: BaseException) -> str:
    """The last line that was run in the policy's own file."""
    frames = [each for each in traceback.extract_tb(fault.__traceback__) if each.filename != __file__]
    own = [each for each in frames if each.filename == frames[0].filename]
    return f" at line {own[-1].lineno}, in {own[-1].name}" if own else ""


@contextmanager
def _random_from(seed: int) -> Iterator[None]:
    """Seeds Python's and numpy's shared generators, and then puts them back as they were."""
    python = random.getstate()
    numpy = np.random.get_state()
    random.seed(seed)
    np.random.seed(seed)
    try:
        yield
    finally:
        random.setstate(python)
        np.random.set_state(numpy)


def _unwrapped(function: Function) -> Callable[..., Option]:
    return function.func if isinstance(function, partial) else function


def _name_of(function: Function) -> str:
    inner = _unwrapped(function)
    if inspect.isfunction(inner) and inner.__name__ == "<lambda>":
        return f"lambda at line {inner.__code__.co_firstlineno}"
    return str(getattr(function, "__name__", None) or getattr(inner, "__name__", type(inner).__name__))


class _Packer(cloudpickle.Pickler):  # type: ignore[misc]
    def persistent_id(self, held: object) -> int | None:
        return next((index for index, each in enumerate(GENERATORS) if each is held), None)


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, index: int) -> object:
        return GENERATORS[index]


def _is_own(module: str) -> bool:
    """Whether it is the player's, and not yet marked to be sent whole."""
    everywhere = module.partition(".")[0] in {"sim", *sys.stdlib_module_names}
    return not everywhere and module not in cloudpickle.list_registry_pickle_by_value()


def _pack(function: Function) -> bytes:
    """What it uses of its own module goes with it, since a cluster may be unable to import that."""
    module = inspect.getmodule(_unwrapped(function))
    packed = io.BytesIO()
    with ExitStack() as stack:
        if module and _is_own(module.__name__):
            cloudpickle.register_pickle_by_value(module)
            stack.callback(cloudpickle.unregister_pickle_by_value, module)
        _Packer(packed).dump(function)
    return packed.getvalue()
