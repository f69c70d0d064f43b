"""Smooth shapes and text on a surface. Positions and sizes are in points; `scale` makes them pixels."""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import pygame
from pygame import FRect, Rect, Surface

from sim.draw.lettering import lacks, measure, render
from sim.draw.theme import TEXT, Colour
from sim.table.terrain import Point

Anchor = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]
FINE = 4  # small shapes are drawn at this many times their size, then scaled down

_width = lru_cache(8192)(measure)
_lettering = lru_cache(2048)(render)


def _fitting(text: str, pixels: int, bold: bool, room: int) -> int:
    """How many of the first characters fit in the room. Each is measured alone, which is quick."""
    for count, char in enumerate(text):
        room -= _width(char, pixels, bold)
        if room < 0:
            return count
    return len(text)


@lru_cache(2048)
def _shortened(text: str, pixels: int, bold: bool, room: int) -> str:
    if _width(text, pixels, bold) <= room:
        return text
    counts = range(1, min(len(text), room))
    fits = bisect_right(counts, room, key=lambda count: measure(text[:count] + "…", pixels, bold))
    return text[:fits].rstrip() + "…"


@lru_cache(2048)
def _wrapped(text: str, pixels: int, bold: bool, room: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and measure(f"{lines[-1]} {word}", pixels, bold) <= room:
            lines[-1] += " " + word
            continue
        if lacks(word):  # Chinese, Japanese and Thai put no spaces between their words
            while 0 < (fits := _fitting(word, pixels, bold, room)) < len(word):
                lines.append(word[:fits])
                word = word[fits:]
        lines.append(_shortened(word, pixels, bold, room))
    return tuple(lines)


def smooth(size: tuple[int, int], paint: Callable[[Surface], object], tint: Colour = (0, 0, 0)) -> Surface:
    """Paint at FINE times the size and scale down. Edges blend toward `tint`, so they get no dark fringe."""
    large = Surface((size[0] * FINE, size[1] * FINE), pygame.SRCALPHA)
    large.fill((*tint[:3], 0))
    paint(large)
    return pygame.transform.smoothscale(large, size)


@lru_cache(512)
def _box(size: tuple[int, int], fill: Colour | None, radius: int, edge: Colour | None, line: int) -> Surface:
    """A rounded box, stretched from one just big enough to hold its corners."""
    corner = min(max(radius, line), size[0] // 2, size[1] // 2)
    small = min(size[0], 2 * corner + 1), min(size[1], 2 * corner + 1)

    def paint(large: Surface) -> None:
        if fill:
            pygame.draw.rect(large, fill, large.get_rect(), 0, radius * FINE)
        if edge:
            pygame.draw.rect(large, edge, large.get_rect(), line * FINE, radius * FINE)

    seed = smooth(small, paint, edge or fill or TEXT)
    box = Surface(size, pygame.SRCALPHA)
    columns, rows = (
        [(0, corner, 0, corner), (corner, have - 2 * corner, corner, want - 2 * corner),
         (have - corner, corner, want - corner, corner)]
        for have, want in zip(small, size, strict=True)
    )  # fmt: skip
    for x, wide, to_x, to_wide in columns:
        for y, tall, to_y, to_tall in rows:
            if wide and tall:
                box.blit(
                    pygame.transform.scale(seed.subsurface(x, y, wide, tall), (to_wide, to_tall)),
                    (to_x, to_y),
                )
    return box


@dataclass(frozen=True)
class Pen:
    surface: Surface
    scale: float = 1

    @property
    def area(self) -> FRect:
        return FRect(0, 0, self.surface.width / self.scale, self.surface.height / self.scale)

    def pixels(self, rect: FRect) -> Rect:
        left, top = round(rect.left * self.scale), round(rect.top * self.scale)
        return Rect(left, top, round(rect.right * self.scale) - left, round(rect.bottom * self.scale) - top)

    @contextmanager
    def clipped(self, rect: FRect) -> Iterator[None]:
        before = self.surface.get_clip()
        self.surface.set_clip(self.pixels(rect).clip(before))
        try:
            yield
        finally:
            self.surface.set_clip(before)

    def stamp(self, picture: Surface, at: Point, anchor: Anchor = "center") -> FRect:
        """Put down a picture that was drawn in pixels."""
        rect = picture.get_rect(**{anchor: (round(at[0] * self.scale), round(at[1] * self.scale))})
        self.surface.blit(picture, rect)
        return FRect([side / self.scale for side in rect])

    def box(
        self, rect: FRect, fill: Colour | None, radius: float = 0, edge: Colour | None = None, line: float = 1
    ) -> None:
        place = self.pixels(rect)
        if rect.width <= 0 or rect.height <= 0:
            return
        place.size = max(1, place.width), max(1, place.height)  # a hairline must not round away
        if fill and len(fill) == 3 and not radius and not edge:
            self.surface.fill(fill, place.clip(self.surface.get_clip()))
        else:
            thickness = max(1, round(line * self.scale)) if edge else 0
            self.surface.blit(_box(place.size, fill, round(radius * self.scale), edge, thickness), place)

    def disc(self, centre: Point, radius: float, colour: Colour, line: float = 0) -> None:
        """A filled circle, or with `line` a ring of that thickness. Opaque colours only."""
        at = centre[0] * self.scale, centre[1] * self.scale
        thickness = max(1, round(line * self.scale)) if line else 0
        pygame.draw.aacircle(self.surface, colour, at, radius * self.scale, thickness)

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        """Opaque colours only."""
        points = [(x * self.scale, y * self.scale) for x, y in corners]
        pygame.draw.polygon(self.surface, colour, points)
        pygame.draw.aalines(self.surface, colour, True, points)

    def line(self, start: Point, end: Point, colour: Colour, width: float = 1) -> None:
        """Opaque colours only."""
        if math.dist(start, end):
            ends = [(x * self.scale, y * self.scale) for x, y in (start, end)]
            pygame.draw.aaline(self.surface, colour, ends[0], ends[1], max(1, round(width * self.scale)))

    def width(self, text: str, size: float = 14, bold: bool = False) -> float:
        return _width(text, round(size * self.scale), bold) / self.scale

    def fitting(self, text: str, room: float, size: float = 14) -> int:
        """How many of a text's first characters fit in the room."""
        return _fitting(text, round(size * self.scale), False, int(room * self.scale))

    def wrap(self, text: str, room: float, size: float = 14, bold: bool = False) -> tuple[str, ...]:
        return _wrapped(text, round(size * self.scale), bold, int(room * self.scale))

    def text(
        self,
        text: str,
        at: Point,
        size: float = 14,
        colour: Colour = TEXT,
        *,
        bold: bool = False,
        anchor: Anchor = "midleft",
        room: float | None = None,
    ) -> FRect:
        """One line, never read as markup, and cut short with an ellipsis if it is wider than `room`."""
        if room is not None:
            text = _shortened(text, round(size * self.scale), bold, math.ceil(room * self.scale))
        return self.stamp(_lettering(text, round(size * self.scale), bold, colour), at, anchor)

    def chip_size(self, text: str, size: float = 12) -> Point:
        return self.width(text, size, True) + size * 1.2, size * 1.7

    def chip(
        self,
        text: str,
        at: Point,
        fill: Colour,
        ink: Colour,
        size: float = 12,
        *,
        anchor: Anchor = "center",
        edge: Colour | None = None,
    ) -> FRect:
        """Bold text on a small rounded label."""
        rect = FRect((0, 0), self.chip_size(text, size))
        setattr(rect, anchor, at)
        self.box(rect, fill, 5, edge)
        self.text(text, rect.center, size, ink, bold=True, anchor="center")
        return rect
