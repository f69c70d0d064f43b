"""The events of shooting."""

from dataclasses import dataclass

from sim.engine.events import Event
from sim.games.skirmish.rules.events.support import Caught
from sim.orbit.events import Scattered
from sim.saved import saved
from sim.table.teardrop import Teardrop
from sim.table.terrain import Spot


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
    mode: str = ""
    helped_by: tuple[str, ...] = ()  # skills and sights that bear on it, and are no modifier


@saved("extra-shots")
@dataclass(frozen=True, kw_only=True)
class ExtraShots(Event):
    skill: str
    weapons: tuple[str, ...]  # one for each shot, the first included


@saved("tried-to-avoid")
@dataclass(frozen=True, kw_only=True)
class TriedToAvoid(Event):
    """A target that has been hit has a chance to duck."""

    because: str  # the firer's sight


@saved("flamed")
@dataclass(frozen=True, kw_only=True)
class Flamed(Event):
    weapon: str
    shape: Teardrop
    overwatch: bool = False


@saved("under-template")
@dataclass(frozen=True, kw_only=True)
class UnderTemplate(Caught):
    """One who is sheltered, and by no wall, is on another level."""


@saved("bounced")
@dataclass(frozen=True, kw_only=True)
class Bounced(Scattered):
    """A thrown grenade has missed."""


@saved("gun-spent")
@dataclass(frozen=True, kw_only=True)
class GunSpent(Event):
    """A gun has fired its one shot, or must rest."""

    weapon: str
    rests: bool


@saved("tried-to-mend")
@dataclass(frozen=True, kw_only=True)
class TriedToMend(Event):
    """The save against a failed ammo roll."""

    weapon: str
    skill: str
