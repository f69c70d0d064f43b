"""The events of hiding, falls, wounds, nerve and winning."""

from dataclasses import dataclass
from typing import Literal

from sim.engine.events import Event, Tested
from sim.saved import saved
from sim.table.terrain import Spot

Wound = Literal["pinned", "wounded", "down", "out", "damaged", "shot down"]
Giveaway = Literal["is too close", "has a clear view"]
Note = Literal[
    "hides",
    "on overwatch",
    "no room",
    "drawn into a fight",
    "no help",
    "holds fire",
    "fires at will",
    "needled",
    "webbed",
]


@saved("noted")
@dataclass(frozen=True, kw_only=True)
class Noted(Event):
    """Something that a fighter does, or that befalls it, with no roll."""

    what: Note
    thanks_to: str = ""  # the skill or wargear that allows it


@saved("tested-again")
@dataclass(frozen=True, kw_only=True)
class TestedAgain(Tested):
    """A further save, or a second try at a test."""

    thanks_to: str  # the skill or wargear that gives it


@saved("moved")
@dataclass(frozen=True, kw_only=True)
class Moved(Event):
    """A fighter changed place, by any means."""

    path: tuple[Spot, ...]


@saved("fell")
@dataclass(frozen=True, kw_only=True)
class Fell(Moved):
    height: float
    strength: int | None  # None if no one survives it, and 0 if it does no harm
    thanks_to: tuple[str, ...] = ()  # the skills and wargear that change what the height counts for


@saved("left-ladder")
@dataclass(frozen=True, kw_only=True)
class LeftLadder(Moved):
    pass


@saved("found")
@dataclass(frozen=True, kw_only=True)
class Found(Event):
    finder: str
    how: Giveaway
    thanks_to: tuple[str, ...] = ()  # the skills and wargear without which it was too far off


@saved("too-weak")
@dataclass(frozen=True, kw_only=True)
class TooWeak(Event):
    """A hit that cannot wound."""

    strength: int
    toughness: int


@saved("hurt")
@dataclass(frozen=True, kw_only=True)
class Hurt(Event):
    """Harm of any kind to a fighter or a ship. The actor, if there is one, caused it."""

    wound: Wound
    at: Spot | None  # None if it is not on the table
    felled: bool = False  # it was on its feet until now
    wounding: bool = False  # true of just one event for each hit that takes a wound or a hull point


@saved("took-damage")
@dataclass(frozen=True, kw_only=True)
class TookDamage(Hurt):
    lost: int  # wounds or hull points


@saved("injured")
@dataclass(frozen=True, kw_only=True)
class Injured(Hurt):
    recovering: bool
    worn_out: bool  # a flesh wound put it out of action
    high_impact: bool = False
    thanks_to: str = ""  # the skill or the weapon's rule without which the roll would mean something else


@saved("injury-rerolled")
@dataclass(frozen=True, kw_only=True)
class InjuryRerolled(Event):
    """An injury roll that the attacker sets aside, since another is likely to do more."""

    thanks_to: str


@saved("panicked")
@dataclass(frozen=True, kw_only=True)
class Panicked(Event):
    """A broken fighter rolled for how far it runs."""

    result: Literal["runs", "cowers"]


@saved("held-zone")
@dataclass(frozen=True, kw_only=True)
class HeldZone(Event):
    zone: str
