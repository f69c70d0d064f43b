"""A small flat plan of a table, for lists."""

from functools import lru_cache

import pygame
from pygame import Surface

from sim.draw.pen import FINE, smooth
from sim.draw.terrain.cover import FLOOR, LEAF
from sim.draw.terrain.levels import PER_INCH
from sim.draw.terrain.paints import LANDS
from sim.draw.theme import INK, mix, of_height
from sim.table.table import Table

COVER = {"wood": LEAF, "orchard": LEAF, "ruin": FLOOR, "trench": FLOOR}


@lru_cache(32)
def plan(table: Table, pixels: int) -> Surface:
    inch = pixels * FINE / max(table.width, table.depth)

    def paint(large: Surface) -> None:
        large.fill(mix(LANDS[table.land].soil, INK, 0.35))
        shapes = [(patch.shape, COVER[patch.kind]) for patch in table.ground if patch.kind in COVER]
        for piece in sorted(table.pieces, key=lambda piece: piece.top):
            shapes.append((piece.shape, of_height(piece.top / PER_INCH[table.unit])))
        for shape, colour in shapes:
            corners = [(x * inch, (table.depth - y) * inch) for x, y, *_ in shape.exterior.coords]
            pygame.draw.polygon(large, colour, corners)
            pygame.draw.lines(large, INK, True, corners, FINE // 2)

    return smooth((pixels, pixels), paint)
