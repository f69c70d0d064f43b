"""What happens in a fleet action."""

from dataclasses import dataclass
from typing import Literal

from sim.engine.events import Event

Result = Literal["explodes", "system", "shaken", "ignored"]


@dataclass(frozen=True, kw_only=True)
class Turning(Event):
    """Something that may have decided the battle."""


@dataclass(frozen=True, kw_only=True)
class Flew(Event):
    origin: int
    to: int


@dataclass(frozen=True, kw_only=True)
class Fired(Event):
    hit: bool


@dataclass(frozen=True, kw_only=True)
class Closed(Event):
    """An attempt to ram a ship, or to land on one."""

    hit: bool


@dataclass(frozen=True, kw_only=True)
class Boarded(Event):
    """A party has gone straight into a ship that is dead in the water."""


@dataclass(frozen=True, kw_only=True)
class Damaged(Event):
    points: int  # hull, strength or people


@dataclass(frozen=True, kw_only=True)
class Critical(Event):
    result: Result


@dataclass(frozen=True, kw_only=True)
class Destroyed(Turning):
    """A ship, a site, or one fighter of a wing."""


@dataclass(frozen=True, kw_only=True)
class Taken(Turning):
    pass


@dataclass(frozen=True, kw_only=True)
class Jumped(Turning):
    pass


@dataclass(frozen=True, kw_only=True)
class BattleEnded(Event):
    winner: int | None
