"""The terrain on the screen: painted once for each view, and stretched while the view is moving."""

from dataclasses import dataclass, replace
from math import ceil, floor, inf

import pygame
from pygame import FRect, Rect, Surface

from sim.draw.camera import Camera
from sim.draw.pen import Pen
from sim.draw.terrain.levels import PER_INCH, in_inches
from sim.draw.terrain.scene import scene
from sim.draw.terrain.tags import draw_tags, height_tags

KEPT_PIXELS = 8_000_000


@dataclass(frozen=True)
class _View:
    camera: Camera
    scale: float
    cut: float


_painted: dict[_View, Surface] = {}  # least recently used first


def table_pixels(pen: Pen, camera: Camera) -> Rect:
    """The pixels of the view that the table covers."""
    return pen.pixels(camera.table_rect).clip(pen.pixels(camera.rect))


def draw_terrain(pen: Pen, camera: Camera, cut: float = inf, *, hurried: bool = False) -> None:
    """Pieces based above `cut` vanish. `hurried` trades sharpness for speed while the camera moves."""
    view, place = _View(camera, pen.scale, cut), table_pixels(pen, camera)
    if not place:
        return
    with pen.clipped(camera.rect.clip(camera.table_rect)):
        alike = [
            old
            for old in _painted
            if old.camera.table is camera.table and (old.cut, old.scale) == (cut, pen.scale)
        ]
        if hurried and alike and view not in _painted:
            # The whole table fills in whatever the last close view left out.
            whole = next((old for old in reversed(alike) if old.camera.zoom == 1), None)
            whole = whole or replace(view, camera=Camera(camera.table, camera.view))
            for old in dict.fromkeys([whole, alike[-1]]):
                stretch(pen, camera, old.camera, _painted.get(old) or _picture(pen, old))
        else:
            pen.surface.blit(_picture(pen, view), place)
        draw_tags(pen, camera, height_tags(camera.table, cut))


def painting(pen: Pen, camera: Camera, cut: float) -> Surface:
    """A new picture of the table's pixels. It uses no font and no window, so a worker may paint it."""
    place = table_pixels(pen, camera)
    picture = Surface(place.size, 0, 32)
    x, y = camera.to_screen((0, 0))
    origin = x * pen.scale - place.left, y * pen.scale - place.top
    per = PER_INCH[camera.table.unit]
    scene(in_inches(camera.table), cut / per).paint(picture, origin, camera.inch * per * pen.scale)
    return picture


def _picture(pen: Pen, view: _View) -> Surface:
    picture = _painted.pop(view, None)
    if picture is None:
        camera, picture = view.camera, painting(pen, view.camera, view.cut)
        # One close view is worth keeping: the last.
        for old in [old for old in _painted if old.camera.zoom > 1 and camera.zoom > 1]:
            del _painted[old]
        while len(_painted) > 1 and sum(old.width * old.height for old in _painted.values()) > KEPT_PIXELS:
            del _painted[next(iter(_painted))]
    _painted[view] = picture
    return picture


def stretch(pen: Pen, camera: Camera, old: Camera, picture: Surface) -> None:
    """Show a picture that was painted for another camera."""
    was, gain = table_pixels(pen, old), camera.inch / old.inch
    x, y = camera.to_screen(old.to_table((was.left / pen.scale, was.top / pen.scale)))
    now = FRect(x * pen.scale, y * pen.scale, was.width * gain, was.height * gain)
    seen = now.clip(pen.surface.get_clip())
    left, top = floor((seen.left - now.left) / gain), floor((seen.top - now.top) / gain)
    part = Rect(left, top, ceil(seen.width / gain) + 1, ceil(seen.height / gain) + 1).clip(picture.get_rect())
    if seen and part:
        stretched = picture.subsurface(part)
        if gain != 1:
            stretched = pygame.transform.scale(stretched, (ceil(part.width * gain), ceil(part.height * gain)))
        pen.surface.blit(stretched, (round(now.left + part.left * gain), round(now.top + part.top * gain)))
