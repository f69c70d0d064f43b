"""Who sees whom, and how much of them: nine rays from each model's eye to the other."""

import math
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from sim.table.kept import kept
from sim.table.prisms import Prisms, prisms
from sim.table.shapes import Array, Floats, runs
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
_BITS = 1 << np.arange(18)  # A set of rays is a number with a bit for each.
_NINE_RAYS = 2**9 - 1
_SHOWN_FIRST = 3, 0, 6, 4, 5, 1, 2, 7, 8  # The best rays to draw are the middle ones, waist first.
MOST_VIEWS = 2**16  # that a table remembers
AT_A_TIME = 128  # pairs of bodies; larger arrays fall out of the CPU's cache

Shape = tuple[Spot, float, float]  # A body without its name, which makes no difference to sight.
Pair = tuple[Shape, Shape]


class Sighting(NamedTuple):
    visible: bool  # Either one's eye sees some part of the other.
    seen: float  # The share of the rays from the viewer's eye that arrive.
    blocked_by: str | None  # What stops most of the others.


class Ray(NamedTuple):
    start: Spot
    end: Spot
    stop: Spot | None = None  # Where it first meets something.
    stopped_by: str | None = None


Views = tuple[Sighting, Sighting]  # What the first of a pair sees of the second, and the second of the first.

_OPEN = Sighting(True, 1.0, None)


def look(table: Table, viewer: Body, target: Body, blockers: tuple[Body, ...] = ()) -> Sighting:
    """What a viewer sees of a target, past terrain and `blockers`. A blocker never hides itself."""
    one = viewer[:3]
    other = target[:3]
    # One order for each pair makes sight the same both ways to the last bit, and halves the cache.
    pair = (one, other) if one <= other else (other, one)
    known = _known(table)
    views = known.get((pair, blockers))
    if views is None:
        views = _views(prisms(table, blockers), pair)
        _remember(known, {(pair, blockers): views})
    return views[0] if pair[0] is one else views[1]


def look_ahead(
    table: Table, viewers: Iterable[Body], targets: Iterable[Body], blockers: tuple[Body, ...] = ()
) -> None:
    """Get `look` ready for each viewer with each target. Many at once take a tenth of the time."""
    known = _known(table)
    ones = [each[:3] for each in viewers]
    others = [each[:3] for each in targets]
    pairs = ((one, other) if one <= other else (other, one) for one in ones for other in others)
    new = [pair for pair in pairs if (pair, blockers) not in known]
    found = {}
    for first in range(0, len(new), AT_A_TIME):
        some = new[first : first + AT_A_TIME]
        for pair, views in zip(some, _many_views(prisms(table, blockers), some), strict=True):
            found[pair, blockers] = views
    _remember(known, found)


_Known = dict[tuple[Pair, tuple[Body, ...]], Views]


@kept(1)
def _known(table: Table) -> _Known:
    return {}


def _remember(known: _Known, found: _Known) -> None:
    if len(known) + len(found) > MOST_VIEWS:
        known.clear()
    known.update(found)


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
    enters, leaves = _crossings(solids.planes[near[solids.part_of_plane]] @ points, solids.faces[parts])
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


def _views(solids: Prisms, pair: Pair) -> Views:
    near, points = _aimed(solids, Body(*pair[0]), Body(*pair[1]))
    parts = near.nonzero()[0]
    if not len(parts):
        return _OPEN, _OPEN
    enters, leaves = _crossings(solids.planes[near[solids.part_of_plane]] @ points, solids.faces[parts])
    stopped: dict[int, int] = {}
    for piece, rays in zip(solids.piece[parts].tolist(), ((enters <= leaves) @ _BITS).tolist(), strict=True):
        stopped[piece] = stopped.get(piece, 0) | rays
    return _judged(solids, stopped)


