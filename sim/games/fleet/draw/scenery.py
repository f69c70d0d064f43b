"""Stars, the planet, and what stands on it."""

import random
from functools import lru_cache
from zlib import crc32

import numpy as np
import pygame
from pygame import Surface

from sim.draw.pen import Pen
from sim.draw.sketch import WHITE, Sketch, curve, glow, pairs, stamp_faded
from sim.draw.theme import BACKDROP, SIDES, Colour, mix
from sim.games.fleet.draw.hulls import DARK, PLATE, STEEL
from sim.games.fleet.rules.ships import Site
from sim.table.terrain import Point

SAG = 0.022  # how far the horizon falls at the edges, as a share of the width
AIR = ((70, 130, 200), (60, 160, 160), (170, 110, 110), (120, 110, 200))
LAND = ((38, 62, 70), (44, 66, 52), (72, 54, 48), (52, 52, 74))
GAS: Colour = (128, 66, 170)
LAMP: Colour = (255, 222, 140)
SIZES = {"city": 104.0, "battery": 44.0, "troops": 50.0, "person": 30.0}  # widths, in points


def _clouds(size: tuple[int, int], grain: tuple[int, int], chance: random.Random) -> np.ndarray:
    """Smooth noise from 0 to 1, by x and y."""
    total = np.zeros(size, np.float32)
    for octave in range(4):
        cells = grain[0] << octave, grain[1] << octave
        noise = pygame.image.frombytes(chance.randbytes(cells[0] * cells[1] * 4), cells, "RGBX")
        total += pygame.surfarray.array_red(pygame.transform.smoothscale(noise, size)) / 2**octave
    return total / (255 * 1.875)


def _nebula(size: tuple[int, int], tint: Colour, chance: random.Random) -> Surface:
    """Light to add to the sky: a band of gas across it, with lanes of dust. It is painted small."""
    small = 256, 256
    x = np.linspace(0, 1, small[0])[:, None]
    y = np.linspace(0, 1, small[1])
    off_band = y - 0.75 + 0.6 * x + 0.5 * (_clouds(small, (4, 4), chance) - 0.5)
    gas = np.exp(-((off_band / 0.27) ** 2)) * _clouds(small, (6, 6), chance) ** 1.5
    dust = np.clip(2.6 * _clouds(small, (10, 10), chance) - 0.5, 0.25, 1)
    hue = np.clip(3 * _clouds(small, (3, 3), chance) - 1, 0, 1)[..., None]
    colour = np.array(GAS) * hue + np.array(tint) * (1 - hue)
    light = colour * (0.05 + 0.62 * gas * dust)[..., None]
    return pygame.transform.smoothscale(pygame.surfarray.make_surface(light.astype(np.uint8)), size)


def _moon(radius: int, chance: random.Random) -> Surface:
    """Dim, so that a ship in front of it stands out."""
    size = 2 * radius, 2 * radius
    x = np.linspace(-1, 1, size[0])[:, None]
    y = x.T
    inside = 1 - x**2 - y**2
    lit = np.clip(0.75 * x - 0.45 * y + 0.45 * np.sqrt(np.clip(inside, 0, 1)), 0, 1)
    shade = lit * (0.3 + _clouds(size, (6, 6), chance))
    picture = Surface(size, pygame.SRCALPHA)
    pygame.surfarray.pixels3d(picture)[:] = (
        np.array(BACKDROP) + 6 + np.array((84, 88, 104)) * shade[..., None]
    )
    pygame.surfarray.pixels_alpha(picture)[:] = 255 * np.clip(inside * radius / 2, 0, 1)
    return picture


@lru_cache(6)
def sky(size: tuple[int, int], horizon: int, air: int, planet: str, scale: float) -> Surface:
    """In pixels. A planet's name seeds its colours, so that each scenario has its own."""
    chance = random.Random(planet)
    (width, height) = size
    palette = crc32(planet.encode()) % len(AIR)
    picture = Surface(size, 0, 32)
    picture.fill(mix(BACKDROP, (0, 0, 8), 0.3))
    pen = Pen(picture)
    picture.blit(_nebula(size, AIR[palette], chance), special_flags=pygame.BLEND_RGB_ADD)
    for _ in range(int(width * horizon / scale**2 / 1500)):
        at = (chance.uniform(0, width), chance.uniform(0, horizon))
        bright = chance.random() ** 3
        pen.disc(
            at, max(1, scale * (0.5 + 0.7 * bright)), mix(BACKDROP, (210, 222, 255), 0.1 + 0.55 * bright)
        )
        if bright > 0.9:
            glow(pen, at, 7 * scale, (170, 195, 255), 0.45)
    moon = _moon(max(4, round(horizon * 0.075)), chance)
    pen.stamp(moon, (width * chance.uniform(0.2, 0.36), horizon * chance.uniform(0.12, 0.2)))
    top = max(0, horizon - 2 * air)
    band = width, height - top
    x = np.linspace(-1, 1, width, dtype=np.float32)[:, None]
    y = np.arange(top, height, dtype=np.float32)
    below = (y - horizon - SAG * width * x**2)[..., None]  # pixels under the horizon
    pixels = pygame.surfarray.pixels3d(picture)[:, top:]
    haze = np.clip(1 + below / (2 * air), 0, 1) ** 3.2 * (
        0.55 + 0.35 * _clouds(band, (4, 9), chance)[..., None]
    )
    above = pixels + (np.array(AIR[palette]) - pixels) * haze
    relief = _clouds(band, (9, 12), chance)[..., None]
    land = np.array(LAND[palette]) * (0.55 + 0.7 * relief + 0.22 * np.clip((relief - 0.5) * 40, 0, 1))
    land += (150 - land) * np.clip((_clouds(band, (7, 30), chance)[..., None] - 0.55) * 2.2, 0, 0.5)
    land = land * np.clip(1 - below / (1.5 * (height - horizon)), 0, 1)
    land += (np.array(AIR[palette]) * 0.5 + 70 - land) * np.exp(-np.clip(below, 0, None) / (2.5 * scale))
    pixels[:] = np.clip(above + (land - above) * np.clip(below + 0.5, 0, 1), 0, 255)
    del pixels
    return picture


