"""Starships seen from above. The first side builds them rounded, and the second like daggers."""

import math
import random
from functools import lru_cache

import numpy as np
from pygame import Surface

from sim.draw.pen import Pen
from sim.draw.sketch import WHITE, Sketch, curve, flipped, mirrored, out, pairs, stamp_faded
from sim.draw.theme import INK, SIDES, Colour, faded, mix
from sim.games.fleet.rules.ships import Ship
from sim.table.terrain import Point

PLATE: Colour = (222, 228, 238)
STEEL: Colour = (96, 106, 126)
DARK: Colour = (52, 56, 70)
FLAMES: tuple[Colour, Colour] = (120, 220, 255), (255, 196, 96)
SOOT: Colour = (34, 30, 36)
EMBER: Colour = (255, 140, 48)
SCARS = 4  # on a ship that has no hull points left
FORMATION = ((0, -0.42), (-0.44, 0.3), (0.44, 0.3), (-0.2, 0.7), (0.2, 0.7))  # the commander first


def length_of(ship: Ship) -> float:
    """In points, at full size."""
    return 46 if ship.design.fighters > 1 else 28 if ship.size == 1 else 26 + 12.5 * ship.size


class _Painter:
    """Draws nose up, in halves of the ship's length."""

    def __init__(self, pixels: int, side: int, daggers: bool, dark: bool) -> None:
        self.sketch = Sketch(pixels, 1.35, -90 if side else 90)
        self.side = side
        self.daggers = daggers
        self.dark = dark
        self.edge = max(1 / pixels, 0.012)
        self.fine = pixels >= 30  # whether small details would show
        self.plate = mix(PLATE, DARK, 0.72) if dark else PLATE
        self.colour = mix(SIDES[side], DARK, 0.55) if dark else SIDES[side]
        self.steel = mix(STEEL, DARK, 0.6 * dark)

    def body(self, half: list[Point], colour: Colour, x: float = 0, y: float = 0) -> None:
        """Lit from above, so the half nearer the planet is shaded."""
        down = -1 if self.side else 1
        self.sketch.shape([(x + a, y + b) for a, b in mirrored(half)], colour, self.edge)
        shade = [(x + down * a * share, y + b) for share, way in ((1, 1), (0.35, -1)) for a, b in half[::way]]
        self.sketch.shape(shade, mix(colour, DARK, 0.3))
        if self.fine:
            self.plating(half, colour, x, y)

    def plating(self, half: list[Point], colour: Colour, x: float, y: float) -> None:
        """Seams across a body, with a lit port between each two."""
        widths, lengths = zip(*half, strict=True)
        for along in np.arange(lengths[0] + 0.24, lengths[-1] - 0.08, 0.16).tolist():
            wide = float(np.interp(along, lengths, widths)) - self.edge
            seam = [(x - wide, y + along), (x + wide, y + along)]
            self.sketch.stroke(seam, mix(colour, DARK, 0.45), self.edge * 0.5)
            port = float(np.interp(along + 0.08, lengths, widths)) * 0.72
            for across in (-port, port) if port > 0.1 else ():
                self.sketch.box(
                    x + across - 0.012,
                    y + along + 0.05,
                    x + across + 0.012,
                    y + along + 0.11,
                    INK if self.dark else STEEL,
                )

    def scars(self, many: int, size: int, beam: float) -> None:
        """Burning holes. Earlier ones stay where they were."""
        chance = random.Random(size)
        for index in range(many):
            y = (0.5, -0.15, 0.2, -0.45)[index]
            centre = beam * 0.26 * (-1) ** index, y
            burns = () if self.dark else ((EMBER, 0.085), (FLAMES[1], 0.04))
            for colour, radius in (SOOT, 0.15), *burns:
                ragged = [out(centre, way, radius * chance.uniform(0.5, 1)) for way in range(0, 360, 30)]
                self.sketch.shape(ragged, colour)

    def both(self, corners: list[Point], colour: Colour, outlined: bool = True) -> None:
        for each in corners, flipped(corners):
            self.sketch.shape(each, colour, self.edge * outlined)

    def flame(self, x: float, y: float, wide: float, long: float) -> None:
        if not self.dark:
            for share, paint in (1, faded(FLAMES[self.side], 0.55)), (0.55, WHITE):
                half = pairs(wide * share, 0, wide * share * 0.8, long * share * 0.4, 0, long * share)
                self.sketch.shape([(x + a, y + b) for a, b in mirrored(half)], paint)

    def fighter(self, x: float, y: float, size: float, lost: bool) -> None:
        dagger = pairs(0, -1, 0.2, -0.1, 0.72, -0.3, 0.62, 0.55, 0.2, 0.7)
        half = dagger if self.daggers else pairs(0.08, -1, 0.24, -0.3, 0.74, 0.4, 0.7, 0.68, 0.2, 0.6)
        outline = [(x + a * size, y + b * size) for a, b in mirrored(half)]
        if lost:
            self.sketch.stroke([*outline, outline[0]], faded(STEEL, 0.8), self.edge)
            return
        self.flame(x, y + 0.6 * size, 0.2 * size, 0.8 * size)
        self.sketch.shape(outline, self.colour, self.edge)
        spine = mirrored(pairs(0.04, -0.95, 0.2, -0.2, 0.18, 0.6))
        self.sketch.shape([(x + a * size, y + b * size) for a, b in spine], self.plate)
        self.sketch.disc((x, y - 0.1 * size), 0.11 * size, INK)

    def rounded(self, size: int, beam: float) -> None:
        pod = beam * 0.24
        for x in (-beam + pod, beam - pod):
            self.flame(x, 0.92, pod * 0.8, 0.3)
        self.flame(0, 0.86, beam * 0.3, 0.4 * (size > 3))
        self.both(pairs(0, 0.1, beam - pod, 0.42, beam - pod, 0.66, 0, 0.6), self.steel)
        if size >= 5:
            deck = pairs(0, -0.5, beam * 0.72, -0.42, beam * 0.84, -0.3, beam * 0.84, 0.02, 0, 0.1)
            self.both(deck, self.steel)
        for x in (-beam + pod, beam - pod):
            self.body(
                [*curve(pod, 0, 90, (0, 0.22 + pod), 5), (pod, 0.84), (pod * 0.7, 0.94)], self.colour, x
            )
        waist = beam * 0.52
        nose = [(a * waist, -0.45 + b * 0.55) for a, b in curve(1, 0, 90, steps=8)]
        self.body(
            [*nose, (waist, -0.05), (waist * 0.76, 0.15), (waist * 0.76, 0.74), (waist * 0.5, 0.88)],
            self.plate,
        )
        self.sketch.shape(mirrored([(a * 0.96, b) for a, b in nose[3:5]]), self.colour)

    def dagger(self, size: int, beam: float) -> None:
        middle = [0.0] if size > 3 else []
        for x in (-beam * 0.42, beam * 0.42, *middle):
            self.flame(x, 0.86, beam * 0.19, 0.38)
        self.both(pairs(beam * 0.3, 0.05, beam, -0.12, beam * 0.94, 0.72, beam * 0.5, 0.95), self.colour)
        if size >= 5:
            self.both(pairs(0, -0.35, beam * 0.62, -0.66, beam * 0.68, -0.1, 0, 0.2), self.steel)
        self.both(pairs(0, 0.6, beam * 0.6, 0.6, beam * 0.56, 0.9, 0, 0.9), self.steel)
        half = pairs(0.01, -1, beam * 0.4, -0.35, beam * 0.4, -0.12, beam * 0.7, 0.42, beam * 0.56, 0.74)
        self.body(half, self.plate)
        self.sketch.shape(mirrored(pairs(0, -0.97, beam * 0.2, -0.66, 0, -0.72)), self.colour)

    def fittings(self, size: int, beam: float) -> None:
        """A turret for each class above the second, and a bridge."""
        sketch = self.sketch
        bore = beam * 0.17
        for index in range(size - 2):
            y = 0.12 - 0.72 * (index + 0.5) / max(2, size - 2)
            for x in -bore * 0.4, bore * 0.4:
                sketch.stroke([(x, y), (x, y - bore * 2.1)], INK, self.edge * 1.1)
            sketch.disc((0, y), bore + self.edge * 0.7, INK)
            sketch.disc((0, y), bore - self.edge * 0.3, self.steel)
            sketch.disc((0, y), bore * 0.4, self.plate)
        top = 0.26 if size > 2 else -0.3
        half = pairs(beam * 0.14, top, beam * 0.26, top + 0.1, beam * 0.26, top + 0.34)
        sketch.shape(mirrored(half), self.colour, self.edge * 0.8)
        sketch.box(-beam * 0.16, top + 0.08, beam * 0.16, top + 0.13, INK if self.dark else WHITE)


