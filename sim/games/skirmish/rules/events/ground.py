"""The events of hiding, falls, wounds, nerve and winning."""

from dataclasses import dataclass
from typing import Literal

from sim.engine.events import Event
from sim.saved import saved
from sim.table.terrain import Spot

Wound = Literal["pinned", "wounded", "down", "out", "damaged", "shot down"]
Giveaway = Literal["is too close", "has a clear view"]
Note = Literal["hides", "on overwatch", "no room", "drawn into a fight", "no help"]


@saved("noted")
@dataclass(frozen=True, kw_only=True)
class Noted(Event):
    """Something that a fighter does, or that befalls it, with no roll."""

    what: Note


@saved("moved")
@dataclass(frozen=True, kw_only=True)
class Moved(Event):
    """A fighter changed place, by any means."""

    path: tuple[Spot, ...]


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


@saved("panicked")
@dataclass(frozen=True, kw_only=True)
class Panicked(Event):
    """A broken fighter rolled for how far it runs."""

    result: Literal["runs", "cowers"]


@saved("held-zone")
@dataclass(frozen=True, kw_only=True)
class HeldZone(Event):
    zone: str
