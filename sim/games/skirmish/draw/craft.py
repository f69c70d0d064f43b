"""Ships and pods seen from above, nose up in a disc of radius 1."""

import random
from functools import lru_cache
from math import atan2, degrees
from typing import Literal

import pygame
from pygame import FRect, Surface

from sim.draw.logo import GLASS, GLINT, HULL, SHADE, STEEL, outline_width, plate, sketch_ship
from sim.draw.pen import Pen
from sim.draw.sketch import (
    HOLE,
    WHITE,
    Sketch,
    around,
    curve,
    glow,
    out,
    pairs,
    stamp_faded,
)  # fmt: skip
from sim.draw.theme import CREAM, INK, OBSTRUCTED, SIDES, Colour, mix
from sim.table.terrain import Point

CraftKind = Literal["ship", "pod", "supply"]
MIDDLE = (0, 0)

FLAME: Colour = (255, 176, 72)
LARGEST = 160  # pixels of radius; anything larger is stretched from this
SHIP_JETS = pairs(-0.6, 0.6, 0.6, 0.6, 0, 0.9)


def _pod(sketch: Sketch, colour: Colour, edge: float) -> None:
    for way in range(0, 360, 72):
        fin = [out(MIDDLE, way + turn, far) for turn, far in ((-17, 0.6), (-6, 0.96), (6, 0.96), (17, 0.6))]
        sketch.shape(fin, mix(colour, INK, 0.2), edge)
    sketch.disc(MIDDLE, 0.74 + edge, INK)
    sketch.disc(MIDDLE, 0.74, SHADE)
    sketch.disc((-0.04, -0.05), 0.66, HULL)
    for way in range(0, 360, 72):
        sketch.shape(curve(0.62, way + 16, way + 56) + curve(0.45, way + 56, way + 16), colour)
        sketch.stroke([MIDDLE, out(MIDDLE, way, 0.72)], STEEL, edge * 0.7)
    sketch.shape(around(0.3, 5), STEEL, edge * 0.7)
    sketch.disc(MIDDLE, 0.16, GLASS)
    sketch.disc((-0.04, -0.05), 0.07, GLINT)


def _supply(sketch: Sketch, colour: Colour, edge: float) -> None:
    for foot in around(0.82, 4, 45):
        sketch.shape(around(0.17, 4, 0, foot), OBSTRUCTED, edge)
    plate(sketch, pairs(0.44, -0.66, 0.66, -0.44, 0.66, 0.44, 0.44, 0.66), edge)
    sketch.box(-0.66, -0.13, 0.66, 0.13, STEEL)
    sketch.box(-0.13, -0.66, 0.13, 0.66, STEEL)
    sketch.shape(around(0.58, 4, 45), colour, edge * 0.7)
    sketch.shape(around(0.31, 6), WHITE)
    for end in around(0.32, 3, 60):
        sketch.stroke([MIDDLE, end], colour, 0.06)


def _wreck(sketch: Sketch, edge: float) -> None:
    """Scorch what is drawn, break its back and tear pieces off."""
    chance = random.Random(4)
    sketch.surface.fill((184, 168, 160), special_flags=pygame.BLEND_RGB_MULT)
    for at, size in (((0.05, 0.1), 0.3), ((-0.12, -0.42), 0.17)):
        sketch.shape(
            [out(at, way, size * chance.uniform(0.55, 1.1)) for way in range(0, 360, 24)], (32, 27, 30)
        )
    sketch.shape(pairs(0.46, -0.6, 0.62, -0.1, 0.5, 0.04, 0.7, 0.16, 0.62, 0.34, 1.1, 0.5, 1.1, -0.6), HOLE)
    crack = pairs(-0.9, -0.36, -0.36, -0.08, -0.2, -0.2, -0.02, 0, 0.14, -0.12, 0.34, 0.02, 0.5, -0.06)
    sketch.stroke(crack[1:-1], (226, 96, 44), 0.13)
    sketch.stroke(crack, HOLE, 0.08)
    for way in (62, 84, 104, 146, 222, 305, 332):
        at = out(MIDDLE, way, chance.uniform(0.76, 0.94))
        sketch.shape(
            [out(at, way + turn, chance.uniform(0.05, 0.13)) for turn in (0, 130, 220)], STEEL, edge / 2
        )
    for _ in range(7):
        sketch.disc(
            (chance.uniform(-0.14, 0.2), chance.uniform(0.02, 0.3)), chance.uniform(0.015, 0.04), FLAME
        )


@lru_cache(64)
def _craft(pixels: int, side: int, kind: CraftKind, heading: int, wrecked: bool) -> tuple[Surface, Surface]:
    """The craft and its shadow."""
    sketch = Sketch(pixels, 1.12, heading)
    edge = outline_width(pixels)
    {"ship": sketch_ship, "pod": _pod, "supply": _supply}[kind](sketch, SIDES[side], edge)
    if wrecked:
        _wreck(sketch, edge)
    picture = sketch.done()
    shadow = picture.copy()
    shadow.fill((0, 0, 0), special_flags=pygame.BLEND_RGB_MULT)
    return picture, shadow


def _sized(picture: Surface, factor: float) -> Surface:
    return picture if factor == 1 else pygame.transform.smoothscale_by(picture, factor)


def draw_craft(
    pen: Pen,
    centre: Point,
    radius: float,
    side: int,
    kind: CraftKind,
    *,
    heading: float = 0,
    wrecked: bool = False,
    opacity: float = 1.0,
    altitude: float = 0.0,
    thrust: bool = False,
) -> None:
    size = radius * (1 + 0.9 * altitude)
    if not pen.pixels(FRect(centre, (0, 0)).inflate(size * 5, size * 5)).colliderect(pen.surface.get_clip()):
        return
    # In flight its size changes every frame, so one large picture is shrunk to fit.
    ground = max(3, round(radius * pen.scale))
    pixels = min(LARGEST, ground * 2 if altitude else ground)
    picture, shadow = _craft(pixels, side, kind, round(heading / 3) * 3 % 360, wrecked)
    if wrecked:
        glow(pen, centre, radius * 1.5, (12, 9, 10), 0.7 * opacity)
    thrown = out(centre, 140, radius * (0.12 + 1.7 * altitude))
    stamp_faded(pen, _sized(shadow, ground / pixels), thrown, opacity * (0.45 - 0.2 * altitude))
    if thrust:
        for x, y in SHIP_JETS if kind == "ship" else around(0.75, 4, 45):
            jet = out(out(centre, heading + 90, x * size), heading + 180, y * size)
            way = heading + (180 if kind == "ship" else degrees(atan2(x, -y)))
            glow(pen, out(jet, way, size * 0.15), size * 0.5, FLAME, 0.7 * opacity)
            for step in range(5):
                at, wide = out(jet, way, size * 0.1 * step), size * (0.17 - 0.022 * step)
                glow(pen, at, wide, CREAM if step < 3 else FLAME, opacity)
    stamp_faded(pen, _sized(picture, ground * (1 + 0.9 * altitude) / pixels), centre, opacity)
