"""Who sees whom, and how much of them: nine rays from each model's eye to the other."""

import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.table.prisms import Prisms, prisms
from sim.table.shapes import Array, Floats
from sim.table.table import Table
from sim.table.terrain import Body, Spot

# Rays end just inside a body, so that the floor, wall or ceiling that it touches gives no cover.
FEET, WAIST, EYE = 0.05, 0.5, 0.9999
SIDE = 0.95

# A body's nine points as multiples of (side, height, 1). The first is its eye.
POINTS = np.array([(side, up, 1) for up in (EYE, WAIST, FEET) for side in (0, -SIDE, SIDE)]).T
_BOTH = np.kron(np.eye(2), POINTS)
# Of the two bodies' 18 points, ray n ends at point n and starts at the other body's eye.
EYES = np.repeat([9, 0], 9)
_BITS = 1 << np.arange(9)

Shape = tuple[Spot, float, float]  # A body without its name, which makes no difference to sight.


class View(NamedTuple):
    visible: bool  # Either one's eye sees some part of the other.
    seen: float  # The share of the rays from the viewer's eye that arrive.
    blocked_by: str | None  # What stops most of the others.


_OPEN = View(True, 1.0, None)


def look(table: Table, viewer: Body, target: Body, blockers: tuple[Body, ...] = ()) -> View:
    """What a viewer sees of a target, past terrain and `blockers`. A blocker never hides itself."""
    # One order for each pair makes sight the same both ways to the last bit, and halves the cache.
    if viewer[:3] <= target[:3]:
        return _views(table, viewer[:3], target[:3], blockers)[0]
    return _views(table, target[:3], viewer[:3], blockers)[1]


def visible(table: Table, one: Body, other: Body, blockers: tuple[Body, ...] = ()) -> bool:
    return look(table, one, other, blockers).visible


@lru_cache(maxsize=2**16)
def _views(table: Table, first: Shape, second: Shape, blockers: tuple[Body, ...]) -> tuple[View, View]:
    one, other, solids = Body(*first), Body(*second), prisms(table, blockers)
    (x, y, z), (far_x, far_y, far_z) = one.at, other.at
    length = math.hypot(far_x - x, far_y - y)
    dx, dy = ((far_x - x) / length, (far_y - y) / length) if length else (1.0, 0.0)

    # Only parts whose bounding circle meets the corridor between the two can matter.
    east, north = solids.x - (x + far_x) / 2, solids.y - (y + far_y) / 2
    near = np.abs(east * dy - north * dx) <= solids.radius + max(one.radius, other.radius)
    near &= np.abs(east * dx + north * dy) <= solids.radius + length / 2
    solids.spare(near, one, other)
    parts = near.nonzero()[0]
    if not len(parts):
        return _OPEN, _OPEN

    frames = np.array(
        [
            (-dy * one.radius, 0, x, -dy * other.radius, 0, far_x),
            (dx * one.radius, 0, y, dx * other.radius, 0, far_y),
            (0, one.height, z, 0, other.height, far_z),
            (0, 0, 1, 0, 0, 1),
        ]
    )
    stops = _stopped(solids.planes[near[solids.part_of_plane]], solids.faces[parts], frames @ _BOTH)
    lost: list[bool] = np.logical_or.reduce(stops).tolist()
    seen = not all(lost)
    pieces = solids.piece[parts].tolist()
    return (
        View(
            seen, lost[9:].count(False) / 9, _worst(solids, pieces, stops[:, 9:]) if any(lost[9:]) else None
        ),
        View(
            seen, lost[:9].count(False) / 9, _worst(solids, pieces, stops[:, :9]) if any(lost[:9]) else None
        ),
    )


def _stopped(planes: Floats, faces: Array, points: Floats) -> Array:
    """Whether each part stops each ray: it does if the ray is ever behind all of its faces at once."""
    end = planes @ points
    start = end[:, EYES]
    span = np.maximum(np.abs(start - end), 1e-30)
    first = faces.cumsum() - faces
    enters = np.maximum.reduceat(np.where(start > end, start / span, 0), first)
    leaves = np.minimum.reduceat(np.where(start > end, 1, -start / span), first)
    return np.asarray(np.maximum(enters, 0) <= np.minimum(leaves, 1))


def _worst(solids: Prisms, pieces: list[int], stops: Array) -> str:
    rays = dict.fromkeys(pieces, 0)
    for piece, bits in zip(pieces, (stops @ _BITS).tolist(), strict=True):
        rays[piece] |= bits
    return solids.names[max(rays, key=lambda piece: rays[piece].bit_count())]
