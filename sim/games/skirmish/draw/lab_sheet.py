"""A whole table with one of the lab's maps on it, for the page that compares two set-ups."""

from math import inf

from pygame import FRect

from sim.draw.camera import Camera
from sim.draw.frame import draw_frame
from sim.draw.pen import Pen
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.lab_map import Scene, draw_scene

RULER = 30


def draw_table(pen: Pen, rect: FRect, scene: Scene, cut: float = inf, brief: bool = False) -> Camera:
    """The whole table, with its rulers but no key."""
    view = rect.left + RULER, rect.top + RULER - 6, rect.width - RULER - 12, rect.height - RULER
    board = SkirmishBoard(pen, Camera(scene.plan.state.table, view), scene.plan.state, cut)
    with pen.clipped(board.view):
        board.draw_ground()
        draw_scene(board, scene, keyed=False, brief=brief)
        board.labels.draw()
    draw_frame(pen, board.camera)
    return board.camera
