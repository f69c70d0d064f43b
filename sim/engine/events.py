"""What happened. The log, animation and statistics read events, and never work a rule out again."""

from dataclasses import KW_ONLY, dataclass
from typing import Literal

from sim.dice.rolls import Roll
from sim.saved import saved

Tone = Literal["good", "plain", "warning", "away", "harm"]


@saved("event")
@dataclass(frozen=True)
class Event:
    """Every event reads as one log entry: dice, title, verdict, sentence. One with no title is not logged."""

    rule: str
    title: str = ""
    verdict: str = ""
    text: str = ""
    tone: Tone = "plain"
    _: KW_ONLY
    side: int = 0  # whose doing it is, and whose luck
    actor: str = ""
    target: str = ""
    roll: Roll | None = None


@saved("turn-began")
@dataclass(frozen=True, kw_only=True)
class TurnBegan(Event):
    turn: int


@saved("game-over")
@dataclass(frozen=True, kw_only=True)
class GameOver(Event):
    winner: int | None
