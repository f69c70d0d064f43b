"""Stands, vehicles and the counters beside them."""

from functools import lru_cache

from pygame import FRect, Surface

from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.sketch import WHITE, Sketch, around, mirrored, pairs, star
from sim.draw.theme import CREAM, DIVIDER, HIT, INK, OBSTRUCTED, ON_TARGET, SIDES, SOFT, Colour, faded, mix
from sim.draw.tokens import MIDDLE, SLATE, draw_token
from sim.games.massed.rules.units import Order, Profile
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


def glyph(profile: Profile) -> str:
    if profile.psyker:
        return "signaller"
    if any(each.dice > 1 or each.save for each in profile.weapons):
        return "leader" if profile.assault > 1 else "heavy"
    return "shield" if profile.save else "ganger"


@lru_cache(128)
def _vehicle(pixels: int, side: int, facing: int, dimmed: bool) -> Surface:
    sketch = Sketch(pixels, 1.45, facing)
    paint = mix(SIDES[side], SLATE, 0.68 if dimmed else 0)
    track = mix(SLATE, INK, 0.45)
    edge = max(0.06, 1 / pixels)
    sketch.box(-0.82, -0.92, 0.9, 1.02, faded(INK, 0.35))
    for x in (-0.6, 0.6):
        sketch.shape(pairs(x - 0.17, -0.9, x + 0.17, -0.9, x + 0.17, 0.9, x - 0.17, 0.9), track, edge)
        for link in range(7):
            sketch.box(x - 0.15, link * 0.25 - 0.8, x + 0.15, link * 0.25 - 0.71, mix(SLATE, WHITE, 0.25))
    sketch.shape(mirrored(pairs(0.36, -0.86, 0.54, -0.6, 0.54, 0.82)), mix(paint, INK, 0.22), edge)
    sketch.shape(mirrored(pairs(0.34, -0.82, 0.48, -0.6)), mix(paint, WHITE, 0.3))
    sketch.box(-0.36, 0.62, 0.36, 0.74, mix(paint, INK, 0.6))
    rim = mix(paint, WHITE, 0.2 if dimmed else 0.68)
    sketch.shape(pairs(-0.07, -1.25, 0.07, -1.25, 0.07, 0, -0.07, 0), rim, edge)
    corners = 6 if side else 32
    middle = (0, 0.06)
    sketch.shape(around(0.44, corners, 0, middle), rim, edge)
    sketch.shape(around(0.34, corners, 0, middle), paint)
    return sketch.done()


def draw_stand(
    pen: Pen,
    centre: Point,
    radius: float,
    side: int,
    profile: Profile,
    facing: float = 0,
    dimmed: bool = False,
) -> None:
    if profile.vehicle:
        pen.stamp(_vehicle(max(4, round(radius * pen.scale)), side, round(facing / 5) * 5, dimmed), centre)
    else:
        draw_token(pen, centre, radius, side, glyph(profile), dimmed=dimmed)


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
