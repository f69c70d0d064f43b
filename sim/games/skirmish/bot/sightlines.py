"""A fast approximation of `sim.table.sight`, from one spot to hundreds at once. It is only for planning."""

from typing import NamedTuple

import numpy as np

from sim.table.kept import kept
from sim.table.prisms import Prisms, prisms
from sim.table.shapes import TOUCH, Array, Floats
from sim.table.sight import EYE, FEET, SIDE, WAIST
from sim.table.table import Table
from sim.table.terrain import Body

RAYS = 9
PAIRS = 6000  # about how many of a part and a spot are tried before those that are hidden are set aside
MOST_CROSSINGS = 8000  # of a wall and the way to a spot, at a time; larger arrays fall out of the CPU's cache
WALLS = (4, 8, 32)  # parts are grouped by having up to this many, or more

# In plan the 18 rays lie on five lines: eye to eye, and from each eye to the other body's two sides.
_SIDES = np.array([1.0, -1.0])[:, None, None]
_LINE_OF_RAY = np.repeat([0, 1, 2, 0, 3, 4], 3)
# Each ray's height at each end, as a share of the body's. The first nine start at the near body's eye.
_EYES = [EYE] * RAYS
_POINTS = [EYE, WAIST, FEET] * 3
_NEAR_UP = np.array(_EYES + _POINTS)[:, None]
_FAR_UP = np.array(_POINTS + _EYES)[:, None]
# A set of rays is a number with a bit for each.
_BITS = 2.0 ** np.arange(2 * RAYS)
_EVERY_RAY = 2 ** (2 * RAYS) - 1


class _Parts(NamedTuple):
    """Convex parts of the terrain. The last axis of each array has an item for each."""

    x: Floats
    y: Floats
    radius: Floats
    width: Floats  # of a square with the same area
    base: Floats
    top: Floats
    walls: Floats  # for each wall, a, b and c, where a x + b y + c is positive outside it

    def only(self, parts: Array) -> "_Parts":
        return _Parts(*(each.take(parts, axis=-1) for each in self))


