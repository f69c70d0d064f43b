"""What happened. Lessons, animation and statistics read an event's facts, and never work a rule out again."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal, NamedTuple

from sim.dice.rolls import Check, Roll
from sim.saved import saved

Tone = Literal["good", "plain", "warning", "away", "harm"]


class Line(NamedTuple):
    """How an event reads in the log, beside its dice. An event whose line has no title is not logged."""

    title: str = ""
    verdict: str = ""
    text: str = ""
    tone: Tone = "plain"


UNWORDED = Line()


@saved("event")
@dataclass(frozen=True)
class Event:
    """The facts that any event has. A subclass adds its own."""

    rule: str
    _: KW_ONLY
    side: int = 0  # whose doing it is, and whose luck
    actor: str = ""
    target: str = ""
    roll: Roll | None = None
    line: Line = UNWORDED  # rules leave it blank: the engine fills it in from the game's wording


@saved("tested")
@dataclass(frozen=True, kw_only=True)
class Tested(Event):
    """A roll against a target. `test` says which, where a rule has more than one."""

    check: Check
    test: str = ""
    subject: str = ""  # what was tested, if not the actor


@saved("turn-began")
@dataclass(frozen=True, kw_only=True)
class TurnBegan(Event):
    turn: int


@saved("game-over")
@dataclass(frozen=True, kw_only=True)
class GameOver(Event):
    winner: int | None
