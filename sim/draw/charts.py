"""The chart kit: meters, bars, gauges, line charts and rows of figures."""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import pygame
from pygame import FRect, Surface

from sim import words
from sim.draw.pen import Pen
from sim.draw.sketch import out
from sim.draw.theme import (
    BACKDROP,
    CARD,
    DIVIDER,
    FAINT,
    HIT,
    INK,
    MUTED,
    OBSTRUCTED,
    ON_TARGET,
    SIDES,
    SOFT,
    TEXT,
    Colour,
    faded,
    mix,
)
from sim.table.terrain import Point

SMALL = 11
FARTHEST = 2.4  # multiples of luck that its gauge has room for


@lru_cache(8)
def _hatching(size: tuple[int, int], pitch: int, colour: Colour) -> Surface:
    picture = Surface(size, pygame.SRCALPHA)
    picture.fill(colour)
    for x in range(-pitch, sum(size), pitch):
        pygame.draw.aaline(
            picture, mix(colour, INK, 0.17), (x + 2, -2), (x - size[1] - 2, size[1] + 2), pitch // 4
        )
    return picture


def draw_shares(
    pen: Pen, rect: FRect, parts: Sequence[tuple[float, Colour]], hatched: int | None = None
) -> None:
    """Any part that can happen at all gets a sliver. `hatched` is an index into `parts`."""
    shown = [(index, share, colour) for index, (share, colour) in enumerate(parts) if share > 0]
    total = sum(share for _, share, _ in shown)
    gap, sliver = 2, 2
    spare, left = rect.width + gap - len(shown) * (gap + sliver), rect.left
    if not shown:
        pen.box(rect, BACKDROP, 4)
    for index, share, colour in shown:
        part = FRect(left, rect.top, sliver + spare * share / total, rect.height)
        pen.box(part, colour, min(4, part.width / 2))
        if index == hatched:
            with pen.clipped(part.inflate(-3, -3)):
                pen.stamp(
                    _hatching(pen.pixels(rect).size, round(8 * pen.scale), colour), rect.topleft, "topleft"
                )
        label, size = words.percent(share, 0), min(12, rect.height * 0.75)
        if size >= 8 and pen.width(label, size, True) + 6 <= part.width:
            pen.text(
                label, part.center, size, INK if sum(colour[:3]) > 330 else TEXT, bold=True, anchor="center"
            )
        left = part.right + gap


def draw_meter(pen: Pen, rect: FRect, share: float, colour: Colour, least: float = 0) -> None:
    """Full at 1. Any share above 0 is at least `least` wide, or else as wide as the meter is tall."""
    pen.box(rect, BACKDROP, rect.height / 2)
    if share > 0:
        width = max(least or rect.height, rect.width * min(1, share))
        pen.box(FRect(rect.topleft, (width, rect.height)), colour, rect.height / 2)


class Bar(NamedTuple):
    label: str
    text: str
    share: float
    colour: Colour


def draw_bars(pen: Pen, rect: FRect, bars: Sequence[Bar]) -> None:
    """Side by side, each a label and a figure over a meter that is full at 1."""
    wide = (rect.width + 8) / max(1, len(bars))
    for index, bar in enumerate(bars):
        cell = FRect(rect.left + index * wide, rect.top, wide - 8, rect.height)
        pen.text(bar.label, (cell.left, cell.top + 7), SMALL, MUTED, room=wide - 3)
        pen.text(bar.text, (cell.left, cell.top + 23), 13 if wide > 60 else 12, bold=True)
        track = FRect(cell.left, cell.bottom - 6, cell.width, 6)
        draw_meter(pen, track, bar.share, bar.colour, least=3)


def draw_interval(pen: Pen, rect: FRect, found: Sequence[float], top: float, colour: Colour) -> None:
    """A bar and a whisker, on a scale from 0 to `top`. `found` starts with a value, its low and its high."""
    value, low, high = (rect.width * each / top for each in found[:3])
    pen.box(rect, CARD, 3)
    pen.box(FRect(rect.topleft, (value, rect.height)), colour, min(3, value / 2))
    pen.box(FRect(rect.left + low, rect.centery - 0.75, high - low, 1.5), TEXT)
    cap = FRect(0, 0, 1.5, min(10, rect.height))
    for end in low, high:
        pen.box(cap.move_to(center=(rect.left + end, rect.centery)), TEXT)


def draw_luck(pen: Pen, rect: FRect, lucks: float, real: bool) -> None:
    """A difference, in multiples of luck's reach. The lighter band is how far luck alone reaches."""
    unit = rect.width / 2 / (FARTHEST + 0.1)
    pen.box(rect, CARD, rect.height / 2)
    pen.box(FRect(0, 0, 2 * unit, rect.height).move_to(center=rect.center), FAINT)
    x = rect.centerx + unit * max(-FARTHEST, min(FARTHEST, lucks))
    y = rect.centery
    if real:
        pen.polygon([(x - 6, y), (x, y - 6), (x + 6, y), (x, y + 6)], OBSTRUCTED)
    else:
        pen.disc((x, y), 4.5, SOFT)


def draw_balance(pen: Pen, rect: FRect, lean: float) -> None:
    """A bar from the middle: -1 fills the left half as bad, and 1 the right half as good."""
    reach = max(-1, min(1, lean)) * rect.width / 2
    pen.box(rect, CARD, 3)
    bar = FRect(rect.centerx + min(0, reach), rect.top, abs(reach), rect.height)
    pen.box(bar, ON_TARGET if reach > 0 else HIT, 3)
    pen.box(FRect(rect.centerx - 1, rect.top - 3, 2, rect.height + 6), SOFT)


