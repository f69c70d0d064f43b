"""A skirmish as a picture, for files and for the menu."""

from collections.abc import Sequence

from pygame import FRect, Surface

from sim.draw.camera import Camera
from sim.draw.frame import draw_frame
from sim.draw.pen import Pen
from sim.draw.pictures import MARGIN, RULER, framed
from sim.draw.plan import plan
from sim.draw.skirmish.board import Board
from sim.draw.skirmish.forecast import draw_forecast, draw_spread
from sim.draw.skirmish.traces import draw_traces, draw_trails
from sim.engine.events import Event
from sim.skirmish.odds import ScatterOdds
from sim.skirmish.scenario import Scenario
from sim.skirmish.state import Skirmish


def picture(
    state: Skirmish, size: int = 1200, odds: ScatterOdds | None = None, events: Sequence[Event] = ()
) -> Surface:
    return framed(state.table, size, lambda pen, camera: _draw(Board(pen, camera, state), odds, events))


def preview(pen: Pen, rect: FRect, state: Skirmish) -> None:
    view = rect.left + RULER, rect.top + RULER - 4, rect.width - RULER - MARGIN, rect.height - RULER - 6
    board = Board(pen, Camera(state.table, view), state)
    with pen.clipped(board.view):
        _draw(board, None, ())
    draw_frame(pen, board.camera)


def thumbnail(scenario: Scenario, pixels: int) -> Surface:
    return plan(scenario.table, pixels)


def _draw(board: Board, odds: ScatterOdds | None, events: Sequence[Event]) -> None:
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
