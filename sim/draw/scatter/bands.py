"""Where a scatter may end, laid over the terrain: bands of chance per square inch, or separate points."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import groupby, pairwise

import numpy as np
import pygame
from pygame import FRect, Surface

from sim.draw.camera import Camera
from sim.draw.pen import Pen
from sim.draw.terrain import tag_rects
from sim.draw.terrain.levels import on_show
from sim.draw.terrain.shapes import rings
from sim.draw.terrain.view import table_pixels
from sim.draw.theme import BACKDROP, DIVIDER, INK, MUTED, SCATTER, SOFT, Colour, faded, mix, of_height
from sim.table.spread import Spread, scaled_words, to_scale
from sim.table.terrain import Point, toward

THINNEST = 0.000025  # chance per square inch where the first band starts; fixed, so that set-ups compare
RAREST = 0.0001  # the same, for the chance of one separate point
OPACITY = np.linspace(0.34, 0.56, len(SCATTER)).tolist()
ON_ROOFS = (1, 3, 9), (0.55, 0.34, 0.14)  # by height: a pale roof takes a tint far more readily
STEPS = 20  # to the inch, when finding where bands meet
SLACK = 192  # pixels that the aim can move before its rings are drawn again
CLEAR: Colour = (*SCATTER[0][:3], 0)


@lru_cache(64)
def bands(chances: tuple[float, ...]) -> list[tuple[float, float, int]]:
    """Each ring's inner and outer radius and its band, outermost first. Band -1 is too thin to show."""
    # The chance of d inches is spread over the ring from d − ½ to d + ½; the centre copies its neighbour.
    density = [chance / (math.tau * far) for far, chance in enumerate(chances) if far] + [0]
    doublings = np.log2(np.maximum(density, THINNEST / 64) / THINNEST)
    radii = (np.arange(len(density) * STEPS) + 0.5) / STEPS
    if np.diff(np.flatnonzero(density)).max(initial=1) > 1:  # rings with gaps between them stay crisp
        level = np.append(-1, doublings)[np.rint(radii).astype(int)]
    else:
        level = np.interp(radii, np.arange(1, len(density) + 1), doublings)
    band = np.floor(level).clip(-1, len(SCATTER) - 1)
    found, start = [], 0
    for index, steps in groupby(band.tolist()):
        end = start + len(list(steps))
        found.append((start / STEPS, end / STEPS, int(index)))
        start = end
    return found[::-1]


@lru_cache(1)
def _sheet(size: tuple[int, int]) -> Surface:
    return Surface(size, pygame.SRCALPHA)


@lru_cache(1)
def _strength(camera: Camera, scale: float, cut: float) -> Surface:
    """How strongly the map shows at each pixel: faintly on roofs, and not at all on their tags."""
    pen = Pen(Surface((0, 0)), scale)
    place = table_pixels(pen, camera)
    mask = Surface(place.size, pygame.SRCALPHA)
    mask.fill("white")
    origin = np.multiply(camera.to_screen((0, 0)), scale) - place.topleft
    inch = np.array([1, -1]) * camera.inch * scale
    outlines = [
        (ring, hole > 0, each.top)
        for each in sorted(on_show(camera.table, cut), key=lambda each: not each.piece.shape.interiors)
        for hole, ring in enumerate(rings(each.piece.shape))
    ]
    for ring, hole, top in outlines:
        share = 1 if hole else float(np.interp(top, *ON_ROOFS))
        pygame.draw.polygon(mask, faded((255, 255, 255), share), (ring * inch + origin).tolist())
    for tag in tag_rects(pen, camera, cut):
        pygame.draw.rect(
            mask, (0, 0, 0, 0), pen.pixels(tag).move(-place.left, -place.top), 0, round(5 * scale)
        )
    return mask


@lru_cache(2)
def _rings(
    size: tuple[int, int], middle: tuple[int, int], inch: float, chances: tuple[float, ...]
) -> Surface:
    picture = Surface(size, pygame.SRCALPHA)
    picture.fill(CLEAR)
    furthest = math.hypot(max(middle[0], size[0] - middle[0]), max(middle[1], size[1] - middle[1]))
    seen = [ring for ring in bands(chances) if ring[0] * inch < furthest]
    for inner, outer, band in seen:
        if band >= 0:
            far = round(min(outer * inch, furthest + 2))
            thick = far - round(inner * inch) + 1 if inner else 0
            pygame.draw.circle(picture, faded(SCATTER[band], OPACITY[band]), middle, far, thick)
    # A brighter contour hides the steps in each band's edge.
    for (_, _, outside), (_, radius, inside) in pairwise(seen):
        band = max(inside, outside)
        colour = faded(mix(SCATTER[band], SOFT, 0.15), OPACITY[band] + 0.12)
        pygame.draw.aacircle(picture, colour, middle, round(radius * inch) + 1, 2)
    picture.set_alpha(None)  # so that a blit copies it, opacity and all
    return picture


