"""The ways between structures and up them: walkways, pipes and ladders."""

from collections.abc import Iterator
from itertools import combinations
from math import dist

import shapely

from sim.files.editing.draft import Entry
from sim.files.ruins import COMPASS, SLAB, edge_point
from sim.games.skirmish.files.generating.site import Built, Site, point_on, shape_of
from sim.table.terrain import toward

SHORTEST = 2  # of a span, in inches
LONGEST = 12
SIDES = ("west", "east"), ("south", "north")  # at the low and the high end of each axis
LAP = 0.3  # how far a span runs on to a round roof


def ladders(site: Site) -> None:
    """One for every structure, with room kept at its foot. Lots stand apart, so some side will do."""
    for built in site.built:
        corners = built.entry.get("kind") == "tank"
        sides = [side for side in COMPASS if corners or "-" not in side]
        sides = [sides[index] for index in site.shuffled(len(sides))]
        feet = {
            side: shapely.Point(toward(edge_point(built.shape, side), COMPASS[side], 0.7)) for side in sides
        }
        tops = {side: shapely.Point(edge_point(built.shape, side)) for side in sides}
        side = max(
            sides,
            key=lambda side: (
                site.free(feet[side].buffer(0.7), 0.1, built.shape),
                site.free(tops[side], site.lane, built.shape),
            ),
        )
        built.entry["ladders"] = [side]
        site.taken.append(feet[side])


def spans(site: Site, density: float) -> None:
    """Walkways join floors of one height. Pipes run from tanks, above a fighter's head."""
    pairs = [pair for pair in combinations(site.built, 2) if pair[0].shape.dwithin(pair[1].shape, LONGEST)]
    for one, other in (pairs[index] for index in site.shuffled(len(pairs))):
        kinds = {one.entry.get("kind"), other.entry.get("kind")}
        if "canopy" in kinds:
            continue
        shared = set(one.floors) & set(other.floors)
        if shared and site.chance(0.55 + 0.4 * density):
            heights = {"base": max(shared) - SLAB, "top": max(shared)}
            _join(site, one, other, {"kind": "walkway", "width": site.between(1.7, 2.2)} | heights)
        elif "tank" in kinds and None not in kinds:
            _join(site, one, other, {"kind": "pipe", "width": 0.8, "base": 2, "top": 2.8, "walkable": False})


def _join(site: Site, one: Built, other: Built, span: Entry) -> None:
    for axis, first, second, line in _lines(site, one, other):
        entry = {"kind": span["kind"], "line": line} | span
        if SHORTEST <= dist(*line) <= LONGEST and site.free(shape_of(entry), 0.6, one.shape, other.shape):
            names = ("Gantry", "Catwalk", "Bridge") if span["kind"] == "walkway" else ("Feed pipe", "Main")
            site.add({"name": site.name(*names)} | entry)
            for built, side in (first, SIDES[axis][1]), (second, SIDES[axis][0]):
                if "storeys" in built.entry:
                    built.entry["open"] = list(dict.fromkeys([*built.entry.get("open", []), side]))
            return


def _lines(site: Site, one: Built, other: Built) -> Iterator[tuple[int, Built, Built, list[list[float]]]]:
    """Straight across the gap, where the two face each other."""
    for axis in 0, 1:
        first, second = sorted((one, other), key=lambda built: built.shape.bounds[axis])
        faces = [_face(first, 1 - axis), _face(second, 1 - axis)]
        low = max(start for start, _ in faces)
        high = min(end for _, end in faces)
        if low > high:
            continue
        for across in round((low + high) / 2, 1), site.between(low, high), low, high:
            ray = shapely.LineString(
                [point_on(axis, -1, across), point_on(axis, max(site.table) + 1, across)]
            )
            near = (ray & first.shape).bounds[axis + 2] - _lap(first)
            far = (ray & second.shape).bounds[axis] + _lap(second)
            points = [point_on(axis, round(along, 2), round(across, 2)) for along in (near, far)]
            yield axis, first, second, points


def _lap(built: Built) -> float:
    return LAP if "circle" in built.entry else 0


def _face(built: Built, axis: int) -> tuple[float, float]:
    """The stretch of a side that a span may meet: clear of the corners, or near a tank's middle."""
    low = built.shape.bounds[axis]
    high = built.shape.bounds[axis + 2]
    margin = (high - low) * 0.36 if "circle" in built.entry else 2.1
    return low + margin, high - margin
