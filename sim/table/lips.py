"""Edges that a model can fall from."""

import numpy as np

from sim.table.kept import kept
from sim.table.shapes import TOUCH, Floats, edges, lines
from sim.table.standing import buries, floor_area, floors
from sim.table.table import Table
from sim.table.terrain import Spot

BEYOND = 0.01


def drop_near(table: Table, spot: Spot, within: float, step: float) -> Spot | None:
    """The floor just beyond the nearest unguarded lip with a drop of more than `step`.

    A lip is guarded when any piece rises from the floor between it and the spot: a wall, a parapet, a rail.
    """
    if spot[2] <= step:
        return None
    x, y, dx, dy, length = _lips(table, spot[2])
    # The nearest point of each lip, and more to each side in case a rail guards only part of it.
    along = (spot[0] - x) * dx + (spot[1] - y) * dy + within * np.linspace(-1, 1, 17)[:, None]
    along = np.clip(along, np.minimum(BEYOND, length / 2), np.maximum(length - BEYOND, length / 2))
    x = x + dx * along
    y = y + dy * along
    away = np.hypot(x - spot[0], y - spot[1])
    near = away <= within + TOUCH
    past_x = x + dy * BEYOND
    past_y = y - dx * BEYOND
    for _, east, north in sorted(set(zip(away[near], past_x[near], past_y[near], strict=True))):
        beyond = round(float(east), 6), round(float(north), 6)
        below = [floor.height for floor in floors(table, beyond) if floor.height <= spot[2] + step + TOUCH]
        if below and spot[2] - below[-1] > step + TOUCH:
            crossed = table.tree.query(lines(spot[:2], np.array([beyond]))[0], "intersects")
            if not any(buries(table.pieces[index], spot[2]) for index in crossed):
                return *beyond, below[-1]
    return None


@kept(64)
def _lips(table: Table, level: float) -> Floats:
    return edges(floor_area(table, level))
