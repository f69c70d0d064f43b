"""What a stand looks like. That follows from its profile, so a user's own kind of stand needs no picture."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Literal, NamedTuple

import pygame
from pygame import Surface

from sim.draw.pen import Pen
from sim.draw.sketch import WHITE, Sketch, around, curve, mirrored, pairs, star
from sim.draw.theme import INK, OVERSHOOT, SIDES, Colour, faded, mix
from sim.draw.tokens import SLATE
from sim.games.massed.rules.units import Profile
from sim.table.terrain import Point

Arm = Literal["none", "rifle", "heavy", "blade", "staff"]
Mount = Literal["foot", "bike", "dug in", "vehicle"]

FAST = 20  # cm a turn, which nobody does on foot
SHORT = 25  # cm: the range of a weapon that is carried in one hand
SQUAD = 19  # pixels of radius from which there is room for more than one figure
REACH = 1.6  # radii from a stand's centre to the edge of its picture
STEEL: Colour = (188, 196, 208)
SANDBAG: Colour = (186, 168, 132)
SKIN: Colour = (232, 200, 170)
# The units of a side take these in turn, so that neighbours differ.
TINTS: tuple[tuple[Colour, ...], ...] = (
    (SIDES[0], (64, 204, 244), (112, 128, 255), (140, 190, 255)),
    (SIDES[1], (255, 184, 84), (238, 104, 44), (240, 160, 116)),
)


class Look(NamedTuple):
    mount: Mount
    arm: Arm
    armoured: bool
    guns: int


def look_of(profile: Profile) -> Look:
    weapons = profile.weapons
    mount: Mount = "foot"
    if profile.vehicle:
        mount = "vehicle"
    elif not profile.move:
        mount = "dug in"
    elif profile.move >= FAST:
        mount = "bike"
    arm: Arm = "rifle" if weapons else "none"
    if profile.psyker:
        arm = "staff"
    elif profile.assault > 2 or (profile.assault > 0 and all(each.range <= SHORT for each in weapons)):
        arm = "blade"
    elif any(each.dice > 1 or each.save for each in weapons):
        arm = "heavy"
    return Look(mount, arm, bool(profile.save), len(weapons))


class _Figure:
    """One soldier seen from the side, two units tall, with the origin at the belt."""

    def __init__(self, sketch: Sketch, at: Point, size: float, edge: float) -> None:
        self.sketch = sketch
        self.at = at
        self.size = size
        self.edge = edge
        self.parts: list[tuple[list[Point], Colour, float]] = []

    def add(self, points: Sequence[Point], colour: Colour, width: float = 0) -> None:
        """A line of that width, or with none a filled shape."""
        placed = [(self.at[0] + x * self.size, self.at[1] + y * self.size) for x, y in points]
        self.parts.append((placed, colour, width * self.size))

    def draw(self) -> None:
        """One outline goes round all of the parts, which keeps a tiny figure in one piece."""
        for points, _, width in self.parts:
            self.sketch.stroke(points if width else [*points, points[0]], INK, width + 2 * self.edge)
        for points, colour, width in self.parts:
            if width:
                self.sketch.stroke(points, colour, width)
            else:
                self.sketch.shape(points, colour)


def _body(figure: _Figure, look: Look, side: int, cloth: Colour) -> None:
    dark = mix(cloth, INK, 0.22)
    bulk = 1.4 if look.armoured else 1
    if look.mount == "bike":
        for x in (-0.62, 0.68):
            figure.add([(x, 0.66)], STEEL, 0.62)
            figure.add([(x, 0.66)], SLATE, 0.36)
        figure.add(pairs(-0.6, 0.3, 0.4, 0.3, 0.5, 0, 0.68, 0.66), dark, 0.24)
    elif look.arm == "staff":
        figure.add(pairs(-0.22, -0.4, 0.2, -0.4, 0.42, 0.95, -0.52, 0.95), dark)
    elif look.arm == "heavy" or look.mount == "dug in":
        figure.add(pairs(-0.1, 0.2, -0.22, 0.72, -0.68, 0.74), dark, 0.26 * bulk)
        figure.add(pairs(0, 0.2, 0.38, 0.3, 0.36, 0.76), dark, 0.26 * bulk)
    else:
        figure.add(pairs(-0.1, 0.15, -0.22, 0.55, -0.46, 0.88), dark, 0.25 * bulk)
        figure.add(pairs(0, 0.15, 0.26, 0.48, 0.26, 0.9, 0.38, 0.9), dark, 0.25 * bulk)
    figure.add(pairs(-0.32, -0.3, -0.36, -0.05), mix(cloth, INK, 0.4), 0.26 * bulk)
    figure.add(pairs(-0.02, -0.28, -0.07, 0.08), cloth, 0.44 * bulk)
    head = (0.05, -0.72)
    figure.add([head], cloth if look.armoured else SKIN, 0.42)
    figure.add(curve(0.28, -105, 85, head, 8), cloth)
    if side:
        figure.add(curve(0.33, -95, 25, head, 5), mix(cloth, WHITE, 0.55), 0.14)
    if look.armoured:
        figure.add(pairs(0.1, -0.68, 0.26, -0.68), INK, 0.1)
        figure.add([(-0.1, -0.32)], mix(cloth, WHITE, 0.6), 0.46)


def _arm(figure: _Figure, arm: Arm, cloth: Colour) -> None:
    sleeve = mix(cloth, WHITE, 0.3)
    if arm == "rifle":
        figure.add(pairs(0.1, -0.26, 0.98, -0.4), STEEL, 0.12)
        figure.add(pairs(0.05, -0.24, 0.5, -0.31), SLATE, 0.18)
    elif arm == "heavy":
        figure.add(pairs(-0.7, -0.32, 0.92, -0.56), STEEL, 0.32)
        figure.add(pairs(0.86, -0.55, 1, -0.57), WHITE, 0.42)
        figure.add(pairs(-0.5, -0.35, -0.3, -0.38), SLATE, 0.3)
    elif arm == "blade":
        figure.add(pairs(0.46, -0.36, 0.6, -0.95, 0.92, -1.3, 0.86, -0.84, 0.62, -0.3), WHITE)
        figure.add(pairs(0.38, -0.42, 0.72, -0.28), SLATE, 0.1)
    elif arm == "staff":
        figure.add(pairs(0.58, 0.92, 0.58, -0.7), STEEL, 0.11)
        figure.add(star(0.46, 0.2, 6, (0.58, -0.85)), OVERSHOOT)
        figure.add([(0.58, -0.85)], WHITE, 0.24)
    figure.add(pairs(0, -0.28, 0.24, -0.06, 0.52, -0.26), sleeve, 0.17)


def _base(sketch: Sketch, side: int, paint: Colour, size: float, edge: float) -> None:
    """A circle for the first side and a hexagon for the second, as in every game."""

    def outline(radius: float, centre: Point = (0, 0)) -> list[Point]:
        return around(radius * size * 1.1, 6, 30, centre) if side else around(radius * size, 40, 0, centre)

    sketch.shape(outline(1.03, (0.06, 0.12)), faded(INK, 0.45))
    sketch.shape(outline(1), paint)
    sketch.shape(outline(0.98 - edge * 1.3), mix(paint, INK, 0.62))


def _infantry(pixels: int, look: Look, side: int, paint: Colour, dimmed: bool) -> Surface:
    sketch = Sketch(pixels, REACH)
    edge = max(0.035, 0.7 / pixels)
    # A small stand is drawn larger than life. Its base is not, or it would cover its neighbour's.
    _base(sketch, side, paint, 1 if pixels >= SQUAD else 0.8, max(0.07, edge))
    cloth = mix(paint, WHITE, 0.25 if pixels >= SQUAD else 0.42)
    rifleman = look._replace(arm="rifle")
    if pixels < SQUAD:
        squad = [(look, (-0.1, -0.12), 1.05)]
    elif look.mount != "foot" or look.arm == "staff":
        squad = [(look, (-0.08, -0.2), 0.82)]
    elif look.arm == "heavy":
        squad = [(rifleman, (-0.4, -0.42), 0.56), (look, (0.14, 0.14), 0.7)]
    else:
        squad = [(look, at, 0.56) for at in ((-0.08, -0.62), (-0.55, 0), (0.34, 0.16))]
    for each, at, size in squad:
        figure = _Figure(sketch, at, size, edge)
        _body(figure, each, side, cloth)
        _arm(figure, each.arm, cloth)
        figure.draw()
    if look.mount == "dug in":
        for x, y in pairs(-0.4, 0.34, 0, 0.4, 0.4, 0.34, -0.6, 0.56, 0.6, 0.56, -0.2, 0.68, 0.2, 0.68):
            sketch.stroke([(x - 0.09, y), (x + 0.09, y)], INK, 0.28 + edge)
            sketch.stroke([(x - 0.09, y), (x + 0.09, y)], SANDBAG, 0.28 - edge)
    picture = sketch.done()
    if dimmed:
        picture.fill((185, 185, 190), special_flags=pygame.BLEND_RGB_MULT)
    return picture


def _vehicle(pixels: int, look: Look, side: int, paint: Colour, facing: int) -> Surface:
    """From above. One with no weapon has a cargo bed in place of a turret."""
    sketch = Sketch(pixels, REACH, facing)
    edge = max(0.025, 0.8 / pixels)
    light = mix(paint, WHITE, 0.4)
    dark = mix(paint, INK, 0.55)
    sketch.box(-0.8, -0.92, 0.86, 1, faded(INK, 0.35))
    for x in (-0.58, 0.58):
        sketch.shape(pairs(x - 0.16, -0.9, x + 0.16, -0.9, x + 0.16, 0.9, x - 0.16, 0.9), (38, 40, 50), edge)
        for top in (link * 0.16 - 0.85 for link in range(11)):
            sketch.box(x - 0.15, top, x + 0.15, top + 0.07, mix(SLATE, WHITE, 0.25))
    sketch.shape(mirrored(pairs(0.36, -0.86, 0.52, -0.6, 0.52, 0.82)), mix(paint, INK, 0.25), edge)
    sketch.shape(mirrored(pairs(0.34, -0.83, 0.48, -0.6)), light)
    for top in (0.54, 0.63, 0.72):
        sketch.box(-0.34, top, 0.34, top + 0.045, dark)
    if not look.guns:
        sketch.box(-0.3, -0.52, 0.3, -0.4, INK)
        sketch.shape(mirrored(pairs(0.38, -0.25, 0.38, 0.45)), SANDBAG, edge)
        return sketch.done()
    for x in (-0.3, 0.3)[: look.guns - 1]:
        sketch.shape(pairs(x - 0.04, -1.02, x + 0.04, -1.02, x + 0.04, -0.6, x - 0.04, -0.6), STEEL, edge)
    sketch.disc((0.05, 0.12), 0.47, dark)
    muzzle = -0.8 if look.arm == "rifle" else -1.32
    sketch.shape(
        mirrored(pairs(0.09, muzzle, 0.09, muzzle + 0.16, 0.06, muzzle + 0.18, 0.07, 0)), light, edge
    )
    sketch.shape(mirrored(pairs(0.16, -0.48, 0.2, -0.2)), dark, edge)
    corners = 6 if side else 32
    sketch.shape(around(0.42, corners, 30, (0, 0.05)), light, edge)
    sketch.shape(around(0.35, corners, 30, (0, 0.05)), paint)
    sketch.shape(around(0.12, 16, 0, (0.1, 0.14)), light, edge * 0.6)
    return sketch.done()


@lru_cache(512)
def _picture(pixels: int, look: Look, side: int, tint: int, facing: int, dimmed: bool) -> Surface:
    # Large ones are scaled from a few sizes, so that a zoom does not draw each figure again for every frame.
    drawn = 1 << (pixels - 1).bit_length()
    if SQUAD <= pixels < drawn:
        return pygame.transform.smoothscale_by(
            _picture(drawn, look, side, tint, facing, dimmed), pixels / drawn
        )
    paint = mix(TINTS[side][tint], SLATE, 0.3 if dimmed else 0)
    if look.mount == "vehicle":
        return _vehicle(pixels, look, side, mix(paint, SLATE, 0.4 if dimmed else 0), facing)
    if facing:
        return pygame.transform.flip(_picture(pixels, look, side, tint, 0, dimmed), True, False)
    return _infantry(pixels, look, side, paint, dimmed)


def draw_stand(
    pen: Pen,
    centre: Point,
    radius: float,
    side: int,
    profile: Profile,
    facing: float = 0,
    dimmed: bool = False,
    tint: int = 0,
) -> None:
    """A vehicle turns to its facing. Soldiers stand upright, and look to the left or the right."""
    turned = round(facing / 5) * 5 if profile.vehicle else 180 * int(facing % 360 // 180)
    pixels = max(4, round(radius * pen.scale))
    pen.stamp(_picture(pixels, look_of(profile), side, tint, turned, dimmed), centre)
