"""What can happen in a massed battle. A test of morale is the engine's `Tested`."""

from dataclasses import dataclass
from typing import Literal

from sim.dice.rolls import Check
from sim.engine.events import Event
from sim.games.massed.rules.field import Cover
from sim.games.massed.rules.units import Order
from sim.saved import saved
from sim.table.terrain import Point

Gait = Literal["advance", "run", "charge", "fall back"]
Idle = Literal["no target", "in close combat"]


@saved("massed.ordered")
@dataclass(frozen=True, kw_only=True)
class Ordered(Event):
    """A side's orders are shown."""

    orders: tuple[tuple[str, Order], ...]


@saved("massed.initiative-rolled")
@dataclass(frozen=True, kw_only=True)
class InitiativeRolled(Event):
    """The roll has a face for each side. Unless it is a tie, the event's side has won."""

    tie: bool


@saved("massed.marched")
@dataclass(frozen=True, kw_only=True)
class Marched(Event):
    paths: tuple[tuple[Point, ...], ...]  # one for each stand on the table
    gait: Gait = "advance"
    length: float = 0  # that the unit's centre moved
    foe: str = ""  # whom it charged, or fell back from
    covered: int = 0  # stands that ended in cover
    in_cover: bool = False  # whether any did, for a lesson's cue
    arrived: int = 0  # stands of a charge that reached the foe


@saved("massed.aimed")
@dataclass(frozen=True, kw_only=True)
class Aimed(Event):
    """One unit's dice are turned on another. A psychic attack has no dice."""

    start: Point
    end: Point
    dice: int
    suppressed: bool = False
    counted: float = 0  # what the dice are worth toward a counter
    needed: int | None = None  # for a counter, if suppression applies
    orbital: bool = False  # whether they are a barrage's, and so no unit's


@saved("massed.got-through")
@dataclass(frozen=True, kw_only=True)
class GotThrough(Event):
    """A call for a barrage needed no comms roll."""


@saved("massed.burst")
@dataclass(frozen=True, kw_only=True)
class Burst(Event):
    """A barrage has come down."""

    aim: Point
    at: Point
    radius: float
    on_table: bool
    under: tuple[tuple[str, int], ...] = ()  # each unit, and how many of its stands


@saved("massed.passed-over")
@dataclass(frozen=True, kw_only=True)
class PassedOver(Event):
    """A phase has ended in which some of a side's units had the orders to act, but not the chance."""

    units: tuple[str, ...]
    why: Idle


@saved("massed.hampered")
@dataclass(frozen=True, kw_only=True)
class Hampered(Event):
    """A unit's counters cut the move or the attack that it is about to make."""

    what: Literal["move", "dice"]
    full: float
    kept: float


@saved("massed.counters-stay")
@dataclass(frozen=True, kw_only=True)
class CountersStay(Event):
    """Counters are too new to be removed in this end phase."""

    counters: int


@saved("massed.blows")
@dataclass(frozen=True, kw_only=True)
class Blows(Event):
    """Dice that may have cost the target some stands."""

    at: Point
    fallen: tuple[Point, ...] = ()


@saved("massed.volley")
@dataclass(frozen=True, kw_only=True)
class Volley(Blows):
    """One weapon's dice, at stands of one kind in one kind of cover. If none could hit, there is no roll."""

    weapon: str
    cover: Cover
    dice: int
    check: Check
    hits: int


@saved("massed.saves")
@dataclass(frozen=True, kw_only=True)
class Saves(Blows):
    """The target's rolls against a volley's hits."""

    check: Check
    hits: int
    unsaved: int


@saved("massed.fought")
@dataclass(frozen=True, kw_only=True)
class Fought(Blows):
    """Two stands in close combat. Unless it is a tie, the actor has won."""

    against: int  # the target's total
    tie: bool


@saved("massed.wiped-out")
@dataclass(frozen=True, kw_only=True)
class WipedOut(Event):
    pass


@saved("massed.scored")
@dataclass(frozen=True, kw_only=True)
class Scored(Event):
    """Points for holding an objective, or for what became of the target."""

    points: int
    reason: Literal["held", "broken", "wiped out"] = "held"
    objective: str = ""
    stands: int = 0  # near the objective
    enemy_stands: int = 0


@saved("massed.placed")
@dataclass(frozen=True, kw_only=True)
class Placed(Event):
    """The referee has moved the target."""

    to: Point


@saved("massed.changed")
@dataclass(frozen=True, kw_only=True)
class Changed(Event):
    """The referee has set something on the target."""

    what: str
    value: int
