"""The way that something scattered, shown after the roll."""

from pygame import FRect

from sim.draw.board import Board
from sim.draw.marks import WIND, draw_arrow, draw_wind
from sim.draw.sketch import WHITE
from sim.orbit.events import Scattered
from sim.table.scatter import crossing
from sim.table.spread import scaled_words
from sim.table.table import Table
from sim.table.terrain import Point, bearing_to
from sim.words import degrees


def scatter_path(table: Table, event: Scattered) -> list[Point]:
    """The aim, where the dice send it, and where any wind leaves it. Each is kept on the table."""
    ends = [event.before_wind, event.end] if event.wind_inches else [event.end]
    return [event.aim[:2], *(crossing(table, event.aim, end) for end in ends)]


def draw_arrows(board: Board, event: Scattered) -> None:
    aim, thrown, *carried = map(board.at, scatter_path(board.camera.table, event))
    draw_arrow(board.pen, aim, thrown, WHITE)
    if carried:
        draw_wind(board.pen, thrown, carried[0])
        board.labels.avoid(FRect(0, 0, 24, 24).move_to(center=thrown))  # so that the bend shows


def label_arrows(board: Board, event: Scattered) -> None:
    """Each arrow's label lies on the outside of the bend between them."""
    aim, thrown, *carried = scatter_path(board.camera.table, event)
    board.note("Aimed here", aim, board.aim_ink(event.side), 14, bearing_to(aim, thrown) + 180)
    bends_right = carried and (event.wind_bearing - event.bearing) % 360 < 180
    outside = -90 if bends_right else 90
    text = f"Scattered {scaled_words(event.distance, event.unit)} at {degrees(event.bearing)}"
    board.flag(text, _middle(aim, thrown), clear=8, prefer=event.bearing + outside)
    if carried:
        text = f"Wind {scaled_words(event.wind_inches, event.unit)} at {degrees(event.wind_bearing)}"
        board.flag(text, _middle(thrown, carried[0]), WIND, 8, event.wind_bearing + outside)


def _middle(start: Point, end: Point) -> Point:
    return (start[0] + end[0]) / 2, (start[1] + end[1]) / 2
