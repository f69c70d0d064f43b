"""What happens in a fleet action."""

from dataclasses import dataclass
from typing import Literal

from sim.engine.events import Event
from sim.saved import saved

Result = Literal["explodes", "system", "shaken", "ignored"]


@saved("fleet.turning")
@dataclass(frozen=True, kw_only=True)
class Turning(Event):
    """Something that may have decided the battle."""


@saved("fleet.flew")
@dataclass(frozen=True, kw_only=True)
class Flew(Event):
    origin: int
    to: int


@saved("fleet.fired")
@dataclass(frozen=True, kw_only=True)
class Fired(Event):
    hit: bool


@saved("fleet.closed")
@dataclass(frozen=True, kw_only=True)
class Closed(Event):
    """An attempt to ram a ship, or to land on one."""

    hit: bool


@saved("fleet.boarded")
@dataclass(frozen=True, kw_only=True)
class Boarded(Event):
    """A party has gone straight into a ship that is dead in the water."""


@saved("fleet.damaged")
@dataclass(frozen=True, kw_only=True)
class Damaged(Event):
    points: int  # hull, strength or people


@saved("fleet.critical")
@dataclass(frozen=True, kw_only=True)
class Critical(Event):
    result: Result


@saved("fleet.destroyed")
@dataclass(frozen=True, kw_only=True)
class Destroyed(Turning):
    """A ship, a site, or one fighter of a wing."""


@saved("fleet.taken")
@dataclass(frozen=True, kw_only=True)
class Taken(Turning):
    pass


@saved("fleet.jumped")
@dataclass(frozen=True, kw_only=True)
class Jumped(Turning):
    pass


@saved("fleet.battle-ended")
@dataclass(frozen=True, kw_only=True)
class BattleEnded(Event):
    winner: int | None
