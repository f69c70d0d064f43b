"""A blast marker on the table: a disc, or a strip."""

from itertools import pairwise

from shapely import Polygon

from sim.draw.areas import draw_area
from sim.draw.marks import draw_blast, draw_dashed
from sim.draw.sketch import WHITE
from sim.draw.theme import HIT, INK
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.table.marker import Marker
from sim.table.terrain import Point, Spot


def draw_marker(board: SkirmishBoard, at: Point | Spot, marker: Marker, struck: bool = False) -> None:
    pen = board.pen
    if not marker.length:
        draw_blast(pen, board.at(at), marker.radius * board.inch, struck=struck)
        return
    rim = marker.outline(at)
    if marker.radius:
        draw_area(pen, board.camera, Polygon(rim), HIT, 0.25, outline=False)
    for colour, width in (INK, 4), (HIT, 2):
        for start, end in pairwise([*rim, rim[0]]):
            pen.line(board.at(start), board.at(end), colour, width)
    draw_dashed(pen, [board.at(end) for end in marker.ends(at)], WHITE if struck else HIT)
    pen.disc(board.at(at), 3.6, INK)
    pen.disc(board.at(at), 2.4, WHITE if struck else HIT)


def draw_shots_on_their_way(board: SkirmishBoard, side: int) -> None:
    """The strips that a side aimed at the call, and that have yet to arrive."""
    hq = board.state.sides[side].hq
    for battery in hq.batteries if hq else ():
        if battery.in_flight and battery.aim and battery.weapon.length:
            rim = battery.weapon.marker(battery.heading).outline(battery.aim)
            draw_dashed(board.pen, [board.at(point) for point in (*rim, rim[0])], HIT)
            board.note(f"{battery.name.capitalize()} on its way", battery.aim, HIT, 8)
