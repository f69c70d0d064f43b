"""Small supersampled pictures, drawn in their own units about their own centre, with y down."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np
import pygame
from pygame import Rect, Surface

from sim.draw.pen import FINE, Pen
from sim.draw.theme import INK, Colour, faded
from sim.table.terrain import Point

WHITE: Colour = (255, 255, 255)
HOLE: Colour = (0, 0, 0, 0)


def out(start: Point, bearing: float, distance: float) -> Point:
    """The point at that bearing and distance on the screen, where y runs down."""
    angle = math.radians(bearing)
    return start[0] + distance * math.sin(angle), start[1] - distance * math.cos(angle)


def around(radius: float, corners: int, first: float = 0, centre: Point = (0, 0)) -> list[Point]:
    return [out(centre, first + 360 * index / corners, radius) for index in range(corners)]


def star(outer: float, inner: float, rays: int, centre: Point = (0, 0)) -> list[Point]:
    return [out(centre, 180 * index / rays, inner if index % 2 else outer) for index in range(2 * rays)]


def curve(radius: float, first: float, last: float, centre: Point = (0, 0), steps: int = 20) -> list[Point]:
    return [out(centre, first + (last - first) * step / steps, radius) for step in range(steps + 1)]


def pairs(*numbers: float) -> list[Point]:
    return list(zip(numbers[::2], numbers[1::2], strict=True))


def flipped(points: Sequence[Point]) -> list[Point]:
    return [(-x, y) for x, y in points]


def mirrored(half: Sequence[Point]) -> list[Point]:
    """A whole outline from its right half."""
    return [*half, *flipped(half[::-1])]


class Sketch:
    """`unit` pixels to the unit, reaching `reach` units each way. Paint replaces what is under it."""

    def __init__(self, unit: float, reach: float = 1, turn: float = 0, tint: Colour = INK) -> None:
        self._side = 2 * math.ceil(unit * reach) + 2
        self._fine = FINE if self._side < 120 else 2
        self._unit = unit * self._fine
        self._cos, self._sin = math.cos(math.radians(turn)), math.sin(math.radians(turn))
        self.surface = Surface((self._side * self._fine,) * 2, pygame.SRCALPHA)
        self._blank = faded(tint, 0)
        self.surface.fill(self._blank)

    def _at(self, point: Point) -> Point:
        (x, y), middle = point, self.surface.width / 2
        return (
            middle + (x * self._cos - y * self._sin) * self._unit,
            middle + (x * self._sin + y * self._cos) * self._unit,
        )

    def _paint(self, colour: Colour) -> Colour:
        return self._blank if colour == HOLE else colour

    def shape(self, corners: Sequence[Point], colour: Colour, outline: float = 0) -> None:
        if outline:
            self.stroke([*corners, corners[0]], INK, 2 * outline)
        pygame.draw.polygon(self.surface, self._paint(colour), [self._at(corner) for corner in corners])

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        self.shape(pairs(left, top, right, top, right, bottom, left, bottom), colour)

    def disc(self, centre: Point, radius: float, colour: Colour, line: float = 0) -> None:
        thickness = math.ceil(line * self._unit)
        pygame.draw.circle(
            self.surface, self._paint(colour), self._at(centre), radius * self._unit, thickness
        )

    def stroke(self, points: Sequence[Point], colour: Colour, width: float) -> None:
        """A line with round ends and joins."""
        for (x, y), (to_x, to_y) in pairwise(points):
            if length := math.hypot(to_x - x, to_y - y):
                a, b = (to_y - y) * width / 2 / length, (x - to_x) * width / 2 / length
                self.shape(pairs(x + a, y + b, to_x + a, to_y + b, to_x - a, to_y - b, x - a, y - b), colour)
        for point in points:
            self.disc(point, width / 2, colour)

    def done(self) -> Surface:
        return pygame.transform.smoothscale(self.surface, (self._side, self._side))


def stamp_faded(pen: Pen, picture: Surface, centre: Point, opacity: float) -> None:
    """Put down a cached picture translucently, and leave it as it was."""
    picture.set_alpha(round(255 * min(1, max(0, opacity))))
    pen.stamp(picture, centre)
    picture.set_alpha(255)


def in_view(pen: Pen, centre: Point, radius: float) -> tuple[Rect, Rect]:
    """The pixels of the square round a circle, and those of them that can be drawn on."""
    half = max(1, round(radius * pen.scale))
    whole = Rect(round(centre[0] * pen.scale) - half, round(centre[1] * pen.scale) - half, 2 * half, 2 * half)
    return whole, whole.clip(pen.surface.get_clip())


@lru_cache(32)
def _haze(colour: Colour) -> Surface:
    steps = np.linspace(-1, 1, 256)
    picture = Surface((256, 256), pygame.SRCALPHA)
    picture.fill(colour)
    pygame.surfarray.pixels_alpha(picture)[:] = 255 * np.clip(1 - steps**2 - steps[:, None] ** 2, 0, 1) ** 2
    return picture


def glow(pen: Pen, centre: Point, radius: float, colour: Colour, opacity: float = 1) -> None:
    """A soft round light. Only the part in view is made, so it may be of any size."""
    whole, seen = in_view(pen, centre, radius)
    if seen and opacity > 0:
        haze = _haze(colour)
        part = Rect([side * haze.width / whole.width for side in seen.move(-whole.x, -whole.y)])
        picture = pygame.transform.scale(haze.subsurface(part.clip(haze.get_rect())), seen.size)
        picture.set_alpha(round(255 * min(1, opacity)))
        pen.surface.blit(picture, seen)
