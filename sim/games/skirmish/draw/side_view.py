"""A cut through the table that explains which level a blast reached, or what blocks a line of sight."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

import pygame
from pygame import FRect, Surface

from sim import words
from sim.draw.icons import draw_icon
from sim.draw.labels import Labels
from sim.draw.marks import draw_dashed
from sim.draw.pen import Pen
from sim.draw.sketch import WHITE, Sketch, curve, flipped, glow, pairs, star
from sim.draw.theme import (
    DIVIDER,
    HIT,
    INK,
    MUTED,
    OBSTRUCTED,
    ON_TARGET,
    SIDES,
    SOFT,
    TEXT,
    Colour,
    faded,
    mix,
)  # fmt: skip
from sim.games.skirmish.draw.section import Section, Slice, along, draw_slice, sky, slices
from sim.table.sight import Ray
from sim.table.table import Table
from sim.table.terrain import Body, Piece, Point, Spot, apart

AXIS, FOOT = 28, 18  # room for the heights at the left, and for the caption below
DISTANT: Colour = (43, 46, 66)
EARTH: Colour = (58, 55, 66)
SIZE = 11
FigureKind = Literal["fighter", "ship", "wreck"]


@dataclass(frozen=True)
class Figure:
    body: Body
    side: int
    kind: FigureKind
    label: str = ""
    colour: Colour = TEXT
    fallen: bool = False


@dataclass(frozen=True)
class Beam:
    at: Spot
    radius: float
    penetrating: bool
    struck: bool
    walls: tuple[Piece, ...] = ()  # those near it that would shelter a fighter on its level


@dataclass(frozen=True)
class SightLine:
    ray: Ray  # the one that decided; the cut runs along it
    arrives: Ray | None = None  # one in the same cut that gets past whatever stops the first
    label: str = ""  # for what stops it


def draw_side_view(
    pen: Pen,
    rect: FRect,
    table: Table,
    start: Point,
    end: Point,
    *,
    figures: Sequence[Figure] = (),
    beam: Beam | None = None,
    sight: SightLine | None = None,
) -> None:
    """Heights have their own scale, so that a long cut stays readable."""
    if apart(start, end) < 0.01:
        start, end = (start[0] - 5, start[1]), (start[0] + 5, start[1])
    if rect.width > 2 * AXIS and rect.height > 2 * FOOT:
        picture = _picture(pen.pixels(rect).size, pen.scale, table, start, end, tuple(figures), beam, sight)
        pen.stamp(picture, rect.topleft, "topleft")


@lru_cache(4)
def _picture(
    size: tuple[int, int],
    scale: float,
    table: Table,
    start: Point,
    end: Point,
    figures: tuple[Figure, ...],
    beam: Beam | None,
    sight: SightLine | None,
) -> Surface:
    pen = Pen(sky(size).copy(), scale)
    cut = slices(table, start, end)
    tops = [part.piece.top for part in cut] + [each.body.at[2] + each.body.height for each in figures]
    tops += [beam.at[2] + 1] if beam else []
    tops += [sight.ray.start[2], sight.ray.end[2]] if sight else []
    plot = FRect(AXIS, 0, pen.area.width - AXIS, pen.area.height - FOOT)
    # In steps of three, so that the scale holds still as the cursor moves.
    section = Section(start, end, plot, (3 * math.ceil(max([6, *tops]) / 3 - 0.1) + 1) * 1.12)
    labels = Labels(pen, plot)

    with pen.clipped(plot):
        for part in slices(table, start, end, behind=True):
            pen.box(section.rect(part), DISTANT)
    _axis(pen, section)
    with pen.clipped(plot):
        shelter = _column(pen, section, cut, beam) if beam else None
        for part in cut:
            draw_slice(pen, section, part)
        if beam:
            _beam(pen, section, cut, beam)
        boxes = [_figure(pen, section, figure) for figure in figures]
        labels.avoid(*boxes)
        if sight:
            _sight(pen, section, cut, sight, labels)
    if beam:
        x, y = section.project(beam.at)
        labels.avoid(FRect(x - 6, 0, 12, plot.bottom if beam.penetrating else y))
    for figure, box in zip(figures, boxes, strict=True):
        if figure.label and box.colliderect(plot):
            way = (300 if box.centerx < section.project(beam.at)[0] else 60) if beam else 0
            clear = min(max(box.size) / 2, 24)
            labels.add(figure.label, box.center, figure.colour, INK, clear=clear, prefer=way, size=SIZE)
    if shelter and not any(
        figure.label and shelter.colliderect(box) for figure, box in zip(figures, boxes, strict=True)
    ):
        labels.add("sheltered", (shelter.centerx, shelter.centery - 12), INK, ON_TARGET, size=SIZE)
    if beam:
        text = "Hits every level" if beam.penetrating else "Beam stops here"
        # Keep it in the sky: off the dome, and above the level struck.
        labels.avoid(FRect(x - 26, y - 1.8 * section.up, 52, plot.height))
        labels.avoid(FRect(0, y - 4, plot.right, plot.height))
        labels.add(text, (x, y), INK, TEXT, edge=MUTED, clear=12, prefer=35, size=SIZE)
    labels.draw()
    _caption(pen, section, beam)
    pen.box(pen.area, None, 0, DIVIDER)
    return pen.surface


def _axis(pen: Pen, section: Section) -> None:
    for height in range(0, math.ceil(section.ceiling), 3 * math.ceil(6 / section.up)):
        y = section.at(0, height)[1]
        if y > 8:
            pen.box(FRect(AXIS - 2, y, section.plot.width + 2, 1 / pen.scale), (52, 57, 78))
            pen.text(words.inches(height), (AXIS - 4, y if height else y - 7), 10, MUTED, anchor="midright")


def _caption(pen: Pen, section: Section, beam: Beam | None) -> None:
    foot = FRect(0, section.plot.bottom, pen.area.width, FOOT)
    pen.box(foot, EARTH)
    pen.box(FRect(foot.topleft, (foot.width, 1)), mix(EARTH, SOFT, 0.35))
    text = f"{words.inches(apart(section.start, section.end), 0)} from side to side"
    x = section.plot.centerx
    if beam:
        text, x = f"blast {words.inches(2 * beam.radius)} wide", section.project(beam.at)[0]
    half = pen.width(text, 10) / 2 + 6
    pen.text(text, (min(max(x, half), foot.right - half), foot.centery), 10, SOFT, anchor="center")


def _column(pen: Pen, section: Section, cut: list[Slice], beam: Beam) -> FRect | None:
    """Tint the space under the blast, and return the tallest open part of it if that gives shelter."""
    inches = along(section.start, section.end, beam.at)
    over = [part.piece for part in cut if part.first <= inches <= part.last and part.piece.base < beam.at[2]]
    floor, gaps = 0.0, []
    for piece in sorted(over, key=lambda piece: piece.base):
        gaps.append((piece.base - floor, piece.base))
        floor = max(floor, piece.top)
    tall, roof = max(gaps, default=(0, 0))
    if tall < 0.5 and not beam.penetrating:
        return None
    colour, width = HIT if beam.penetrating else ON_TARGET, 2 * beam.radius * section.across
    column = FRect(section.at(inches - beam.radius, beam.at[2]), (width, beam.at[2] * section.up))
    tint = Surface(pen.pixels(column).size)
    tint.fill(colour)
    tint.set_alpha(40)
    pen.stamp(tint, column.topleft, "topleft")
    for y in range(int(column.top), int(column.bottom), 7):
        for x in (column.left, column.right - 1):
            pen.box(FRect(x, y, 1, 4), colour)
    return None if beam.penetrating else FRect(column.left, section.at(0, roof)[1], width, tall * section.up)


@lru_cache(8)
def _dome(width: int, height: int, line: float) -> Surface:
    sketch = Sketch(width, max(1, height / width) + line / width, tint=HIT)
    rim = [(x, y * height / width) for x, y in curve(1, -90, 90, steps=32)]
    sketch.shape(rim, faded(HIT, 0.3))
    sketch.stroke(rim, HIT, line / width)
    return sketch.done()


def _between_walls(section: Section, cut: list[Slice], beam: Beam) -> FRect:
    """The part of the plot that no wall keeps the blast from."""
    inches = along(section.start, section.end, beam.at)
    walls = [part for part in cut if part.piece in beam.walls]
    lefts = [section.at(part.last, 0)[0] for part in walls if part.last <= inches]
    rights = [section.at(part.first, 0)[0] for part in walls if part.first >= inches]
    left = max(lefts, default=section.plot.left)
    right = min(rights, default=section.plot.right)
    return FRect(left, section.plot.top, right - left, section.plot.height)


def _beam(pen: Pen, section: Section, cut: list[Slice], beam: Beam) -> None:
    x, y = section.project(beam.at)
    wide = min(beam.radius * section.across, section.plot.width / 2)
    tall = min(wide, 2 * section.up)
    with pen.clipped(_between_walls(section, cut, beam)):
        pen.stamp(_dome(max(2, round(wide * pen.scale)), round(tall * pen.scale), 1.5 * pen.scale), (x, y))
    foot = section.plot.bottom if beam.penetrating else y
    if not beam.struck:
        draw_dashed(pen, [(x, foot), (x, 0)], HIT, 2)
        return
    glow(pen, (x, y), 52, HIT, 0.6)
    for width, colour in ((16, faded(HIT, 0.22)), (10, faded(HIT, 0.7)), (6, (255, 196, 210)), (3, WHITE)):
        pen.box(FRect(x - width / 2, 0, width, foot), colour)
    flash = Sketch(14 * pen.scale, tint=WHITE)
    flash.shape(star(1, 0.4, 9), WHITE)
    pen.stamp(flash.done(), (x, y - 1))


@lru_cache(64)
def _person(pixels: int, side: int, leftward: bool, fallen: bool) -> Surface:
    """One unit tall, about its waist."""
    sketch = Sketch(pixels, 0.7, (78 if leftward else -78) if fallen else 0)
    colour = mix(SIDES[side], INK, 0.25 if fallen else 0)
    limbs = [
        (pairs(-0.17, 0.43, -0.08, 0.24, -0.02, 0.04, 0.13, 0.22, 0.14, 0.43), colour, 0.14),
        (pairs(0, -0.14, -0.02, 0.04), colour, 0.24),
        (pairs(0.02, -0.37, 0.03, -0.37), mix(colour, WHITE, 0.3), 0.25),
        *([] if fallen else [(pairs(0.08, -0.12, 0.44, -0.14), SOFT, 0.08)]),
        (pairs(0, -0.15, 0.12, -0.02, 0.25, -0.09), colour, 0.1),
    ]
    for outline in (True, False):
        for points, paint, width in limbs:
            line = flipped(points) if leftward else points
            sketch.stroke(line, INK if outline else paint, width + outline * 2.2 / pixels)
    return sketch.done()


@lru_cache(16)
def _ship(size: tuple[int, int], side: int, wrecked: bool) -> Surface:
    sketch = Sketch(64, 1, 7 if wrecked else 0)
    colour, hull, steel = SIDES[side], (238, 242, 247), (110, 121, 142)
    for x in (-0.45, 0.45):
        sketch.stroke(pairs(x * 0.8, 0.2, x, 0.44, x - 0.1, 0.45, x + 0.1, 0.45), steel, 0.06)
    for corners, paint in (
        (pairs(-0.88, -0.46, -0.7, -0.46, -0.38, -0.14, -0.8, -0.08), colour),
        (pairs(-0.95, -0.1, -0.7, -0.08, -0.7, 0.1, -0.95, 0.12), steel),
        (pairs(-0.84, -0.14, -0.3, -0.24, 0.42, -0.24, 0.74, -0.04, 0.96, 0.1, 0.86, 0.22, 0.5, 0.3,
               -0.5, 0.3, -0.84, 0.12), hull),
        (pairs(0.36, -0.17, 0.46, -0.17, 0.68, -0.02, 0.36, -0.02), (44, 92, 150)),
        (pairs(-0.52, 0, 0.1, -0.04, 0.24, 0.08, 0.1, 0.2, -0.52, 0.17), colour),
    ):  # fmt: skip
        sketch.shape(corners, paint, 0.025)
    if wrecked:
        sketch.surface.fill((150, 134, 128), special_flags=pygame.BLEND_RGB_MULT)
        sketch.stroke(pairs(0.02, -0.22, -0.1, -0.04, 0.06, 0.08, -0.06, 0.28), (240, 120, 48), 0.06)
    return pygame.transform.smoothscale(sketch.done().subsurface(0, 31, 130, 66), size)


def _figure(pen: Pen, section: Section, figure: Figure) -> FRect:
    x, y = section.project(figure.body.at)
    tall = max(16, figure.body.height * section.up)
    if figure.kind == "fighter":
        person = _person(round(tall * pen.scale), figure.side, x > section.plot.centerx, figure.fallen)
        pen.stamp(person, (x, y - tall * (0.2 if figure.fallen else 0.5)))
        wide, tall = (tall, tall / 2) if figure.fallen else (tall * 0.7, tall)
    else:
        wide = min(max(28, 2 * figure.body.radius * section.across), section.plot.width)
        tall = min(tall, wide * 0.7)
        size = round(wide * pen.scale), round(tall * pen.scale)
        pen.stamp(_ship(size, figure.side, figure.kind == "wreck"), (x, y), "midbottom")
    return FRect(x - wide / 2, y - tall, wide, tall)


def _sight(pen: Pen, section: Section, cut: list[Slice], sight: SightLine, labels: Labels) -> None:
    ray = sight.ray
    if clear := (sight.arrives if ray.stop else ray):
        _ray(pen, section.project(clear.start), section.project(clear.end), ON_TARGET)
    if ray.stop is None:
        if sight.label:
            labels.add(sight.label, section.project(ray.end), OBSTRUCTED, INK, clear=14, prefer=0, size=SIZE)
        return
    inches = along(section.start, section.end, ray.stop)
    for part in cut:
        if part.piece.name == ray.stopped_by and part.first - 0.01 <= inches <= part.last + 0.01:
            pen.box(section.rect(part).inflate(2, 2), None, 0, OBSTRUCTED)
            labels.avoid(section.rect(part))
    stop = section.project(ray.stop)
    draw_dashed(pen, [stop, section.project(ray.end)], SOFT)
    _ray(pen, section.project(ray.start), stop, OBSTRUCTED)
    pen.disc(stop, 5.5, INK)
    draw_icon(pen, "close", stop, 8, OBSTRUCTED)
    labels.avoid(FRect(stop, (0, 0)).inflate(14, 14))
    labels.add(sight.label, stop, OBSTRUCTED, INK, clear=14, prefer=0, size=SIZE)


def _ray(pen: Pen, start: Point, end: Point, colour: Colour) -> None:
    pen.line(start, end, INK, 4)
    pen.line(start, end, colour, 2)
