"""One piece drawn alone, for the palette and for whatever has not yet been painted into the table."""

import json
from functools import lru_cache
from itertools import pairwise
from math import ceil, inf

import pygame
import shapely
from pygame import FRect, Surface
from shapely import Polygon

from sim.draw import theme
from sim.draw.camera import Camera
from sim.draw.marks import draw_dashed
from sim.draw.pen import Pen
from sim.draw.terrain import strips
from sim.draw.terrain.ground import sketch_patches
from sim.draw.terrain.levels import PER_INCH, in_inches, luck_of, on_show
from sim.draw.terrain.scene import sketch_pieces
from sim.draw.terrain.shapes import circle
from sim.draw.terrain.sketch import Sketch
from sim.draw.theme import Colour
from sim.errors import BadInput
from sim.files.editing import outlines
from sim.files.editing.things import Thing, thing_of
from sim.files.forms import Location
from sim.files.terrain import LARGEST_TABLE, TableKeys, read_table
from sim.table.table import Unit
from sim.table.terrain import Ladder, Point
from sim.window.editor.palette import Stock

MIDDLE = LARGEST_TABLE / 2
MARGIN = 4  # inches round a piece, for its shadow and its ladders
MOST_PIXELS = 1_200_000


@lru_cache(48)
def _sprite(sort: str, written: str, unit: Unit, size: Point, pixels: float) -> Surface:
    """Of an entry in the middle of a table of its own, at that many pixels to the unit."""
    sketch, per = Sketch(), PER_INCH[unit]
    picture = Surface([ceil((side + 2 * MARGIN * per) * pixels) for side in size], pygame.SRCALPHA)
    file = {"table": {"width": LARGEST_TABLE, "depth": LARGEST_TABLE}, sort: [json.loads(written)]}
    table = in_inches(read_table(TableKeys.read(file, Location("")), unit)[0])
    if sort == "ladder":
        strips.ladder(sketch, Ladder("", (MIDDLE / per, MIDDLE / per), 3), circle((0, 0), 1, 4)[3])
    elif table.ground:
        sketch_patches(sketch, table, luck_of("earth"))
    elif table.pieces:
        sketch_pieces(sketch, table, on_show(table, inf), inf)
    else:
        return picture
    origin = picture.width / 2 - MIDDLE * pixels, picture.height / 2 + MIDDLE * pixels
    sketch.paint(picture, origin, pixels * per)
    return picture


def _stamp(pen: Pen, thing: Thing, unit: Unit, at: Point, inch: float) -> None:
    west, south, east, north = thing.shape.bounds
    entry = thing.entry | outlines.shifted(
        thing.entry, (MIDDLE - (west + east) / 2, MIDDLE - (south + north) / 2)
    )
    # Rounded, so that the same piece in another place finds the same picture.
    entry = json.loads(json.dumps(entry, default=str), parse_float=lambda text: round(float(text), 3))
    size = round(east - west, 2), round(north - south, 2)
    pen.stamp(_sprite(thing.sort, json.dumps(entry), unit, size, round(inch * pen.scale, 2)), at)


def draw_piece(pen: Pen, camera: Camera, thing: Thing, by: Point = (0, 0)) -> None:
    west, south, east, north = thing.shape.bounds
    margin, pixels = 2 * MARGIN * PER_INCH[camera.table.unit], camera.inch * pen.scale
    try:
        if (east - west + margin) * (north - south + margin) * pixels**2 < MOST_PIXELS:
            at = camera.to_screen(((west + east) / 2 + by[0], (south + north) / 2 + by[1]))
            return _stamp(pen, thing, camera.table.unit, at, camera.inch)
    except (BadInput, ValueError):
        pass  # it is at fault, or its shape is not yet known
    return draw_flat(pen, camera, thing, shapely.transform(thing.shape, lambda points: points + by))


def draw_flat(pen: Pen, camera: Camera, thing: Thing, shape: Polygon) -> None:
    if thing.sort in ("terrain", "ground") and (corners := _corners(camera, shape)):
        shade = theme.of_height(thing.top / PER_INCH[camera.table.unit])
        pen.polygon(corners, shade if thing.sort == "terrain" else theme.mix(shade, theme.INK, 0.25))
        pygame.draw.aalines(
            pen.surface, theme.INK, True, [(x * pen.scale, y * pen.scale) for x, y in corners]
        )


def _corners(camera: Camera, shape: Polygon) -> list[Point]:
    return [camera.to_screen((x, y)) for x, y in shapely.get_coordinates(shape.exterior).tolist()]


def draw_outline(pen: Pen, camera: Camera, shape: Polygon, colour: Colour, dashed: bool = False) -> None:
    corners = _corners(camera, shape)
    if dashed:
        draw_dashed(pen, corners, colour)
        return
    for paint, width in (theme.INK, 4), (colour, 2):
        for start, end in pairwise(corners):
            pen.line(start, end, paint, width)


@lru_cache(64)
def _sample(stock: Stock, size: Point, scale: float) -> Surface:
    picture = Surface([side * scale for side in size], pygame.SRCALPHA)
    keys = {"at": [0, 0]} if stock.sort == "ladder" else stock.entry(stock.about_point((0, 0), 1), 1)
    thing = thing_of((), stock.sort, keys | {"name": stock.name})
    west, south, east, north = thing.shape.bounds
    inch = min((size[0] - 16) / (east - west), (size[1] - 10) / (north - south), 19)
    _stamp(Pen(picture, scale), thing, "in", (size[0] / 2, size[1] / 2 - 8 * (stock.sort == "ladder")), inch)
    return picture


def draw_sample(pen: Pen, rect: FRect, stock: Stock) -> None:
    pen.stamp(_sample(stock, (rect.width, rect.height), pen.scale), rect.center)
