"""Translucent regions on the table, such as reach, sight and objective zones."""

import math
from typing import NamedTuple

import numpy as np
import pygame
import shapely
from pygame import FRect, Rect, Surface

from sim.draw.camera import Camera
from sim.draw.pen import Pen
from sim.draw.terrain.shapes import Points, Shape, polygons, rings
from sim.draw.terrain.view import table_pixels
from sim.draw.theme import INK, Colour, faded

KEPT_PIXELS = 6_000_000
KEPT_AREAS = 48


class _Look(NamedTuple):
    colour: Colour
    opacity: float
    outline: bool
    hatched: bool


# Least recently used first. Each entry holds its shape, so that no other shape can take its id.
_painted: dict[tuple[int, Camera, float, _Look], tuple[Shape, Surface, Rect]] = {}


def draw_area(
    pen: Pen,
    camera: Camera,
    geometry: Shape,
    colour: Colour,
    opacity: float,
    *,
    outline: bool = True,
    hatched: bool = False,
) -> None:
    """Any polygons, holes and all, clipped to the table. Drawing the same shape again is quick."""
    look = _Look(colour, opacity, outline, hatched)
    key = id(geometry), camera, pen.scale, look
    entry = _painted.pop(key, None)
    if entry is None:
        twin = next(
            (old for old, kept in _painted.items() if old[1:] == key[1:] and kept[0] == geometry), None
        )
        entry = (geometry, *(_painted.pop(twin)[1:] if twin else _paint(pen, camera, geometry, look)))
        for old in [old for old in _painted if old[0] == key[0] and old[1] != camera]:
            del _painted[old]
        while (
            len(_painted) > KEPT_AREAS
            or sum(r.w * r.h for _, _, r in _painted.values()) > KEPT_PIXELS * pen.scale
        ):
            del _painted[next(iter(_painted))]
    _painted[key] = entry
    pen.surface.blit(entry[1], entry[2])


def _paint(pen: Pen, camera: Camera, geometry: Shape, look: _Look) -> tuple[Surface, Rect]:
    view = camera.rect.inflate(16, 16)
    frame = shapely.box(*camera.to_table(view.bottomleft), *camera.to_table(view.topright))
    # Not clip_by_rect, which is quicker but fails where it cuts a sliver.
    near = geometry if frame.covers(geometry.envelope) else shapely.make_valid(geometry) & frame
    if near.is_empty:
        return Surface((0, 0)), Rect()
    west, south, east, north = near.bounds
    bounds = FRect(
        camera.to_screen((west, north)), ((east - west) * camera.inch, (north - south) * camera.inch)
    )
    place = pen.pixels(bounds.inflate(6, 6)).clip(table_pixels(pen, camera))
    origin = np.multiply(camera.to_screen((0, 0)), pen.scale) - place.topleft
    inch = np.array([1, -1]) * camera.inch * pen.scale
    picture, clear = Surface(place.size, pygame.SRCALPHA), faded(look.colour, 0)
    picture.fill(clear)
    fill = faded(look.colour, min(1, look.opacity * 2) if look.hatched else look.opacity)
    borders: list[Points] = []
    # The widest first, so that an island is painted after the hole that it lies in.
    for polygon in sorted(polygons(near), key=lambda polygon: polygon.bounds[0] - polygon.bounds[2]):
        for hole, ring in enumerate(rings(polygon)):
            borders.append(ring * inch + origin)
            pygame.draw.polygon(picture, clear if hole else fill, borders[-1].tolist())
    if look.hatched:
        picture.blit(_hatching(place.size, pen.scale), special_flags=pygame.BLEND_RGBA_MULT)
    edge = faded(look.colour, 0.95) if look.outline else fill
    for border in borders if look.outline else ():
        # A dark line under the bright one keeps it plain on a pale roof.
        pygame.draw.lines(picture, faded(INK, 0.55), False, border.tolist(), round(3.6 * pen.scale))
    for border in borders:
        for nudge in ((-0.5, -0.5), (0.1, 0.1)) if look.outline else ((-0.5, -0.5),):
            pygame.draw.aalines(picture, edge, False, (border + np.multiply(nudge, pen.scale)).tolist())
    return picture, place


def _hatching(size: tuple[int, int], scale: float) -> Surface:
    step = round(9 * scale)
    tile = Surface((step * 16, step * 16), pygame.SRCALPHA)
    tile.fill("white")
    wave = np.cos(np.add.outer(*[np.arange(step * 16)] * 2) * math.tau / step)
    pygame.surfarray.pixels_alpha(tile)[:] = 255 * np.clip(wave * 1.6, 0.22, 1)
    sheet = Surface(size, pygame.SRCALPHA)
    for x in range(0, size[0], tile.width):
        for y in range(0, size[1], tile.height):
            sheet.blit(tile, (x, y), special_flags=pygame.BLEND_RGBA_MAX)
    return sheet
