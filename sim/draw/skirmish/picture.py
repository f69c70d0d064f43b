"""A skirmish as a picture, with no window."""

from collections.abc import Sequence
from io import BytesIO
from pathlib import Path

import pygame
from pygame import Surface

from sim.draw.camera import Camera
from sim.draw.frame import draw_frame
from sim.draw.pen import Pen
from sim.draw.skirmish.board import Board
from sim.draw.skirmish.forecast import draw_forecast, draw_spread
from sim.draw.skirmish.traces import draw_traces, draw_trails
from sim.draw.theme import BACKDROP
from sim.engine.events import Event
from sim.errors import BadInput
from sim.skirmish.odds import ScatterOdds
from sim.skirmish.state import Skirmish

POINTS, RULER, MARGIN = 840, 30, 18


def picture(
    state: Skirmish, size: int = 1200, odds: ScatterOdds | None = None, events: Sequence[Event] = ()
) -> Surface:
    """`size` is the longer side, in pixels. Events are drawn as the traces that they leave."""
    table, scale = state.table, size / POINTS
    inch = (POINTS - RULER - MARGIN) / max(table.width, table.depth)
    wide, deep = table.width * inch, table.depth * inch
    pen = Pen(Surface([round((side + RULER + MARGIN) * scale) for side in (wide, deep)], 0, 32), scale)
    pen.surface.fill(BACKDROP)
    board = Board(pen, Camera(table, (RULER, RULER, wide, deep)), state)
    with pen.clipped(board.view):
        board.draw_ground()
        if odds:
            draw_spread(board, odds)
        draw_trails(board, events)
        board.draw_models()
        if odds:
            draw_forecast(board, odds)
        draw_traces(board, events, labelled=False)
        board.name_things()
        board.labels.draw()
    draw_frame(pen, board.camera)
    return pen.surface


def jpeg(drawn: Surface) -> bytes:
    file = BytesIO()
    pygame.image.save(drawn, file, "jpg")
    return file.getvalue()


def save_picture(state: Skirmish, path: Path, odds: ScatterOdds | None = None) -> None:
    drawn = picture(state, 1680, odds)
    try:
        with path.open("wb") as file:
            pygame.image.save(drawn, file, "png")
    except OSError as fault:
        raise BadInput(f"{path}: {fault.strerror}.") from None
