"""Where a hull would be unseen: the rays of `sight.look`, cast to thousands of places at once."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from sim.table.clearance import Clearance
from sim.table.prisms import Prisms, prisms
from sim.table.shapes import Array, Floats
from sim.table.sight import EYES, POINTS
from sim.table.terrain import Body

# The rays, numbered as in `sight`, in the order that they are tried. Eye to eye settles most places, and
# the hull's top corners most others, so few need the rest.
ROUNDS = np.r_[9], np.r_[10, 11], np.r_[1:9, 12:18]


def unseen(room: Clearance, viewers: tuple[Body, ...], spots: Floats) -> Array:
    """For each row of x, y and z, whether a hull there is hidden from all of the viewers."""
    hidden = np.ones(len(spots), bool)
    for rays, viewer in product(ROUNDS, viewers):
        hidden[hidden] = _blocked(room, viewer, spots[hidden], rays)
    return hidden


def _blocked(room: Clearance, viewer: Body, spots: Floats, rays: Array) -> Array:
    """For each spot, whether terrain and craft stop every one of those rays."""
    east, north, _ = (spots - viewer.at).T
    away = np.hypot(east, north)
    angle = np.arctan2(north, east)
    dx = np.cos(angle)
    dy = np.sin(angle)

    def point(index: int) -> Floats:
        """One of the viewer's nine points or, from 9 on, one of the hull's; in a column for each spot."""
        if index < 9:
            x, y, z = np.array(viewer.at)[:, None]
            side, up = POINTS[:2, index] * (viewer.radius, viewer.height)
        else:
            x, y, z = spots.T
            side, up = POINTS[:2, index - 9] * (room.radius, room.height)
        return np.array(np.broadcast_arrays(x - dy * side, y + dx * side, z + up, 1))

    starts = np.hstack([point(index) for index in EYES[rays]])
    ends = np.hstack([point(index) for index in rays])
    arrives = np.ones((len(rays), len(spots)), bool)
    live = np.arange(len(spots))
    off_centre = POINTS[0, rays % 9].any()
    width = max(viewer.radius, room.radius) if off_centre else 0
    for x, y, radius, planes in _parts(prisms(room.table, room.craft), viewer):
        near = live[np.abs(x * dy[live] - y * dx[live]) <= radius + width]
        near = near[np.abs(x * dx[near] + y * dy[near] - away[near] / 2) <= radius + away[near] / 2]
        if len(near):
            ray, spot = arrives[:, near].nonzero()
            tried = ray * len(spots) + near[spot]
            # Not `@`, whose threads cost more than they save on rows of four.
            at_start = np.einsum("fa,ar->fr", planes, starts.take(tried, axis=1))
            at_end = np.einsum("fa,ar->fr", planes, ends.take(tried, axis=1))
            arrives.flat[tried[_passing_through(at_start, at_end)]] = False
            live = np.flatnonzero(arrives.any(axis=0))
    return np.asarray(~arrives.any(axis=0))


def _parts(solids: Prisms, viewer: Body) -> Iterator[tuple[float, float, float, Floats]]:
    """Each convex part's x and y from the viewer, its radius and its faces. The most looming is first."""
    x = solids.x - viewer.at[0]
    y = solids.y - viewer.at[1]
    ends = solids.faces.cumsum()
    for part in np.argsort(np.hypot(x, y) / np.sqrt(solids.radius * (solids.top - solids.base))):
        planes = solids.planes[ends[part] - solids.faces[part] : ends[part]]
        yield x[part], y[part], solids.radius[part], planes


def _passing_through(start: Floats, end: Floats) -> Array:
    """The rays that pass through a convex part, given how far outside each face they start and end."""
    rays = np.flatnonzero((np.minimum(start, end) <= 0).all(axis=0))
    start = start.take(rays, axis=1)
    end = end.take(rays, axis=1)
    crosses = start / np.where(start == end, 1, start - end)
    enters = np.where(start > 0, crosses, 0).max(axis=0)
    leaves = np.where(end > 0, crosses, 1).min(axis=0)
    return np.asarray(rays[enters <= leaves])
