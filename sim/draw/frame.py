"""What surrounds the table: its border, the rulers and the north arrow."""

import math
from collections.abc import Iterator

from pygame import FRect

from sim.draw.camera import Camera
from sim.draw.pen import Pen
from sim.draw.theme import BACKDROP, DIVIDER, FAINT, MUTED, SOFT, TEXT, faded

# Inches between numbers and between small ticks, finest first.
STEPS = [(1, 0.5), (2, 1), (3, 1), (6, 1), (12, 2), (24, 6), (60, 12), (120, 24), (600, 120), (6000, 1200)]
METRIC_STEPS = [(1, 0.5), (2, 1), (5, 1), (10, 2), (20, 5), (50, 10), (100, 20), (1000, 200), (10000, 2000)]


def _ticks(low: float, high: float, camera: Camera) -> Iterator[tuple[float, bool]]:
    """Each tick's place on the table, and whether it is numbered."""
    steps = METRIC_STEPS if camera.table.unit == "cm" else STEPS
    numbered, step = next((pair for pair in steps if pair[0] * camera.inch >= 56), steps[-1])
    for index in range(math.ceil(low / step - 1e-3), math.floor(high / step + 1e-3) + 1):
        yield index * step, index * step % numbered == 0


def draw_frame(pen: Pen, camera: Camera) -> None:
    """The rulers need 28 points of room above and to the left of the camera's view."""
    seen = camera.table_rect.clip(camera.rect)
    if not seen:
        return
    (west, south), (east, north) = camera.to_table(seen.bottomleft), camera.to_table(seen.topright)
    for inches, numbered in _ticks(west, east, camera):
        x, long = camera.to_screen((inches, 0))[0], 7 if numbered else 4
        pen.box(FRect(x - 0.6, seen.top - long, 1.2, long), MUTED if numbered else DIVIDER)
        if numbered:
            words = camera.table.measure(inches) if inches == camera.table.width else f"{inches:g}"
            x = min(x, seen.right + 16 - pen.width(words, 11) / 2)
            pen.text(words, (x, seen.top - 16), 11, MUTED, anchor="center")
    for inches, numbered in _ticks(south, north, camera):
        y, long = camera.to_screen((0, inches))[1], 7 if numbered else 4
        pen.box(FRect(seen.left - long, y - 0.6, long, 1.2), MUTED if numbered else DIVIDER)
        if numbered:
            at = seen.left - 9, min(y, seen.bottom - 4)
            pen.text(f"{inches:g}", at, 11 if inches < 100 else 9, MUTED, anchor="midright")
    border = seen.inflate(2.4, 2.4)
    for corner in (border.topleft, seen.topright):
        pen.box(FRect(corner[0], border.top, 1.2, border.height), FAINT)
    for corner in (border.topleft, seen.bottomleft):
        pen.box(FRect(border.left, corner[1], border.width, 1.2), FAINT)
    _north_arrow(pen, seen.right - 20, seen.top + 13)


def _north_arrow(pen: Pen, x: float, y: float) -> None:
    pen.box(FRect(x - 12, y - 5, 24, 40), faded(BACKDROP, 0.55), 8)
    pen.polygon([(x, y), (x - 6, y + 17), (x, y + 13)], TEXT)
    pen.polygon([(x, y), (x + 6, y + 17), (x, y + 13)], MUTED)
    pen.text("N", (x, y + 26), 11, SOFT, bold=True, anchor="center")
