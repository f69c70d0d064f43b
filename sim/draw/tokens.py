"""A model seen from above: a circle for the first side, a hexagon for the second."""

from functools import lru_cache

from pygame import Surface

from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.sketch import WHITE, Sketch, around, curve, glow, out
from sim.draw.theme import CREAM, HIT, INK, OBSTRUCTED, ON_TARGET, SIDES, SOFT, Colour, faded, mix
from sim.table.terrain import Point

MIDDLE = (0, 0)
SLATE: Colour = (62, 66, 80)
BADGES = {"pin": OBSTRUCTED, "warning": OBSTRUCTED, "down": HIT, "skull": HIT, "hidden": ON_TARGET}
CORNERS = (45, 315, 135, 225)


def _outline(side: int, radius: float, centre: Point = MIDDLE) -> list[Point]:
    return around(radius * 1.1, 6, 0, centre) if side else around(radius, 48, 0, centre)


@lru_cache(256)
def _token(pixels: int, side: int, glyph: str, facing: int | None, dimmed: bool, covered: bool) -> Surface:
    sketch = Sketch(pixels, 1.7)
    edge = max(0.09, 1.2 / pixels)
    colour = mix(SIDES[side], SLATE, 0.68 if dimmed else 0.35 if covered else 0)
    rim = mix(colour, WHITE, 0.2 if dimmed else 0.68)
    if not covered:
        sketch.shape(_outline(side, 1.06, (0.1, 0.16)), faded(INK, 0.4))
    if facing is not None:
        pointer = [out(MIDDLE, facing - 28, 0.9), out(MIDDLE, facing, 1.46), out(MIDDLE, facing + 28, 0.9)]
        sketch.shape(pointer, rim if dimmed or covered else WHITE, edge * 0.9)
    sketch.shape(_outline(side, 1 + edge / 2), INK)
    if covered:
        corners = _outline(side, 0.97 - edge)
        for index in range(6 if side else 8):
            if side:
                (x, y), ends = corners[index], (corners[index - 1], corners[(index + 1) % 6])
                one, other = ((x + (a - x) * 0.26, y + (b - y) * 0.26) for a, b in ends)
                dash = [one, (x, y), other]
            else:
                dash = curve(0.97 - edge, index * 45 - 11, index * 45 + 11, steps=3)
            sketch.stroke(dash, SOFT if dimmed else WHITE, edge * 1.1)
        sketch.shape(_outline(side, 0.94 - 2 * edge), colour)
    else:
        sketch.shape(_outline(side, 1 - edge * 0.7), rim)
        sketch.shape(_outline(side, 1 - edge * 1.7), mix(colour, INK, 0.2))
        sketch.shape(_outline(side, 0.95 - edge * 1.7, (0, -0.05)), colour)
    picture = sketch.done()
    ink = mix(SOFT, colour, 0.25) if dimmed else INK if side else WHITE
    draw_icon(Pen(picture), glyph, picture.get_rect().center, pixels * (0.98 if covered else 1.12), ink)
    return picture


@lru_cache(64)
def _badge(pixels: int, name: str) -> Surface:
    sketch = Sketch(pixels, 1.2)
    sketch.disc(MIDDLE, 1.18, INK)
    sketch.disc(MIDDLE, 0.98, BADGES.get(name, CREAM))
    picture = sketch.done()
    draw_icon(Pen(picture), name, picture.get_rect().center, pixels * 1.45, INK)
    return picture


@lru_cache(16)
def _halo(pixels: int, side: int) -> Surface:
    sketch = Sketch(pixels, 1.1)
    sketch.disc(MIDDLE, 1 + 1.1 / pixels, faded(INK, 0.8), 0.08 + 2.2 / pixels)
    sketch.disc(MIDDLE, 1, mix(SIDES[side], WHITE, 0.55), 0.08)
    return sketch.done()


def draw_token(
    pen: Pen,
    centre: Point,
    radius: float,
    side: int,
    glyph: str,
    *,
    facing: float | None = None,
    dimmed: bool = False,
    covered: bool = False,
    selected: bool = False,
    badges: tuple[str, ...] = (),
) -> None:
    pixels = max(3, round(radius * pen.scale))
    if selected:
        glow(pen, centre, radius * 2.6, SIDES[side], 0.9)
        pen.stamp(_halo(round(pixels * 1.66), side), centre)
    turn = None if facing is None else round(facing / 5) * 5 % 360
    pen.stamp(_token(pixels, side, glyph, turn, dimmed, covered), centre)
    size = max(5, radius * 0.36)
    # The corner that the pointer is in is used last.
    corners = sorted(CORNERS, key=lambda way: turn is not None and abs((way - turn + 180) % 360 - 180) < 40)
    for name, corner in zip(badges, corners, strict=False):
        pen.stamp(_badge(round(size * pen.scale), name), out(centre, corner, radius + size * 0.45))
