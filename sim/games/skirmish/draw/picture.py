"""A skirmish as a picture, for files and for the menu."""

from collections.abc import Sequence

from pygame import FRect, Surface

from sim.draw.camera import Camera
from sim.draw.frame import draw_frame
from sim.draw.pen import Pen
from sim.draw.pictures import MARGIN, RULER, Pictures, framed
from sim.draw.plan import plan
from sim.engine.events import Event
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.traces import draw_traces, draw_trails
from sim.games.skirmish.rules.scenario import Scenario
from sim.games.skirmish.rules.state import Skirmish


def picture(state: Skirmish, size: int = 1200, events: Sequence[Event] = ()) -> Surface:
    return framed(state.table, size, lambda pen, camera: _draw(SkirmishBoard(pen, camera, state), events))


def preview(pen: Pen, rect: FRect, state: Skirmish) -> None:
    view = rect.left + RULER, rect.top + RULER - 4, rect.width - RULER - MARGIN, rect.height - RULER - 6
    board = SkirmishBoard(pen, Camera(state.table, view), state)
    with pen.clipped(board.view):
        _draw(board, ())
    draw_frame(pen, board.camera)


def thumbnail(scenario: Scenario, pixels: int) -> Surface:
    return plan(scenario.table, pixels)


def _draw(board: SkirmishBoard, events: Sequence[Event]) -> None:
    board.draw_ground()
    draw_trails(board, events)
    board.draw_models()
    draw_traces(board, events, labelled=False)
    board.name_things()
    board.labels.draw()


PICTURES = Pictures(picture, preview, thumbnail)
