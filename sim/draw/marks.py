"""Lines, rings and templates laid over the table. Each has a dark outline, to show on any roof."""

import math
import random
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

import pygame
from pygame import FRect, Rect, Surface

from sim.draw.pen import Pen
from sim.draw.sketch import WHITE, Sketch, around, curve, glow, in_view, mirrored, out, pairs
from sim.draw.theme import CREAM, HIT, INK, Colour, faded, mix
from sim.table.terrain import Point

Segment = tuple[Point, Point]
MIDDLE = (0, 0)
DASH, PERIOD = 7, 14
HEAD = 13
LARGEST_KEPT = 500  # pixels of radius, for a ring that is kept as a picture
WIND = (150, 215, 255)


def _view(pen: Pen) -> FRect:
    return FRect([side / pen.scale for side in pen.surface.get_clip()]).inflate(16, 16)


def _bearing(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1]))


def _outlined(pen: Pen, segments: Sequence[Segment], colour: Colour, width: float) -> None:
    scale, surface, line = pen.scale, pen.surface, pygame.draw.aaline
    ends = [((a * scale, b * scale), (c * scale, d * scale)) for (a, b), (c, d) in segments]
    core = max(1, round(width * max(1, scale)))
    for paint, thickness in ((INK, core + 2 * max(1, round(scale * 0.7))), (colour, core)):
        for start, end in ends:
            line(surface, paint, start, end, thickness)


def dashes(pen: Pen, points: Sequence[Point]) -> list[Segment]:
    """The dashes in view, in one rhythm along the whole line."""
    view, gone = _view(pen), 0.0
    found: list[Segment] = []
    for (x, y), end in pairwise(points):
        length = math.dist((x, y), end)
        if length and (seen := view.clipline((x, y), end)):
            across, down = (end[0] - x) / length, (end[1] - y) / length
            first, last = sorted(math.dist((x, y), point) for point in seen)
            for index in range(int((gone + first) / PERIOD), int((gone + last) / PERIOD) + 1):
                a, b = max(0, index * PERIOD - gone), min(length, index * PERIOD + DASH - gone)
                if b > a:
                    found.append(((x + across * a, y + down * a), (x + across * b, y + down * b)))
        gone += length
    return found


def draw_dashed(pen: Pen, points: Sequence[Point], colour: Colour, width: float = 1.5) -> None:
    _outlined(pen, dashes(pen, points), colour, width)


@lru_cache(128)
def _head(pixels: int, bearing: int, colour: Colour) -> Surface:
    sketch = Sketch(pixels, 1.3, bearing)
    sketch.shape(mirrored(pairs(0, 0, 0.46, 1, 0, 0.8)), colour, 0.1)
    sketch.box(-0.08, 0.6, 0.08, 1.05, colour)
    return sketch.done()


def draw_path(pen: Pen, points: Sequence[Point], colour: Colour) -> None:
    legs = [(start, end) for start, end in pairwise(points) if math.dist(start, end) > 0.01]
    if not legs:
        return
    start, tip = legs.pop()
    way = _bearing(start, tip)
    legs.append((start, out(tip, way, -min(HEAD * 0.6, math.dist(start, tip)))))
    _outlined(pen, legs, colour, 2.6)
    for corner, _ in legs[1:]:
        pen.disc(corner, 1.8, colour)
    pen.stamp(_head(round(HEAD * pen.scale), round(way / 2) * 2, colour), tip)


def draw_arrow(pen: Pen, start: Point, end: Point, colour: Colour) -> None:
    draw_path(pen, (start, end), colour)


def draw_wind(pen: Pen, start: Point, end: Point) -> None:
    draw_arrow(pen, start, end, WIND)


def draw_tape(pen: Pen, start: Point, end: Point) -> None:
    way = _bearing(start, end)
    ticks = [(out(at, way + 90, 7), out(at, way - 90, 7)) for at in (start, end)]
    _outlined(pen, [(start, end), *ticks], CREAM, 2)


@lru_cache(16)
def _crosshair(pixels: int, line: float, colour: Colour) -> Surface:
    sketch = Sketch(pixels, 1.45 + line * 2)
    for paint, width in ((INK, line * 2.2), (colour, line)):
        sketch.disc(MIDDLE, 1 + width / 2, paint, width)
        sketch.disc(MIDDLE, line * 0.6 + width / 2, paint)
        for way in range(0, 360, 90):
            sketch.stroke([out(MIDDLE, way, 0.55), out(MIDDLE, way, 1.4)], paint, width)
    return sketch.done()


def draw_aim(pen: Pen, centre: Point, radius: float, colour: Colour) -> None:
    pixels = max(3, round(radius * pen.scale))
    pen.stamp(_crosshair(pixels, 1.9 * pen.scale / pixels, colour), centre)


