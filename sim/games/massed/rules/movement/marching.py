"""Where a unit's stands end up when each heads for a place of its own."""

import math
from itertools import accumulate
from typing import NamedTuple

import numpy as np
import shapely

from sim.games.massed.rules.field import Field
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Unit
from sim.table.paths import route
from sim.table.rays import distances
from sim.table.shapes import TOUCH, Array, Floats, closest, lines
from sim.table.terrain import Body, Point

PACE = 0.25  # a stand that is stopped on its way halts at a multiple of this
DETOUR = 40  # the furthest out of its way that a stand will look for a path
MARGIN = 0.05  # beyond contact, at which a stand stops if `keep-off` is less


class March(NamedTuple):
    paths: tuple[tuple[Point, ...], ...]  # one for each stand

    @property
    def ends(self) -> Floats:
        return np.array([path[-1] for path in self.paths])


def crowd(state: Massed, units: list[Unit]) -> tuple[Floats, Floats]:
    """The centres and radii of some units' stands."""
    points = np.vstack([np.empty((0, 2)), *(each.points for each in units)])
    return points, np.concatenate([np.empty(0), *(each.radii(state.rules) for each in units)])


def march(state: Massed, unit: Unit, goals: Floats, allowance: float, charging: bool = False) -> March:
    """Each stand goes as far as it can, and then back along its path until it has room."""
    rules = state.rules
    radii = unit.radii(rules)
    ways = _ways(state.field, unit.points, goals, radii)
    legs = [np.array([0, *accumulate(map(math.dist, way.tolist(), way[1:].tolist()))]) for way in ways]
    lengths = np.array([each[-1] for each in legs])
    # From here on there is a row for each stand and a column for each pace.
    steps = np.arange(math.ceil(min(allowance, lengths.max()) / PACE) + 1) * PACE
    gone = np.minimum(steps, np.minimum(lengths, allowance)[:, None])
    x, y = (
        np.array([np.interp(row, leg, way[:, axis]) for row, leg, way in zip(gone, legs, ways, strict=True)])
        for axis in (0, 1)
    )
    slow = shapely.intersects_xy(
        state.field.difficult, (x[:, 1:] + x[:, :-1]) / 2, (y[:, 1:] + y[:, :-1]) / 2
    )
    costs = (np.diff(gone) * np.where(slow, rules.massed.difficult, 1)).cumsum(1)
    able = _clear_of_others(state, unit, x, y, charging)
    able[:, 0] = True
    able[:, 1:] &= costs <= allowance + TOUCH
    paths = []
    for index, halt in enumerate(_halts(np.stack([x, y], 2), able, radii).tolist()):
        corners = ways[index][legs[index] < gone[index, halt]].tolist()
        end = float(x[index, halt]), float(y[index, halt])
        paths.append((*map(tuple, corners), end))
    return March(tuple(paths))


def _clear_of_others(state: Massed, unit: Unit, x: Floats, y: Floats, charging: bool) -> Array:
    """The paces at which a stand is on no friend, and has not come too near to the enemy."""
    massed = state.rules.massed
    radii = unit.radii(state.rules)
    swept = float(x.min()), float(y.min()), float(x.max()), float(y.max())
    widest = max(massed.stand_radius, massed.vehicle_radius)

    def gaps(others: list[Unit], beyond: float) -> Floats:
        """The gap from each pace to the nearest edge of any of their stands."""
        near = [each for each in others if each.within(2 * widest + beyond, swept)]
        if not near:
            return np.full(x.shape, np.inf)
        points, sizes = crowd(state, near)
        apart = np.sqrt((x[..., None] - points[:, 0]) ** 2 + (y[..., None] - points[:, 1]) ** 2) - sizes
        return np.asarray(apart.min(2) - radii[:, None])

    keep_off = 0 if charging else max(massed.keep_off, massed.contact + MARGIN)
    to_enemy = gaps(state.deployed(1 - unit.side), keep_off)
    # One that starts nearer than that may leave, but not press on.
    kept_off = np.logical_and.accumulate(to_enemy >= np.minimum(keep_off, to_enemy[:, :1]) - TOUCH, 1)
    friends = [each for each in state.deployed(unit.side) if each.name != unit.name]
    return np.asarray(kept_off & (gaps(friends, 0) >= -TOUCH))


def _ways(field: Field, starts: Floats, goals: Floats, radii: Floats) -> list[Floats]:
    """The corners of each stand's path: straight if it can be, and just its start if there is none."""
    ways = [np.empty(0)] * len(starts)
    for radius in set(radii.tolist()):
        which = (radii == radius).nonzero()[0]
        room = field.room(radius)
        ends = goals[which]
        for index in (~shapely.intersects_xy(room, *ends.T)).nonzero()[0]:
            ends[index] = starts[which[index]] if room.is_empty else closest(room, tuple(ends[index]))
        blocked = shapely.intersects(field.walls(radius), lines(starts[which], ends))
        for index, end, detour in zip(which, ends, blocked, strict=True):
            ways[index] = (
                _round(field, starts[index], end, radius) if detour else np.array([starts[index], end])
            )
    return ways


def _round(field: Field, start: Floats, end: Floats, radius: float) -> Floats:
    x, y = start.tolist()
    to_x, to_y = end.tolist()
    found = route(field.flat, Body((x, y, 0), radius, 1), (to_x, to_y, 0), 0, math.dist(start, end) + DETOUR)
    return np.array(found.spots)[:, :2] if found else start[None]


def _halts(paces: Floats, able: Array, radii: Floats) -> Array:
    """The pace at which each stand stops, clear of the rest of its unit."""
    everyone = np.arange(len(paces))
    apart = radii[:, None] + radii - TOUCH
    np.fill_diagonal(apart, -1)
    halts = able.shape[1] - 1 - able[:, ::-1].argmax(1)
    while True:
        ends = paces[everyone, halts]
        clash = distances(ends, ends) < apart
        # Whoever has come least far gives way, unless it has not moved at all.
        movers = (clash.any(1) & (halts > 0)).nonzero()[0]
        if not len(movers):
            return np.asarray(halts)
        index = movers[halts[movers].argmin()]
        free = able[index] & (distances(paces[index], ends) >= apart[index]).all(1)
        halts[index] = free[: halts[index]].nonzero()[0].max(initial=0)
