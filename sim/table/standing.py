"""Where a model can be."""

from collections.abc import Sequence
from itertools import pairwise
from math import inf

import shapely
from shapely.geometry.base import BaseGeometry

from sim.table.kept import kept
from sim.table.shapes import TOUCH, closest, disc, grown, solid, without
from sim.table.table import Surface, Table
from sim.table.terrain import Body, Piece, Point, Spot, apart
from sim.words import inches, listed

# Keeps a chosen spot clear of a lip, where float error would decide which floor it is on.
INSET = 1e-5


def fills(piece: Piece, low: float, high: float) -> bool:
    """Whether a piece takes up any of the space between two heights. Touching is not enough."""
    return piece.top > low + TOUCH and piece.base < high - TOUCH


def buries(piece: Piece, height: float) -> bool:
    """Whether a floor at that height would be inside a piece."""
    return piece.base <= height + TOUCH < piece.top


def nearby(table: Table, point: Point | Spot, within: float) -> list[tuple[float, Piece]]:
    """A (distance, piece) pair for each piece within that distance of a point in plan, nearest first."""
    return list(_nearby(table, point[0], point[1], within))


@kept(4096)
def _nearby(table: Table, x: float, y: float, within: float) -> tuple[tuple[float, Piece], ...]:
    centre = shapely.points((x, y))
    found = table.tree.query(centre, "dwithin", within)
    if not len(found):
        return ()
    distances = shapely.distance(table.tree.geometries[found], centre).tolist()
    return tuple(
        (away, table.pieces[index]) for away, index in sorted(zip(distances, found.tolist(), strict=True))
    )


def floors(table: Table, point: Point | Spot) -> list[Surface]:
    """The walkable surfaces over a point that no piece buries, lowest first."""
    return _floors(table.over(point)) if table.holds(point) else []


def _floors(over: list[Piece]) -> list[Surface]:
    tops: dict[float, Piece | None] = {0.0: None} | {piece.top: piece for piece in over if piece.walkable}
    return [Surface(top, tops[top]) for top in sorted(tops) if not any(buries(piece, top) for piece in over)]


def crosses_barrier(table: Table, path: Sequence[Spot], step: float) -> bool:
    """Whether a path goes over a low wall or the like. A low floor or platform is no barrier."""
    for start, end in pairwise(path):
        feet = min(start[2], end[2])
        for index in table.tree.query(shapely.LineString([start[:2], end[:2]]), "intersects"):
            piece = table.pieces[index]
            is_barrier = not piece.walkable or piece.kind in ("wall", "barricade", "pipe")
            if is_barrier and buries(piece, feet) and piece.top <= feet + step + TOUCH:
                return True
    return False


def roof(table: Table, spot: Spot) -> Piece | None:
    """The lowest piece overhead."""
    overhead = (piece for piece in table.over(spot) if piece.base > spot[2] + TOUCH)
    return min(overhead, key=lambda piece: piece.base, default=None)


@kept(2**14)  # a move is checked when it is weighed, and again when it is made
def footing(table: Table, body: Body, step: float) -> str | None:
    """Why a body cannot stand where it is, as a clause to follow its name; None if it can."""
    if not table.holds(body.at):
        return "is off the table"
    feet = body.at[2]
    head = body.at[2] + body.height
    near = nearby(table, body.at, body.radius + TOUCH)
    over = [piece for away, piece in near if away < 1e-9]
    for piece in over:
        if buries(piece, feet):
            return f"is inside {piece.name}"
    heights = [floor.height for floor in _floors(over)]
    if not any(abs(height - feet) <= TOUCH for height in heights):
        return _why_no_floor(feet, over, heights)
    for piece in over:
        if fills(piece, feet, head):
            return f"has no headroom under {piece.name}"
    for away, piece in near:
        if away < body.radius - TOUCH and fills(piece, feet + step, head):
            return f"is partly inside {piece.name}"
    return None


