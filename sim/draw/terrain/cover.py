"""Woods, orchards, ruins and trenches: models stand inside them, so they are kept dark and low."""

import numpy as np
import shapely
from numpy.random import Generator

from sim.draw.terrain.paints import BRICK, OUTLINE, SAND, at_height, darker, lighter
from sim.draw.terrain.shapes import Points, Shape, axes_of, dashes, edges, inset, lumps, moved, strewn, within
from sim.draw.terrain.sketch import Sketch
from sim.draw.terrain.solids import slabs
from sim.draw.theme import Colour

LEAF: Colour = (62, 102, 78)
FLOOR: Colour = (90, 84, 94)
MOST_TREES = 600
SHADE = np.array([0.16, -0.19])


def wood(sketch: Sketch, shape: Shape, luck: Generator) -> None:
    sketch.fill(shape, darker(LEAF, 0.62))
    sketch.fill(inset(shape, 0.08), darker(LEAF, 0.4))
    step = max(1.0, (shape.envelope.area / MOST_TREES) ** 0.5)
    west, south, east, north = shape.bounds
    inner = np.mgrid[west:east:step, south:north:step].reshape(2, -1).T
    inner += luck.uniform(-0.35, 0.35, inner.shape)
    inner = inner[shapely.contains_xy(inset(shape, 0.95), *inner.T)]
    _trees(sketch, inner, 0.55, darker(LEAF, 0.2), luck)
    # A close row round the rim shows exactly where the cover ends.
    _trees(sketch, dashes(edges(inset(shape, 0.42)), 0.72, 0)[:, 0], 0.5, LEAF, luck)


def orchard(sketch: Sketch, shape: Shape, luck: Generator) -> None:
    sketch.fill(shape, darker(LEAF, 0.6))
    sketch.fill(inset(shape, 0.16), (50, 72, 54))
    axes = axes_of(shape)
    step = max(1.2, (shape.envelope.area / MOST_TREES) ** 0.5)
    rows = axes.turned().ribs(step)
    sketch.lines(within(rows, inset(shape, 0.3)), (62, 62, 50), 0.4)
    trunks = dashes(rows, step, 0)[:, 0]
    trunks = trunks[shapely.contains_xy(inset(shape, 0.3), *trunks.T)]
    _trees(sketch, trunks, 0.56, (74, 120, 76), luck)
    fruit = trunks.repeat(4, 0) + luck.uniform(-0.3, 0.3, (len(trunks) * 4, 2))
    sketch.discs(fruit, 0.05, (190, 110, 92))
    fence = edges(inset(shape, 0.08))
    sketch.lines(fence, darker(SAND, 0.15), 0.05)
    sketch.discs(dashes(fence, 0.6, 0)[:, 0], 0.07, SAND)


def trench(sketch: Sketch, shape: Shape, luck: Generator) -> None:
    """A pit floored with boards, behind a parapet of sandbags."""
    mud: Colour = (62, 52, 50)
    sketch.fill(shape.buffer(0.3, 3), (92, 78, 62, 150))
    sketch.fill(shape, darker(mud, 0.55))
    pit = inset(shape, 0.42)
    sketch.fill(pit & moved(pit, *SHADE), mud)
    sketch.lines(within(axes_of(shape).ribs(0.26), inset(shape, 0.72)), lighter(mud, 0.13), 0.17)
    for depth, length, colour in ((0.34, 0.46, darker(SAND, 0.22)), (0.12, 0.54, SAND)):
        bags = dashes(edges(inset(shape, depth)), length, 0.5)
        for paint, wide in ((OUTLINE, 0.32), (colour, 0.23)):
            sketch.lines(bags, paint, wide)
            sketch.discs(bags, wide / 2, paint)


def _trees(sketch: Sketch, trunks: Points, size: float, leaf: Colour, luck: Generator) -> None:
    boughs = trunks.repeat(4, 0) + luck.uniform(-0.42, 0.42, (len(trunks) * 4, 2)) * size
    sketch.discs(boughs + SHADE * 0.6, size * 0.62, darker(leaf, 0.68))
    sketch.discs(boughs, size * 0.6, darker(leaf, 0.16))
    sketch.discs(boughs[::2] - SHADE * 0.4, size * 0.45, leaf)
    sketch.patches(lumps(boughs[::2] - SHADE * 0.7, size * 0.42, luck, 7), lighter(leaf, 0.1))


def ruin(sketch: Sketch, shape: Shape, luck: Generator) -> None:
    axes, deck = axes_of(shape), inset(shape, 0.06)
    sketch.fill(shape, OUTLINE)
    sketch.fill(deck, FLOOR)
    slabs(sketch, deck, axes.along, FLOOR, 0.8, luck)
    heaps = strewn(inset(shape, 0.6), shape.area / 3, luck)
    sketch.patches(lumps(heaps, 0.9, luck, 11), (24, 20, 32, 50))
    middles = heaps.repeat(8, 0) + luck.normal(0, 0.3, (len(heaps) * 8, 2))
    bricks = lumps(middles[shapely.contains_xy(inset(shape, 0.3), *middles.T)], 0.19, luck, 4)
    sketch.patches(bricks + SHADE * 0.3, darker(FLOOR, 0.55))
    sketch.patches(bricks[::2], darker(BRICK, 0.15))
    sketch.patches(bricks[1::2], lighter(FLOOR, 0.2))
    rooms = within(np.concatenate([axes.ribs(2.6), axes.turned().ribs(2.6)]), inset(shape, 0.2))
    for lines, share, wide in ((rooms, 0.45, 0.15), (edges(inset(shape, 0.17)), 0.8, 0.24)):
        walls = dashes(lines, 0.6, 1.04)
        walls = walls[luck.random(len(walls)) < share]
        sketch.lines(walls + SHADE * 0.7, darker(FLOOR, 0.55), wide + 0.06)
        sketch.lines(walls, OUTLINE, wide + 0.1)
        sketch.lines(walls[::2], at_height(3.5, BRICK, 0.7), wide)
        sketch.lines(walls[1::2], at_height(2.4, BRICK, 0.7), wide)
