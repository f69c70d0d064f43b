"""The rays of `sim.table.sight`, cast from one spot to hundreds at once. For planning, never for rulings."""

import numpy as np

from sim.table.prisms import prisms
from sim.table.shapes import TOUCH, Array, Floats, runs
from sim.table.sight import EYE, FEET, SIDE, WAIST
from sim.table.table import Table
from sim.table.terrain import Body

RAYS = 9
# In plan the 18 rays lie on five lines: eye to eye, and from each eye to the other body's two sides.
_NEAR_SIDE, _FAR_SIDE = np.array([[0, 0, 0, 1, -1], [0, 1, -1, 0, 0]])[:, :, None]
_LINE = np.repeat([0, 1, 2, 0, 3, 4], 3)
_UP = [EYE, WAIST, FEET] * 3
_NEAR_UP, _FAR_UP = np.array([[EYE] * RAYS + _UP, _UP + [EYE] * RAYS])[:, :, None]


def clear_rays(table: Table, body: Body, spots: Floats) -> Array:
    """Two rows: how many rays from the body's eye reach a like body on each spot, and how many come back."""
    solids, (x, y, z) = prisms(table, ()), body.at
    east, north = spots[:, 0] - x, spots[:, 1] - y
    length = np.maximum(np.hypot(east, north), TOUCH)
    way = np.column_stack([east, north]) / length[:, None]
    along = way @ [solids.x - x, solids.y - y]
    near = np.abs(way @ [solids.y - y, x - solids.x]) <= solids.radius + body.radius
    near &= (along >= -solids.radius) & (along <= length[:, None] + solids.radius)
    near &= solids.top >= np.minimum(z, spots[:, 2:]) + FEET * body.height
    near &= solids.base <= np.maximum(z, spots[:, 2:]) + body.height
    spot, part = near.nonzero()
    stopped = np.zeros((2 * RAYS, len(spots)), bool)
    if len(spot):
        walls = solids.faces[part] - 2  # the last two faces are the top and the base
        pair, nth = runs(walls)
        a, b, _, c = solids.planes[(solids.faces.cumsum() - solids.faces)[part][pair] + nth].T
        to, first = spot[pair], walls.cumsum() - walls
        here, aside = a * x + b * y + c, (b * way[to, 0] - a * way[to, 1]) * body.radius * SIDE
        start, end = here + aside * _NEAR_SIDE, here + a * east[to] + b * north[to] + aside * _FAR_SIDE
        crossing, inward = start / np.maximum(np.abs(start - end), 1e-30), start > end
        enters = np.maximum.reduceat(np.where(inward, crossing, 0), first, axis=1).clip(0, 2)
        leaves = np.minimum.reduceat(np.where(inward, 1, -crossing), first, axis=1).clip(-1, 1)
        met = (enters <= leaves).any(axis=0)
        enters, leaves, spot, part = enters[:, met][_LINE], leaves[:, met][_LINE], spot[met], part[met]
        low = z + _NEAR_UP * body.height
        rise = spots[spot, 2] + _FAR_UP * body.height - low
        one, other = low + rise * enters, low + rise * leaves
        inside = (np.minimum(one, other) <= solids.top[part]) & (np.maximum(one, other) >= solids.base[part])
        ray, pair = (inside & (enters <= leaves)).nonzero()
        stopped[ray, spot[pair]] = True
    return np.asarray(RAYS - stopped.reshape(2, RAYS, -1).sum(axis=1))