def clear_rays(table: Table, body: Body, spots: Floats) -> Array:
    """Two rows: how many rays from the body's eye reach a like body on each spot, and how many come back."""
    east, north = (spots[:, :2] - body.at[:2]).T
    length = np.maximum(np.hypot(east, north), TOUCH)
    ways = np.array([east / length, north / length, length, spots[:, 2]])
    stopped = np.zeros(len(spots), int)
    queues = [_Queue(group, body) for group in _groups(table)]
    # What looms largest over the body hides most spots, and nothing more need be tried against those.
    while queues and len(in_view := np.flatnonzero(stopped != _EVERY_RAY)):
        batch = max(queues, key=lambda each: each.looming[0]).take(PAIRS / len(in_view))
        queues = [each for each in queues if len(each.looming)]
        parts, between = _parts_between(batch, body, ways.take(in_view, axis=1))
        at_a_time = max(1, MOST_CROSSINGS // batch.walls.shape[1])
        for first in range(0, len(parts), at_a_time):
            some = slice(first, first + at_a_time)
            spot = in_view[between[some]]
            rays = _stopped_rays(batch.only(parts[some]), body, ways.take(spot, axis=1))
            np.bitwise_or.at(stopped, spot, rays)
    back, out = np.divmod(stopped, 2**RAYS)
    return np.asarray(RAYS - np.bitwise_count([out, back]), int)


@kept(1)
def _groups(table: Table) -> list[_Parts]:
    """The terrain in groups with much the same number of walls, so that each fits an array."""
    solids = prisms(table, ())
    group = np.searchsorted(WALLS, solids.faces - 2)  # the last two faces are the top and the base
    return [_group(solids, np.flatnonzero(group == each)) for each in np.unique(group)]


def _group(solids: Prisms, parts: Array) -> _Parts:
    """A part with fewer walls than the others repeats its last."""
    walls = solids.faces[parts] - 2
    first = (solids.faces.cumsum() - solids.faces)[parts]
    faces = first + np.minimum(np.arange(walls.max())[:, None], walls - 1)
    planes = solids.planes.T[[0, 1, 3]][:, faces]
    figures = solids.x, solids.y, solids.radius, np.sqrt(solids.area), solids.base, solids.top
    return _Parts._make([*(each[parts] for each in figures), planes])


class _Queue:
    """The parts of a group that are still to be tried, with the one that looms largest over a body first."""

    def __init__(self, group: _Parts, body: Body) -> None:
        x, y, z = body.at
        away = 1 + np.hypot(np.hypot(group.x - x, group.y - y), group.base - z)
        looming = group.width * np.clip(group.top - np.maximum(group.base, z), 0.1, 2 * body.height) / away
        self.group = group
        self.order = np.argsort(-looming)
        self.looming = looming[self.order]
        self.shares = np.minimum(1, group.radius / away)[
            self.order
        ]  # roughly, of the spots, in each one's way

    def take(self, shares: float) -> _Parts:
        """The next parts, until their shares come to that much."""
        many = 1 + np.searchsorted(self.shares.cumsum(), shares)
        parts = self.group.only(self.order[:many])
        self.order = self.order[many:]
        self.looming = self.looming[many:]
        self.shares = self.shares[many:]
        return parts


def _parts_between(parts: _Parts, body: Body, ways: Floats) -> tuple[Array, Array]:
    """The indexes of a part and of a way, for each part that may stand in that way.

    A way is a column: its direction's x and y, its length in plan, and the height of its end.
    """
    x, y, z = body.at
    east = parts.x - x
    north = parts.y - y
    aside = np.einsum("ap,aw->pw", [north, -east], ways[:2])
    near = np.flatnonzero(np.abs(aside, out=aside) <= parts.radius[:, None] + body.radius)
    part, way = np.divmod(near, ways.shape[1])
    dx, dy, length, height = ways.take(way, axis=1)
    along = east[part] * dx + north[part] * dy
    between = np.abs(along - length / 2) <= length / 2 + parts.radius[part]
    between &= parts.top[part] >= np.minimum(z, height) + FEET * body.height
    between &= parts.base[part] <= np.maximum(z, height) + body.height
    return part[between], way[between]


def _stopped_rays(parts: _Parts, body: Body, ways: Floats) -> Array:
    """For each part, the set of the rays that it stops along the way that is paired with it."""
    enters, leaves = _crossings(parts, body, ways)
    met = (enters <= leaves)[_LINE_OF_RAY]
    start = body.at[2] + _NEAR_UP * body.height
    rise = ways[3] + _FAR_UP * body.height - start
    height_in = enters[_LINE_OF_RAY]
    height_out = leaves[_LINE_OF_RAY]
    for height in height_in, height_out:  # in place, since fresh arrays of this size are slow to get
        height *= rise
        height += start
    met &= (height_in <= parts.top) | (height_out <= parts.top)
    met &= (height_in >= parts.base) | (height_out >= parts.base)
    return np.asarray(_BITS @ met, int)


def _crossings(parts: _Parts, body: Body, ways: Floats) -> tuple[Floats, Floats]:
    """How far along each of a way's five lines it enters and leaves the part that is paired with it.

    A line misses a part that it would leave first.
    """
    x, y, _ = body.at
    dx, dy, length, _ = ways
    a, b, c = parts.walls
    # How far outside each wall the lines start and end.
    here = a * x + b * y + c
    aside = (b * dx - a * dy) * (body.radius * SIDE)
    there = here + (a * dx + b * dy) * length
    aside = aside * _SIDES
    start = np.stack([here, here, here, *(here + aside)])
    end = np.stack([there, *(there + aside), there, there])
    # A line that is outside a wall and gets no nearer to it comes out as entering far beyond its end.
    nearer = start - end
    start /= np.maximum(nearer, 1e-30)
    end /= np.minimum(nearer, -1e-30, out=nearer)
    return start.max(axis=1, initial=0), 1 + end.min(axis=1, initial=0)
