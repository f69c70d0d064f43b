"""Where a model that is put down can end up without passing through terrain."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf

import shapely
from shapely.geometry.base import BaseGeometry

from sim.table.kept import kept
from sim.table.paths import Reach
from sim.table.shapes import TOUCH, closest, disc, polygons, without
from sim.table.standing import clear_of, fills, footing, pieces_near, room
from sim.table.table import Table
from sim.table.terrain import Body, Spot, apart

SPACING = 0.5  # between the spots that are tried round an area's outline
MARGIN = 1e-3  # keeps them inside it


def _spots_in(area: BaseGeometry, level: float, near: Spot) -> list[Spot]:
    """Spots to try in an area: the point of each part that is nearest to `near`, and others round it."""
    parts = polygons(area.buffer(-MARGIN, join_style="mitre"))
    points = [closest(part, near) for part in parts]
    for part in parts:
        points += shapely.get_coordinates(part.simplify(MARGIN / 2).segmentize(SPACING)).tolist()
    return [(round(x, 4), round(y, 4), level) for x, y in points]


def _nearest_first(spots: Iterable[Spot], near: Spot) -> list[Spot]:
    return sorted(set(spots), key=lambda spot: (apart(spot, near) + abs(spot[2] - near[2]), spot))


def free_spots(reach: Reach, others: Sequence[Body], within: float = inf) -> list[Spot]:
    """Spots in a walk's reach that overlap no other model, nearest first. `within` is measured in plan."""
    body = reach.body
    spots = []
    for level, area in reach.areas().items():
        if within < reach.limit:
            area = area.intersection(shapely.Point(body.at[:2]).buffer(within))
        spots += _spots_in(clear_of(area, level, body, others), level, body.at)
    return _nearest_first(spots, body.at)


def drops(table: Table, body: Body, step: float, within: float = inf) -> Iterator[Spot]:
    """The spots that a body can reach by going straight across and then straight down, nearest first."""
    feet = body.at[2]
    head = feet + body.height
    around = disc(body.at, min(within, table.width + table.depth), 32)
    near = pieces_near(table, around, 0)
    spots = []
    for level in table.levels:
        if level <= feet + step + TOUCH:
            area = room(table, level, body.radius, body.height, step).intersection(around)
            overhead = (piece.shape for piece in near if fills(piece, level, head))
            spots += _spots_in(without(area, overhead), level, body.at)
    walls = shapely.union_all([piece.shape for piece in near if fills(piece, feet + step, head)])
    for spot in sorted(set(spots), key=lambda spot: (apart(spot, body.at), spot)):
        across = shapely.LineString([body.at[:2], spot[:2]])
        if not walls.intersects(across) and footing(table, body._replace(at=spot), step) is None:
            yield spot


@kept(256)
def first_fall(table: Table, body: Body, step: float, within: float) -> Spot | None:
    """The nearest of `drops` that is more than a step down."""
    return next((spot for spot in drops(table, body, step, within) if body.at[2] - spot[2] > step), None)


@kept(256)
def settle(table: Table, body: Body, step: float, within: float = inf) -> Spot | None:
    """Where a body comes to rest: where it is if it has footing, or else the nearest place to drop to."""
    if footing(table, body, step) is None:
        return body.at
    return next(drops(table, body, step, within), None)


def way_on(table: Table, body: Body, step: float) -> Spot | None:
    """The nearest place to stand on the table's edge: on the ground, or else on the lowest floor there."""
    x, y, z = body.at
    at_edge = min(x, y, table.width - x, table.depth - y) <= TOUCH
    if at_edge and z == 0 and footing(table, body, step) is None:
        return body.at
    edge = table.outline().buffer(-MARGIN, join_style="mitre").boundary
    found: list[Spot] = []
    for level in table.levels:
        if found and level > step + TOUCH:
            break
        stretch = edge.intersection(room(table, level, body.radius, body.height, step))
        if not stretch.is_empty:
            found.append((*closest(stretch, body.at), level))
    return next(iter(_nearest_first(found, body.at)), None)
