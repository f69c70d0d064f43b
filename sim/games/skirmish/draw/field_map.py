"""A value at every node of a grid, as bands of colour laid over the terrain."""

import math
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
import pygame
from pygame import FRect, Surface

from sim.draw.camera import Camera
from sim.draw.pen import Pen
from sim.draw.scatter.bands import THINNEST
from sim.draw.terrain import tag_rects
from sim.draw.terrain.view import table_pixels
from sim.draw.theme import BACKDROP, DIVIDER, HIT, MUTED, SCATTER, SOFT, Colour, faded, mix, of_height
from sim.table.grid import grid_of
from sim.table.shapes import Array, Floats

BANDS = len(SCATTER)
STEPS = [each * 10.0**power for power in range(-3, 2) for each in (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)]
OPACITY = np.linspace(0.46, 0.76, BANDS).tolist()
SHADES = [faded(colour, opacity) for colour, opacity in zip(SCATTER, OPACITY, strict=True)]
LOSS, ILLEGAL = faded(HIT, 0.28), faded(BACKDROP, 0.5)
NOTHING: Colour = (0, 0, 0, 0)
TRIFLE = 0.01


class Scale(NamedTuple):
    """Equal bands, with round numbers between them."""

    low: float
    step: float

    @classmethod
    def fitting(cls, values: Floats, most: float = math.inf) -> Self:
        known = values[~np.isnan(values)]
        low, high = (max(0.0, np.percentile(known, 2)), known.max() - 1e-9) if known.size else (0, 0)
        step = next((each for each in STEPS if each * BANDS >= high - low), STEPS[-1])
        return cls(max(0, min(most, math.ceil(high / step) * step) - BANDS * step), step)


@dataclass(frozen=True, eq=False)
class Field:
    bands: Floats  # at each node, from 0 to BANDS; NaN where there is nothing to show
    below: Colour = NOTHING  # for less than 0
    blank: Colour = NOTHING  # for NaN

    @classmethod
    def of_density(cls, density: Floats) -> Self:
        """In the bands of the scatter map."""
        doublings = np.log2(np.maximum(density, THINNEST / 2) / THINNEST)
        return cls(np.where(density > 0, doublings, np.nan))

    @classmethod
    def of_scores(cls, scores: Floats, scale: Scale, losses: bool) -> Self:
        """With `losses`, a score under 0 gets a colour of its own, and one of next to nothing gets none."""
        bands = (scores - scale.low) / scale.step
        if losses:
            return cls(
                np.where(np.abs(scores) < TRIFLE, np.nan, np.where(scores < 0, -1, bands.clip(0))), LOSS
            )
        return cls(bands, SHADES[0], ILLEGAL)


def draw_field(pen: Pen, camera: Camera, field: Field, cut: float = math.inf) -> None:
    if place := table_pixels(pen, camera):
        pen.surface.blit(_painted(field, camera, pen.scale, cut), place)


@lru_cache(3)
def _painted(field: Field, camera: Camera, scale: float, cut: float) -> Surface:
    pen = Pen(Surface((0, 0)), scale)
    place, step = table_pixels(pen, camera), grid_of(camera.table).step
    (x, y), pitch = camera.to_screen((0, 0)), camera.inch * step
    across = ((np.arange(place.left, place.right) + 0.5) / scale - x) / pitch
    up = (y - (np.arange(place.top, place.bottom) + 0.5) / scale) / pitch

    def enlarged(values: Array) -> Array:
        return _between(_between(values.astype(np.float32), across).T.copy(), up)

    # Blending the values, and only then banding them, keeps the contours sharp at any zoom.
    cover = enlarged(~np.isnan(field.bands))
    bands = enlarged(np.nan_to_num(field.bands)) / np.maximum(cover, 1e-3) + 1
    palette = np.array([field.blank, field.below, *SHADES], np.uint8).view(np.uint32).ravel()
    pixels = palette[(bands.clip(0, BANDS).astype(np.uint8) + 1) * (cover > 0.5)]
    picture = pygame.image.frombytes(pixels.tobytes(), place.size, "RGBA").convert(
        Surface((1, 1), pygame.SRCALPHA)
    )
    for tag in tag_rects(pen, camera, cut):
        hole = pen.pixels(tag).move(-place.left, -place.top)
        pygame.draw.rect(picture, (0, 0, 0, 0), hole, 0, round(5 * scale))
    return picture


def _between(rows: Array, at: Floats) -> Array:
    first = at.clip(0, len(rows) - 2).astype(int)
    share = (at - first).clip(0, 1).astype(np.float32)[:, None]
    return np.asarray(rows[first] + np.diff(rows, axis=0)[first] * share)


def draw_scale(
    pen: Pen, card: FRect, title: str, scale: Scale, chances: bool, other: tuple[str, Colour] | None
) -> None:
    """The key to a field of scores, after the name of any `other` colour that it has."""
    pen.box(card, faded(BACKDROP, 0.9), 6, DIVIDER)
    pen.text(title, (card.left + 10, card.top + 14), 12, SOFT, room=card.width - 20)
    bar = FRect(card.left + 10, card.top + 25, card.width - 20, 11)

    def swatch(left: float, wide: float, shade: Colour) -> None:
        pen.box(FRect(left, bar.top, wide, bar.height), mix(of_height(0), shade, shade[-1] / 255))

    if other:
        swatch(bar.left, 40, other[1])
        pen.text(other[0], (bar.left + 20, card.top + 47), 10.5, MUTED, anchor="center")
        bar.left, bar.width = bar.left + 50, bar.width - 50
    for band, shade in enumerate(SHADES):
        left = bar.left + band * bar.width / BANDS
        swatch(left, bar.width / BANDS, shade)
        if band:
            value = round((scale.low + band * scale.step) * (100 if chances else 1), 4)
            pen.box(FRect(left, bar.top, 1, 15), SOFT)
            pen.text(f"{value:g}", (left, card.top + 47), 10.5, MUTED, anchor="center")
