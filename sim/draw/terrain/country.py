"""Open country: hills, fields, cart tracks and railways. They change only how a table looks."""

import numpy as np
import shapely
from numpy.random import Generator
from shapely import Polygon

from sim.draw.terrain.paints import darker, lighter, pick
from sim.draw.terrain.shapes import (
    Shape,
    axes_of,
    dashes,
    edges,
    inset,
    lengths,
    lumps,
    moved,
    runs,
    strewn,
    thickness,
    within,
)
from sim.draw.terrain.sketch import Sketch
from sim.draw.theme import Colour

CROPS: tuple[Colour, ...] = ((104, 98, 68), (84, 72, 62), (78, 94, 64), (96, 88, 66))
DIRT: Colour = (108, 96, 80)
BALLAST: Colour = (88, 84, 90)
TERRACES = 4
GAUGE = 0.5
LINE_WIDTH = 1.3  # a railway has a line for each such width


def hill(sketch: Sketch, shape: Shape, luck: Generator) -> None:
    """Terraces that grow lighter with height. They are translucent, so a hill is of the land round it."""
    step = thickness(shape) / (TERRACES + 3)
    for level in range(TERRACES):
        terrace = shape.buffer(-step * (level + 1.5), 6).buffer(step * 1.5, 6)
        sketch.fill(moved(terrace, 0.16, -0.36) - terrace, (10, 12, 24, 74))
        sketch.fill(terrace, (214, 204, 150, 19))
        sketch.lines(edges(terrace), (232, 224, 180, 46), 0.05)
        rim = terrace.boundary
        along = np.arange(0, rim.length, max(0.42, rim.length / 600))
        feet = shapely.line_interpolate_point(rim, along)
        slopes = shapely.shortest_line(feet, terrace.buffer(-step * 0.5, 2))
        hachures = shapely.get_coordinates(slopes).reshape(-1, 2, 2)
        sketch.lines(hachures[lengths(hachures) < step], (16, 18, 24, 44), 0.05)


def field(sketch: Sketch, shape: Shape, luck: Generator) -> None:
    crop = pick(luck, *CROPS)
    sketch.fill(shape.buffer(0.15, 2), (*crop[:3], 110))
    sketch.fill(inset(shape, 0.2), crop)
    furrows = within(axes_of(shape).turned().ribs(0.4), inset(shape, 0.35))
    sketch.lines(furrows, darker(crop, 0.17), 0.13)
    sketch.lines(dashes(furrows + 0.1, 0.3, 0.4), lighter(crop, 0.07), 0.06)


def tracks(sketch: Sketch, ways: list[Polygon], luck: Generator) -> None:
    """All at once, so that verges stop at junctions."""
    network = shapely.union_all(ways)
    if network.is_empty:
        return
    sketch.fill(network, (*DIRT[:3], 90))
    sketch.fill(inset(network, 0.2), DIRT)
    sketch.patches(lumps(dashes(edges(inset(network, 0.22)), 0.3, 0)[:, 0], 0.24, luck, 7), DIRT)
    for run, _ in (each for way in ways for each in runs(way)):
        ends = np.array([(-run.length / 2, 0), (run.length / 2, 0)])
        ruts = run.at([ends + np.array([0, run.width * share]) for share in (-0.16, 0.16)])
        sketch.lines(within(ruts, network), darker(DIRT, 0.16), 0.2)
    grit = strewn(inset(network, 0.2), network.envelope.area, luck)
    sketch.patches(lumps(grit, 0.09, luck), lighter(DIRT, 0.16))


def railways(sketch: Sketch, ways: list[Polygon], luck: Generator) -> None:
    """All at once, so that one line's ballast does not bury another's rails at the points."""
    network = shapely.union_all(ways)
    if network.is_empty:
        return
    sketch.fill(network, darker(BALLAST, 0.3))
    sketch.fill(inset(network, 0.1), BALLAST)
    sketch.patches(lumps(strewn(network, network.envelope.area * 4, luck), 0.08, luck), lighter(BALLAST, 0.2))
    sleepers = [np.empty((0, 2, 2))]
    rails = [np.empty((0, 2, 2))]
    for run, _ in (each for way in ways for each in runs(way)):
        lines = max(1, round(run.width / LINE_WIDTH))
        ends = np.array([(-run.length / 2, 0), (run.length / 2, 0)])
        for across in ((np.arange(lines) + 0.5) / lines - 0.5) * run.width:
            line = run._replace(middle=run.at((0, across)), width=GAUGE * 1.7)
            sleepers.append(line.ribs(0.32))
            rails.append(line.at([ends + np.array([0, side * GAUGE / 2]) for side in (-1, 1)]))
    sketch.lines(np.concatenate(sleepers), (52, 42, 42), 0.14)
    sketch.lines(np.concatenate(rails), (30, 30, 40), 0.13)
    sketch.lines(np.concatenate(rails), (164, 168, 180), 0.07)
