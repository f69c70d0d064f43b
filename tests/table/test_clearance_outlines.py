"""A hull that is shifted off a low piece ends where it can stand."""

from dataclasses import replace

import shapely

from sim.table.clearance import clearance
from sim.table.standing import footing
from sim.table.table import Table
from sim.table.terrain import Body
from tests.tables import block

OUTLINE = shapely.affinity.rotate(shapely.box(10, 10, 14, 10.5), 339.6)


def test_the_nearest_clear_point_is_never_on_a_slanting_barricade():
    barricade = replace(block("Barricade", 10, 10, 14, 10.5, 0.9, walkable=False), shape=OUTLINE)
    table = Table(24, 24, (barricade,))
    room = clearance(table, radius=2, height=2.5, step=1)
    for along in range(200):
        inside = OUTLINE.buffer(-0.1).exterior.interpolate(along / 200, normalized=True)
        spot = room.nearest((inside.x, inside.y))
        assert footing(table, Body(spot, 2, 2.5), 1) is None
