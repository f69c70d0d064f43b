"""Where a scatter can end, exactly: the share of a circle that lies in an area.

The angle of a circle that lies in a polygon is the sum, over the polygon's directed edges, of the signed
angle subtended by the part of the edge that is outside the circle.
"""

from collections.abc import Callable
from math import pi, tau

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sim.table.kept import kept
from sim.table.shapes import Array, Floats, edges, runs, solid, without
from sim.table.table import Table
from sim.table.terrain import Point, Spot

EDGES = ("north", "east", "south", "west")


class Region:
    """An area that a scatter may end in. Its outline is part of it.

    Where a rule says otherwise of the outline, `holds` rules on one point and `holds_each` on many.
    """

    def __init__(
        self,
        geometry: BaseGeometry,
        holds: Callable[[Point], bool] | None = None,
        holds_each: Callable[[Floats, Floats], Array] | None = None,
    ) -> None:
        self.geometry = geometry
        self._holds = holds
        self._holds_each = holds_each
        self._edges = edges(geometry)
        shapely.prepare(geometry)

    def holds(self, point: Point) -> bool:
        if self._holds:
            return self._holds(point)
        return bool(self.holds_each(np.array(point[:1]), np.array(point[1:]))[0])

    def holds_each(self, x: Floats, y: Floats) -> Array:
        if self._holds_each:
            return self._holds_each(x, y)
        if self._holds:
            return np.array([self._holds(point) for point in zip(x.tolist(), y.tolist(), strict=True)], bool)
        return np.asarray(shapely.intersects_xy(self.geometry, x, y))

    def shares(self, centre: Point | Spot, radii: Array) -> Floats:
        """The share of each circle that lies in the region. Radius 0 is the centre itself."""
        radii = np.asarray(radii, float)
        shares = _circle_shares(self._edges, np.zeros(self._edges.shape[1], int), 1, centre, radii).ravel()
        if not radii.all():
            shares[radii == 0] = self.holds((centre[0], centre[1]))
        return shares


def _circle_shares(lines: Floats, owner: Array, areas: int, centre: Point | Spot, radii: Floats) -> Floats:
    """The share of each circle (a column) in each area (a row). `owner` gives each edge's area."""
    order = np.argsort(radii)
    squares = radii[order] ** 2
    columns = len(radii) + 1
    off, start, end = seen_from(centre, lines)
    off2 = off * off
    nearest = np.maximum(start, np.minimum(end, 0))
    first = np.searchsorted(squares, off2 + nearest * nearest, "right")
    last = np.searchsorted(squares, off2 + np.maximum(-start, end) ** 2, "right")

    def summed(row: Array, column: Array, angles: Floats) -> Floats:
        return np.bincount(row * columns + column, angles, areas * columns).reshape(areas, columns) / tau

    # An edge counts whole for every circle that falls short of it. Only the few that cut it need more.
    whole = summed(owner, first, _subtended(off, start, end))[:, ::-1].cumsum(axis=1)[:, -2::-1]
    edge, nth = runs(np.maximum(last - first, 0))
    circle = first[edge] + nth
    off = off[edge]
    start = start[edge]
    end = end[edge]
    enters, leaves = chord(off, start, end, squares[circle])
    cut = summed(owner[edge], circle, _subtended(off, start, enters) + _subtended(off, leaves, end))
    shares = np.empty_like(whole)
    shares[:, order] = whole + cut[:, :-1]
    return tidy(shares)


def seen_from(centre: Point | Spot, lines: Floats) -> tuple[Floats, Floats, Floats]:
    """How far each edge's line passes from the centre, and where along that line the edge starts and ends."""
    x, y, dx, dy, length = lines
    x = x - centre[0]
    y = y - centre[1]
    start = x * dx + y * dy
    return x * dy - y * dx, start, start + length


def _subtended(off: Floats, start: Floats, end: Floats) -> Floats:
    """The signed angle that each stretch of a line covers, seen from the centre."""
    return np.arctan2(off * (end - start), off * off + start * end)


def chord(off: Floats, start: Floats, end: Floats, square: Floats) -> tuple[Floats, Floats]:
    """Where each edge enters and leaves its circle."""
    half = np.sqrt(np.maximum(square - off * off, 0))
    return np.minimum(np.maximum(-half, start), end), np.minimum(np.maximum(half, start), end)


def tidy(shares: Floats) -> Floats:
    """Shares with float error removed, so that "never" is exactly 0 and "always" exactly 1."""
    return np.where(shares < 1e-7, 0.0, np.where(shares > 1 - 1e-7, 1.0, shares))


def off_edges(table: Table, centre: Point | Spot, radii: Array) -> dict[str, Floats]:
    """The share of each circle that is off the table, by the edge that a scatter would leave through."""
    # The floor on each gap makes a start in a corner split evenly between the two edges.
    x, y = centre[:2]
    gaps = np.maximum([table.depth - y, table.width - x, y, x], 1e-12)[:, None]
    beyond = np.arccos(gaps / np.maximum(radii, gaps))
    clockwise = np.minimum(beyond, np.arctan2(gaps[[1, 2, 3, 0]], gaps))
    anticlockwise = np.minimum(beyond, np.arctan2(gaps[[3, 0, 1, 2]], gaps))
    shares = tidy((clockwise + anticlockwise) / tau)
    return dict(zip(EDGES, shares, strict=True))


