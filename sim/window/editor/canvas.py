"""The terrain, painted off the frame loop. Until a new painting is ready, changes are laid over the last."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import pygame
import shapely
from pygame import Surface

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.camera import Camera
from sim.draw.pen import Pen
from sim.draw.terrain.tags import Tag, draw_tags, height_tags
from sim.draw.terrain.view import painting, stretch
from sim.files.editing.statements import Address
from sim.files.editing.things import SCENERY, Thing
from sim.window.editor.sprites import draw_flat, draw_piece
from sim.window.editor.work import Work
from sim.window.latest import Latest

MOST_SPRITES = 8


class Pixels(NamedTuple):
    """A picture as it travels from the worker, since a surface cannot."""

    data: bytes
    size: tuple[int, int]


class Painting(NamedTuple):
    """What the worker gives."""

    scale: float
    cut: float
    views: dict[Camera, Pixels | None]  # None for one that the window has already
    tags: list[Tag]


@dataclass(frozen=True, eq=False)
class Painted:
    things: list[Thing]
    scale: float
    cut: float
    views: dict[Camera, Surface]  # the whole table first, to fill in what a close view leaves out
    tags: list[Tag]


def _paint(scale: float, camera: Camera, cut: float, kept: list[Camera]) -> Painting:
    pen = Pen(Surface((1, 1)), scale)
    views: dict[Camera, Pixels | None] = dict.fromkeys([Camera(camera.table, camera.view), camera])
    for each in views.keys() - kept:
        picture = painting(pen, each, cut)
        views[each] = Pixels(pygame.image.tobytes(picture, "RGBX"), picture.size)
    return Painting(scale, cut, views, height_tags(camera.table, cut))


def _unpacked(things: list[Thing], kept: dict[Camera, Surface], new: Painting) -> Painted:
    views = {}
    for camera, pixels in new.views.items():
        views[camera] = kept[camera] if pixels is None else Surface(pixels.size, 0, 32)
        if pixels and all(pixels.size):
            views[camera].blit(pygame.image.frombuffer(pixels.data, pixels.size, "RGBX"))
    return Painted(things, new.scale, new.cut, views, new.tags)


class Canvas:
    def __init__(self, work: Work) -> None:
        self.work, self.latest = work, Latest[Painted](work.shell)

    def ask(self, pen: Pen) -> Painted | None:
        """The last painting. A new one is begun if need be."""
        view, old = self.work.view, self.latest.value
        if view.moving and not self.work.shell.dialog:  # time stands still under a dialog
            return old
        things = [each for each in self.work.things if each.sort in SCENERY]
        kept = old.views if old and (old.scale, old.cut) == (pen.scale, view.cut) else {}
        still_good = [each for each in kept if each.table is view.camera.table]
        job = partial(_paint, pen.scale, view.camera, view.cut, still_good)
        return self.latest.get((view.camera, view.cut, pen.scale), job, partial(_unpacked, things, kept))

    def draw(self, pen: Pen, painted: Painted | None, lifted: Collection[Address]) -> None:
        camera, cut = self.work.view.camera, self.work.view.cut
        things = [e for e in self.work.things if e.sort in SCENERY and e.address not in lifted]
        old = next(iter(painted.views)).table if painted and painted.scale == pen.scale else None
        new = things
        if painted and old and (old.width, old.depth) == (camera.table.width, camera.table.depth):
            for view, picture in painted.views.items():
                stretch(pen, camera, view, picture)
            draw_tags(pen, replace(camera, table=old), painted.tags)
            was, now = ({each.looks for each in side} for side in (painted.things, things))
            gone = [each.shape for each in painted.things if each.looks not in now and each.base <= cut]
            for shape in gone if len(gone) <= MOST_SPRITES else [shapely.union_all(gone)]:
                draw_area(pen, camera, shape, theme.of_height(0), 0.82, outline=False)
            new = [each for each in things if each.looks not in was]
        else:
            pen.box(camera.table_rect, theme.of_height(0))
        for thing in sorted((e for e in new if e.base <= cut), key=lambda e: (e.sort == "ladder", e.top)):
            if len(new) <= MOST_SPRITES:
                draw_piece(pen, camera, thing)
            else:
                draw_flat(pen, camera, thing, thing.shape)