def _city(sketch: Sketch, name: str, colour: Colour, lit: int, ruined: int, edge: float) -> None:
    """`lit` and `ruined` are in tenths: windows go dark as it empties, and towers fall as people die."""
    chance = random.Random(name)
    for wall, towers in (mix(DARK, STEEL, 0.25), 8), (mix(STEEL, colour, 0.15), 9):
        for index in range(towers):
            x = -0.86 + 1.72 * (index + 0.5) / towers
            tall = chance.uniform(0.45, 1) * (0.8 - 0.55 * abs(x)) * (1 if towers == 8 else 0.8)
            fallen = chance.random() * 10 < ruined
            tall *= 0.35 if fallen else 1
            corners = pairs(
                x - 0.08, 0, x - 0.08, -tall, x + 0.08, -tall * (0.5 if fallen else 1), x + 0.08, 0
            )
            sketch.shape(corners, mix(DARK, (0, 0, 0), 0.3) if fallen else wall, edge * 0.6)
            for floor in range(8):
                for left in x - 0.05, x + 0.015:
                    y = -0.09 - floor * 0.085
                    if chance.random() * 13 < lit and not fallen and y > 0.03 - tall:
                        sketch.box(left, y, left + 0.028, y + 0.03, LAMP)
    sketch.shape(pairs(-0.95, 0.05, -0.9, -0.02, 0.9, -0.02, 0.95, 0.05), colour, edge)


def _figure(sketch: Sketch, x: float, tall: float, colour: Colour, edge: float) -> None:
    corners = pairs(-0.2, 0, -0.14, -0.36, -0.22, -0.68, 0.22, -0.68, 0.14, -0.36, 0.2, 0, 0, -0.2)
    sketch.shape([(x + a * tall, b * tall) for a, b in corners], colour, edge)
    sketch.shape(curve(0.15 * tall, 0, 330, (x, -0.86 * tall), 11), PLATE, edge)


@lru_cache(64)
def _site(pixels: int, kind: str, name: str, side: int, lit: int, ruined: int) -> Surface:
    """Its foot is at the picture's centre."""
    sketch = Sketch(pixels, 1.1 if kind == "city" else 1.9)
    colour = SIDES[side]
    edge = max(1 / pixels, 0.015)
    if kind == "city":
        _city(sketch, name, colour, lit, ruined, edge)
    elif kind == "battery":
        for x in -0.14, 0.16:
            sketch.shape(pairs(x - 0.08, -0.4, x + 0.42, -1.4, x + 0.56, -1.33, x + 0.12, -0.35), PLATE, edge)
        sketch.shape(curve(0.55, -90, 90, (0, -0.25)), colour, edge)
        sketch.shape(pairs(-0.9, 0.08, -0.7, -0.28, 0.7, -0.28, 0.9, 0.08), STEEL, edge)
    elif kind == "troops":
        for x in -0.6, 0, 0.6:
            _figure(sketch, x, 0.9, colour, edge)
            sketch.stroke([(x - 0.08, -0.38), (x + 0.32, -0.85)], WHITE, edge * 1.4)
    else:
        sketch.stroke([(0.5, 0), (0.5, -1.75)], PLATE, edge * 1.4)
        sketch.shape(pairs(0.5, -1.75, 1.2, -1.5, 0.5, -1.25), colour, edge)
        _figure(sketch, -0.1, 1.5, colour, edge)
    return sketch.done()


def draw_site(pen: Pen, site: Site, foot: Point, width: float, opacity: float = 1) -> None:
    city = site.kind == "city"
    lit, ruined = (-(-10 * many // site.full) * city for many in (site.strength, site.dead))
    picture = _site(max(4, round(width * pen.scale / 2)), site.kind, site.name, site.side, lit, ruined)
    stamp_faded(pen, picture, foot, opacity * (1 if city or site.strength else 0.25))
