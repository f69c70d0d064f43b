"""The Hot LZ badge, and the ship on it: seen from above, nose up in a disc of radius 1."""

from functools import lru_cache

import pygame
from pygame import FRect, Surface

from sim.draw.pen import Pen, smooth
from sim.draw.sketch import Sketch, around, flipped, mirrored, pairs, star
from sim.draw.theme import CREAM, INK, SIDES, Colour, mix
from sim.table.terrain import Point

HULL: Colour = (238, 242, 247)
SHADE: Colour = (186, 197, 214)
STEEL: Colour = (84, 94, 114)
GLASS: Colour = (20, 44, 80)
GLINT: Colour = (150, 216, 255)


def outline_width(pixels: int) -> float:
    return max(0.03, 0.9 / pixels)


def plate(sketch: Sketch, half: list[Point], edge: float, x: float = 0) -> None:
    """A white body about the line at `x`, shaded down its right side."""
    sketch.shape([(x + a, b) for a, b in mirrored(half)], HULL, edge)
    sketch.shape([(x + a, b) for a, b in half] + [(x + a * 0.5, b) for a, b in half[::-1]], SHADE)


def sketch_ship(sketch: Sketch, colour: Colour, edge: float) -> None:
    dark = mix(colour, INK, 0.38)
    for way in (-1, 1):
        for corners, paint, outline in (
            (pairs(0.1, -0.62, 0.42, -0.48, 0.42, -0.38, 0.1, -0.36), dark, edge),
            (pairs(0.1, 0.52, 0.46, 0.76, 0.44, 0.87, 0.1, 0.8), colour, edge),
            (pairs(0.2, -0.3, 0.94, 0.04, 0.93, 0.3, 0.2, 0.4), colour, edge),
            (pairs(0.2, 0.26, 0.93, 0.2, 0.93, 0.3, 0.2, 0.4), dark, 0),
            (pairs(0.81, -0.02, 0.87, 0.01, 0.87, 0.2, 0.81, 0.21), HULL, 0),
            (pairs(0.49, 0.4, 0.71, 0.4, 0.68, 0.6, 0.52, 0.6), STEEL, edge),
        ):
            sketch.shape(corners if way > 0 else flipped(corners), paint, outline)
        x = 0.6 * way
        plate(sketch, pairs(0.07, -0.46, 0.12, -0.38, 0.145, -0.2, 0.145, 0.36, 0.11, 0.46), edge, x)
        sketch.shape([(x + a, b) for a, b in mirrored(pairs(0.07, -0.46, 0.12, -0.38, 0.13, -0.3))], dark)
        sketch.disc((x, 0.02), 0.11, INK)
        sketch.shape(star(0.1, 0.035, 8, (x, 0.02)), SHADE)
        sketch.box(x - 0.14, 0.25, x + 0.14, 0.31, colour)
    sketch.shape(mirrored(pairs(0.15, 0.7, 0.12, 0.93)), STEEL, edge)
    plate(
        sketch,
        pairs(0.05, -0.97, 0.14, -0.86, 0.21, -0.62, 0.23, -0.32, 0.3, -0.18, 0.3, 0.48, 0.19, 0.8),
        edge,
    )
    sketch.shape(mirrored(pairs(0.07, -0.78, 0.13, -0.64, 0.145, -0.44, 0, -0.49)), GLASS)
    sketch.shape(pairs(-0.05, -0.74, -0.01, -0.74, -0.04, -0.55, -0.1, -0.53), GLINT)
    sketch.shape(mirrored(pairs(0, -0.34, 0.17, -0.18, 0.17, -0.07, 0, -0.23)), colour)
    sketch.shape(mirrored(pairs(0.13, 0, 0.17, 0.04, 0.17, 0.38, 0.13, 0.42)), colour, edge * 0.35)
    sketch.shape(around(0.125, 6 if colour == SIDES[1] else 24, 0, (0, 0.21)), HULL)
    sketch.shape(mirrored(pairs(0, 0.48, 0.04, 0.58, 0.03, 0.9)), dark)


@lru_cache(4)
def _banner(size: tuple[int, int], slant: float) -> Surface:
    def paint(large: Surface) -> None:
        width, height = large.size
        pygame.draw.polygon(large, CREAM, pairs(0, 0, width, 0, width * (1 - slant), height, 0, height))

    return smooth(size, paint, CREAM)


@lru_cache(4)
def _emblem(pixels: int) -> Surface:
    sketch = Sketch(pixels, 1.12)
    sketch_ship(sketch, SIDES[0], outline_width(pixels))
    return sketch.done()


def draw_logo(pen: Pen, rect: FRect) -> None:
    slant = min(rect.height * 0.36, rect.width * 0.12)
    pen.stamp(_banner(pen.pixels(rect).size, slant / rect.width), rect.topleft, "topleft")
    unit = min(rect.height, rect.width / 3.1)
    size = unit * 0.39
    left = rect.left + (rect.width - slant * 0.7 - unit * 0.86 - pen.width("HOT LZ", size, True)) / 2
    ship = _emblem(max(3, round(unit * 0.36 * pen.scale)))
    pen.stamp(ship, (left + unit * 0.36, rect.centery))
    pen.text("HOT LZ", (left + unit * 0.86, rect.centery), size, INK, bold=True)
