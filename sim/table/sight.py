"""Who sees whom, and how much of them: nine rays from each model's eye to the other."""

import math
from typing import NamedTuple

import numpy as np

from sim.table.kept import kept
from sim.table.prisms import Prisms, prisms
from sim.table.shapes import Array, Floats
from sim.table.table import Table
from sim.table.terrain import Body, Spot

# Rays end just inside a body, so that the floor, wall or ceiling that it touches gives no cover.
FEET = 0.05
WAIST = 0.5
EYE = 0.9999
SIDE = 0.95

# A body's nine points as multiples of (side, height, 1). The first is its eye.
POINTS = np.array([(side, up, 1) for up in (EYE, WAIST, FEET) for side in (0, -SIDE, SIDE)]).T
_BOTH = np.kron(np.eye(2), POINTS)
# The two bodies have 18 points. Ray n ends at point n, and starts at point EYES[n], the other body's eye.
EYES = np.repeat([9, 0], 9)
_BITS = 1 << np.arange(9)
_SHOWN_FIRST = 3, 0, 6, 4, 5, 1, 2, 7, 8  # The best rays to draw are the middle ones, waist first.

Shape = tuple[Spot, float, float]  # A body without its name, which makes no difference to sight.


class Sighting(NamedTuple):
    visible: bool  # Either one's eye sees some part of the other.
    seen: float  # The share of the rays from the viewer's eye that arrive.
    blocked_by: str | None  # What stops most of the others.


class Ray(NamedTuple):
    start: Spot
    end: Spot
    stop: Spot | None = None  # Where it first meets something.
    stopped_by: str | None = None


_OPEN = Sighting(True, 1.0, None)


def look(table: Table, viewer: Body, target: Body, blockers: tuple[Body, ...] = ()) -> Sighting:
    """What a viewer sees of a target, past terrain and `blockers`. A blocker never hides itself."""
    # One order for each pair makes sight the same both ways to the last bit, and halves the cache.
    if viewer[:3] <= target[:3]:
        return _views(table, viewer[:3], target[:3], blockers)[0]
    return _views(table, target[:3], viewer[:3], blockers)[1]


def deciding_rays(
    table: Table, viewer: Body, target: Body, blockers: tuple[Body, ...] = ()
) -> tuple[Ray, Ray | None]:
    """The rays to draw, to show why `look` rules as it does.

    The first is a stopped ray, unless the view is clear. The second is a ray straight above or below the
    stopped one that does arrive, or None.
    """
    solids = prisms(table, blockers)
    near, points = _aimed(solids, viewer, target)
    eye, *ends = ((x, y, z) for x, y, z in points[:3, [0, *range(9, 18)]].T.tolist())
    cover = look(table, viewer, target, blockers).blocked_by
    if cover is None:
        return Ray(eye, ends[_SHOWN_FIRST[0]]), None
    parts = near.nonzero()[0]
    enters, leaves = _crossings(solids.planes[near[solids.part_of_plane]], solids.faces[parts], points)
    shares = np.where(enters <= leaves, enters, math.inf)[:, 9:]
    own = shares[[solids.names[piece] == cover for piece in solids.piece[parts]]].min(axis=0)
    first = shares.min(axis=0)
    # Best is a ray that the cover stops before anything else does.
    ray = min(_SHOWN_FIRST, key=lambda each: (math.isinf(own[each]), own[each] > first[each]))
    x, y, z = (np.array(eye) + min(own[ray], 1) * np.subtract(ends[ray], eye)).tolist()
    arrives = (Ray(eye, ends[each]) for each in range(ray % 3, 9, 3) if math.isinf(first[each]))
    return Ray(eye, ends[ray], (x, y, z), cover), next(arrives, None)


def _aimed(solids: Prisms, one: Body, other: Body) -> tuple[Array, Floats]:
    """Which parts may lie between two bodies, and a column for each of the bodies' 18 points."""
    x, y, z = one.at
    far_x, far_y, far_z = other.at
    length = math.hypot(far_x - x, far_y - y)
    dx, dy = ((far_x - x) / length, (far_y - y) / length) if length else (1.0, 0.0)

    # Only parts whose bounding circle meets the corridor between the two can matter.
    east = solids.x - (x + far_x) / 2
    north = solids.y - (y + far_y) / 2
    near = np.abs(east * dy - north * dx) <= solids.radius + max(one.radius, other.radius)
    near &= np.abs(east * dx + north * dy) <= solids.radius + length / 2
    solids.spare(near, one, other)
    frames = np.array(
        [
            (-dy * one.radius, 0, x, -dy * other.radius, 0, far_x),
            (dx * one.radius, 0, y, dx * other.radius, 0, far_y),
            (0, one.height, z, 0, other.height, far_z),
            (0, 0, 1, 0, 0, 1),
        ]
    )
    return near, frames @ _BOTH


@kept(2**16)
def _views(
    table: Table, first: Shape, second: Shape, blockers: tuple[Body, ...]
) -> tuple[Sighting, Sighting]:
    """What the first body sees of the second, and what the second sees of the first."""
    solids = prisms(table, blockers)
    near, points = _aimed(solids, Body(*first), Body(*second))
    parts = near.nonzero()[0]
    if not len(parts):
        return _OPEN, _OPEN
    enters, leaves = _crossings(solids.planes[near[solids.part_of_plane]], solids.faces[parts], points)
    stops = enters <= leaves
    lost: list[bool] = np.logical_or.reduce(stops).tolist()
    seen = not all(lost)
    pieces = solids.piece[parts].tolist()

    def view(rays: slice) -> Sighting:
        cover = _main_cover(solids, pieces, stops[:, rays]) if any(lost[rays]) else None
        return Sighting(seen, lost[rays].count(False) / 9, cover)

    return view(slice(9, 18)), view(slice(0, 9))


def _crossings(planes: Floats, faces: Array, points: Floats) -> tuple[Floats, Floats]:
    """How far along each ray it enters and leaves each part. A ray that leaves before it enters misses."""
    end = planes @ points
    start = end[:, EYES]
    span = np.maximum(np.abs(start - end), 1e-30)
    first = faces.cumsum() - faces
    enters = np.maximum.reduceat(np.where(start > end, start / span, 0), first)
    leaves = np.minimum.reduceat(np.where(start > end, 1, -start / span), first)
    return np.maximum(enters, 0), np.minimum(leaves, 1)


def _main_cover(solids: Prisms, pieces: list[int], stops: Array) -> str:
    """The name of the piece that stops the most rays."""
    rays = dict.fromkeys(pieces, 0)
    for piece, bits in zip(pieces, (stops @ _BITS).tolist(), strict=True):
        rays[piece] |= bits
    return solids.names[max(rays, key=lambda piece: rays[piece].bit_count())]
