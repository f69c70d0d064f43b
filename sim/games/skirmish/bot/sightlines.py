"""A fast approximation of `sim.table.sight`, from one spot to hundreds at once. It is only for planning."""

import numpy as np

from sim.table.prisms import Prisms, prisms
from sim.table.shapes import TOUCH, Array, Floats, runs
from sim.table.sight import EYE, FEET, SIDE, WAIST
from sim.table.table import Table
from sim.table.terrain import Body

RAYS = 9
# In plan the 18 rays lie on five lines: eye to eye, and from each eye to the other body's two sides.
_NEAR_SIDE = np.array([0, 0, 0, 1, -1])[:, None]
_FAR_SIDE = np.array([0, 1, -1, 0, 0])[:, None]
_LINE_OF_RAY = np.repeat([0, 1, 2, 0, 3, 4], 3)
# Each ray's height at each end, as a share of the body's. The first nine start at the near body's eye.
_EYES = [EYE] * RAYS
_POINTS = [EYE, WAIST, FEET] * 3
_NEAR_UP = np.array(_EYES + _POINTS)[:, None]
_FAR_UP = np.array(_POINTS + _EYES)[:, None]


def clear_rays(table: Table, body: Body, spots: Floats) -> Array:
    """Two rows: how many rays from the body's eye reach a like body on each spot, and how many come back."""
    solids = prisms(table, ())
    stopped = np.zeros((2 * RAYS, len(spots)), bool)
    spot, part = _parts_between(solids, body, spots).nonzero()
    if len(spot):
        enters, leaves = _crossings(solids, body, spots[spot], part)
        met = (enters <= leaves).any(axis=0)
        spot = spot[met]
        part = part[met]
        enters = enters[:, met][_LINE_OF_RAY]
        leaves = leaves[:, met][_LINE_OF_RAY]
        start = body.at[2] + _NEAR_UP * body.height
        rise = spots[spot, 2] + _FAR_UP * body.height - start
        height_in = start + rise * enters
        height_out = start + rise * leaves
        under_top = np.minimum(height_in, height_out) <= solids.top[part]
        over_base = np.maximum(height_in, height_out) >= solids.base[part]
        ray, pair = (under_top & over_base & (enters <= leaves)).nonzero()
        stopped[ray, spot[pair]] = True
    return np.asarray(RAYS - stopped.reshape(2, RAYS, -1).sum(axis=1))


def _directions(body: Body, spots: Floats) -> tuple[Floats, Floats]:
    """In plan, a unit vector from the body toward each spot, and a column of their distances."""
    offsets = spots[:, :2] - body.at[:2]
    lengths = np.maximum(np.hypot(offsets[:, :1], offsets[:, 1:]), TOUCH)
    return offsets / lengths, lengths


def _parts_between(solids: Prisms, body: Body, spots: Floats) -> Array:
    """A mask, with a row a spot, of the parts of the terrain that may stand between it and the body."""
    x, y, z = body.at
    way, length = _directions(body, spots)
    along = way @ [solids.x - x, solids.y - y]
    near = np.abs(way @ [solids.y - y, x - solids.x]) <= solids.radius + body.radius
    near &= (along >= -solids.radius) & (along <= length + solids.radius)
    near &= solids.top >= np.minimum(z, spots[:, 2:]) + FEET * body.height
    near &= solids.base <= np.maximum(z, spots[:, 2:]) + body.height
    return np.asarray(near)


def _crossings(solids: Prisms, body: Body, spots: Floats, parts: Array) -> tuple[Floats, Floats]:
    """How far along each of the five lines to a spot it enters and leaves the part paired with that spot.

    A line misses a part that it would leave first.
    """
    x, y, _ = body.at
    way, _ = _directions(body, spots)
    walls = solids.faces[parts] - 2  # the last two faces are the top and the base
    pair, nth = runs(walls)
    first_face = solids.faces.cumsum() - solids.faces
    a, b, _, c = solids.planes[first_face[parts][pair] + nth].T
    # How far outside each wall the lines start and end.
    here = a * x + b * y + c
    aside = (b * way[pair, 0] - a * way[pair, 1]) * body.radius * SIDE
    start = here + aside * _NEAR_SIDE
    end = here + a * (spots[pair, 0] - x) + b * (spots[pair, 1] - y) + aside * _FAR_SIDE
    crossing = start / np.maximum(np.abs(start - end), 1e-30)
    inward = start > end
    first_wall = walls.cumsum() - walls
    enters = np.maximum.reduceat(np.where(inward, crossing, 0), first_wall, axis=1).clip(0, 2)
    leaves = np.minimum.reduceat(np.where(inward, 1, -crossing), first_wall, axis=1).clip(-1, 1)
    return enters, leaves
