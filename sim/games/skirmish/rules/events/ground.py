"""The events of moving, shooting, wounds, nerve and winning."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sim.dice.rolls import Roll
from sim.engine.events import Event
from sim.games.skirmish.rules.models import Action
from sim.saved import saved
from sim.table.terrain import Spot
from sim.words import inches

Wound = Literal["pinned", "wounded", "down", "out", "damaged", "shot down"]
Giveaway = Literal["is too close", "has a clear view"]
Note = Literal["hides", "on overwatch", "no room", "drawn into a fight", "no help"]


class Shortfall(NamedTuple):
    """Why a move stops before the spot asked for."""

    cause: Literal["in sight", "out of reach"]
    enemy: str
    distance: float

    def __str__(self) -> str:
        if self.cause == "in sight":
            return f"{self.enemy} is in sight within {inches(self.distance)}"
        return f"{self.enemy} is {inches(self.distance)} away"


@saved("noted")
@dataclass(frozen=True, kw_only=True)
class Noted(Event):
    """Something that a fighter does, or that befalls it, with no roll."""

    what: Note


@saved("set-off")
@dataclass(frozen=True, kw_only=True)
class SetOff(Event):
    """A fighter is about to move, which overwatch may interrupt."""

    to: Spot
    cost: float


@saved("moved")
@dataclass(frozen=True, kw_only=True)
class Moved(Event):
    """A fighter changed place, by any means."""

    path: tuple[Spot, ...]


@saved("advanced")
@dataclass(frozen=True, kw_only=True)
class Advanced(Moved):
    """A fighter walked, ran, crawled, charged or fled."""

    action: Action
    cost: float
    onto: str  # the piece that it ends on, if any
    shortfall: Shortfall | None


@saved("fell")
@dataclass(frozen=True, kw_only=True)
class Fell(Moved):
    height: float
    strength: int | None  # None if no one survives it


@saved("left-ladder")
@dataclass(frozen=True, kw_only=True)
class LeftLadder(Moved):
    pass


@saved("found")
@dataclass(frozen=True, kw_only=True)
class Found(Event):
    finder: str
    how: Giveaway


@saved("sustained-fire")
@dataclass(frozen=True, kw_only=True)
class SustainedFire(Event):
    weapon: str
    shots: int


@saved("fired")
@dataclass(frozen=True, kw_only=True)
class Fired(Event):
    start: Spot
    end: Spot
    hit: bool
    weapon: str = ""
    overwatch: bool = False


@saved("too-weak")
@dataclass(frozen=True, kw_only=True)
class TooWeak(Event):
    """A hit that cannot wound."""

    strength: int
    toughness: int


@saved("hurt")
@dataclass(frozen=True, kw_only=True)
class Hurt(Event):
    """Harm of any kind to a fighter or a ship."""

    wound: Wound
    at: Spot | None  # None if it is not on the table
    felled: bool = False  # it was on its feet until now


@saved("took-damage")
@dataclass(frozen=True, kw_only=True)
class TookDamage(Hurt):
    lost: int  # wounds or hull points


@saved("injured")
@dataclass(frozen=True, kw_only=True)
class Injured(Hurt):
    recovering: bool
    worn_out: bool  # a flesh wound put it out of action


@saved("finished-off")
@dataclass(frozen=True, kw_only=True)
class FinishedOff(Hurt):
    enemies: tuple[str, ...]


@saved("attacked")
@dataclass(frozen=True, kw_only=True)
class Attacked(Event):
    """A fighter rolled its attack dice."""


@saved("parried")
@dataclass(frozen=True, kw_only=True)
class Parried(Event):
    """The actor rolled its best die again, because the target parried."""

    was: int


@saved("traded-blows")
@dataclass(frozen=True, kw_only=True)
class TradedBlows(Event):
    """A round of hand-to-hand. With any hits, the actor won it and the target takes them."""

    scores: tuple[tuple[str, Roll], ...]
    hits: int


@saved("panicked")
@dataclass(frozen=True, kw_only=True)
class Panicked(Event):
    """A broken fighter rolled for how far it runs."""

    result: Literal["runs", "cowers"]


@saved("held-zone")
@dataclass(frozen=True, kw_only=True)
class HeldZone(Event):
    zone: str
