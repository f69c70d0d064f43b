"""Spots for a bot to plan on."""

import math
from collections import defaultdict
from itertools import product
from typing import NamedTuple

import numpy as np
import shapely

from sim.table.decks import Walker
from sim.table.kept import kept
from sim.table.network import Network, network
from sim.table.shapes import Floats, polygons, rings, without
from sim.table.standing import berth, buries, floor_area, room
from sim.table.table import Table
from sim.table.terrain import Spot

EDGE = 1.6  # the spacing along walls, low cover and lips
OPEN = 2.4  # the spacing in the open
CELL = 4  # of the grid by which a spot's neighbours are found
_CORNERS = list(product((-CELL / 2, CELL / 2), repeat=2))


class Waypoints(NamedTuple):
    spots: Floats  # a row of x, y and z for each


def waypoints(table: Table, radius: float, height: float, step: float, difficult: float = 2) -> Waypoints:
    """Places all over the table where a model of that size can stand."""
    return _waypoints(network(Walker(table, radius, height, step), difficult))


@kept(4)
def _waypoints(net: Network) -> Waypoints:
    spots = np.array(_spread(net), float).reshape(-1, 3)
    spots.flags.writeable = False
    return Waypoints(spots)


def _spread(net: Network) -> list[Spot]:
    """Spots at the ends of ladders, then along edges, then on a grid."""
    table, radius, height, step = net.walker
    offers = [(spot, 0.1) for landings in net.landings for spot in landings]
    west = min(OPEN, table.width) / 2
    south = min(OPEN, table.depth) / 2
    grid = np.mgrid[west : table.width : OPEN, south : table.depth : OPEN].reshape(2, -1).T
    for level in table.levels:
        low = (berth(table, piece, radius, 8) for piece in table.pieces if buries(piece, level))
        area = without(room(table, level, radius, height, step), low)
        if level:  # Keep most of the base on the floor.
            area = area.intersection(floor_area(table, level).buffer(-radius / 2, join_style="mitre"))
        for ring in rings(area.buffer(-0.01, join_style="mitre")):
            line = shapely.LineString(ring)
            marks = line.interpolate(
                np.linspace(0, line.length, math.ceil(line.length / EDGE), endpoint=False)
            )
            for x, y in shapely.get_coordinates(marks).tolist():
                if min(x, y, table.width - x, table.depth - y) > radius:
                    offers.append(((x, y, level), EDGE / 2))
        offers += [((x, y, level), OPEN / 2) for x, y in grid[shapely.intersects_xy(area, *grid.T)].tolist()]
    if not offers:  # Every floor is too small for the grid.
        for level in table.levels:
            for part in polygons(room(table, level, radius, height, step)):
                inside = part.representative_point()
                offers.append(((inside.x, inside.y, level), 0))
    return _thinned(offers)


def _thinned(offers: list[tuple[Spot, float]]) -> list[Spot]:
    """The offered spots that are at least their own spacing from each earlier one."""
    chosen = []
    # No spacing is more than half a cell, so a spot is listed in the four cells that it may crowd.
    crowding: dict[tuple[float, float], list[Spot]] = defaultdict(list)
    for spot, space in offers:
        x, y, z = spot
        for far_x, far_y, far_z in crowding[x // CELL, y // CELL]:
            if (
                -space < z - far_z < space
                and (x - far_x) ** 2 + (y - far_y) ** 2 + (z - far_z) ** 2 < space * space
            ):
                break
        else:
            chosen.append(spot)
            for east, north in _CORNERS:
                crowding[(x + east) // CELL, (y + north) // CELL].append(spot)
    return chosen
