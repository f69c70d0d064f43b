"""A drawing in inches, which can be painted at any size."""

import math
from collections.abc import Callable
from functools import partial
from itertools import product

import numpy as np
import pygame
from numpy.typing import ArrayLike
from pygame import Rect, Surface

from sim.draw.terrain.shapes import Points, Shape, circle, lengths, polygons, rings
from sim.draw.theme import Colour
from sim.table.terrain import Point

TILE = 1024  # pixels painted at once, which bounds the memory used on a large screen
Placing = Callable[[Points], Points]  # inches to pixels
Mark = Callable[[Surface, Placing, float], None]


class Sketch:
    """Marks in the order that they are painted. A colour with a fourth number is translucent."""

    def __init__(self) -> None:
        self._marks: list[Mark] = []
        self._bounds: list[Points] = []

    def fill(self, shape: Shape, colour: Colour) -> None:
        if parts := [rings(polygon) for polygon in polygons(shape)]:
            # An island is smaller than the shape round it, so it is painted after the hole it lies in.
            parts.sort(key=lambda part: -np.ptp(part[0][:, 0]) if len(parts) > 1 else 0)
            sheer = len(colour) == 4 or any(len(part) > 1 for part in parts)
            self._add(partial(_fill, parts, colour), np.reshape(shape.bounds, (2, 2)), 0, sheer)

    def patches(self, outlines: ArrayLike, colour: Colour) -> None:
        """One outline, or many with the same number of corners."""
        corners = np.asarray(outlines, float)
        if corners.size:
            corners = corners.reshape(-1, *corners.shape[-2:])
            self._add(partial(_patches, corners, colour), corners, 0, len(colour) == 4)

    def discs(self, middles: ArrayLike, radius: float, colour: Colour) -> None:
        rim = circle((0, 0), radius, 12 if radius < 0.2 else 32)
        self.patches(np.reshape(middles, (-1, 1, 2)) + rim, colour)

    def lines(self, ends: ArrayLike, colour: Colour, width: float = 0.04) -> None:
        pairs = np.asarray(ends, float).reshape(-1, 2, 2)
        if pairs.size:
            self._add(partial(_lines, pairs, colour, width), pairs, width, len(colour) == 4)

    def wash(self, picture: Surface, width: float, depth: float) -> None:
        """A soft picture, stretched over the whole table."""
        self._add(partial(_wash, picture, width, depth), np.array([[0, 0], [width, depth]]), 0, False)

    def print(self, picture: Surface, width: float, depth: float) -> None:
        """A sharp picture, stretched over the whole table."""
        self._add(partial(_print, picture, width, depth), np.array([[0, 0], [width, depth]]), 0, False)

    def _add(self, mark: Mark, points: Points, margin: float, sheer: bool) -> None:
        points = points.reshape(-1, 2)
        bounds = np.array([points.min(0) - margin, points.max(0) + margin])
        self._marks.append(partial(_on_glass, mark, bounds) if sheer else mark)
        self._bounds.append(bounds)

    def paint(self, picture: Surface, origin: Point, inch: float) -> None:
        """Fill a picture, with (0, 0) at the pixel `origin` and that many pixels to the inch."""
        scale = np.array([inch, -inch])
        corners = np.array(self._bounds) * scale + origin
        low, high = corners.min(1) - 1, corners.max(1) + 1
        for corner in product(range(0, picture.width, TILE), range(0, picture.height, TILE)):
            tile = Rect(corner, (TILE, TILE)).clip(picture.get_rect())
            # Twice the size, scaled down, gives smooth edges.
            large = Surface((tile.width * 2, tile.height * 2), picture.get_flags() & pygame.SRCALPHA, picture)
            place = partial(_placed, scale * 2, np.subtract(origin, corner) * 2)
            for index in np.flatnonzero(((high >= tile.topleft) & (low <= tile.bottomright)).all(1)):
                self._marks[index](large, place, inch * 2)
            picture.blit(pygame.transform.smoothscale(large, tile.size), tile)


def _placed(scale: Points, shift: Points, points: Points) -> Points:
    return points * scale + shift


def _on_glass(mark: Mark, bounds: Points, surface: Surface, place: Placing, inch: float) -> None:
    """pygame's shapes overwrite, so holes and translucent colours go on a clear sheet first."""
    (left, bottom), (right, top) = np.clip(place(bounds), 0, surface.size).tolist()
    rect = Rect(left, top, right - left + 2, bottom - top + 2)
    glass = Surface(rect.size, pygame.SRCALPHA)
    mark(glass, lambda points: place(points) - rect.topleft, inch)
    surface.blit(glass, rect)


def _fill(parts: list[list[Points]], colour: Colour, surface: Surface, place: Placing, _: float) -> None:
    for outside, *holes in parts:
        pygame.draw.polygon(surface, colour, place(outside).tolist())
        for hole in holes:
            pygame.draw.polygon(surface, (0, 0, 0, 0), place(hole).tolist())


def _patches(outlines: Points, colour: Colour, surface: Surface, place: Placing, _: float) -> None:
    for outline in place(outlines).tolist():
        pygame.draw.polygon(surface, colour, outline)


def _lines(
    pairs: Points, colour: Colour, width: float, surface: Surface, place: Placing, inch: float
) -> None:
    if width * inch < 3.5:
        for start, end in place(pairs).tolist():
            pygame.draw.line(surface, colour, start, end, max(1, round(width * inch)))
        return
    # A polygon covers its own border, which makes it a pixel wider.
    aside = (pairs[:, 1] - pairs[:, 0])[:, ::-1] * [1, -1] / (lengths(pairs)[:, None] + 1e-9)
    aside = aside[:, None] * (width - 1 / inch) / 2
    _patches(np.concatenate([pairs + aside, pairs[:, ::-1] - aside], 1), colour, surface, place, inch)


def _wash(picture: Surface, width: float, depth: float, surface: Surface, place: Placing, _: float) -> None:
    corner, far = place(np.array([[0, depth], [width, 0]]))
    last = np.subtract(picture.size, 1)
    step = (far - corner) / last
    low = np.clip(np.floor(-corner / step), 0, last - 1)
    high = np.clip(np.ceil((surface.size - corner) / step), low + 1, last)
    part = picture.subsurface(low.tolist(), (high - low + 1).tolist())
    half = [math.ceil(side / 2) + 1 for side in (high - low) * step]
    stretched = pygame.transform.scale_by(pygame.transform.smoothscale(part, half), 2)
    surface.blit(stretched, (corner + low * step).tolist())


def _print(picture: Surface, width: float, depth: float, surface: Surface, place: Placing, _: float) -> None:
    corner, far = place(np.array([[0, depth], [width, 0]]))
    step = (far - corner) / picture.size
    low = np.clip(np.floor(-corner / step) - 1, 0, np.subtract(picture.size, 1))
    high = np.clip(np.ceil((surface.size - corner) / step) + 1, low + 1, picture.size)
    part = picture.subsurface(low.tolist(), (high - low).tolist())
    stretched = pygame.transform.smoothscale(part, np.ceil((high - low) * step + 1).tolist())
    surface.blit(stretched, (corner + low * step).tolist())
