"""A map's drawn lines as runs of wall that a scenario can hold."""

from collections.abc import Iterator
from itertools import pairwise

import shapely

from sim.table.terrain import Point

Line = list[Point]
THICK = 0.2
LONGEST_RUN = 100  # corners in one piece


def runs(lines: list[Line], scale: float, size: Point) -> Iterator[Line]:
    """Cut at the table's edge, rid of what was drawn twice, and joined end to end."""
    drawn = [[(x * scale, y * scale) for x, y in line] for line in lines if len(set(line)) > 1]
    # A wall that lies along the edge is kept.
    edges = -0.01, -0.01, size[0] + 0.01, size[1] + 0.01
    steps: dict[tuple[Point, Point], None] = {}
    for part in shapely.get_parts(shapely.clip_by_rect(shapely.MultiLineString(drawn), *edges)):
        corners = [(round(x, 2), round(y, 2)) for x, y in shapely.get_coordinates(part).tolist()]
        steps |= {(min(step), max(step)): None for step in pairwise(corners) if step[0] != step[1]}
    for run in shapely.get_parts(shapely.line_merge(shapely.MultiLineString(list(steps)))):
        if run.length > THICK / 4 or run.distance(shapely.box(*edges).exterior) > 0.005:
            corners = [(x, y) for x, y in shapely.get_coordinates(run).tolist()]
            for start in range(0, len(corners) - 1, LONGEST_RUN):
                yield from _untangled(corners[start : start + LONGEST_RUN + 1])


def _untangled(corners: Line) -> Iterator[Line]:
    """A piece's line may not cross itself or double back, so one that does is halved until it does not."""
    if len(corners) == 2:
        yield corners
        return
    drawn = shapely.LineString(corners)
    line = drawn.simplify(0.011) if drawn.is_simple else drawn
    strip = line.is_simple and line.buffer(THICK / 2, cap_style="flat", join_style="mitre")
    if isinstance(strip, shapely.Polygon) and strip.covers(line.interpolate(0.005)):
        yield [(x, y) for x, y in shapely.get_coordinates(line).tolist()]
    else:
        middle = len(corners) // 2
        yield from _untangled(corners[: middle + 1])
        yield from _untangled(corners[middle:])
