"""Terrain cut along a line, and drawn as it looks from the side."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import pygame
import shapely
from pygame import FRect, Surface

from sim.draw.pen import Pen
from sim.draw.theme import INK, OBSTRUCTED, Colour, mix, of_height
from sim.table.table import Table
from sim.table.terrain import Piece, Point, Spot, apart

BEHIND = 5  # inches beyond the cut in which pieces still show
WALL: Colour = (92, 99, 117)
LIT: Colour = (246, 210, 130)
UNLIT: Colour = (36, 41, 56)
TINTS: dict[str, Colour] = {"container": (128, 94, 94), "tank": (104, 126, 140), "canopy": (110, 130, 130)}


class Slice(NamedTuple):
    """Where a piece lies, in inches along the cut."""

    piece: Piece
    first: float
    last: float


@dataclass(frozen=True)
class Section:
    """Maps the table to `plot`. Its bottom is the ground, and its top is `ceiling` inches up."""

    start: Point
    end: Point
    plot: FRect
    ceiling: float

    @property
    def across(self) -> float:
        return self.plot.width / apart(self.start, self.end)

    @property
    def up(self) -> float:
        return self.plot.height / self.ceiling

    def at(self, inches: float, height: float) -> Point:
        return self.plot.left + inches * self.across, self.plot.bottom - height * self.up

    def project(self, spot: Spot) -> Point:
        return self.at(along(self.start, self.end, spot), spot[2])

    def rect(self, part: Slice) -> FRect:
        size = (
            max(2, (part.last - part.first) * self.across),
            max(2, (part.piece.top - part.piece.base) * self.up),
        )
        return FRect(self.at(part.first, part.piece.top), size)


def along(start: Point, end: Point, point: Point | Spot) -> float:
    run, rise = end[0] - start[0], end[1] - start[1]
    return ((point[0] - start[0]) * run + (point[1] - start[1]) * rise) / math.hypot(run, rise)


def slices(table: Table, start: Point, end: Point, *, behind: bool = False) -> list[Slice]:
    """What the line passes through, or what stands on its far side, lowest first."""
    line = shapely.LineString([start, end])
    knife = line.buffer(BEHIND, single_sided=True) if behind else line
    pieces = [table.pieces[index] for index in sorted(table.tree.query(knife, "intersects"))]
    if not pieces:
        return []
    cuts = shapely.intersection([piece.shape for piece in pieces], knife)
    parts, owners = shapely.get_parts(cuts, return_index=True)
    found = []
    for part, owner in zip(parts, owners, strict=True):
        if reach := [along(start, end, (x, y)) for x, y in shapely.get_coordinates(part).tolist()]:
            found.append(Slice(pieces[owner], min(reach), max(reach)))
    return sorted(found, key=lambda part: part.piece.top)


@lru_cache(4)
def sky(size: tuple[int, int]) -> Surface:
    ends = Surface((1, 2), 0, 32)
    ends.set_at((0, 0), (15, 19, 31))
    ends.set_at((0, 1), (42, 39, 64))
    return pygame.transform.smoothscale(ends, size)


def draw_slice(pen: Pen, section: Section, part: Slice) -> None:
    rect, piece = section.rect(part), part.piece
    colour = mix(TINTS.get(piece.kind, WALL), of_height(piece.top), 0.12)
    if piece.kind == "walkway":
        _truss(pen, FRect(rect.topleft, (rect.width, max(rect.height, min(9, piece.top * section.up)))))
    elif piece.kind == "pipe":
        pen.box(rect, colour, min(rect.size) / 2, mix(colour, INK, 0.4))
        return
    else:
        pen.box(rect, mix(colour, INK, 0.35))
        pen.box(rect.inflate(-2, 0), colour)
    if piece.kind == "building":
        _windows(pen, section, part)
    elif piece.kind == "tank":
        pen.box(
            FRect(rect.x + rect.w * 0.16, rect.y, rect.w * 0.14, rect.h), mix(colour, (255, 255, 255), 0.14)
        )
        for y in range(12, int(rect.height), 16):
            pen.box(FRect(rect.x, rect.y + y, rect.width, 1), mix(colour, INK, 0.3))
    elif piece.kind in ("container", "canopy"):
        for x in range(3, int(rect.width) - 2, 5):
            pen.box(FRect(rect.x + x, rect.y, 1, rect.height), mix(colour, INK, 0.3))
    cap = mix(OBSTRUCTED, WALL, 0.4) if piece.kind == "barricade" else of_height(max(3, piece.top))
    pen.box(FRect(rect.topleft, (rect.width, min(3, rect.height))), cap)


def _truss(pen: Pen, rect: FRect) -> None:
    steel = of_height(3)
    bays = max(2, round(rect.width / 8))
    for bay in range(bays):
        ys = (rect.top + 2, rect.bottom - 1)[:: 1 if bay % 2 else -1]
        left = rect.left + rect.width * bay / bays
        pen.line((left, ys[0]), (left + rect.width / bays, ys[1]), steel, 0.6)
    pen.box(FRect(rect.left, rect.bottom - 1, rect.width, 1), steel)


def _windows(pen: Pen, section: Section, part: Slice) -> None:
    rect = section.rect(part)
    columns, rows = int((rect.width - 4) / 15), int((rect.height - 3) / 18)
    seed = sum(map(ord, part.piece.name))
    for row in range(rows):
        for column in range(columns):
            x = rect.centerx + (column - (columns - 1) / 2) * 15
            y = rect.top + 2 + (row + 0.5) * (rect.height - 3) / rows
            lit = (seed + row * 5 + column * column * 3 + row * column) % 7 < 3
            pen.box(FRect(round(x) - 3.5, round(y) - 2.5, 7, 5), LIT if lit else UNLIT)