@lru_cache(256)
def _hull(
    pixels: int, side: int, daggers: bool, size: int, fighters: int, of: int, dark: bool, scars: int
) -> Surface:
    painter = _Painter(pixels, side, daggers, dark)
    if of > 1:
        for index, (x, y) in enumerate(FORMATION[:of]):
            painter.fighter(x, y, 0.5, index >= fighters)
    elif size == 1:
        painter.fighter(0, 0, 0.95, False)
    else:
        beam = 0.53 - 0.024 * size
        (painter.dagger if daggers else painter.rounded)(size, beam)
        painter.fittings(size, beam)
        painter.scars(scars, size, beam)
    picture = painter.sketch.done()
    return picture.subsurface(picture.get_rect().inflate(0, -2 * int(pixels * (0.45 if size == 1 else 0.75))))


def draw_ship(pen: Pen, ship: Ship, centre: Point, length: float, opacity: float = 1) -> None:
    pixels = max(4, round(length * pen.scale / 2))
    dark = ship.dead or ship.stage == "destroyed"
    scars = math.floor(SCARS * (1 - ship.hull / ship.design.hull) + 0.5)
    daggers = bool(ship.first_side)
    picture = _hull(pixels, ship.side, daggers, ship.size, ship.fighters, ship.design.fighters, dark, scars)
    if opacity < 1:
        stamp_faded(pen, picture, centre, opacity)
    else:
        pen.stamp(picture, centre)
