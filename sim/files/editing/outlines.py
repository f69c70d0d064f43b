"""Moving and reshaping an entry, in whichever way its shape is written. Each change gives the keys to set."""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import shapely
from shapely import Polygon

from sim.files import values
from sim.files.editing.draft import Entry, entry_of
from sim.files.forms import Location
from sim.files.shapes import SHAPES, Shape
from sim.table.terrain import Point, apart

LEAST = 0.1  # of any length that a drag gives


def way_of(entry: Entry) -> str:
    """The key that gives an entry's shape, such as "rect"; empty if it has none."""
    return next((key for key in SHAPES if key in entry), "")


def number(entry: Entry, key: str, default: float = 0) -> float:
    """An entry's number, or the default if it cannot be read."""
    with suppress(ValueError):
        return values.coordinate(entry.get(key))
    return default


def points_of(entry: Entry) -> list[Point]:
    """The points that give an entry's shape or place, before it is turned."""
    way = way_of(entry) or ("places" if "places" in entry else "at")
    with suppress(ValueError):
        given = entry.get(way)
        return [values.spot(given)[:2]] if way in ("circle", "at") else list(values.points(given))
    return []


def footprint(entry: Entry) -> Polygon:
    """An entry's shape. One that is at fault gets a rough shape, so that it can be seen and mended."""
    keys = {key: value for key, value in entry.items() if key in Shape.model_fields}
    if shape := Shape.read(keys, Location("")).polygon():
        return shape
    return shapely.MultiPoint(points_of(entry)).convex_hull.buffer(0.5, 4)


def _each_point(entry: Entry, move: Callable[[Point], Point]) -> Entry:
    def moved(given: Any) -> Any:
        if isinstance(given, dict):
            return entry_of(given) | _each_point(entry_of(given), move)
        if not isinstance(given, list):
            return given
        with suppress(ValueError):
            return [*move(values.spot(given)[:2]), *given[2:]]
        return [moved(each) for each in given]

    return {key: moved(entry[key]) for key in (*SHAPES, "holes", "pillars", "at", "places") if key in entry}


def shifted(entry: Entry, by: Point) -> Entry:
    return _each_point(entry, lambda at: (at[0] + by[0], at[1] + by[1]))


def spun(point: Point, about: Point, angle: float) -> Point:
    """A point turned clockwise about another, by degrees."""
    x = point[0] - about[0]
    y = point[1] - about[1]
    turn = math.radians(angle)
    cos = math.cos(turn)
    sin = math.sin(turn)
    return about[0] + x * cos + y * sin, about[1] - x * sin + y * cos


def _bounds(entry: Entry) -> tuple[float, float, float, float]:
    return footprint(entry | {"rotate": 0}).bounds


def middle(entry: Entry) -> Point:
    """The point that an entry turns about."""
    west, south, east, north = _bounds(entry)
    return (west + east) / 2, (south + north) / 2


def turned(entry: Entry, about: Point, by: float) -> Entry:
    """Keys that turn an entry clockwise about a point. The reader does not turn pillars, so this does."""
    points = _each_point(entry, lambda at: spun(at, about, by))
    if not way_of(entry):
        return points
    old = middle(entry)
    new = spun(old, about, by)
    angle = (number(entry, "rotate") + by) % 360
    moved = shifted(entry, (new[0] - old[0], new[1] - old[1]))
    return moved | {"pillars": points.get("pillars"), "rotate": round(angle, 2) % 360 or None}


def _corners(entry: Entry) -> list[Point]:
    way = way_of(entry)
    points = points_of(entry)
    if way == "rect" and len(points) == 2:
        (west, south), (east, north) = points
        return [(west, south), (east, south), (east, north), (west, north)]
    if way == "circle":
        return [(x + number(entry, "radius"), y) for x, y in points]
    if way in ("outline", "line"):
        return points[:-1] if _closed(points) else points
    return []


def _closed(points: list[Point]) -> bool:
    return len(points) > 2 and points[0] == points[-1]


def grips(entry: Entry) -> list[Point]:
    """The points on the table by which an entry is reshaped."""
    about = middle(entry)
    angle = number(entry, "rotate")
    return [spun(corner, about, angle) for corner in _corners(entry)]


def _steadied(entry: Entry, keys: Entry) -> Entry:
    """A new shape has a new middle to turn about. Shift it, so that what was not changed stays put."""
    if angle := number(entry, "rotate"):
        old = middle(entry)
        new = middle(entry | keys)
        x, y = spun(new, old, angle)
        unposted = {key: value for key, value in (entry | keys).items() if key != "pillars"}
        return keys | shifted(unposted, (x - new[0], y - new[1]))
    return keys


def _fitted(entry: Entry, keys: Entry) -> Entry:
    """Cut corners shrink with a rectangle that is too small for them."""
    if "rect" in keys and "cut" in entry:
        (west, south), (east, north) = keys["rect"]
        shorter = min(abs(east - west), abs(north - south))
        keys["cut"] = min(number(entry, "cut"), math.floor(shorter * 5) / 10)
    return _steadied(entry, keys)


def pulled(entry: Entry, grip: int, to: Point | None, new: bool = False) -> Entry:
    """The keys that move a grip, or remove it if `to` is None, or add a `new` one before it."""
    way = way_of(entry)
    corners = _corners(entry)
    at = to and spun(to, middle(entry), -number(entry, "rotate"))
    if at and way == "circle":
        return {"radius": max(LEAST, round(apart(points_of(entry)[0], at), 2))}
    if at and way == "rect":
        opposite = corners[(grip + 2) % 4]
        west, east = sorted((at[0], opposite[0]))
        south, north = sorted((at[1], opposite[1]))
        rect = [[west, south], [max(east, west + LEAST), max(north, south + LEAST)]]
        return _fitted(entry, {"rect": rect})
    if not new:
        del corners[grip : grip + 1]
    if at:
        corners.insert(grip, at)
    if _closed(points_of(entry)):
        corners += corners[:1]
    return _steadied(entry, {way: [list(each) for each in corners]})


def sizes(entry: Entry) -> dict[str, float]:
    """The measurements that a tape would give."""
    way = way_of(entry)
    points = points_of(entry)
    if not way or not points:
        return {}
    if way == "circle":
        return {"Diameter": 2 * number(entry, "radius")}
    if way == "line":
        return {"Length": sum(map(apart, points, points[1:])), "Width": number(entry, "width")}
    xs, ys = zip(*points, strict=True)
    return {"Width": max(xs) - min(xs), "Depth": max(ys) - min(ys)}


def resized(entry: Entry, measurement: str, length: float) -> Entry:
    """A circle keeps its middle, a line its first point, and any other shape its south-west corner."""
    way = way_of(entry)
    points = points_of(entry)
    if way == "circle":
        return {"radius": length / 2}
    if way == "line" and measurement == "Width":
        return {"width": length}
    gain = length / (sizes(entry)[measurement] or length)
    across = 1 if measurement == "Depth" else gain
    up = 1 if measurement == "Width" else gain
    x, y = points[0] if way == "line" else map(min, zip(*points, strict=True))
    keys = _each_point(entry, lambda at: (x + (at[0] - x) * across, y + (at[1] - y) * up))
    return _fitted(entry, keys)
