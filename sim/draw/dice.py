"""Dice at rest and in the air."""

import math
from collections.abc import Sequence
from functools import lru_cache

import pygame
from pygame import FRect, Surface

from sim.dice.sources import ARTILLERY, MISFIRE, faces_of
from sim.draw.pen import Pen
from sim.draw.sketch import Sketch, around, curve, glow, mirrored, pairs
from sim.draw.theme import CARD, CREAM, INK, mix
from sim.table.terrain import Point

PITCH = 1.12  # from one die to the next, in dice
TUMBLING_PITCH = 1.3
SMALLEST = 0.6  # of the size asked for
_CORNERS = pairs(-1, -1, 1, 1, 1, -1, -1, 1)
PIPS: dict[int, list[Point]] = {
    1: [(0, 0)],
    2: _CORNERS[2:],
    3: [*_CORNERS[2:], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


def _rounded(top: float, bottom: float) -> list[Point]:
    return mirrored(
        curve(0.36, 0, 90, (0.64, top + 0.36), 6) + curve(0.36, 90, 180, (0.64, bottom - 0.36), 6)
    )


@lru_cache(256)
def _die(face: int, pixels: int, dimmed: bool, outlined: bool = False, sides: int = 6) -> Surface:
    """Only a d6 has pips. An artillery die is square too, a d8 a diamond, and any other a hexagon."""
    cream = mix(CREAM, CARD, 0.45) if dimmed else CREAM
    lip = mix(cream, (96, 84, 66), 0.45)
    sketch = Sketch(pixels / 2, 1.08, tint=INK if outlined else lip)
    corners = 4 if sides == 8 else 6
    shapes = (
        (_rounded(-1, 1), _rounded(-1, 0.88))
        if sides in (6, ARTILLERY)
        else (around(1.08, corners), around(1, corners, 0, (0, -0.07)))
    )
    sketch.shape(shapes[0], lip, 0.06 if outlined else 0)
    sketch.shape(shapes[1], cream)
    pips = PIPS.get(face, []) if sides == 6 else []
    for x, y in pips:
        sketch.disc((x * 0.49, y * 0.5 - 0.06), 0.26 if face == 1 else 0.19, INK)
    picture = sketch.done()
    if not pips:
        mark = "×" if sides == ARTILLERY and face == MISFIRE else str(face)
        size = pixels * min(0.56, 1 / len(mark))
        at = picture.width / 2, picture.height / 2 - pixels * 0.03
        Pen(picture).text(mark, at, max(1, size), INK, bold=True, anchor="center")
    return picture


def _layout(count: int, size: float, room: float) -> tuple[float, int, int]:
    """Each die's size, the columns and the rows: as few rows as leave the dice readable."""
    for rows in range(1, count + 1):
        columns = math.ceil(count / rows)
        fitted = min(size, room / (columns * PITCH - PITCH + 1))
        if fitted >= size * SMALLEST or columns == 1:
            return fitted, columns, rows
    return 0, 1, 0


def dice_height(count: int, size: float, room: float) -> float:
    fitted, _, rows = _layout(count, size, room)
    return fitted * (rows * PITCH - PITCH + 1) if rows else 0


def draw_dice(
    pen: Pen,
    faces: Sequence[int],
    top_left: Point,
    size: float,
    *,
    room: float,
    dimmed: bool = False,
    sides: int = 6,
) -> FRect:
    fitted, columns, _ = _layout(len(faces), size, room)
    for index, face in enumerate(faces):
        row, column = divmod(index, columns)
        at = top_left[0] + fitted * (column * PITCH + 0.5), top_left[1] + fitted * (row * PITCH + 0.5)
        pen.stamp(_die(face, max(2, int(fitted * pen.scale)), dimmed, False, sides), at)
    return FRect(top_left, (fitted * (columns * PITCH - PITCH + 1), dice_height(len(faces), size, room)))


@lru_cache(64)
def _scatter_die(pixels: int, bearing: int) -> Surface:
    sketch = Sketch(pixels, 1.1, bearing)
    sketch.disc((0, 0), 1.08, INK)
    sketch.disc((0, 0), 1, CREAM)
    for dot in around(0.84, 4, -bearing):
        sketch.disc(dot, 0.06, mix(CREAM, INK, 0.5))
    sketch.shape(mirrored(pairs(0, -0.78, 0.44, -0.06, 0.13, -0.14, 0.13, 0.66)), INK)
    return sketch.done()


def draw_bearing(pen: Pen, centre: Point, radius: float, bearing: float) -> None:
    pen.stamp(_scatter_die(max(2, round(radius * pen.scale)), round(bearing) % 360), centre)


def draw_tumbling(
    pen: Pen, faces: Sequence[int], centre: Point, size: float, progress: float, sides: int = 6
) -> None:
    """The dice bounce in from the left and settle one after another, the last a little before the end."""
    size = min(size, pen.area.width * 0.6 / max(1, len(faces)))
    marks = faces_of(sides)
    for index, face in enumerate(faces):
        left = max(0.0, 1 - max(0, progress) / (0.6 + 0.25 * (index + 1) / len(faces)))
        x = centre[0] + size * (TUMBLING_PITCH * (index - (len(faces) - 1) / 2) - 2.2 * left**2)
        hop = abs(math.sin(left * math.pi * (2.5 + index % 3 * 0.4))) * left
        turns = int(left**1.5 * 9)
        shown = marks[(face + index + turns * 5) % len(marks)] if turns else face
        picture = _die(shown, max(2, round(size * pen.scale)), False, True, sides)
        if left:
            picture = pygame.transform.rotozoom(picture, left**2 * (500 + index % 4 * 70), 1 + hop * 0.25)
        glow(pen, (x + size * 0.06, centre[1] + size * 0.16), size, INK, 0.9 - 0.5 * hop)
        pen.stamp(picture, (x, centre[1] - hop * size * 0.9))
