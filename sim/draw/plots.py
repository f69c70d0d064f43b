"""Rows of figures, small bar charts and line charts."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pygame import FRect

from sim.draw.pen import Pen
from sim.draw.theme import BACKDROP, DIVIDER, INK, MUTED, SOFT, TEXT, Colour
from sim.table.terrain import Point

SMALL = 11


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
        pen.box(track, BACKDROP, 3)
        if bar.share > 0:
            pen.box(FRect(track.topleft, (max(3, track.width * bar.share), 6)), bar.colour, 3)


def draw_marker(pen: Pen, at: Point, kind: int, colour: Colour) -> None:
    """Series differ by shape as well as colour."""
    corners, turn = ((16, 0), (4, 45), (3, 0), (4, 0), (3, 180))[kind % 5]
    for radius, paint in (6.5 if corners < 16 else 5.2, INK), (5 if corners < 16 else 4, colour):
        angles = (math.radians(turn + 360 * index / corners) for index in range(corners))
        pen.polygon([(at[0] + radius * math.sin(a), at[1] - radius * math.cos(a)) for a in angles], paint)


def draw_lines(
    pen: Pen, rect: FRect, xs: Sequence[str], series: Mapping[Colour, Sequence[float]], unit: str, marked: int
) -> None:
    """The axis starts at 0. `marked` is the index of an x to pick out, if it is one."""
    plot = FRect(rect.left + 40, rect.top + 8, rect.width - 44, rect.height - 28)
    peak = max(1e-9, *(value for values in series.values() for value in values))
    step = next(each for each in (1, 2, 5, 10, 20, 25, 50, 100, math.inf) if peak / each <= 4)
    lines, pitch = math.ceil(peak / step), plot.width / len(xs)
    for line in range(lines + 1):
        y = plot.bottom - plot.height * line / lines
        pen.box(FRect(plot.left, y, plot.width, 1), DIVIDER)
        pen.text(f"{line * step:g}{unit}", (plot.left - 6, y), SMALL, MUTED, anchor="midright")
    for index, label in enumerate(xs):
        x, here = plot.left + (index + 0.5) * pitch, index == marked
        pen.text(label, (x, plot.bottom + 13), SMALL, TEXT if here else MUTED, bold=here, anchor="center")
        if here:
            pen.box(FRect(x, plot.top, 1, plot.height), MUTED)
    for kind, (colour, values) in enumerate(series.items()):
        points = [
            (plot.left + (index + 0.5) * pitch, plot.bottom - plot.height * value / (lines * step))
            for index, value in enumerate(values)
        ]
        for index, point in enumerate(points[1:]):
            pen.line(points[index], point, colour, 2)
        for point in points:
            draw_marker(pen, point, kind, colour)
