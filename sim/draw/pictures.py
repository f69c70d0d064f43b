"""Pictures of any game, with no window."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, Generic

import pygame
from pygame import FRect, Surface

from sim.catalogue import box_of
from sim.draw.camera import Camera
from sim.draw.frame import draw_frame
from sim.draw.pen import Pen
from sim.draw.theme import BACKDROP
from sim.engine.battle import B, Battle
from sim.engine.events import Event
from sim.table.table import Table

POINTS, RULER, MARGIN = 840, 30, 18


@dataclass(frozen=True)
class Pictures(Generic[B]):
    """How a game is drawn outside its own screen."""

    picture: Callable[[B, int, Sequence[Event]], Surface]  # as `picture_of`
    preview: Callable[[Pen, FRect, B], None]  # on the menu
    thumbnail: Callable[[Any, int], Surface]  # of a scenario, that many pixels across


def picture_of(state: Battle, size: int, events: Sequence[Event] = ()) -> Surface:
    """`size` is the longer side, in pixels. Events are drawn as the traces that they leave."""
    return box_of(state.scenario).pictures().picture(state, size, events)


def fitted(table: Table) -> float:
    """Points for each unit of length, in `framed`."""
    return (POINTS - RULER - MARGIN) / max(table.width, table.depth)


def framed(table: Table, size: int, draw: Callable[[Pen, Camera], object]) -> Surface:
    """A whole table between its rulers."""
    wide, deep, scale = table.width * fitted(table), table.depth * fitted(table), size / POINTS
    pen = Pen(Surface([round((side + RULER + MARGIN) * scale) for side in (wide, deep)], 0, 32), scale)
    pen.surface.fill(BACKDROP)
    camera = Camera(table, (RULER, RULER, wide, deep))
    with pen.clipped(camera.rect):
        draw(pen, camera)
    draw_frame(pen, camera)
    return pen.surface


def encoded(drawn: Surface, kind: str = "jpg") -> bytes:
    file = BytesIO()
    pygame.image.save(drawn, file, kind)
    return file.getvalue()


def encoded_for(path: Path, drawn: Surface) -> bytes:
    """A JPEG if the file's name says so, and otherwise a PNG."""
    return encoded(drawn, "jpg" if path.suffix.lower() in (".jpg", ".jpeg") else "png")