def _why_no_floor(feet: float, over: list[Piece], heights: list[float]) -> str:
    for piece in over:
        if abs(piece.top - feet) <= TOUCH:
            return f"is on {piece.name}, which is not walkable"
    where = "is below the table" if feet < 0 else "is in mid-air"
    if not heights:
        return f"{where}: there is no floor there"
    there = "floor there is" if len(heights) == 1 else "floors there are"
    return f"{where}: the {there} at {listed(inches(height, 4) for height in heights)}"


def level_with(other: Body, feet: float, height: float) -> bool:
    """Whether `other` is at any of the heights from `feet` up to `feet + height`."""
    return other.at[2] < feet + height - TOUCH and feet < other.at[2] + other.height - TOUCH


def overlap(one: Body, other: Body) -> bool:
    """Whether two bodies share any space. Touching is not overlapping."""
    near = apart(one.at, other.at) < one.radius + other.radius - TOUCH
    return near and level_with(other, one.at[2], one.height)


def clear_of(
    area: BaseGeometry, level: float, body: Body, others: Sequence[Body], sides: int = 32
) -> BaseGeometry:
    """The part of an area where a body, standing on that level, overlaps none of the others."""
    crowd = (other for other in others if level_with(other, level, body.height))
    return without(area, (disc(other.at, other.radius + body.radius, sides) for other in crowd))


@kept(256)
def floor_area(table: Table, level: float) -> BaseGeometry:
    """The area that has a floor at that height."""
    area: BaseGeometry = table.outline()
    if level:
        tops = [piece.shape for piece in table.pieces if piece.walkable and piece.top == level]
        area = solid(area.intersection(shapely.union_all(tops)))
    return without(area, (piece.shape for piece in table.pieces if buries(piece, level)))


def pieces_near(table: Table, area: BaseGeometry, within: float) -> list[Piece]:
    """The pieces within a distance of an area, in plan."""
    found = table.tree.query(shapely.get_parts(area), "dwithin", within)[1]
    return [table.pieces[index] for index in sorted(set(found.tolist()))]


@kept(8192)  # a tall piece is asked about for each level
def berth(table: Table, piece: Piece, radius: float, sides: int) -> BaseGeometry:
    """The area within `radius` of a piece."""
    return grown(piece.shape, radius, sides)


@kept(256)
def room(table: Table, level: float, radius: float, height: float, step: float) -> BaseGeometry:
    """The area of a level where a model of that size can have its centre."""
    floor = floor_area(table, level)
    near = pieces_near(table, floor, radius)
    above = (piece.shape for piece in near if fills(piece, level, level + height))
    walls = (berth(table, piece, radius, 32) for piece in near if fills(piece, level + step, level + height))
    return without(without(floor, above).buffer(-INSET, join_style="mitre"), walls)


def free_spot(
    table: Table,
    body: Body,
    others: Sequence[Body],
    step: float,
    *,
    within: float = inf,
    rise: float = inf,
) -> Spot | None:
    """The nearest place, in plan and then in height, where a body has footing and overlaps no other."""

    def fits(spot: Spot) -> bool:
        moved = body._replace(at=spot)
        if any(overlap(moved, other) for other in others):
            return False
        return footing(table, moved, step) is None

    if fits(body.at):
        return body.at
    centre = shapely.Point(body.at[:2])
    found = []
    levels = [level for level in table.levels if abs(level - body.at[2]) <= rise + TOUCH]
    rooms = {level: room(table, level, body.radius, body.height, step) for level in levels}
    for least, level in sorted((area.distance(centre), z) for z, area in rooms.items() if not area.is_empty):
        if least > within + 2 * INSET:
            break
        free = clear_of(rooms[level], level, body, others)
        if free.is_empty:
            continue
        x, y = closest(free, body.at)
        spot = next(filter(fits, [(round(x, 4), round(y, 4), level), (x, y, level)]), None)
        if spot is None:
            continue
        away = apart(spot, body.at)
        if away <= within + 2 * INSET:
            found.append((round(away, 3), abs(level - body.at[2]), level, spot))
            within = min(within, away + 1e-3)
    return min(found)[-1] if found else None
