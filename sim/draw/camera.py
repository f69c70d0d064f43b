"""Which part of the table a view shows."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from pygame import FRect

from sim.table.table import Table
from sim.table.terrain import Point, Spot

MOST_ZOOM = 6


@dataclass(frozen=True)
class Camera:
    table: Table
    view: tuple[float, float, float, float]  # left, top, width and height on the screen, in points
    zoom: float = 1  # 1 fits the whole table
    shift: Point = (0, 0)  # from the table's centre to the view's, in inches

    @property
    def rect(self) -> FRect:
        return FRect(self.view)

    @cached_property
    def inch(self) -> float:
        """Points on the screen for each inch of table."""
        return self.zoom * min(self.view[2] / self.table.width, self.view[3] / self.table.depth)

    @property
    def table_rect(self) -> FRect:
        """Where the whole table lies on the screen, in view or not."""
        size = self.table.width * self.inch, self.table.depth * self.inch
        return FRect(self.to_screen((0, self.table.depth)), size)

    def to_screen(self, point: Point | Spot) -> Point:
        left, top, width, height = self.view
        return (
            left + width / 2 + (point[0] - self.table.width / 2 - self.shift[0]) * self.inch,
            top + height / 2 - (point[1] - self.table.depth / 2 - self.shift[1]) * self.inch,
        )

    def to_table(self, point: Point) -> Point:
        x, y = self.to_screen((0, 0))
        return (point[0] - x) / self.inch, (y - point[1]) / self.inch

    def panned(self, by: Point) -> Self:
        """Drag the table by that many points, but never out of the view."""
        spare_x = max(0, (self.table.width - self.view[2] / self.inch) / 2)
        spare_y = max(0, (self.table.depth - self.view[3] / self.inch) / 2)
        x, y = self.shift[0] - by[0] / self.inch, self.shift[1] + by[1] / self.inch
        return replace(self, shift=(min(spare_x, max(-spare_x, x)), min(spare_y, max(-spare_y, y))))

    def zoomed(self, factor: float, about: Point) -> Self:
        """Zoom, keeping the same point of the table under the cursor."""
        closer = replace(self, zoom=min(MOST_ZOOM, max(1, self.zoom * factor)))
        x, y = closer.to_screen(self.to_table(about))
        return closer.panned((about[0] - x, about[1] - y))
