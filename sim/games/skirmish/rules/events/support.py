"""The events of calls, travel, landings, strikes and pods."""

from dataclasses import dataclass
from typing import Literal

from sim.engine.events import Event
from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.sight_rulings import Ruled
from sim.saved import saved
from sim.table.marker import Marker
from sim.table.terrain import Point, Spot

Mishap = Literal["sloppy", "crash"]
Arrival = Literal["on_target", "clear", "obstructed", "overshoot"]
System = Literal["communications", "targeting", "speed"]


@saved("got-through")
@dataclass(frozen=True, kw_only=True)
class GotThrough(Event):
    """A call needed no comms roll."""

    why: Literal["clear channel", "no caller"]


@saved("sent")
@dataclass(frozen=True, kw_only=True)
class Sent(Event):
    """A craft leaves the HQ ship."""

    passengers: tuple[str, ...]


@saved("launched")
@dataclass(frozen=True, kw_only=True)
class Launched(Event):
    """A shot that has to travel leaves the HQ ship."""

    weapon: str


@saved("faltered")
@dataclass(frozen=True, kw_only=True)
class MishapRolled(Event):
    """The mishap die was rolled."""

    mishap: Mishap
    total: int = 0  # of the landing check


@saved("came-down")
@dataclass(frozen=True, kw_only=True)
class CameDown(Event):
    """`at` is where the craft stands or, after an overshoot, where it crossed the edge."""

    aim: Spot
    end: Point
    at: Spot
    outcome: Arrival
    mishap: Mishap | None = None
    path: tuple[Point, ...] = ()  # flown under cover


@saved("stayed-aloft")
@dataclass(frozen=True, kw_only=True)
class StayedAloft(Event):
    """Nowhere on the table is clear for a craft."""


@saved("drew-no-fire")
@dataclass(frozen=True, kw_only=True)
class DrewNoFire(Event):
    """No enemy could take a pot shot at the target."""


@saved("crashed")
@dataclass(frozen=True, kw_only=True)
class Crashed(Event):
    at: Spot
    wrecked: bool = True


@saved("stepped-aside")
@dataclass(frozen=True, kw_only=True)
class SteppedAside(Moved):
    """A fighter walks out from under a hull."""

    craft: str


@saved("used-hatch")
@dataclass(frozen=True, kw_only=True)
class UsedHatch(Moved):
    """A fighter walks between a craft and the table. One who is "unloaded" gets out with all the others."""

    craft: str
    way: Literal["boarded", "got out", "unloaded"]


@saved("unloaded")
@dataclass(frozen=True, kw_only=True)
class Unloaded(Event):
    fighters: tuple[str, ...]


@saved("kept-off")
@dataclass(frozen=True, kw_only=True)
class KeptOff(Event):
    """There is no place on the table for a fighter."""

    why: Literal["no way in", "no open sky", "no room"]
    craft: str = ""  # whose hull leaves no room


@saved("took-off")
@dataclass(frozen=True, kw_only=True)
class TookOff(Event):
    at: Spot


@saved("extracted")
@dataclass(frozen=True, kw_only=True)
class Extracted(Event):
    """Fighters have been flown out."""

    fighters: tuple[str, ...] = ()


@saved("struck")
@dataclass(frozen=True, kw_only=True)
class Struck(Event):
    """A blast marker comes to rest. `at` is None beyond the edge."""

    aim: Spot
    end: Point
    at: Spot | None
    radius: float
    penetrating: bool = False
    orbital: bool = True
    blown_back: bool = False  # it scattered, and the wind brought it back to the aim
    length: float = 0  # of a strip
    heading: float = 0
    blast: int = 1  # which of the strike's `blasts` this is
    blasts: int = 1

    @property
    def marker(self) -> Marker:
        return Marker(self.radius, self.length, self.heading)

    @property
    def on_target(self) -> bool:
        return self.end == self.aim[:2] and not self.blown_back


@saved("caught")
@dataclass(frozen=True, kw_only=True)
class Caught(Event):
    """What became of a model under a blast marker. It has a roll if the model was only partly under."""

    fate: Literal["hit", "missed", "sheltered"]
    shelter: Literal["wall", "below", "above"] | None = None
    wall: str = ""
    height: float = 0  # at which a sheltered model stands


@saved("hq-unharmed")
@dataclass(frozen=True, kw_only=True)
class HQUnharmed(Event):
    """An explosion aboard is too weak to roll for."""

    strength: int
    armour: int


@saved("hq-damaged")
@dataclass(frozen=True, kw_only=True)
class HQDamaged(Event):
    system: System
    lost: int
    left: int


@saved("pinged")
@dataclass(frozen=True, kw_only=True)
class Pinged(Event):
    """Something swept, or appeared on, part of the table."""

    at: Spot
    radius: float = 1.5  # of the ring that is drawn there


@saved("appeared")
@dataclass(frozen=True, kw_only=True)
class Appeared(Pinged):
    """The actor comes onto the table, or the referee moves the target."""

    how: Literal["walked on", "teleported", "placed"]


@saved("swept")
@dataclass(frozen=True, kw_only=True)
class Swept(Pinged):
    found: tuple[str, ...]


@saved("beam-strayed")
@dataclass(frozen=True, kw_only=True)
class BeamStrayed(Event):
    """The teleporter's beam left the table, so these fighters stay in reserve."""

    fighters: tuple[str, ...]


@saved("resupplied")
@dataclass(frozen=True, kw_only=True)
class Resupplied(Event):
    pod: str
    weapons: tuple[str, ...]


@saved("adjusted")
@dataclass(frozen=True, kw_only=True)
class Adjusted(Event):
    """The referee changed something about the target."""

    what: str
    value: int


@saved("ammo-adjusted")
@dataclass(frozen=True, kw_only=True)
class AmmoAdjusted(Event):
    """The referee emptied or reloaded a support weapon of the target, an HQ ship."""

    weapon: str
    empty: bool


@saved("sight-overruled")
@dataclass(frozen=True, kw_only=True)
class SightOverruled(Event):
    """The referee said what the actor sees of the target. With None, the drawing decides again."""

    cover: Ruled | None
