"""The area that one model sees, for an overlay. It is a picture: `sight.look` makes the rulings."""

from math import inf

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sim.table.kept import kept
from sim.table.prisms import Prisms, prisms
from sim.table.shapes import TOUCH, Array, polygons, solid, without
from sim.table.sight import EYE, FEET, SIDE
from sim.table.standing import floor_area
from sim.table.table import Table
from sim.table.terrain import Body

FAR = 2000  # An endless shadow ends this many times further off than what casts it.


@kept(64)
def seen_area(
    table: Table, viewer: Body, height_of_target: float, blockers: tuple[Body, ...] = (), below: float = inf
) -> BaseGeometry:
    """Where a model as wide as the viewer, on the highest floor not above `below`, would be seen."""
    solids = prisms(table, blockers)
    parts = np.ones(len(solids.piece), bool)
    solids.spare(parts, viewer)
    eye = viewer.at[2] + viewer.height * EYE
    feet = viewer.at[2] + viewer.height * FEET
    side = viewer.radius * SIDE
    seen = []
    for level, floor in _top_floors(table, below).items():
        head = level + height_of_target * EYE
        boots = level + height_of_target * FEET
        # A place is hidden only if every line to it is blocked. Lower ones can help only by passing beneath.
        lines = [(eye, head, side), (eye, head, -side)]
        if (parts & (solids.base > min(feet, boots)) & (solids.base < max(eye, head))).any():
            lines += [(eye, boots, 0), (feet, head, 0)]
        hidden = floor
        for start, end, aside in lines:
            if not hidden.is_empty:
                hidden = _shaded(hidden, _shadows(solids, parts, viewer, start, end, aside))
        if hidden is not floor:
            seen += polygons(floor.difference(hidden))
    return solid(shapely.union_all(seen))


def _shaded(area: BaseGeometry, shadows: Array) -> BaseGeometry:
    """The part of an area that lies in any of the shadows."""
    shapely.prepare(area)
    shadows = shadows[shapely.intersects(area, shadows)]
    # Uniting is the slow part, and most shadows lie within one of the few longest.
    shadows = shadows[np.argsort(-shapely.area(shadows))]
    needed = []
    while len(shadows):
        needed.append(shadows[0])
        shapely.prepare(shadows[0])
        shadows = shadows[1:][~shapely.covers(shadows[0], shadows[1:])]
    parts = shapely.get_parts(area)
    dark = shapely.covers(np.array(needed, object)[:, None], parts).any(axis=0)
    if dark.all():
        return area
    rest = shapely.MultiPolygon(list(parts[~dark]))
    shapely.prepare(rest)
    shade = shapely.union_all([shadow for shadow in needed if rest.intersects(shadow)])
    return shapely.MultiPolygon([*parts[dark], *polygons(rest.intersection(shade))])


@kept(32)
def _top_floors(table: Table, below: float) -> dict[float, BaseGeometry]:
    """The area of each floor that is seen from above, leaving out the floors higher than `below`."""
    floors = {level: floor_area(table, level) for level in table.levels if level <= below + TOUCH}
    tops = {level: without(floors[level], (floors[z] for z in floors if z > level)) for level in floors}
    return {level: area for level, area in tops.items() if not area.is_empty}


def _shadows(solids: Prisms, parts: Array, viewer: Body, start: float, end: float, side: float) -> Array:
    """Each part's shadow on the plane at height `end`, lit from height `start` over the viewer."""
    # The stretch of any such ray, from 0 to 1, that is within the part's heights.
    reach = (np.array([solids.base - TOUCH, solids.top + TOUCH]) - start) / (end - start or 1e-12)
    first = np.maximum(reach.min(axis=0), 1 / FAR)
    last = np.minimum(reach.max(axis=0), 1)
    casting = parts & (first <= last)
    corners = casting[solids.part_of_corner]
    part = solids.part_of_corner[corners]
    out = solids.corners[corners] - viewer.at[:2]
    scale = 1 / np.array([last, np.clip(0.5, first, last), first]).T[part, :, None]
    across = out[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*out.T), TOUCH)[:, None]
    # Past a corner nearer the viewer it is the viewer's shoulder that shows first, else the target's.
    points = viewer.at[:2] + out[:, None] * scale + across[:, None] * side * np.maximum(scale - 1, 1)
    if not len(part):
        return np.empty(0, object)
    outlines = shapely.linestrings(points.reshape(-1, 2), indices=np.repeat(casting.cumsum()[part] - 1, 3))
    return np.asarray(shapely.convex_hull(outlines))
