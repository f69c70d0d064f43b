"""Ships, pods and torpedoes seen from above, nose up in a disc of radius 1, and the game's badge."""

import random
from functools import lru_cache
from typing import Literal

import pygame
from pygame import FRect, Surface

from sim.draw.pen import Pen, smooth
from sim.draw.sketch import (
    HOLE,
    WHITE,
    Sketch,
    around,
    curve,
    flipped,
    glow,
    mirrored,
    out,
    pairs,
    stamp_faded,
    star,
)  # fmt: skip
from sim.draw.theme import CREAM, INK, OBSTRUCTED, SIDES, Colour, mix
from sim.table.terrain import Point

CraftKind = Literal["ship", "pod", "supply", "torpedo"]
MIDDLE = (0, 0)
HULL: Colour = (238, 242, 247)
SHADE: Colour = (186, 197, 214)
STEEL: Colour = (84, 94, 114)
GLASS: Colour = (20, 44, 80)
GLINT: Colour = (150, 216, 255)
FLAME: Colour = (255, 176, 72)
LARGEST = 160  # pixels of radius; anything larger is stretched from this
JETS = {"ship": pairs(-0.6, 0.6, 0.6, 0.6, 0, 0.9), "torpedo": pairs(0, 0.92)}


def _plate(sketch: Sketch, half: list[Point], edge: float, x: float = 0) -> None:
    """A white body about the line at `x`, shaded down its right side."""
    sketch.shape([(x + a, b) for a, b in mirrored(half)], HULL, edge)
    sketch.shape([(x + a, b) for a, b in half] + [(x + a * 0.5, b) for a, b in half[::-1]], SHADE)


def _ship(sketch: Sketch, colour: Colour, edge: float) -> None:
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
        _plate(sketch, pairs(0.07, -0.46, 0.12, -0.38, 0.145, -0.2, 0.145, 0.36, 0.11, 0.46), edge, x)
        sketch.shape([(x + a, b) for a, b in mirrored(pairs(0.07, -0.46, 0.12, -0.38, 0.13, -0.3))], dark)
        sketch.disc((x, 0.02), 0.11, INK)
        sketch.shape(star(0.1, 0.035, 8, (x, 0.02)), SHADE)
        sketch.box(x - 0.14, 0.25, x + 0.14, 0.31, colour)
    sketch.shape(mirrored(pairs(0.15, 0.7, 0.12, 0.93)), STEEL, edge)
    _plate(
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
    _plate(sketch, pairs(0.44, -0.66, 0.66, -0.44, 0.66, 0.44, 0.44, 0.66), edge)
    sketch.box(-0.66, -0.13, 0.66, 0.13, STEEL)
    sketch.box(-0.13, -0.66, 0.13, 0.66, STEEL)
    sketch.shape(around(0.58, 4, 45), colour, edge * 0.7)
    sketch.shape(around(0.31, 6), WHITE)
    for end in around(0.32, 3, 60):
        sketch.stroke([MIDDLE, end], colour, 0.06)


def _torpedo(sketch: Sketch, colour: Colour, edge: float) -> None:
    sketch.shape(mirrored(pairs(0.2, 0.2, 0.54, 0.58, 0.52, 0.82, 0.2, 0.68)), colour, edge)
    sketch.shape(mirrored(pairs(0.2, -0.48, 0.42, -0.24, 0.42, -0.14)), mix(colour, INK, 0.3), edge)
    sketch.shape(mirrored(pairs(0.15, 0.7, 0.19, 0.93)), STEEL, edge)
    _plate(sketch, pairs(0, -0.98, 0.17, -0.76, 0.26, -0.5, 0.26, 0.52, 0.18, 0.76), edge)
    sketch.shape(mirrored(pairs(0, -0.98, 0.17, -0.76, 0.245, -0.55)), STEEL)
    sketch.box(-0.26, -0.46, 0.26, -0.32, colour)
    sketch.shape(mirrored(pairs(0.11, -0.16, 0.11, 0.24)), colour, edge * 0.5)
    sketch.shape(mirrored(pairs(0, 0.36, 0.04, 0.46, 0.03, 0.88)), mix(colour, INK, 0.38))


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
    edge = max(0.03, 0.9 / pixels)
    {"ship": _ship, "pod": _pod, "supply": _supply, "torpedo": _torpedo}[kind](sketch, SIDES[side], edge)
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
        for x, y in JETS.get(kind, around(0.75, 4, 45)):
            jet = out(out(centre, heading + 90, x * size), heading + 180, y * size)
            way = (
                heading + 180
                if kind in JETS
                else heading + 90 * (1 if x > 0 else -1) + 45 * (1 if x * y > 0 else -1)
            )
            glow(pen, out(jet, way, size * 0.15), size * 0.5, FLAME, 0.7 * opacity)
            for step in range(5):
                at, wide = out(jet, way, size * 0.1 * step), size * (0.17 - 0.022 * step)
                glow(pen, at, wide, CREAM if step < 3 else FLAME, opacity)
    stamp_faded(pen, _sized(picture, ground * (1 + 0.9 * altitude) / pixels), centre, opacity)


@lru_cache(4)
def _banner(size: tuple[int, int], slant: float) -> Surface:
    def paint(large: Surface) -> None:
        width, height = large.size
        pygame.draw.polygon(large, CREAM, pairs(0, 0, width, 0, width * (1 - slant), height, 0, height))

    return smooth(size, paint, CREAM)


def draw_logo(pen: Pen, rect: FRect) -> None:
    slant = min(rect.height * 0.36, rect.width * 0.12)
    pen.stamp(_banner(pen.pixels(rect).size, slant / rect.width), rect.topleft, "topleft")
    unit = min(rect.height, rect.width / 3.1)
    size = unit * 0.39
    left = rect.left + (rect.width - slant * 0.7 - unit * 0.86 - pen.width("HOT LZ", size, True)) / 2
    ship, _ = _craft(max(3, round(unit * 0.36 * pen.scale)), 0, "ship", 0, False)
    pen.stamp(ship, (left + unit * 0.36, rect.centery))
    pen.text("HOT LZ", (left + unit * 0.86, rect.centery), size, INK, bold=True)
