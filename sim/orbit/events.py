"""The events of aiming from orbit."""

from dataclasses import dataclass

from sim.engine.events import Event
from sim.saved import saved
from sim.table.spread import to_scale
from sim.table.terrain import Point, Spot, toward


@saved("aimed")
@dataclass(frozen=True, kw_only=True)
class Aimed(Event):
    """A landing check or a targeting roll, and the scatter dice that it leaves."""

    aim: Spot
    dice: int
    against: int = 0  # the pilot's Leadership, or the HQ ship's Targeting
    deviation: int = 0  # the standard deviation of a pod or a shot
    hot: bool = False  # a stunt modifies shots at the ship, as Hot and Heavy does
    precise: bool = False  # a stunt such as Precise Placement was declared
    stunts: tuple[str, ...] = ()  # all that were


@saved("scattered")
@dataclass(frozen=True, kw_only=True)
class Scattered(Event):
    """The dice of distance were rolled. `distance` is theirs alone, and may be 0; `end` is after the wind."""

    aim: Spot
    end: Point
    distance: float
    bearing: float
    wind_inches: float = 0
    wind_bearing: float = 0
    unit: str = "in"  # of the table; the distance and the wind are in inches on any

    @property
    def before_wind(self) -> Point:
        return toward(self.aim, self.bearing, to_scale(self.distance, self.unit))
