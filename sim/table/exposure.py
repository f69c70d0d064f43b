"""Where a hull would be unseen: the rays of `sight.look`, cast to thousands of places at once."""

from collections.abc import Iterator
from itertools import product

import numpy as np

from sim.table.clearance import Clearance
from sim.table.prisms import Prisms, prisms
from sim.table.shapes import Array, Floats
from sim.table.sight import EYES, POINTS
from sim.table.terrain import Body

# Ray n ends at point n, of the viewer's nine and then the hull's. Eye to eye settles most places, and the
# hull's top corners most others, so few need the rest.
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
    away, angle = np.hypot(east, north), np.arctan2(north, east)
    dx, dy = np.cos(angle), np.sin(angle)

    def point(index: int) -> Floats:
        body, (x, y, z) = (room, spots.T) if index >= 9 else (viewer, np.array(viewer.at)[:, None])
        side, up = POINTS[:2, index % 9] * (body.radius, body.height)
        return np.array(np.broadcast_arrays(x - dy * side, y + dx * side, z + up, 1))

    starts, ends = (np.hstack([point(index) for index in each]) for each in (EYES[rays], rays))
    arrives, live = np.ones((len(rays), len(spots)), bool), np.arange(len(spots))
    width = max(viewer.radius, room.radius) * POINTS[0, rays % 9].any()
    for x, y, radius, planes in _parts(prisms(room.table, room.craft), viewer):
        near = live[np.abs(x * dy[live] - y * dx[live]) <= radius + width]
        near = near[np.abs(x * dx[near] + y * dy[near] - away[near] / 2) <= radius + away[near] / 2]
        if len(near):
            ray, spot = arrives[:, near].nonzero()
            tried = ray * len(spots) + near[spot]
            # Not `@`, whose threads cost more than they save on rows of four.
            sides = (np.einsum("fa,ar->fr", planes, each.take(tried, axis=1)) for each in (starts, ends))
            arrives.flat[tried[_passing_through(*sides)]] = False
            live = np.flatnonzero(arrives.any(axis=0))
    return np.asarray(~arrives.any(axis=0))


def _parts(solids: Prisms, viewer: Body) -> Iterator[tuple[float, float, float, Floats]]:
    """Each part's bounding circle, from the viewer, and its faces. What looms largest comes first."""
    x, y, ends = solids.x - viewer.at[0], solids.y - viewer.at[1], solids.faces.cumsum()
    for part in np.argsort(np.hypot(x, y) / np.sqrt(solids.radius * (solids.top - solids.base))):
        yield (
            x[part],
            y[part],
            solids.radius[part],
            solids.planes[ends[part] - solids.faces[part] : ends[part]],
        )


def _passing_through(start: Floats, end: Floats) -> Array:
    """The rays that are ever behind every face at once, given how far outside each one their ends are."""
    rays = np.flatnonzero((np.minimum(start, end) <= 0).all(axis=0))
    start, end = start.take(rays, axis=1), end.take(rays, axis=1)
    crosses = start / np.where(start == end, 1, start - end)
    return np.asarray(rays[(crosses * (start > 0)).max(axis=0) <= np.where(end > 0, crosses, 1).min(axis=0)])
