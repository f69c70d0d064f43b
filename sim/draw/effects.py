"""Brief animations. Each is a pure function of `progress`, and leaves nothing behind at 1."""

import math
import random
from functools import cache

import pygame
from pygame import Surface

from sim.draw.pen import Pen
from sim.draw.sketch import WHITE, glow, in_view, out
from sim.draw.theme import CREAM, HIT, INK, Colour, faded, mix
from sim.table.terrain import Point

FIRE: Colour = (255, 140, 48)
FLARE: Colour = (255, 224, 140)
SMOKE: Colour = (30, 27, 32)
DUST: Colour = (196, 184, 166)


@cache
def _spray(count: int) -> tuple[tuple[float, float], ...]:
    """A bearing and a speed for each particle, the same in every frame."""
    chance = random.Random(count)
    return tuple((360 * (index + chance.random()) / count, chance.uniform(0.5, 1)) for index in range(count))


def _eased(progress: float) -> float:
    return 1 - (1 - progress) ** 3


def _wave(pen: Pen, centre: Point, radius: float, colour: Colour, width: float, opacity: float) -> None:
    whole, seen = in_view(pen, centre, radius + 2)
    if seen:
        layer = Surface(seen.size, pygame.SRCALPHA)
        at = whole.centerx - seen.x, whole.centery - seen.y
        pygame.draw.aacircle(layer, colour, at, radius * pen.scale, max(1, round(width * pen.scale)))
        layer.set_alpha(round(255 * min(1, opacity)))
        pen.surface.blit(layer, seen)


def _sparks(pen: Pen, centre: Point, reach: float, colour: Colour, progress: float, count: int) -> None:
    for way, speed in _spray(count):
        if (age := progress / speed) < 1:
            far = reach * speed * _eased(age)
            tail = out(centre, way, far * (0.7 + 0.3 * age))
            pen.line(tail, out(centre, way, far), mix(CREAM, colour, age), 2.4 - 1.6 * age)


def _beam(pen: Pen, foot: Point, width: float, opacity: float) -> None:
    """A shaft of light from the top of the view."""
    view = pen.surface.get_clip()
    height = min(round(foot[1] * pen.scale), view.bottom) - view.top
    if height > 0:
        section = Surface((33, 1), pygame.SRCALPHA)
        for x in range(33):
            light = 1 - abs(x - 16) / 16
            section.set_at(
                (x, 0), faded(mix(HIT, WHITE, min(1, 1.8 * light**3)), min(1, 2 * light**2) * opacity)
            )
        section = pygame.transform.smoothscale(section, (max(2, round(width * pen.scale)), 1))
        shaft = pygame.transform.scale(section, (section.width, height))
        pen.surface.blit(shaft, shaft.get_rect(midtop=(round(foot[0] * pen.scale), view.top)))


def draw_impact(pen: Pen, centre: Point, radius: float, progress: float) -> None:
    if not 0 <= progress < 1:
        return
    if progress < 0.2:
        charge = progress / 0.2
        _beam(pen, centre, radius * (0.1 + 0.3 * charge), charge)
        _wave(pen, centre, radius * (1.8 - 1.6 * charge), HIT, 2, charge)
        glow(pen, centre, radius * 0.5 * charge, WHITE)
        return
    age = (progress - 0.2) / 0.8
    glow(pen, centre, radius * (1.4 + _eased(age)), HIT, 1 - age)
    if age < 0.6:
        _beam(pen, centre, radius * 1.3 * (1 - age / 0.6), 1 - age)
    glow(pen, centre, radius * (1.4 - 0.7 * age), WHITE, 1.6 * (1 - age) ** 2)
    _wave(pen, centre, radius * (0.4 + 1.8 * _eased(age)), CREAM, 6 - 5 * age, (1 - age) ** 1.5)
    _sparks(pen, centre, radius * 2.8, HIT, age, 30)


def draw_dust(pen: Pen, centre: Point, radius: float, progress: float) -> None:
    if 0 <= progress < 1:
        spread, opacity = _eased(progress), min(1, progress * 10) * (1 - progress)
        for way, speed in _spray(20):
            at = out(centre, way + 14 * spread, radius * (0.9 + speed * spread))
            glow(pen, at, radius * (0.3 + 0.45 * speed * spread), DUST, 0.7 * opacity)
        _wave(pen, centre, radius * (1 + 1.2 * spread), DUST, 2, 0.5 * opacity)


def draw_explosion(pen: Pen, centre: Point, radius: float, progress: float) -> None:
    if not 0 <= progress < 1:
        return
    spread, heat = _eased(progress), max(0, 1 - progress / 0.75)
    for way, speed in _spray(11):
        at = out(centre, way, radius * 1.3 * speed * spread)
        glow(pen, at, radius * (0.4 + 0.7 * spread), SMOKE, 1.4 * (1 - progress))
    for colour, reach in ((FIRE, 1), (FLARE, 0.55)):
        for way, speed in _spray(8):
            at = out(centre, way, radius * reach * speed * spread)
            glow(pen, at, radius * reach * (0.5 + 0.5 * speed * spread), colour, 1.5 * heat)
    glow(pen, centre, radius * 1.6, WHITE, 1 - progress * 5)
    _wave(pen, centre, radius * (0.5 + 2 * spread), FLARE, 3, heat**2)
    _sparks(pen, centre, radius * 2.8, FIRE, progress, 24)


def draw_tracer(pen: Pen, start: Point, end: Point, colour: Colour, progress: float, hit: bool) -> None:
    """A burst of three rounds. A miss flies wide and on past."""
    if not 0 <= progress < 1:
        return
    way, length = math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])), math.dist(start, end)
    if not hit:
        way, length = way + math.degrees(math.atan2(18, length + 30)), length + 50
    glow(pen, out(start, way, 12), 18, FLARE, 1 - progress * 3)
    for delay in (0, 0.12, 0.24):
        far = (progress - delay) / 0.45 * length
        if 0 < far < length:
            tail, tip = out(start, way, max(0, far - min(30, length * 0.18))), out(start, way, far)
            glow(pen, tip, 11, colour, 0.8)
            for paint, width in ((INK, 5), (colour, 3), (WHITE, 1)):
                pen.line(tail, tip, paint, width)
    if hit and progress > 0.45:
        age = (progress - 0.45) / 0.55
        glow(pen, end, 26, FLARE, 1 - age)
        _sparks(pen, end, 34, colour, age, 12)


def draw_ping(pen: Pen, centre: Point, radius: float, colour: Colour, progress: float) -> None:
    for delay in (0, 0.18, 0.36):
        if 0 < (age := (progress - delay) / 0.64) < 1:
            _wave(pen, centre, radius * (1 - (1 - age) ** 2), colour, 3.5 - 2 * age, 1.3 * (1 - age))
    if 0 <= progress < 1:
        glow(pen, centre, min(radius * 0.6, 40), colour, 0.8 * math.sin(math.pi * progress))
