"""The table as a grid, for maps of every aim point at once. Its answers are approximate."""

from dataclasses import dataclass
from functools import cached_property
from itertools import product
from math import ceil, hypot, tau

import numpy as np
from shapely.geometry.base import BaseGeometry

from sim.table.kept import kept
from sim.table.scatter import top_regions
from sim.table.shapes import Array, Floats, rings, runs
from sim.table.spread import Ends, Spread
from sim.table.table import Table
from sim.table.terrain import Point, Spot

FINEST = 0.25
MOST_NODES = 150_000
NUDGE = 1e-8
Axes = tuple[Floats, Floats]  # a column of x and a row of y, which broadcast to an array indexed [x, y]


@dataclass(frozen=True, eq=False)
class Grid:
    """A grid of nodes at round measurements. Four samples round each node stand for its square."""

    table: Table
    step: float

    @cached_property
    def shape(self) -> tuple[int, int]:
        return ceil(self.table.width / self.step) + 1, ceil(self.table.depth / self.step) + 1

    @cached_property
    def nodes(self) -> Axes:
        x, y = (np.arange(size, dtype=float) * self.step for size in self.shape)
        return x[:, None], y[None, :]

    @cached_property
    def samples(self) -> Axes:
        x, y = ((np.arange(2 * size, dtype=float) - 0.5) * self.step / 2 for size in self.shape)
        return x[:, None], y[None, :]

    def sample_at(self, x: Array, y: Array) -> Array:
        """The flat index of the sample nearest to each point."""
        across, up = (
            np.clip((each * (2 / self.step) + 1).astype(int), 0, 2 * size - 1)
            for each, size in zip((x, y), self.shape, strict=True)
        )
        return np.asarray(across * 2 * self.shape[1] + up)

    def samples_in(self, shape: BaseGeometry) -> Array:
        """Whether each sample is in a shape."""
        return _inside(_sides(shape), *self.samples)

    def nodes_in(self, shape: BaseGeometry) -> Array:
        """Whether each node is in a shape. The outline counts, since round measurements often lie on it."""
        sides = _sides(shape)
        x, y = self.nodes
        nudged = [_inside(sides, x + dx, y + dy) for dx, dy in product((-NUDGE, NUDGE), repeat=2)]
        return np.asarray(np.any(nudged, axis=0))

    @cached_property
    def tops(self) -> tuple[Floats, Floats]:
        """The highest surface at each node and at each sample; NaN off the table."""
        at_nodes = np.full(self.shape, np.nan)
        at_samples = np.full(np.multiply(self.shape, 2), np.nan)
        for height, region in top_regions(self.table).items():
            at_nodes[self.nodes_in(region.geometry)] = height
            at_samples[self.samples_in(region.geometry)] = height
        return at_nodes, at_samples

    def by_node(self, sampled: Array) -> Floats:
        """The mean of each node's four samples."""
        pairs = sampled[::2].astype(float) + sampled[1::2]
        return np.asarray((pairs[:, ::2] + pairs[:, 1::2]) / 4)

    def by_sample(self, at_nodes: Array) -> Array:
        """Each node's value, repeated for its four samples."""
        return at_nodes.repeat(2, axis=0).repeat(2, axis=1)

    def spots(self, chosen: Array) -> Floats:
        """A row of x, y and the highest surface for each chosen node."""
        return np.column_stack([np.argwhere(chosen) * self.step, self.tops[0][chosen]])

    def ends(self, aim: Point | Spot, spread: Spread) -> tuple[Array, Floats]:
        """The samples at which a miss can end on the table, and the chance of each."""
        dx, dy, chance = _misses(self, spread)
        x, y, chance = Ends(dx + aim[0], dy + aim[1], chance).on(self.table)
        # A point on the east or north edge takes the sample inside it.
        return self.sample_at(
            x.clip(0, self.table.width - NUDGE), y.clip(0, self.table.depth - NUDGE)
        ), chance

    @cached_property
    def _padded(self) -> tuple[int, int]:
        """The size of the Fourier transform, large enough that a scatter does not wrap round the table."""
        return 40 * ceil(self.shape[0] / 20), 40 * ceil(self.shape[1] / 20)

    def spectrum(self, worth: Array) -> Array:
        """The Fourier transform of each sample's worth, for `scattered`. It is the same for every pilot."""
        return np.fft.rfft2(self.by_node(worth).astype(np.float32), self._padded)

    def scattered(self, spectrum: Array, at_nodes: Floats, spread: Spread) -> Floats:
        """The worth to expect from aiming at each node, counting only the misses.

        `spectrum` is that of the samples' worth, and `at_nodes` is the worth of the nodes themselves.
        """
        dx, dy, chance = _misses(self, spread)
        across = dx / self.step
        up = dy / self.step
        # A separate point that falls on a node is ruled by that node, since it often lies on a rim.
        on_node = (across == np.rint(across)) & (up == np.rint(up))
        total = spectrum * self._kernel(across[~on_node], up[~on_node], chance[~on_node])
        if on_node.any():
            exact = np.fft.rfft2(at_nodes.astype(np.float32), self._padded)
            total += exact * self._kernel(across[on_node], up[on_node], chance[on_node])
        columns = np.fft.ifft(total, axis=0)[: self.shape[0]]
        # Rounding sheds the noise of single precision, so that equal places stay equal.
        return np.fft.irfft(columns, self._padded[1])[:, : self.shape[1]].astype(float).round(5)

    def _kernel(self, across: Floats, up: Floats, chance: Floats) -> Array:
        """The Fourier transform that gathers to a node the worth of the nodes so many steps away."""
        wide, deep = self._padded
        cell = np.rint(-across).astype(int) % wide * deep + np.rint(-up).astype(int) % deep
        kernel = np.bincount(cell, chance, wide * deep).astype(np.float32)
        return np.fft.rfft2(kernel.reshape(wide, deep))


