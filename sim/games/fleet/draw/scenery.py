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


@lru_cache(6)
def sky(size: tuple[int, int], horizon: int, air: int, planet: str, scale: float) -> Surface:
    """In pixels. A planet's name seeds its colours, so that each scenario has its own."""
    chance = random.Random(planet)
    (width, height) = size
    palette = crc32(planet.encode()) % len(AIR)
    picture = Surface(size, 0, 32)
    picture.fill(mix(BACKDROP, (0, 0, 8), 0.3))
    pen = Pen(picture)
    for tint in (70, 60, 150), (30, 80, 140), (110, 50, 110), AIR[palette]:
        glow(pen, (chance.uniform(0, width), chance.uniform(0, horizon * 0.8)), width * 0.5, tint, 0.13)
    for _ in range(int(width * horizon / scale**2 / 1500)):
        at = (chance.uniform(0, width), chance.uniform(0, horizon))
        bright = chance.random() ** 3
        pen.disc(
            at, max(1, scale * (0.5 + 0.7 * bright)), mix(BACKDROP, (210, 222, 255), 0.1 + 0.55 * bright)
        )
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
    edge = 1 / pixels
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
