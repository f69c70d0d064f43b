"""Logging what a model does, and making and logging a roll against a target in one go."""

from typing import Any, NamedTuple, Protocol, TypeVar

from sim.dice.rolls import Check, Cup
from sim.engine.events import Event, Tested
from sim.engine.game import Play
from sim.frozen import replace

E = TypeVar("E", bound=Event)


class Who(NamedTuple):
    """An actor that is no model, such as a support weapon."""

    name: str
    side: int


class Actor(Protocol):
    @property
    def name(self) -> str: ...

    @property
    def side(self) -> int: ...


def against(who: Actor) -> Who:
    """A roll that harms a model by passing is its enemy's luck, whoever fired."""
    return Who(who.name, 1 - who.side)


def cup_of(play: Play[Any], who: Actor) -> Cup:
    return play.cup(who.name, who.side)


def by(who: Actor, event: E) -> E:
    return replace(event, side=who.side, actor=who.name)


def on(who: Actor, event: E) -> E:
    """An event that befalls a model."""
    return replace(event, side=who.side, target=who.name)


def log(play: Play[Any], who: Actor, event: Event) -> None:
    play.emit(by(who, event))


def roll_test(
    play: Play[Any], who: Actor, rule: str, check: Check, test: str = "", subject: str = ""
) -> bool:
    """Roll against a target, record it, and say whether it passed."""
    roll = cup_of(play, who).test(rule, check)
    log(play, who, Tested(rule, roll=roll, check=check, test=test, subject=subject))
    return bool(roll.passed)
