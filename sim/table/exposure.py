"""Where on the grid a hull would be seen. It is a picture: `sight.look` makes the rulings."""

from functools import lru_cache
from math import hypot, inf, tau

import numpy as np
import shapely

from sim.table.clearance import Clearance
from sim.table.grid import Grid, grid_of
from sim.table.shadows import seen_area
from sim.table.shapes import Array, Floats, disc
from sim.table.sight import EYE, SIDE
from sim.table.terrain import Body

BEARINGS = 1080


@lru_cache(64)
def in_sight(room: Clearance, viewer: Body, below: float = inf) -> Array:
    """The samples at which a viewer would see the hull, on the highest floor not above `below`."""
    grid = grid_of(room.table)
    floor = grid.samples_in(seen_area(room.table, viewer, room.height, room.craft, below))
    # That area is for a model as wide as the viewer. A hull also shows where only its flank is in it.
    x, y = (np.broadcast_to(each, floor.shape)[~floor] for each in grid.samples)
    dx, dy = x - viewer.at[0], y - viewer.at[1]
    away = np.maximum(np.hypot(dx, dy), 1e-9)
    flank, shows = (room.radius - viewer.radius) * SIDE / away, np.zeros(len(x), bool)
    # A flank may also hang over a lip or the table's edge, where there is no floor for that area to cover.
    eye, bearing = viewer.at[2] + viewer.height * EYE, np.arctan2(dy, dx)
    top = np.minimum(grid.tops[1][~floor], below) + room.height * EYE
    horizon, far = _horizon(room, viewer, eye), np.hypot(away, room.radius * SIDE)
    for way in (1, -1):
        shows |= floor.flat[grid.sample_at(x - way * flank * dy, y + way * flank * dx)]
        ray = np.rint((bearing + way * np.arctan2(room.radius * SIDE, away)) * BEARINGS / tau).astype(int)
        shows |= (top - eye) / far > horizon[
            ray % BEARINGS, (far * 2 / grid.step).astype(int).clip(0, horizon.shape[1] - 1)
        ]
    seen = floor.copy()
    seen[~floor] = shows
    return seen


def _horizon(room: Clearance, viewer: Body, eye: float) -> Floats:
    """On each bearing, the steepest slope from the eye to any top, up to each distance."""
    grid = grid_of(room.table)
    angles = np.arange(BEARINGS)[:, None] * tau / BEARINGS
    radii = np.arange(0.5, hypot(*grid.shape) * 2) * grid.step / 2
    x, y = viewer.at[0] + radii * np.cos(angles), viewer.at[1] + radii * np.sin(angles)
    return np.maximum.accumulate(
        (_skyline(grid, room.craft).ravel()[grid.sample_at(x, y)] - eye) / radii, axis=1
    )


@lru_cache(4)
def _skyline(grid: Grid, craft: tuple[Body, ...]) -> Floats:
    """The top at each sample, with walls made too thick for a ray to step over."""
    tops = np.nan_to_num(grid.tops[1])
    solids = [(each.shape, each.top) for each in grid.table.pieces]
    for shape, top in (*solids, *((disc(each.at, each.radius), each.at[2] + each.height) for each in craft)):
        x, y = shapely.get_coordinates(shapely.segmentize(shape, grid.step / 4)).T
        for dx, dy in (1, 1), (1, -1), (-1, 1), (-1, -1):
            np.maximum.at(tops.ravel(), grid.sample_at(x + dx * grid.step / 8, y + dy * grid.step / 8), top)
    return tops
