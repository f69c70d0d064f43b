"""Where the projector's camera stands, and how it glides from there."""

from collections.abc import Callable
from math import ceil, floor

import pygame
from pygame import FRect, Rect, Surface

from sim.draw.pen import Pen
from sim.window.playback import ease
from sim.window.stage import Shot, together

GLIDE = 0.6  # seconds


def covering(rect: FRect, screen: FRect) -> Shot:
    """The shot in which a part of the stage leaves none of the screen bare."""
    return _centred(rect, screen, max(screen.width / rect.width, screen.height / rect.height))


def _centred(rect: FRect, screen: FRect, zoom: float) -> Shot:
    return Shot(rect.centerx - screen.centerx / zoom, rect.centery - screen.centery / zoom, zoom)


class Glide:
    """A move of the camera. Nothing is drawn on the way: three pictures, made beforehand, are stretched."""

    def __init__(self, pen: Pen, start: Shot, end: Shot, draw: Callable[[Pen, Shot, bool], object]) -> None:
        self.start = start
        self.end = end
        self.progress = 0.0
        screen = pen.area
        both = together([start.seen(screen), end.seen(screen)]) or screen
        self.wide = _centred(both, screen, min(screen.width / both.width, screen.height / both.height))
        self.pictures: dict[Shot, Surface] = {}
        for shot in dict.fromkeys([start, self.wide, end]):
            self.pictures[shot] = Surface(pen.surface.size, 0, pen.surface)
            draw(Pen(self.pictures[shot], pen.scale), shot, shot not in (start, end))

    def draw(self, pen: Pen) -> None:
        share = ease(self.progress)
        start = self.start
        end = self.end
        now = Shot(
            start.left + (end.left - start.left) * share,
            start.top + (end.top - start.top) * share,
            1 / ((1 - share) / start.zoom + share / end.zoom),
        )
        nearer = start if share < 0.5 else end
        if not nearer.seen(pen.area).contains(now.seen(pen.area)):
            self._stretch(pen, self.wide, now)
        self._stretch(pen, nearer, now)

    def _stretch(self, pen: Pen, taken: Shot, now: Shot) -> None:
        picture = self.pictures[taken]
        place = pen.pixels(now.on_screen(taken.seen(pen.area)))
        seen = place.clip(pen.surface.get_rect())
        if not seen:
            return
        gain = now.zoom / taken.zoom
        corner = floor((seen.left - place.left) / gain), floor((seen.top - place.top) / gain)
        part = Rect(corner, (ceil(seen.width / gain), ceil(seen.height / gain))).clip(picture.get_rect())
        if part:
            pygame.transform.scale(picture.subsurface(part), seen.size, pen.surface.subsurface(seen))
