"""The ways to write a shape, which terrain, ground, zones and holes all share."""

import re
from typing import Annotated, Any

import shapely
from pydantic import PlainValidator
from shapely import Polygon, affinity

from sim.files import values
from sim.files.forms import Form
from sim.files.values import Angle, At, Length, Points, within
from sim.table.terrain import Point, toward
from sim.words import listed

SHAPES = ("outline", "rect", "circle", "line")
BELONGS_TO = {"cut": "rect", "radius": "circle", "sides": "circle", "width": "line"}
MOST_HOLES = 100
LEAST_AREA = 1e-6


class Outline(Form):
    outline: Points = None
    rect: Annotated[
        tuple[Point, Point] | None, PlainValidator(values.pair(values.point, "[[x, y], [x, y]]"))
    ] = None
    cut: Annotated[float, PlainValidator(values.number(0, values.FARTHEST))] = 0
    circle: At = None
    radius: Length = None
    sides: Annotated[int, within(3, 64)] = 32
    line: Points = None
    width: Length = None
    rotate: Angle = 0

    def polygon(self) -> Polygon | None:
        """The shape, or None once its faults are reported."""
        shape = self._unturned()
        if shape is None or not self.rotate:
            return shape
        return affinity.rotate(shape, -self.rotate, "center")

    def _unturned(self) -> Polygon | None:
        ways = [key for key in SHAPES if key in self.model_fields_set] or list(filter(self.has, SHAPES))[:1]
        if len(ways) != 1:
            found = f"It has {listed(ways)}" if ways else "It has no shape"
            self.fault("", f"{found}. Give one of {listed(SHAPES, 'or')}.")
            return None
        way = ways[0]
        for key in self.given(*BELONGS_TO):
            if BELONGS_TO[key] != way:
                self.fault(key, f"This key goes with {BELONGS_TO[key]}, not with {way}.")
        if way == "circle":
            self.need("radius")
        elif way == "line":
            self.need("width")
        try:
            shape = self._drawn()
            if shape is not None and shape.area < LEAST_AREA:
                raise ValueError("The shape has no area.")
        except ValueError as fault:
            self.fault(way, str(fault))
            return None
        return shape

    def _drawn(self) -> Polygon | None:
        if self.outline is not None:
            return _outline(self.outline)
        if self.rect:
            return _rectangle(*self.rect, self.cut)
        if self.circle and self.radius:
            # Half a side's turn puts a flat side to the south; a true circle keeps its compass points.
            start = 180 / self.sides if self.has("sides") else 0
            turn = 360 / self.sides
            bearings = (180 + start + turn * corner for corner in range(self.sides))
            return Polygon([toward(self.circle, bearing, self.radius) for bearing in bearings])
        if self.line is not None and self.width:
            return _strip(self.line, self.width)
        return None


class Shape(Outline):
    holes: Any = None

    def _unturned(self) -> Polygon | None:
        shape = super()._unturned()
        holes = self.holes
        if isinstance(holes, list):
            holes = [{"outline": hole} if isinstance(hole, list) else hole for hole in holes]
        whole = shape
        for form in Outline.each(holes, self.place, "holes", MOST_HOLES):
            hole = form.polygon()
            if hole is None or whole is None or shape is None:
                continue
            rest = shape.difference(hole)
            if whole.intersection(hole).area < LEAST_AREA:
                form.fault("", "The hole lies outside the shape.")
            elif not isinstance(rest, Polygon) or rest.area < LEAST_AREA:
                form.fault("", "The hole must leave the shape in one piece.")
            else:
                shape = rest
        return shape


def _outline(corners: tuple[Point, ...]) -> Polygon:
    if len(set(corners)) < 3:
        raise ValueError("An outline needs at least three different corners.")
    shape = Polygon(corners)
    if shape.convex_hull.area < LEAST_AREA:
        raise ValueError("The corners lie in a line, so the shape has no area.")
    if not shape.is_valid:
        found = re.search(r"\[(\S+) (\S+)\]", str(shapely.is_valid_reason(shape)))
        where = f" at [{float(found[1]):g}, {float(found[2]):g}]" if found else ""
        raise ValueError(f"The outline crosses itself{where}. List the corners in order round the edge.")
    return shapely.remove_repeated_points(shape)


def _rectangle(one: Point, other: Point, cut: float) -> Polygon:
    west, east = sorted((one[0], other[0]))
    south, north = sorted((one[1], other[1]))
    if 2 * cut > min(east - west, north - south):
        raise ValueError(f"A cut of {cut:g} is more than half of its shorter side.")
    corners = [
        *((west, south + cut), (west + cut, south), (east - cut, south), (east, south + cut)),
        *((east, north - cut), (east - cut, north), (west + cut, north), (west, north - cut)),
    ]
    return Polygon(list(dict.fromkeys(corners))) if west < east and south < north else Polygon()


def _strip(path: tuple[Point, ...], width: float) -> Polygon:
    if len(set(path)) < 2:
        raise ValueError("A line needs at least two different points.")
    line = shapely.LineString(path)
    if not line.is_simple:
        raise ValueError("The line crosses itself. Make it two pieces.")
    shape = line.buffer(width / 2, cap_style="flat", join_style="mitre")
    if shapely.get_num_geometries(shape) != 1:
        raise ValueError("The line bends too tightly for its width.")
    return shape
