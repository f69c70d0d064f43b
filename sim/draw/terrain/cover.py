"""Woods and ruins: patches of ground that models stand inside, so they are kept dark and low."""

import numpy as np
import shapely
from numpy.random import Generator

from sim.draw.terrain.paints import BRICK, OUTLINE, at_height, darker, lighter
from sim.draw.terrain.shapes import Points, Shape, axes_of, dashes, edges, inset, lumps, strewn, within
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
