"""Edges that a model can fall or jump from."""

import numpy as np

from sim.table.kept import kept
from sim.table.shapes import TOUCH, Floats, edges, lines
from sim.table.standing import buries, fills, floor_area, floors, footing, nearby
from sim.table.table import Table
from sim.table.terrain import Body, Spot, apart

BEYOND = 0.01
PACE = 0.1  # between the points of a way down that are tried


@kept(4096)
def drop_near(table: Table, spot: Spot, within: float, step: float) -> Spot | None:
    """The floor just beyond the nearest unguarded lip with a drop of more than `step`.

    A lip is guarded when any piece rises from the floor between it and the spot: a wall, a parapet, a rail.
    """
    if spot[2] <= step:
        return None
    x, y, dx, dy, length = _lips(table, spot[2])
    # The nearest point of each lip, and more to each side in case a rail guards only part of it.
    along = (spot[0] - x) * dx + (spot[1] - y) * dy + within * np.linspace(-1, 1, 17)[:, None]
    along = np.clip(along, np.minimum(BEYOND, length / 2), np.maximum(length - BEYOND, length / 2))
    x = x + dx * along
    y = y + dy * along
    away = np.hypot(x - spot[0], y - spot[1])
    near = away <= within + TOUCH
    past_x = x + dy * BEYOND
    past_y = y - dx * BEYOND
    for _, east, north in sorted(set(zip(away[near], past_x[near], past_y[near], strict=True))):
        beyond = round(float(east), 6), round(float(north), 6)
        below = [floor.height for floor in floors(table, beyond) if floor.height <= spot[2] + step + TOUCH]
        if below and spot[2] - below[-1] > step + TOUCH:
            crossed = table.tree.query(lines(spot[:2], np.array([beyond]))[0], "intersects")
            if not any(buries(table.pieces[index], spot[2]) for index in crossed):
                return *beyond, below[-1]
    return None


def way_down(table: Table, body: Body, to: Spot, step: float, within: float) -> tuple[Spot, Spot] | None:
    """Where a body that makes straight for a lower spot leaves its floor, and where it comes down.

    None if terrain is in the way, or if the two are further apart in plan than `within`.
    """
    feet = body.at[2]
    edge = body.at
    for x, y in np.linspace(body.at[:2], to[:2], 2 + int(apart(body.at, to) / PACE)).tolist():
        if footing(table, body._replace(at=(x, y, feet)), step) is None:
            edge = x, y, feet
            continue
        landing = x, y, to[2]
        if apart(edge, landing) > within:
            continue
        if footing(table, body._replace(at=landing), step) is None and _is_open(
            table, body, edge, landing, step
        ):
            return edge, landing
    return None


def _is_open(table: Table, body: Body, edge: Spot, landing: Spot, step: float) -> bool:
    """Whether a body has room to go straight across from an edge, and then straight down."""
    head = edge[2] + body.height
    room = body.radius - TOUCH
    across = table.tree.query(lines(edge[:2], np.array([landing[:2]]))[0], "dwithin", room)
    if any(fills(table.pieces[index], edge[2] + step, head) for index in across):
        return False
    return not any(fills(piece, landing[2] + step, head) for _, piece in nearby(table, landing, room))


@kept(64)
def _lips(table: Table, level: float) -> Floats:
    return edges(floor_area(table, level))