def _many_views(solids: Prisms, pairs: list[Pair]) -> list[Views]:
    """`_views` of each pair."""
    near, frames = _many_aimed(solids, pairs)
    pair, part = near.nonzero()
    stopped: list[dict[int, int]] = [{} for _ in pairs]
    if len(part):
        faces = solids.faces[part]
        row, nth = runs(faces)
        planes = solids.planes.take((solids.faces.cumsum() - solids.faces)[part][row] + nth, axis=0)
        outside = np.einsum("fa,fab->fb", planes, frames.take(pair[row], axis=0)) @ _BOTH
        enters, leaves = _crossings(outside, faces)
        stops = np.column_stack([pair, solids.piece[part], (enters <= leaves) @ _BITS])
        for index, piece, rays in stops[stops[:, 2] > 0].tolist():
            stopped[index][piece] = stopped[index].get(piece, 0) | rays
    return [_judged(solids, each) for each in stopped]


def _many_aimed(solids: Prisms, pairs: list[Pair]) -> tuple[Array, Floats]:
    """As `_aimed`, with a row for each pair. A frame times `_BOTH` gives the points."""
    figures = np.array([[(*at, radius, height) for at, radius, height in pair] for pair in pairs], float)
    x, y, z, radius, height = figures.transpose(2, 0, 1)  # each has a column for each of the two bodies
    dx = np.diff(x)
    dy = np.diff(y)
    length = np.hypot(dx, dy)
    dx = np.divide(dx, length, out=np.ones_like(dx), where=length > 0)
    dy = np.divide(dy, length, out=np.zeros_like(dy), where=length > 0)

    east = solids.x - x.mean(axis=1, keepdims=True)
    north = solids.y - y.mean(axis=1, keepdims=True)
    near = np.abs(east * dy - north * dx) <= solids.radius + radius.max(axis=1, keepdims=True)
    near &= np.abs(east * dx + north * dy) <= solids.radius + length / 2
    for index, blocker in solids.blockers.items():
        is_in_pair = (figures[:, :, :3] == blocker.at).all(axis=2).any(axis=1)
        near[is_in_pair] &= solids.piece != index
    zero = np.zeros_like(x)
    frames = np.array(
        [(-dy * radius, zero, x), (dx * radius, zero, y), (zero, height, z), (zero, zero, zero + 1)]
    )
    return near, frames.transpose(2, 0, 3, 1).reshape(-1, 4, 6)


def _crossings(end: Floats, faces: Array) -> tuple[Floats, Floats]:
    """How far along each ray it enters and leaves each part. A ray that leaves before it enters misses.

    `end` says how far outside each face (a row) each of the 18 points (a column) is.
    """
    start = end.take(EYES, axis=1)
    first = faces.cumsum() - faces
    # A ray that is outside a face and gets no nearer to it comes out as entering far beyond its end.
    enters = np.maximum.reduceat(start / np.maximum(start - end, 1e-30), first)
    left_over = np.maximum.reduceat(end / np.maximum(end - start, 1e-30), first)
    return np.maximum(enters, 0), 1 - np.maximum(left_over, 0)


def _judged(solids: Prisms, stopped: dict[int, int]) -> Views:
    """The views, from the set of rays that each piece stops."""
    lost = 0
    most_out = 0
    most_back = 0
    cover_out = None
    cover_back = None
    for piece, rays in stopped.items():
        lost |= rays
        if (out := (rays >> 9).bit_count()) > most_out:
            most_out = out
            cover_out = solids.names[piece]
        if (back := (rays & _NINE_RAYS).bit_count()) > most_back:
            most_back = back
            cover_back = solids.names[piece]
    visible = lost.bit_count() < 18
    return (
        _sighting(visible, (lost >> 9).bit_count(), cover_out),
        _sighting(visible, (lost & _NINE_RAYS).bit_count(), cover_back),
    )


@lru_cache(4096)  # like views share one object
def _sighting(visible: bool, lost: int, cover: str | None) -> Sighting:
    return Sighting(visible, (9 - lost) / 9, cover)