def draw_ring(pen: Pen, centre: Point, radius: float, colour: Colour, *, dashed: bool = False) -> None:
    if radius <= 0 or not in_view(pen, centre, radius + 3)[1]:
        return
    if dashed:
        view, count = _view(pen), max(6, round(math.tau * radius / PERIOD))
        step = 360 / count
        starts = ((index * step, out(centre, index * step, radius)) for index in range(count))
        arcs = [
            (at, out(centre, way + step * DASH / PERIOD, radius))
            for way, at in starts
            if view.collidepoint(at)
        ]
        _outlined(pen, arcs, colour, 1.5)
    elif radius * pen.scale > LARGEST_KEPT:
        # Short chords look as round, cost less, and can be left out where they are not in view.
        corners = around(radius, round(6 * math.sqrt(radius * pen.scale)), 0, centre)
        view = _view(pen)
        _outlined(
            pen, [ends for ends in pairwise([*corners, corners[0]]) if view.clipline(ends)], colour, 1.5
        )
    else:
        core, edge = max(2, round(1.5 * pen.scale)), max(1, round(0.7 * pen.scale))
        pen.stamp(_ring(round(radius * pen.scale + core / 2), core, edge, colour), centre)


@lru_cache(8)
def _ring(outer: int, core: int, edge: int, colour: Colour) -> Surface:
    half = outer + edge + 2
    picture = Surface((2 * half + 1, 2 * half + 1), pygame.SRCALPHA)
    picture.fill(faded(INK, 0))
    pygame.draw.aacircle(picture, INK, (half, half), outer + edge, core + 2 * edge)
    pygame.draw.aacircle(picture, colour, (half, half), outer, core)
    picture.set_alpha(255, pygame.RLEACCEL)  # so that a blit skips its empty middle
    return picture


@lru_cache(4)
def _template(window: tuple[int, ...], radius: int, struck: bool) -> Surface:
    """`window` is the part to make, in pixels from the centre."""
    picture = Surface(window[2:], pygame.SRCALPHA)
    picture.fill(faded(HIT, 0))
    centre = -window[0], -window[1]
    pygame.draw.circle(picture, faded(HIT, 0.3), centre, radius)
    if struck:
        chance, pen = random.Random(7), Pen(picture)
        glow(pen, centre, radius * 2, HIT, 0.7)
        glow(pen, centre, radius * 0.95, CREAM, 0.85)
        sketch = Sketch(min(radius, 80), 2, tint=CREAM)
        for index in range(36):
            way, near, far = (
                index * 10 + chance.uniform(-4, 4),
                chance.uniform(1.1, 1.3),
                chance.uniform(1.4, 1.9),
            )
            ray = [out(MIDDLE, way - 1.5, near), out(MIDDLE, way, far), out(MIDDLE, way + 1.5, near)]
            sketch.shape(ray, faded(mix(HIT, CREAM, 0.7), chance.uniform(0.45, 0.9)))
        pen.stamp(pygame.transform.smoothscale(sketch.done(), (min(radius, 640) * 4,) * 2), centre)
    return picture


def draw_blast(pen: Pen, centre: Point, radius: float, *, struck: bool = False) -> None:
    whole, seen = in_view(pen, centre, radius * 2 if struck else radius)
    if seen:
        window = tuple(seen.move(-whole.centerx, -whole.centery))
        pen.surface.blit(_template(window, max(1, round(radius * pen.scale)), struck), seen)
        draw_ring(pen, centre, radius, HIT)
        pen.disc(centre, 3.6, INK)
        pen.disc(centre, 2.4, WHITE if struck else HIT)


@lru_cache(4)
def _fan(
    window: tuple[int, ...], radius: int, first: float, last: float, colour: Colour, line: int
) -> Surface:
    picture = Surface(window[2:], pygame.SRCALPHA)
    centre, bands = (-window[0], -window[1]), 24
    edges = [curve(radius * band / bands, first, last, centre, 24) for band in range(bands + 1)]
    for band, (inner, outer) in enumerate(pairwise(edges)):
        left = 1 - band / bands
        pygame.draw.polygon(picture, faded(colour, 0.3 * left), inner + outer[::-1])
        for end in (0, -1) if last - first < 360 else ():
            pygame.draw.aaline(picture, faded(colour, 0.9 * left), inner[end], outer[end], line)
    return picture


def draw_arc(pen: Pen, centre: Point, radius: float, facing: float, spread: float, colour: Colour) -> None:
    """`spread` is the whole angle, half of it to each side of `facing`."""
    whole, seen = in_view(pen, centre, radius)
    first, last = round(facing) - spread / 2, round(facing) + spread / 2
    xs, ys = zip(whole.center, *curve(whole.width / 2, first, last, whole.center, 24), strict=True)
    if seen := seen.clip(Rect(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inflate(4, 4)):
        window = tuple(seen.move(-whole.centerx, -whole.centery))
        pen.surface.blit(_fan(window, whole.width // 2, first, last, colour, round(pen.scale)), seen)
