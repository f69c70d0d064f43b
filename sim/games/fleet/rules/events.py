"""What happens in a fleet action. Facts that older saves lack have defaults."""

from dataclasses import dataclass
from typing import Literal

from sim.dice.rolls import Check
from sim.engine.events import Event, Tested
from sim.saved import saved

CriticalResult = Literal["explodes", "system", "shaken", "ignored"]
Order = Literal["power up", "give leave", "forbid", "plot", "stay", "launch", "hold wings", "cast off"]
Capture = Literal["unopposed", "overrun", "salvaged"]
UNRECORDED = Check(0, 0)


@saved("fleet.turning")
@dataclass(frozen=True, kw_only=True)
class Turning(Event):
    """Something that may have decided the battle."""


@saved("fleet.initiative")
@dataclass(frozen=True, kw_only=True)
class WonInitiative(Event):
    """The roll has a die for each side."""


@saved("fleet.ordered")
@dataclass(frozen=True, kw_only=True)
class Ordered(Event):
    """An order that costs no action."""

    order: Order


@saved("fleet.powered-down")
@dataclass(frozen=True, kw_only=True)
class PoweredDown(Turning):
    """A ship has surrendered."""


@saved("fleet.woke")
@dataclass(frozen=True, kw_only=True)
class Woke(Event):
    """A ship has tried to power up."""

    powered: bool


@saved("fleet.jump-barred")
@dataclass(frozen=True, kw_only=True)
class JumpBarred(Event):
    """A ship can no longer make the jump that it plotted."""


@saved("fleet.jumped")
@dataclass(frozen=True, kw_only=True)
class Jumped(Turning):
    aboard: tuple[str, ...] = ()


@saved("fleet.launched")
@dataclass(frozen=True, kw_only=True)
class Launched(Event):
    """The target is the new wing."""


@saved("fleet.flew")
@dataclass(frozen=True, kw_only=True)
class Flew(Event):
    origin: int
    to: int
    towing: str = ""


@saved("fleet.fired")
@dataclass(frozen=True, kw_only=True)
class Fired(Tested):
    hit: bool
    check: Check = UNRECORDED


@saved("fleet.closed")
@dataclass(frozen=True, kw_only=True)
class Closed(Tested):
    """An attempt to ram a ship, or to land on one."""

    hit: bool
    check: Check = UNRECORDED


@saved("fleet.grappled")
@dataclass(frozen=True, kw_only=True)
class Grappled(Event):
    can_tow: bool
    taken_from: str  # the ship that held the hulk before, if any


@saved("fleet.docked")
@dataclass(frozen=True, kw_only=True)
class Docked(Turning):
    """The actor has taken the target aboard."""


@saved("fleet.boarded")
@dataclass(frozen=True, kw_only=True)
class Boarded(Event):
    """A party has gone straight into a ship that is dead in the water."""


@saved("fleet.cut")
@dataclass(frozen=True, kw_only=True)
class Cut(Event):
    """A party's work on the hull of a ship under power."""

    progress: Literal["begun", "cutting", "through"]


@saved("fleet.fought")
@dataclass(frozen=True, kw_only=True)
class Fought(Event):
    """A round of a fight aboard. The roll is the boarders' score, then the defenders'."""

    result: Literal["won", "lost", "tied"]


@saved("fleet.taken")
@dataclass(frozen=True, kw_only=True)
class Taken(Turning):
    how: Capture = "unopposed"
    captor: str = ""  # the ship whose crew took it, if any


@saved("fleet.damaged")
@dataclass(frozen=True, kw_only=True)
class Damaged(Event):
    points: int  # hull, strength or people
    left: int = 0


@saved("fleet.critical")
@dataclass(frozen=True, kw_only=True)
class Critical(Event):
    result: CriticalResult


@saved("fleet.system-hit")
@dataclass(frozen=True, kw_only=True)
class SystemHit(Turning):
    system: str
    result: Literal["damaged", "damaged already", "not fitted"]


@saved("fleet.shaken")
@dataclass(frozen=True, kw_only=True)
class Shaken(Turning):
    lost: int  # of its crew


@saved("fleet.left-wing")
@dataclass(frozen=True, kw_only=True)
class LeftWing(Event):
    """A named pilot, the target, has become a ship apart."""

    wing: str


@saved("fleet.destroyed")
@dataclass(frozen=True, kw_only=True)
class Destroyed(Turning):
    """A ship, a site, or one fighter of a wing."""

    host: str = ""  # the ship that it was docked in, if it was lost with that
    fighters_left: int = 0


@saved("fleet.evacuated")
@dataclass(frozen=True, kw_only=True)
class Evacuated(Turning):
    people: int


@saved("fleet.battle-ended")
@dataclass(frozen=True, kw_only=True)
class BattleEnded(Event):
    winner: int | None


@saved("fleet.refitted")
@dataclass(frozen=True, kw_only=True)
class Refitted(Event):
    """A week's job that takes no check."""

    job: Literal["patch", "hire", "heal", "to yard"]
    gained: int = 0  # hull points or crew


@saved("fleet.battle-began")
@dataclass(frozen=True, kw_only=True)
class BattleBegan(Turning):
    """The refit is over."""


@saved("fleet.repositioned")
@dataclass(frozen=True, kw_only=True)
class Repositioned(Turning):
    """The referee has moved a ship."""


@saved("fleet.changed")
@dataclass(frozen=True, kw_only=True)
class Changed(Turning):
    """The referee has changed a ship or a site."""

    what: str
    value: int
