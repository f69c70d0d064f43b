"""A hull's room on the grid: where it is clear, and where it shifts to otherwise."""

from functools import cached_property

import numpy as np
import shapely

from sim.errors import Refused
from sim.table.clearance import Clearance
from sim.table.grid import grid_of
from sim.table.kept import kept
from sim.table.shapes import Array, Floats, disc, grown, polygons, solid, without
from sim.table.standing import fills


class Touchdowns:
    """Where a hull comes to rest, for every point of the grid. Get one from `touchdowns`."""

    def __init__(self, room: Clearance) -> None:
        self.room = room
        self.table = room.table
        self.grid = grid_of(room.table)
        self.clear_nodes = np.zeros(self.grid.shape, bool)
        for level, area in room.levels.items():
            self.clear_nodes |= self.grid.nodes_in(area) & (self.grid.tops[0] == level)
        self.clear_samples = self.grid.samples_in(room.region.geometry)

    @cached_property
    def _outline(self) -> Floats:
        """Points round each level's clear ground, highest first. A hull that shifts stops on one."""
        rows = [
            shapely.get_coordinates(shapely.force_3d(area.segmentize(self.grid.step), level), include_z=True)
            for level, area in reversed(self.room.levels.items())
        ]
        return np.vstack([np.empty((0, 3)), *rows])

    @cached_property
    def spots(self) -> Floats:
        """A row for each place to come to rest: the clear nodes, and then the outline."""
        return np.vstack([self.grid.spots(self.clear_nodes), self._outline])

    @cached_property
    def rests(self) -> Array:
        """For each sample, the row of `spots` where a hull ends up. Some point must be clear."""
        grid = self.grid
        owners = np.full(self.clear_samples.shape, -1)
        rows = np.arange(len(self.spots) - len(self._outline), len(self.spots))
        owners.flat[grid.sample_at(*self._outline.T[:2])] = rows  # of several, the last and so the lowest
        nodes = self.clear_nodes.cumsum().reshape(grid.shape) - 1
        stays = self.clear_samples & grid.by_sample(self.clear_nodes)
        stays &= grid.by_sample(grid.tops[0]) == grid.tops[1]
        return np.where(stays, grid.by_sample(nodes), owners.flat[_nearest(owners >= 0)])

    @cached_property
    def roofed_nodes(self) -> Array:
        """Where the hull can reach the ground only by flying in under cover."""
        room = self.room
        table = self.table
        taken = [
            *(grown(each.shape, room.radius) for each in table.pieces if fills(each, room.step, room.height)),
            *(each.shape for each in table.pieces if fills(each, 0, room.height)),
            *(disc(each.at, each.radius + room.radius) for each in room.craft if each.at[2] < room.height),
            *polygons(room.levels.get(0, solid(shapely.Polygon()))),
        ]
        parts = polygons(without(table.outline(), taken))
        reached = [part for part in parts if part.area > 1e-3 and self._has_way_in(part)]
        return self.grid.nodes_in(shapely.MultiPolygon(reached)) & ~self.clear_nodes

    @cached_property
    def roofed_spots(self) -> Floats:
        return self.grid.spots(self.roofed_nodes) * (1, 1, 0)

    def _has_way_in(self, part: shapely.Polygon) -> bool:
        x, y = shapely.maximum_inscribed_circle(part, 0.05).coords[0]
        try:
            return bool(self.room.under_cover((x, y, 0)))
        except Refused:
            return False


touchdowns = kept(4)(Touchdowns)


def _nearest(targets: Array) -> Array:
    """For each cell of a grid, the flat index of the nearest target.

    It finds the nearest in each column, and then tries the columns further and further to each side.
    """
    wide, deep = targets.shape
    rows = np.arange(deep, dtype=np.int32)
    far = 2 * (wide + deep)
    below = np.maximum.accumulate(np.where(targets, rows, -far), axis=1)
    above = np.minimum.accumulate(np.where(targets, rows, far)[:, ::-1], axis=1)[:, ::-1]
    row = np.where(rows - below <= above - rows, below, above)
    gaps = (row - rows) ** 2
    index = row + np.arange(wide)[:, None] * deep
    best = gaps.copy()
    found = index.copy()
    for shift in range(1, wide):
        if shift**2 >= best.max():
            break
        for here, there in (slice(shift, None), slice(-shift)), (slice(-shift), slice(shift, None)):
            square = gaps[there] + shift**2
            np.copyto(found[here], index[there], where=square < best[here])
            np.minimum(best[here], square, out=best[here])
    return np.asarray(found)
