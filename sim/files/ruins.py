"""Expands one entry into a ruin's floors and walls, or into the pillars under a roof."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle, pairwise

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from sim.table.terrain import Piece, Point, apart, bearing_to, toward

COMPASS = {
    side: 45 * eighth
    for eighth, side in enumerate(
        ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"]
    )
}
SLAB = 0.25
WALL = 0.4
GAP = 2.0  # twice a fighter's base
BAY = 4.5  # about one gap to this much wall
SILL = 0.6  # low enough to see and step over
STUMPS = (1.5, 0.6, 1.0, 0.6, 1.75, 1.0)  # what is left of the walls above the top floor
PILLAR = 0.6


def edge_point(shape: Polygon, side: str) -> Point:
    """The outermost point of a shape's edge, going that way from its middle."""
    middle = shape.centroid.x, shape.centroid.y
    far = toward(middle, COMPASS[side], shape.length)
    crossings = LineString([middle, far]).intersection(shape.exterior)
    x, y = shapely.shortest_line(crossings or shape.exterior, shapely.Point(far)).coords[0]
    return round(x, 9), round(y, 9)


def ruin(
    whole: Piece, storeys: int, open_sides: Sequence[str], ladders: Sequence[Point]
) -> tuple[list[Piece], list[Point]]:
    """A ruin's pieces, top floor first, and its ladders, each moved to the nearest gap in the walls."""
    name = whole.name
    shape = whole.shape
    base = whole.base
    heights = [round(base + (whole.top - base) * floor / storeys, 6) for floor in range(storeys, 0, -1)]
    edges = list(pairwise(_corners(shape, closed=True)))
    bare = [edge for edge in edges if any(_faces(edge, side) for side in open_sides)]
    walled = [edge for edge in edges if edge not in bare]
    outer = Polygon(shape.exterior)
    band = shape.difference(outer.buffer(-WALL, join_style="mitre"))
    band = band.difference(shapely.union_all([LineString(edge).buffer(WALL * 1.5) for edge in bare]))

    gaps = list(_gaps(walled))
    ways_up = [*gaps, *(_between(*edge, 0.5) for edge in bare)]
    feet = [min(ways_up or [at], key=lambda way: apart(way, at)) for at in ladders]

    pieces = [Piece(name, shape, top, top - SLAB, whole.walkable, "floor") for top in heights]
    piers = _parts(band.difference(_openings(gaps + feet, edges)))
    for pier, stump in zip(piers, cycle(STUMPS)):
        pieces.append(Piece(f"{name} wall", pier, whole.top + stump, base, False, "wall"))
    sills = _parts(band.difference(_openings(feet, edges)))
    for floor in heights[1:]:
        pieces += [Piece(f"{name} wall", sill, floor + SILL, floor, False, "wall") for sill in sills]
    unpropped = [at for at in corner_posts(shape) if not band.dwithin(shapely.Point(at), 1)]
    return pieces + pillars(name, unpropped, base, whole.top - SLAB), feet


def corner_posts(shape: Polygon) -> list[Point]:
    """Where pillars stand: just inside each corner, or at four points of a round or ragged shape."""
    inner = max(_parts(shape.buffer(-PILLAR, join_style="mitre")) or [shape], key=lambda part: part.area)
    corners = _corners(inner)
    if len(corners) > 12:
        return [edge_point(inner, side) for side in COMPASS if "-" in side]
    # Two corners of a narrow walkway share one post.
    return [
        at for index, at in enumerate(corners) if all(apart(at, other) > 1.5 for other in corners[:index])
    ]


def pillars(name: str, spots: Sequence[Point], base: float, top: float) -> list[Piece]:
    posts = (shapely.Point(at).buffer(PILLAR / 2, cap_style="square") for at in spots)
    return [Piece(f"{name} pillar", post, top, base, False, "pillar") for post in posts]


def _corners(shape: Polygon, closed: bool = False) -> list[Point]:
    """A shape's corners, anticlockwise from the south-west, however its outline was written."""
    ring = Polygon(shape.exterior).simplify(1e-6).normalize()
    corners = [(x, y) for x, y in shapely.get_coordinates(ring).tolist()[::-1]]
    return corners if closed else corners[:-1]


def _faces(edge: tuple[Point, Point], side: str) -> bool:
    outward = bearing_to(*edge) + 90
    return abs((outward - COMPASS[side] + 180) % 360 - 180) <= 45.01


def _between(start: Point, end: Point, share: float) -> Point:
    return round(start[0] + (end[0] - start[0]) * share, 9), round(start[1] + (end[1] - start[1]) * share, 9)


def _gaps(edges: list[tuple[Point, Point]]) -> Iterator[Point]:
    """The middles of the gaps in the walls, spread evenly along each straight wall or else each curve."""
    runs: list[BaseGeometry] = [LineString(edge) for edge in edges if apart(*edge) >= GAP + 2 * WALL]
    for run in runs or shapely.get_parts(shapely.line_merge(shapely.MultiLineString(edges))):
        bays = max(1, math.floor(run.length / BAY + 0.25))
        for bay in range(bays):
            middle = run.interpolate((bay + 0.5) / bays, normalized=True)
            yield round(middle.x, 9), round(middle.y, 9)


def _openings(middles: list[Point], edges: list[tuple[Point, Point]]) -> BaseGeometry:
    """A square hole through the wall at each point."""
    tree = shapely.STRtree([LineString(edge) for edge in edges])
    holes = []
    for at in middles:
        along = bearing_to(*edges[int(tree.nearest(shapely.Point(at)))])
        sill = LineString([toward(at, along, GAP / 2), toward(at, along, -GAP / 2)])
        holes.append(sill.buffer(2 * WALL, cap_style="flat"))
    return shapely.union_all(holes)


def _parts(area: BaseGeometry) -> list[Polygon]:
    parts = (part for part in shapely.get_parts(area) if isinstance(part, Polygon) and part.area > 0.02)
    return sorted(parts, key=lambda part: part.bounds)
