"""House rules written in Python: marking a function, running its file, and putting it in a rulebook."""

import hashlib
import sys
import traceback
from collections.abc import Callable, Mapping
from contextvars import ContextVar
from dataclasses import dataclass, replace
from functools import cache, partial
from types import ModuleType
from typing import Any, TypeVar

from sim.catalogue import GAMES, game_named
from sim.dice.sources import OutOfDice
from sim.engine.rulebook import SWAPPABLE, Book, Rulebook
from sim.errors import BadInput, BrokenFile
from sim.files.given import named

Function = Callable[..., Any]
F = TypeVar("F", bound=Function)
SWAPPABLE_RULE = "rule that can be swapped"

# While a house-rule file runs: the functions that it has marked so far, by rule.
_marked: ContextVar[dict[str, Function]] = ContextVar("marked")


@dataclass(frozen=True)
class FileRule:
    """A marked function. It holds its file's text, so another process or machine needs no file."""

    file: str  # the name alone, since a fault may end up in a report
    text: str
    rule: str

    def __call__(self, *arguments: object, **keywords: object) -> object:
        try:
            return _run(self.file, self.text)[self.rule](*arguments, **keywords)
        except (OutOfDice, BadInput):
            raise
        except (Exception, SystemExit) as fault:
            where = _where(self.file, fault)
            raise BadInput(f"{where}: The house rule for {self.rule} raised {_told(fault)}") from fault


@dataclass(frozen=True)
class _Swap:
    """What a rulebook calls in place of a rule. Unlike a closure, it pickles."""

    rule: str
    function: Function
    before: Mapping[str, Function]  # the swaps that were there already

    def __call__(self, rules: Rulebook, *arguments: object, **keywords: object) -> object:
        # The numbers are those of the rulebook that asks, which may have changed since the swap.
        functions = {name: each for name, each in rules.functions.items() if name != self.rule}
        if self.rule in self.before:
            functions[self.rule] = self.before[self.rule]
        usual = partial(SWAPPABLE[self.rule], replace(rules, functions=functions))
        return self.function(usual, *arguments, **keywords)


def swapped(rules: Book, name: str, function: Function) -> Book:
    """A rulebook that calls `function(usual, *arguments)` where this one calls `usual(*arguments)`."""
    name = named(SWAPPABLE_RULE, name, _swappable(rules))
    if not callable(function):
        raise BadInput(f"The house rule for {name} must be a function, not {function!r:.40}.")
    return rules.swapped(name, _Swap(name, function, rules.functions))


def house_rule(name: str) -> Callable[[F], F]:
    """Mark a function in a house-rule file as the one to call for that rule. The function is unchanged."""
    if not isinstance(name, str):
        raise BadInput('house_rule takes the name of a rule, as in @sim.house_rule("landing.check").')
    rule = named(
        SWAPPABLE_RULE, name, [each for game in GAMES for each in _swappable(game_named(game).rules)]
    )

    def mark(function: F) -> F:
        marked = _marked.get({})
        if not callable(function):
            raise BadInput(f"The house rule for {rule} must be a function, not {function!r:.40}.")
        if rule in marked:
            raise BadInput(f"Two functions are marked as the house rule for {rule}.")
        marked[rule] = function
        return function

    return mark


def file_rules(file: str, text: str) -> list[FileRule]:
    """Run a Python file, and return its marked functions. Raises BrokenFile with the line at fault."""
    rules = _run(file, text)
    if not rules:
        example = '@sim.house_rule("landing.check")'
        raise BrokenFile(
            [f"{file}: No function is marked as a house rule. Put a line like {example} over one."]
        )
    return [FileRule(file, text, rule) for rule in rules]


def _swappable(rules: Rulebook) -> list[str]:
    return [each for each in rules.rules if each in SWAPPABLE]


@cache
def _run(file: str, text: str) -> dict[str, Function]:
    """The functions that a file marks. It runs once in each process."""
    module = ModuleType(f"house_rules_{hashlib.sha256(text.encode()).hexdigest()[:16]}")
    sys.modules[module.__name__] = module  # a dataclass looks its module up there
    marked: dict[str, Function] = {}
    token = _marked.set(marked)
    try:
        exec(compile(text, file, "exec"), vars(module))
    except (Exception, SystemExit) as fault:
        if isinstance(fault, SyntaxError) and fault.filename == file:
            raise BrokenFile(
                [f"{file}: line {fault.lineno}: This is not valid Python: {fault.msg}."]
            ) from None
        reason = str(fault) if isinstance(fault, BadInput) else _told(fault)
        raise BrokenFile([f"{_where(file, fault)}: {reason}"]) from fault
    finally:
        _marked.reset(token)
    return marked


def _where(file: str, fault: BaseException) -> str:
    """The file, and the last of its lines that ran."""
    lines = [
        line for frame, line in traceback.walk_tb(fault.__traceback__) if frame.f_code.co_filename == file
    ]
    return f"{file}: line {lines[-1]}" if lines else file


def _told(fault: BaseException) -> str:
    return f"{type(fault).__name__}: {fault}"
