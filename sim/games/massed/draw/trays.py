"""The tray under each unit's stands, which shows where one unit ends and the next begins."""

import shapely
from shapely.geometry.base import BaseGeometry

from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Unit
from sim.table.kept import kept
from sim.table.table import Table
from sim.table.terrain import Point

MARGIN = 0.85  # cm round a unit's stands
BRIDGE = 2.5  # cm: a tray spans a gap of up to twice this
STRAP = 0.65  # cm: half the width of what spans a wider one
RIM = 0.22  # cm
SEAM = 0.14  # cm that a tray gives up where it meets another


def _in_one_piece(tray: BaseGeometry) -> BaseGeometry:
    """Losses can cut a unit in two. A strap shows that the parts belong together."""
    whole, *rest = shapely.get_parts(tray)
    while rest:
        part = min(rest, key=whole.distance)
        rest.remove(part)
        whole = whole | part | shapely.shortest_line(whole, part).buffer(STRAP, 3)
    joined: BaseGeometry = whole
    return joined


@kept(256)
def _tray(table: Table, own: tuple[Point, ...], others: tuple[Point, ...], radius: float) -> BaseGeometry:
    tray = _in_one_piece(shapely.MultiPoint(own).buffer(radius + BRIDGE, 6).buffer(-BRIDGE, 6))
    if not others:
        return tray
    points = shapely.MultiPoint(list(dict.fromkeys(own + others)))
    cells = shapely.get_parts(shapely.voronoi_polygons(points, extend_to=tray))
    nearer = shapely.union_all(cells[shapely.intersects(cells, shapely.MultiPoint(own))])
    return (tray & nearer).buffer(-SEAM - 0.4, 3).buffer(0.4, 3)


@kept(256)
def floor_of(table: Table, tray: BaseGeometry) -> BaseGeometry:
    """The part of a tray that is inside its rim."""
    return tray.buffer(-RIM, 3)


def tray_of(state: Massed, unit: Unit) -> BaseGeometry:
    """It follows the stands, and takes no ground that is nearer to another unit's."""

    def find() -> BaseGeometry:
        radius = float(unit.radii(state.rules).max()) + MARGIN
        near = (
            each for each in state.on_table if each.name != unit.name and each.within(3 * radius, unit.bounds)
        )
        others = tuple(stand.at for each in near for stand in each.alive)
        return _tray(state.table, tuple(each.at for each in unit.alive), others, radius)

    return state.known(("tray", unit.name), find)
