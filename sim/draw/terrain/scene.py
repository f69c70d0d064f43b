"""The whole table, sketched from the ground up."""

import numpy as np
import shapely

from sim.draw.terrain import roofs, strips
from sim.draw.terrain.ground import sketch_ground
from sim.draw.terrain.levels import Shown, luck_of, on_show, shadows
from sim.draw.terrain.paints import ROOF_SHADOW, SHADOW
from sim.draw.terrain.shapes import Points, dashes, edges, lengths
from sim.draw.terrain.sketch import Sketch
from sim.draw.terrain.solids import section
from sim.table.kept import kept
from sim.table.table import Table
from sim.table.terrain import Ladder

LOOKS = {
    "building": roofs.building,
    "tank": roofs.tank,
    "canopy": roofs.canopy,
    "pad": roofs.pad,
    "floor": roofs.floor,
    "walkway": strips.walkway,
    "wall": strips.wall,
    "barricade": strips.barricade,
    "container": strips.container,
    "pipe": strips.pipe,
    "pillar": strips.pillar,
}


@kept(5)
def scene(table: Table, cut: float) -> Sketch:
    sketch, shown = Sketch(), on_show(table, cut)
    sketch_ground(sketch, table, shown)
    sketch_pieces(sketch, table, shown, cut)
    return sketch


def sketch_pieces(sketch: Sketch, table: Table, shown: list[Shown], cut: float) -> None:
    on_ground, on_pieces = shadows(shown)
    sketch.fill(on_ground, SHADOW)
    for each, shade in zip(shown, on_pieces, strict=True):
        if each.cut_through:
            section(sketch, each)
        else:
            LOOKS[each.piece.kind](sketch, each, luck_of(each.piece.name))
            sketch.fill(shade, ROOF_SHADOW)
    if gone := [edges(piece.shape) for piece in table.pieces if piece.base > cut]:
        sketch.lines(dashes(np.concatenate(gone), 0.5, 0.55), (214, 224, 240, 105), 0.06)
    for ladder in table.ladders:
        if ladder.base <= cut:
            strips.ladder(sketch, ladder, _outward(table, ladder))


def _outward(table: Table, ladder: Ladder) -> Points:
    """Away from the nearest edge of the piece that it leads to."""
    foot = shapely.Point(ladder.at)
    beside = [table.pieces[index] for index in sorted(table.tree.query(foot, "dwithin", 1))]
    if not beside:
        return np.array([0.0, -1])
    piece = min(beside, key=lambda piece: abs(piece.top - ladder.top) + piece.shape.boundary.distance(foot))
    sides = edges(piece.shape)
    nearest = shapely.distance(shapely.linestrings(sides), foot).argmin()
    x, y = (sides[nearest, 1] - sides[nearest, 0]) / lengths(sides)[nearest]
    return np.array([y, -x])
