"""The markers beside a unit: its order and its counters."""

from functools import lru_cache

from pygame import FRect, Surface

from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.sketch import WHITE, Sketch, star
from sim.draw.theme import CREAM, DIVIDER, HIT, INK, OBSTRUCTED, ON_TARGET, SOFT, Colour, mix
from sim.draw.tokens import MIDDLE
from sim.games.massed.rules.units import Order
from sim.table.terrain import Point

ORDERS: dict[Order | None, tuple[str, Colour]] = {
    "first fire": ("crosshair", CREAM),
    "advance": ("move", ON_TARGET),
    "charge": ("run", mix(HIT, WHITE, 0.25)),
    "fall back": ("undo", mix(DIVIDER, SOFT, 0.8)),
    None: ("help", DIVIDER),  # still secret
}
MOST_SHOWN = 4  # counters in a row; more are shown by a figure
OVERLAP = 0.72


@lru_cache(32)
def _counter(pixels: int, ghost: bool) -> Surface:
    sketch = Sketch(pixels, 1.2)
    sketch.disc(MIDDLE, 1.16, INK)
    sketch.disc(MIDDLE, 1, OBSTRUCTED, 0.16 if ghost else 0)
    sketch.shape(star(0.62 if ghost else 0.78, 0.3 if ghost else 0.38, 8), OBSTRUCTED if ghost else INK)
    return sketch.done()


def counters_width(counters: int, size: float) -> float:
    return size * (1 + OVERLAP * ((counters if counters <= MOST_SHOWN else 3) - 1)) if counters else 0


def draw_counters(pen: Pen, left: Point, size: float, counters: int, coming: int = 0) -> None:
    """A row of suppression counters. Those that are `coming` are hollow."""
    total = counters + coming
    x, y = left
    for index in range(total if total <= MOST_SHOWN else 1):
        picture = _counter(max(3, round(size * pen.scale * 0.46)), index >= counters)
        pen.stamp(picture, (x + size * (0.5 + OVERLAP * index), y))
    if total > MOST_SHOWN:
        pen.chip(str(total), (x + size, y), INK, OBSTRUCTED, size * 0.56, anchor="midleft")


def draw_order(pen: Pen, centre: Point, size: float, order: Order | None, used: bool = False) -> None:
    icon, colour = ORDERS[order]
    fill = mix(colour, INK, 0.55 if used else 0)
    pen.box(FRect(0, 0, size, size).move_to(center=centre), fill, size * 0.24, INK)
    draw_icon(pen, icon, centre, size * 0.68, INK if order else SOFT)
