"""What a shot would cover: a flamer's template, or a blast and where a miss may send it."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import pairwise

from shapely import Polygon

from sim.draw.areas import draw_area
from sim.draw.marks import draw_blast, draw_ring
from sim.draw.theme import HIT, INK, OBSTRUCTED, SOFT
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.table.teardrop import Teardrop
from sim.table.terrain import Spot, toward


@lru_cache(16)
def _area(shape: Teardrop) -> Polygon:
    """The same object each time, so that its picture is kept."""
    return Polygon(shape.outline())


def draw_template(board: SkirmishBoard, shape: Teardrop, burning: bool = False) -> None:
    draw_area(board.pen, board.camera, _area(shape), OBSTRUCTED if burning else HIT, 0.35, outline=False)
    rim = [board.at(point) for point in shape.outline()]
    for colour, width in (INK, 4), (HIT, 2):
        for start, end in pairwise([*rim, rim[0]]):
            board.pen.line(start, end, colour, width)


def draw_flame(board: SkirmishBoard, shape: Teardrop, progress: float) -> None:
    """The template, as it grows from its tip."""
    grown = max(0.05, progress)
    flame = shape._replace(length=shape.length * grown, width=shape.width * grown)
    board.pen.polygon([board.at(point) for point in flame.outline()], OBSTRUCTED)
    core = flame._replace(length=flame.length * 0.7, width=flame.width * 0.5)
    board.pen.polygon([board.at(point) for point in core.outline()], HIT)


def draw_blast_and_scatter(board: SkirmishBoard, at: Spot, radius: float, misses: Iterable[float]) -> None:
    """The marker on its target, and a ring for each distance that a miss may move its centre."""
    for distance in misses:
        draw_ring(board.pen, board.at(at), distance * board.inch, SOFT, dashed=True)
    draw_blast(board.pen, board.at(at), radius * board.inch)


def label_scatter(board: SkirmishBoard, at: Spot, furthest: float, text: str, bearing: float) -> None:
    board.note(text, toward(at, bearing, furthest), SOFT, 4, bearing)
