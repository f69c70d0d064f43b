"""Pictures of any game, with no window."""

from collections.abc import Callable, Sequence
from io import BytesIO
from pathlib import Path
from typing import cast

import pygame
from pygame import Surface

from sim.draw.camera import Camera
from sim.draw.frame import draw_frame
from sim.draw.pen import Pen
from sim.draw.theme import BACKDROP
from sim.engine.battle import Battle
from sim.engine.events import Event
from sim.games import part
from sim.table.table import Table

POINTS, RULER, MARGIN = 840, 30, 18


def picture_of(state: Battle, size: int, events: Sequence[Event] = ()) -> Surface:
    """`size` is the longer side, in pixels. Events are drawn as the traces that they leave."""
    return cast(Surface, part("draw.{}.picture", state.scenario.game).picture(state, size, events=events))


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
