"""The shape of a flamer's template."""

from math import asin, cos, degrees, hypot, radians, sin
from typing import NamedTuple

from sim.table.terrain import Point, Spot, apart, bearing_to, toward


class Teardrop(NamedTuple):
    """A disc, and the two tangents to it from a tip. It must be longer than it is wide."""

    tip: Point
    heading: float  # from the tip, clockwise from north
    length: float
    width: float

    @property
    def _centre(self) -> Point:
        return toward(self.tip, self.heading, self.length - self.width / 2)

    @property
    def _half_angle(self) -> float:
        """At the tip, in radians."""
        radius = self.width / 2
        return asin(radius / (self.length - radius))

    def outside(self, point: Point | Spot) -> float:
        """How far a point is outside the rim. It is below zero for one inside."""
        away = apart(self.tip, point)
        off = abs((bearing_to(self.tip, point) - self.heading + 180) % 360 - 180)
        past_the_side = radians(off) - self._half_angle
        along = away * cos(past_the_side)
        across = away * sin(past_the_side)
        if along < 0:
            return hypot(along, across)
        if along > (self.length - self.width / 2) * cos(self._half_angle):
            return apart(self._centre, point) - self.width / 2
        return across

    def outline(self) -> list[Point]:
        """Points round its rim, for drawing."""
        sweep = 90 + degrees(self._half_angle)
        turns = (sweep * step / 16 for step in range(-16, 17))
        return [self.tip, *(toward(self._centre, self.heading + turn, self.width / 2) for turn in turns)]
