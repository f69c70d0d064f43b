"""The lab's figures: a share with its interval, a difference against luck, a sweep and a map."""

from itertools import pairwise
from math import cos, pi, sin

from pygame import FRect

from sim.draw import theme
from sim.draw.camera import Camera
from sim.draw.pen import Pen
from sim.draw.terrain import draw_terrain
from sim.draw.theme import Colour, faded
from sim.engine.rulebook import shown
from sim.playtest.contest import Measure
from sim.playtest.findings import Findings
from sim.playtest.stats import Difference, Estimate
from sim.playtest.verdicts import tick
from sim.table.table import Table
from sim.table.terrain import Point

FARTHEST = 2.4  # multiples of luck that a gauge has room for


def colour_of(side: int | None) -> Colour:
    return theme.MUTED if side is None else theme.SIDES[side]


def mark(pen: Pen, centre: Point, radius: float, side: int | None, edge: float = 0) -> None:
    """As on the table: the first side's is a circle, and the second's a hexagon."""
    for size, colour in [(radius + edge, theme.INK)] * bool(edge) + [(radius, colour_of(side))]:
        if side:
            ways = (turn * pi / 3 for turn in range(6))
            pen.polygon([(centre[0] + size * cos(way), centre[1] + size * sin(way)) for way in ways], colour)
        else:
            pen.disc(centre, size, colour)


def draw_interval(pen: Pen, rect: FRect, found: Estimate, top: float, colour: Colour) -> None:
    """A bar up to the value, and a whisker across its interval."""
    value, low, high = (rect.width * each / top for each in found[:3])
    pen.box(rect, theme.CARD, 3)
    pen.box(FRect(rect.topleft, (value, rect.height)), colour, min(3, value / 2))
    pen.box(FRect(rect.left + low, rect.centery - 0.75, high - low, 1.5), theme.TEXT)
    for end in low, high:
        pen.box(
            FRect(0, 0, 1.5, min(10, rect.height)).move_to(center=(rect.left + end, rect.centery)), theme.TEXT
        )


def draw_luck(pen: Pen, rect: FRect, difference: Difference, real: bool) -> None:
    """The lighter band is how far luck alone reaches."""
    unit = rect.width / 2 / (FARTHEST + 0.1)
    pen.box(rect, theme.CARD, rect.height / 2)
    pen.box(FRect(0, 0, 2 * unit, rect.height).move_to(center=rect.center), theme.FAINT)
    x, y = rect.centerx + unit * max(-FARTHEST, min(FARTHEST, difference.lucks)), rect.centery
    if real:
        pen.polygon([(x - 6, y), (x, y - 6), (x + 6, y), (x, y + 6)], theme.OBSTRUCTED)
    else:
        pen.disc((x, y), 4.5, theme.SOFT)


def draw_sweep(pen: Pen, plot: FRect, findings: Findings, line: list[Measure], judged: bool) -> None:
    """With `judged`, a ring marks each difference from the baseline that is beyond luck."""
    top, points = findings.top(line), findings.plan.points
    step = plot.width / len(points)
    for quarter in range(5):
        y = plot.bottom - plot.height * quarter / 4
        pen.box(FRect(plot.left, y, plot.width, 1), theme.DIVIDER)
        pen.text(
            tick(top * quarter / 4, line[0].unit), (plot.left - 6, y), 11, theme.MUTED, anchor="midright"
        )
    for index, (value, arm) in enumerate(points):
        label, at = (
            shown(value) + " (baseline)" * (not arm and step > 90),
            (plot.left + step * (index + 0.5), plot.bottom + 13),
        )
        pen.text(label, at, 12, theme.SOFT, bold=not arm, anchor="center", room=step)
    for measure in line:
        colour, marks = colour_of(measure.side), []
        for index, found in enumerate(findings.curve(measure)):
            if found:
                x = (
                    plot.left
                    + step * (index + 0.5)
                    + (0, -4, 4)[0 if measure.side is None else measure.side + 1]
                )
                y, low, high = (plot.bottom - plot.height * each / top for each in found[:3])
                pen.box(FRect(x - 1, high, 2, low - high), faded(colour, 0.55))
                marks.append(((x, y), judged and measure in findings.arms[points[index][1]].real))
        for (start, _), (end, _) in pairwise(marks):
            pen.line(start, end, colour, 2)
        for at, real in marks:
            mark(pen, at, 5, measure.side)
            if real:
                pen.disc(at, 10, theme.OBSTRUCTED, 2)


def draw_map(pen: Pen, rect: FRect, table: Table, spots: list[tuple[int, float, float, float]]) -> None:
    camera = Camera(table, (*rect.topleft, *rect.size))
    pen.box(rect, theme.PANEL)
    with pen.clipped(camera.table_rect):
        draw_terrain(pen, camera)
        if spots:
            pen.box(camera.table_rect, faded(theme.BACKDROP, 0.35))
        for side, x, y, radius in spots:
            mark(pen, camera.to_screen((x, y)), radius * camera.inch, side, 1)