def draw_scatter(
    pen: Pen, camera: Camera, aim: Point, chances: Sequence[float], cut: float = math.inf
) -> None:
    """`chances[d]` is the chance of scattering d whole inches, on any bearing alike."""
    if not (place := table_pixels(pen, camera)):
        return
    x, y = camera.to_screen(aim)
    x, y = round(x * pen.scale) - place.left, round(y * pen.scale) - place.top
    spare = -x % SLACK, -y % SLACK
    size, middle = (place.width + SLACK, place.height + SLACK), (x + spare[0], y + spare[1])
    inch = to_scale(camera.inch, camera.table.unit) * pen.scale
    picture = _rings(size, middle, inch, tuple(map(float, chances)))
    sheet = _sheet(place.size)
    sheet.blit(picture, (0, 0), (spare, place.size))
    sheet.blit(_strength(camera, pen.scale, cut), special_flags=pygame.BLEND_RGBA_MULT)
    pen.surface.blit(sheet, place)


def draw_points(pen: Pen, camera: Camera, aim: Point, spread: Spread, cut: float = math.inf) -> None:
    """A dot for each end of a spread with `directions`, on spokes. The likelier, the larger and brighter."""
    centre = spread.centre(aim)
    x, y, chances = spread.ends(aim).on(camera.table)
    doublings = np.floor(np.log2(chances / RAREST)).clip(-1, len(SCATTER) - 1).astype(int)
    pitch = camera.inch * np.diff(spread.radii).min(initial=to_scale(2, spread.unit))
    largest = min(max(0.52 * pitch, 3), 10)
    tags = [tag.inflate(4, 4) for tag in tag_rects(pen, camera, cut)]
    with pen.clipped(camera.table_rect):
        longest = min(spread.radii.max(initial=0), math.hypot(*camera.table.outline().bounds[2:]))
        for bearing in spread.bearings:
            tip = toward(centre, bearing, longest)
            pen.line(camera.to_screen(centre), camera.to_screen(tip), mix(of_height(0), SOFT, 0.25))
        for index in np.argsort(chances).tolist():
            band = int(doublings[index])
            at = camera.to_screen((x[index], y[index]))
            radius = largest * (band + 3) / (len(SCATTER) + 2) if band >= 0 else 1
            if not any(tag.collidepoint(at) for tag in tags):
                pen.stamp(_dot(band, max(1, round(radius * pen.scale))), at)


@lru_cache(64)
def _dot(band: int, radius: int) -> Surface:
    picture = Surface((2 * radius + 5, 2 * radius + 5), pygame.SRCALPHA)
    middle = radius + 2, radius + 2
    pygame.draw.aacircle(picture, INK, middle, radius + 1)
    pygame.draw.aacircle(picture, _dot_colour(band), middle, radius)
    return picture


def _dot_colour(band: int) -> Colour:
    return mix(SCATTER[max(0, band)], SOFT, 0.2)


def draw_spread_key(pen: Pen, bottom_left: Point, what: str, spread: Spread) -> FRect:
    """The key to whichever map a spread has. `what` is "Landing" or "Impact"."""
    if spread.directions:
        return draw_legend(pen, bottom_left, f"{what} chance, % at each point", dots=True)
    square = "square inch" if spread.unit == "in" else f"{scaled_words(1, spread.unit)} square"
    return draw_legend(pen, bottom_left, f"{what} chance, % per {square}")


def draw_legend(pen: Pen, bottom_left: Point, title: str, dots: bool = False) -> FRect:
    """The key to the bands, in per cent per square inch; or to the dots, in per cent."""
    width = max(236, pen.width(title, 12) + 20)
    return pen.stamp(_legend(pen.scale, width, title, dots), bottom_left, "bottomleft")


@lru_cache(4)
def _legend(scale: float, width: float, title: str, dots: bool) -> Surface:
    card = FRect(0, 0, width, 58)
    pen = Pen(Surface((round(width * scale), round(card.height * scale)), pygame.SRCALPHA), scale)
    pen.box(card, faded(BACKDROP, 0.9), 6, DIVIDER)
    pen.text(title, (card.left + 10, card.top + 14), 12, SOFT)
    least = RAREST if dots else THINNEST
    step = (width - 20) / len(SCATTER)
    for band, colour in enumerate(SCATTER):
        left = card.left + 10 + band * step
        if dots:
            pen.disc((left + step / 2, card.top + 31), 2.5 + 0.6 * band, _dot_colour(band))
        else:
            pen.box(FRect(left, card.top + 25, step, 11), mix(of_height(0), colour, OPACITY[band] + 0.15))
        if band % 2 == 0:
            pen.box(FRect(left, card.top + 25, 1, 15), SOFT)
            words, at = f"{least * 100 * 2**band:g}", (left, card.top + 47)
            pen.text(words, at, 10.5, MUTED, anchor="center" if band else "midleft")
    return pen.surface