def side_colour(side: int | None) -> Colour:
    return MUTED if side is None else SIDES[side]


def draw_side_marker(
    pen: Pen, at: Point, radius: float, side: int | None, colour: Colour | None = None
) -> None:
    """As on the table: the first side's is a circle, and the second's a hexagon."""
    colour = colour or side_colour(side)
    if side:
        pen.polygon(_corners(at, radius, 6, 90), colour)
    else:
        pen.disc(at, radius, colour)


def draw_marker(pen: Pen, at: Point, kind: int, colour: Colour) -> None:
    """Series differ by shape as well as colour."""
    corners, turn = ((16, 0), (4, 45), (3, 0), (4, 0), (3, 180))[kind % 5]
    outer, inner = (6.5, 5.0) if corners < 16 else (5.2, 4.0)
    pen.polygon(_corners(at, outer, corners, turn), INK)
    pen.polygon(_corners(at, inner, corners, turn), colour)


def _corners(at: Point, radius: float, corners: int, turn: float) -> list[Point]:
    return [out(at, turn + 360 * index / corners, radius) for index in range(corners)]


class Plot(NamedTuple):
    """The axes of a line chart: evenly spaced columns, and values from 0 up to `top`."""

    pen: Pen
    rect: FRect
    columns: int
    top: float

    @property
    def pitch(self) -> float:
        return self.rect.width / self.columns

    def x(self, column: int) -> float:
        return self.rect.left + (column + 0.5) * self.pitch

    def along(self, place: float) -> float:
        """The x of a place from 0, at the first column, to 1 at the last."""
        return self.x(0) + place * (self.x(self.columns - 1) - self.x(0))

    def y(self, value: float) -> float:
        return self.rect.bottom - self.rect.height * value / self.top

    def under(self, column: int) -> Point:
        """The place for a column's label."""
        return self.x(column), self.rect.bottom + 13

    def draw_grid(self, steps: int, label: Callable[[float], str]) -> None:
        for step in range(steps + 1):
            value = self.top * step / steps
            y = self.y(value)
            self.pen.box(FRect(self.rect.left, y, self.rect.width, 1), DIVIDER)
            self.pen.text(label(value), (self.rect.left - 6, y), SMALL, MUTED, anchor="midright")

    def draw_whisker(self, x: float, low: float, high: float, colour: Colour) -> None:
        self.pen.box(FRect(x - 1, self.y(high), 2, self.y(low) - self.y(high)), faded(colour, 0.55))

    def draw_band(self, left: float, right: float, colour: Colour) -> None:
        self.pen.box(FRect(left, self.rect.top, right - left, self.rect.height), faded(colour, 0.14))

    def draw_level(self, value: float, colour: Colour) -> None:
        """A dashed line across the plot."""
        for left in range(round(self.rect.left), round(self.rect.right) - 5, 11):
            self.pen.box(FRect(left, self.y(value), 6, 1), colour)

    def join(self, points: Sequence[Point], colour: Colour) -> None:
        for start, end in pairwise(points):
            self.pen.line(start, end, colour, 2)


def draw_lines(
    pen: Pen, rect: FRect, xs: Sequence[str], series: Mapping[Colour, Sequence[float]], unit: str, marked: int
) -> None:
    """A line for each series. `marked` is the index of an x to pick out, if it is one."""
    peak = max(1e-9, *(value for values in series.values() for value in values))
    step = next(each for each in (1, 2, 5, 10, 20, 25, 50, 100, math.inf) if peak / each <= 4)
    steps = math.ceil(peak / step)
    inner = FRect(rect.left + 40, rect.top + 8, rect.width - 44, rect.height - 28)
    plot = Plot(pen, inner, len(xs), steps * step)
    plot.draw_grid(steps, lambda value: f"{value:g}{unit}")
    for index, label in enumerate(xs):
        here = index == marked
        pen.text(label, plot.under(index), SMALL, TEXT if here else MUTED, bold=here, anchor="center")
        if here:
            pen.box(FRect(plot.x(index), inner.top, 1, inner.height), MUTED)
    for kind, (colour, values) in enumerate(series.items()):
        points = [(plot.x(index), plot.y(value)) for index, value in enumerate(values)]
        plot.join(points, colour)
        for point in points:
            draw_marker(pen, point, kind, colour)


def draw_row(
    pen: Pen, rect: FRect, label: str, cells: Sequence[tuple[str, Colour]], wide: float, heading: bool = False
) -> None:
    """A label, and then cells of that width, set to the right."""
    size = 11.5 if heading else 13.5
    for index, (text, colour) in enumerate(reversed(cells)):
        at = rect.right - index * wide, rect.centery
        pen.text(text, at, size, colour, bold=not heading, anchor="midright")
    room = rect.width - (len(cells) - 1) * wide - (pen.width(cells[0][0], size, True) + 8 if cells else wide)
    if heading:
        pen.text(label.upper(), rect.midleft, size, MUTED, bold=True, room=room)
        pen.box(FRect(rect.left, rect.bottom - 2, rect.width, 1), DIVIDER)
    else:
        pen.text(label, rect.midleft, size, SOFT, room=room)