def edges_left(table: Table, aim: Point | Spot, x: Floats, y: Floats) -> Floats:
    """A row for each of `EDGES`: 1 for a point whose line from the aim leaves the table there.

    A line through a corner counts half for each edge.
    """
    gaps = np.array([table.depth - aim[1], table.width - aim[0], aim[1], aim[0]])[:, None]
    beyond = np.array([y - table.depth, x - table.width, -y, -x])
    crossed = beyond > 0
    # How far along the line it meets each edge; it leaves by the first.
    way = np.where(crossed, gaps / np.maximum(gaps + beyond, 1e-30), 2)
    first = crossed & (way <= way.min(axis=0) + 1e-12)
    return np.asarray(first / np.maximum(first.sum(axis=0), 1))


def off_edges_adrift(table: Table, aim: Point | Spot, centre: Point, radii: Array) -> Floats:
    """As `off_edges`, in rows, for circles that are not centred on the aim. They may be anywhere."""
    # The table's sides, and the lines from the aim through its corners, cut a circle into arcs of one fate.
    corners = np.array([(0, 0), (table.width, 0), (table.width, table.depth), (0, table.depth)], float)
    to_corners = corners - aim[:2]
    heading = np.append(np.arange(4) * pi / 2, np.arctan2(to_corners[:, 1], to_corners[:, 0]))
    x, y = (np.vstack([corners, corners]) - centre).T
    off = y * np.cos(heading) - x * np.sin(heading)
    turn = np.arcsin(np.clip(off / radii[:, None], -1, 1))
    cuts = np.sort(np.hstack([heading + turn, heading + pi - turn]) % tau, axis=1)
    arcs = np.diff(cuts, axis=1, append=cuts[:, :1] + tau)
    middles = cuts + arcs / 2
    x = centre[0] + radii[:, None] * np.cos(middles)
    y = centre[1] + radii[:, None] * np.sin(middles)
    left = edges_left(table, aim, x.ravel(), y.ravel()).reshape(len(EDGES), *arcs.shape)
    return tidy((left * arcs).sum(axis=2) / tau)


def crossing(table: Table, start: Point | Spot, end: Point | Spot) -> Point:
    """Where the line from a point on the table leaves it; `end` if it never does."""
    axes = (start[0], end[0], table.width), (start[1], end[1], table.depth)
    share = min(_share_inside(at, to, size) for at, to, size in axes)
    x, y = (float(min(max(0, round(at + share * (to - at), 9)), size)) for at, to, size in axes)
    return x, y


def _share_inside(start: float, end: float, size: float) -> float:
    """The share of the way from `start` to `end` that lies between 0 and `size`."""
    if 0 <= end <= size or end == start:
        return 1.0
    edge = size if end > 0 else 0
    return (edge - start) / (end - start)


class _Top(Region):
    """The area whose highest surface has one height."""

    def __init__(self, geometry: BaseGeometry, table: Table, height: float) -> None:
        super().__init__(geometry, lambda point: table.holds(point) and table.highest(point).height == height)
        self.table = table
        self.height = height

    def shares(self, centre: Point | Spot, radii: Array) -> Floats:
        key = np.asarray(radii, float).tobytes()
        return _top_shares(self.table, (centre[0], centre[1]), key)[self.height].copy()


@kept(8)
def top_regions(table: Table) -> dict[float, Region]:
    """The area whose highest surface has each height, lowest first. They tile the table."""

    def region(height: float) -> Region:
        area: BaseGeometry = table.outline()
        if height:
            tops = [piece.shape for piece in table.pieces if piece.top == height]
            area = solid(area.intersection(shapely.union_all(tops)))
        higher = (piece.shape for piece in table.pieces if piece.top > height)
        return _Top(without(area, higher), table, height)

    regions = {height: region(height) for height in sorted({0.0, *(piece.top for piece in table.pieces)})}
    return {height: each for height, each in regions.items() if not each.geometry.is_empty}


@kept(1)
def _top_shares(table: Table, centre: Point, packed_radii: bytes) -> dict[float, Floats]:
    """The share of each circle at every height. One pass for all costs little more than for one."""
    heights = list(top_regions(table))
    radii = np.frombuffer(packed_radii)
    shares = _circle_shares(*_top_edges(table), len(heights), centre, radii)
    under = np.equal(heights, table.highest(centre).height) & table.holds(centre)
    shares[:, radii == 0] = under[:, None]
    return dict(zip(heights, shares, strict=True))


@kept(8)
def _top_edges(table: Table) -> tuple[Floats, Array]:
    return joined([edges(region.geometry) for region in top_regions(table).values()])


def joined(lines: list[Floats]) -> tuple[Floats, Array]:
    """The edges of several areas as one array, and the area that each came from."""
    return np.hstack(lines), runs(np.array([each.shape[1] for each in lines]))[0]


def half_angles(away: Floats | float, radii: Floats, reach: Floats | float) -> Floats:
    """Half the angle of each circle that lies within `reach` of a point `away` from its centre."""
    cosine = (away * away + radii * radii - reach * reach) / np.maximum(2 * away * radii, 1e-30)
    cut = np.where((away * radii > 0) & (reach > 0), np.arccos(np.clip(cosine, -1, 1)), 0)
    return np.where(away + radii <= reach + 1e-12, pi, cut)
