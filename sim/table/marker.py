"""The shape of a blast marker: a disc, or a strip with round ends."""

from typing import NamedTuple

import numpy as np

from sim.table.shapes import Floats
from sim.table.terrain import Point, Spot, toward


class Marker(NamedTuple):
    """Every point within `radius` of a line through its centre. With no `length` it is a disc."""

    radius: float
    length: float = 0
    heading: float = 0  # of the line, clockwise from north

    @property
    def reach(self) -> float:
        """How far its furthest point is from its centre."""
        return self.radius + self.length / 2

    @property
    def east_west(self) -> float:
        """How far it reaches to the east of its centre, and to the west: half its width in a side view."""
        return self.radius + abs(self.ends((0, 0))[0][0])

    def ends(self, centre: Point | Spot) -> tuple[Point, Point]:
        """Of its line."""
        return toward(centre, self.heading, -self.length / 2), toward(centre, self.heading, self.length / 2)

    def nearest(
        self, x: Floats, y: Floats, to_x: Floats | float, to_y: Floats | float
    ) -> tuple[Floats, Floats]:
        """With its centre at each x and y, the point of its line that is nearest to another point."""
        if not self.length:
            return x, y
        east, north = toward((0, 0), self.heading, 1)
        along = np.clip((to_x - x) * east + (to_y - y) * north, -self.length / 2, self.length / 2)
        return x + along * east, y + along * north

    def outline(self, centre: Point | Spot) -> list[Point]:
        """Points round its rim, for drawing."""
        back, front = self.ends(centre)
        rim = [toward(front, self.heading + turn, self.radius) for turn in range(-90, 91, 6)]
        return rim + [toward(back, self.heading + turn, self.radius) for turn in range(90, 271, 6)]
