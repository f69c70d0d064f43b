"""Chips and callouts on a map, placed so that none covers another."""

import math
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from pygame import FRect

from sim.draw.pen import Pen
from sim.draw.theme import HIT, INK, TEXT, Colour, faded, mix
from sim.table.terrain import Point

TURNS = (0, 30, -30, 60, -60, 90, -90, 120, -120, 150, -150, 180)
REACHES = (3, 16, 32, 52, 78, 110, 150)
GAP = 2
CALLOUT_WIDTH, CALLOUT_SIZE, CALLOUT_LINE = 250, 13, 18


class _Label(NamedTuple):
    rect: FRect
    lines: tuple[str, ...]
    size: float
    near: Point
    clear: float
    fill: Colour
    ink: Colour
    edge: Colour | None


def _nearest(rect: FRect, point: Point) -> Point:
    return min(max(point[0], rect.left), rect.right), min(max(point[1], rect.top), rect.bottom)


class Labels:
    """Earlier labels get the better spots. One for which there is no room at all is left out."""

    def __init__(self, pen: Pen, bounds: FRect) -> None:
        self._pen = pen
        self._bounds = bounds.inflate(-2 * GAP, -2 * GAP)
        self._taken: list[FRect] = []
        self._open: list[FRect] = []  # those of the taken on which nothing stands
        self._labels: list[_Label] = []
        self._fixed: list[tuple[FRect, str, Colour, Colour, float]] = []

    def avoid(self, *rects: FRect) -> None:
        self._taken += map(FRect, rects)

    def leave_open(self, rect: FRect) -> None:
        """As `avoid`, but a fixed chip there is still drawn."""
        self.avoid(rect)
        self._open.append(rect)

    def fix(self, rect: FRect, text: str, fill: Colour, ink: Colour, size: float) -> None:
        """A chip that has its own place. It is left out if something to be avoided stands on it."""
        self.avoid(rect)
        self._fixed.append((rect, text, fill, ink, size))

    def add(
        self,
        text: str,
        near: Point,
        fill: Colour,
        ink: Colour,
        *,
        edge: Colour | None = None,
        clear: float = 0,
        prefer: float = 180,
        size: float = 12,
        tries: int | None = None,
    ) -> FRect | None:
        """With few `tries`, it is left out sooner than put far away."""
        width, height = self._pen.chip_size(text, size)
        if rect := self._place((min(width, self._bounds.width), height), near, clear, prefer, tries):
            self._labels.append(_Label(rect, (text,), size, near, clear, fill, ink, edge))
        return rect

    def say(self, sentence: str, near: Point, colour: Colour = HIT) -> FRect | None:
        lines = self._pen.wrap(sentence, min(CALLOUT_WIDTH, self._bounds.width - 20), CALLOUT_SIZE, True)
        if not lines:
            return None
        width = max(self._pen.width(line, CALLOUT_SIZE, True) for line in lines) + 20
        if rect := self._place((width, len(lines) * CALLOUT_LINE + 12), near, 26, 0):
            self._labels.append(
                _Label(rect, lines, CALLOUT_SIZE, near, 10, mix(INK, colour, 0.14), TEXT, colour)
            )
        return rect

    def draw(self) -> None:
        pen = self._pen
        for label in self._labels:
            start = _nearest(label.rect.inflate(-6, -6), label.near)
            length = math.dist(start, label.near)
            if length > label.clear + 14 and self._bounds.collidepoint(label.near):
                share = 1 - label.clear / length
                end = (
                    start[0] + (label.near[0] - start[0]) * share,
                    start[1] + (label.near[1] - start[1]) * share,
                )
                pen.line(start, end, INK, 3.4)
                pen.line(
                    start, end, label.edge or max(label.fill, label.ink, key=lambda c: sum(c[:3]))[:3], 1.3
                )
        for rect, text, fill, ink, size in self._fixed:
            if len(rect.collidelistall(self._taken)) - len(rect.collidelistall(self._open)) == 1:
                pen.chip(text, rect.center, fill, ink, size)
        for rect, lines, size, _, _, fill, ink, edge in self._labels:
            pen.box(rect.inflate(2, 2).move(0, 0.5), faded(INK, 0.7), 6)
            pen.box(rect, fill, 5, edge)
            for index, line in enumerate(lines):
                at = rect.centerx, rect.centery + (index - (len(lines) - 1) / 2) * CALLOUT_LINE
                pen.text(line, at, size, ink, bold=True, anchor="center", room=rect.width - size)

    def _place(
        self, size: Point, near: Point, clear: float, prefer: float, tries: int | None = None
    ) -> FRect | None:
        if size[0] > self._bounds.width + 0.01 or size[1] > self._bounds.height:
            return None
        for centre in islice(self._spots(size, near, clear, prefer), tries):
            rect = FRect((0, 0), size).move_to(center=centre).clamp(self._bounds)
            free = rect.inflate(2 * GAP, 2 * GAP).collidelist(self._taken) < 0
            if free and math.dist(_nearest(rect, near), near) >= clear:
                self._taken.append(rect)
                return rect
        return None

    def _spots(self, size: Point, near: Point, clear: float, prefer: float) -> Iterator[Point]:
        for reach in REACHES:
            for turn in TURNS:
                x, y = math.sin(math.radians(prefer + turn)), -math.cos(math.radians(prefer + turn))
                # The chip's nearest side or corner, not its centre, keeps the distance.
                yield (
                    near[0] + x * (clear + reach) + max(-1, min(1, 2 * x)) * size[0] / 2,
                    near[1] + y * (clear + reach) + max(-1, min(1, 2 * y)) * size[1] / 2,
                )
        left, top, width, height = self._bounds
        grid = ((left + width * x / 14, top + height * y / 14) for x in range(15) for y in range(15))
        yield from sorted(grid, key=lambda spot: math.dist(spot, near))
