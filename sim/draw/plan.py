"""A small flat plan of a table, for lists."""

from functools import lru_cache

import pygame
from pygame import Surface

from sim.draw.pen import FINE, smooth
from sim.draw.theme import INK, mix, of_height
from sim.table.table import Table


@lru_cache(32)
def plan(table: Table, pixels: int) -> Surface:
    inch = pixels * FINE / max(table.width, table.depth)

    def paint(large: Surface) -> None:
        large.fill(mix(of_height(0), INK, 0.35))
        for piece in sorted(table.pieces, key=lambda piece: piece.top):
            corners = [(x * inch, (table.depth - y) * inch) for x, y, *_ in piece.shape.exterior.coords]
            pygame.draw.polygon(large, of_height(piece.top), corners)
            pygame.draw.lines(large, INK, True, corners, FINE // 2)

    return smooth((pixels, pixels), paint)