@kept(4)
def grid_of(table: Table) -> Grid:
    """The finest grid that has no more than MOST_NODES."""
    step = FINEST
    while table.width * table.depth / step**2 > MOST_NODES:
        step *= 2
    return Grid(table, step)


@kept(16)
def _misses(grid: Grid, spread: Spread) -> Ends:
    """Points that stand for the misses, measured from the aim. None is further off than the table's size."""
    table = grid.table
    if spread.directions:
        x, y, chance = spread.ends((0, 0))
    else:
        furthest = min(len(spread.distances) - 1, int(hypot(table.width, table.depth) + spread.wind.inches))
        x, y, radius, share = _circles(grid, furthest)
        drift = spread.centre((0, 0))
        x = x + drift[0]
        y = y + drift[1]
        chance = share * np.array(spread.distances)[radius]
    near = (np.abs(x) <= table.width) & (np.abs(y) <= table.depth) & (chance > 0)
    return Ends(x[near], y[near], chance[near])


@kept(16)
def _circles(grid: Grid, furthest: int) -> tuple[Floats, Floats, Array, Floats]:
    """Points round circles of radius 1, 2 and so on: each one's x, y, radius and share of its circle."""
    spacing = grid.step / 2
    # Multiples of four keep the points symmetrical. What counts is a point's share, more than its length.
    points = 4 * np.ceil(np.clip(np.arange(1, furthest + 1) * tau / spacing, 256, 400) / 4).astype(int)
    circle, nth = runs(points)
    angle = (nth + 0.5) * tau / points[circle]
    radius = circle + 1
    return radius * np.cos(angle), radius * np.sin(angle), radius, 1 / points[circle]


def _sides(shape: BaseGeometry) -> Floats:
    """A column for each side of a shape: the x and y of its start, and of its end."""
    return np.vstack([np.empty((0, 4)), *(np.hstack([ring[:-1], ring[1:]]) for ring in rings(shape))]).T


def _inside(sides: Floats, x: Floats, y: Floats) -> Array:
    """Whether each point of a grid is inside those sides, by counting crossings up each column."""
    x = x.ravel()
    y = y.ravel()
    x0, y0, x1, y1 = sides
    first = np.searchsorted(x, np.minimum(x0, x1))
    last = np.searchsorted(x, np.maximum(x0, x1))
    side, nth = runs(last - first)
    column = first[side] + nth
    row = np.searchsorted(y, y0[side] + (x[column] - x0[side]) * (y1 - y0)[side] / (x1 - x0)[side])
    crossings = np.bincount(column * (len(y) + 1) + row, minlength=len(x) * (len(y) + 1))
    return np.asarray(crossings.reshape(len(x), -1).cumsum(axis=1)[:, :-1] & 1, bool)
