"""The tools that put something new on the table."""

from collections.abc import Callable
from math import dist

import shapely

from sim.draw import theme
from sim.draw.areas import draw_area
from sim.draw.marks import draw_dashed, draw_ring
from sim.draw.pen import Pen
from sim.errors import Refused
from sim.files.editing import outlines
from sim.files.editing.draft import Draft, Entry
from sim.files.editing.statements import Address
from sim.files.editing.things import Thing, floor_under, new_name, raised, thing_of
from sim.files.forms import Location
from sim.files.shapes import Shape
from sim.table.terrain import Point, apart
from sim.window.editor.hooks import Tool
from sim.window.editor.palette import Stock
from sim.window.editor.sprites import draw_piece
from sim.window.editor.work import Work
from sim.window.widgets import callout

Adding = Callable[[Draft, Entry], tuple[Draft, Address]]
CLOSE = 9  # points of the screen, within which a click is on an earlier one
LADDER_REACH = 2  # inches
LAP = 0.3  # how far a walkway runs on to a roof


def draw_note(work: Work, text: str, refused: bool = False) -> None:
    ui = work.shell.ui
    if text:
        callout(ui.pen, text, ui.mouse, theme.HIT if refused else theme.FAINT)


def measured(work: Work, entry: Entry) -> str:
    return " × ".join(work.table.measure(each, 2) for each in outlines.sizes(entry).values())


def appended(draft: Draft, address: Address, entry: Entry) -> tuple[Draft, Address]:
    after = (
        ("table",) if address == ("terrain",) else ("terrain",) if address[0] in ("ladder", "ground") else ()
    )
    return draft.append(address, entry, after), (*address, len(draft.entries(address)))


def ladder_spot(work: Work, point: Point) -> Point:
    """The nearest point of a roof's edge."""
    at, cut = shapely.Point(work.snapped(point)), work.view.cut
    roofs = (e for e in work.things if e.walkable and e.base <= cut and not e.shape.is_empty)
    edges = [each.shape.boundary for each in roofs if each.shape.dwithin(at, LADDER_REACH * work.inch)]
    edge = min(edges, key=at.distance, default=None)
    if edge is None or not edge.dwithin(at, LADDER_REACH * work.inch):
        raise Refused("A ladder goes on the edge of a roof or a walkway.")
    x, y = shapely.shortest_line(edge, at).coords[0]
    return round(x, 2), round(y, 2)


class Laddering(Tool):
    name, hint = "Ladder", "Click the edge of a roof or a walkway. Esc puts the ladders down."

    def __init__(self, work: Work) -> None:
        self.work = work

    def click(self, point: Point) -> None:
        draft, address = appended(self.work.draft, ("ladder",), {"at": list(ladder_spot(self.work, point))})
        self.work.edit(draft, [address])

    def draw(self, pen: Pen, point: Point | None) -> None:
        try:
            if point:
                draw_ring(pen, self.work.view.camera.to_screen(ladder_spot(self.work, point)), 9, theme.CREAM)
        except Refused as refusal:
            draw_note(self.work, str(refusal))


class Shaping(Tool):
    """A click gives the stock size, a drag any size, and several clicks a path or an outline."""

    def __init__(self, work: Work, stock: Stock, add: Adding | None = None) -> None:
        self.work, self.stock, self.name = work, stock, stock.name
        self.add = add or (lambda draft, entry: appended(draft, (stock.sort,), entry))
        self.points: list[Point] = []
        self.dragged = False
        self.hint = {
            "line": "Click along its course, then Enter or click the last point again. Or drag.",
            "outline": "Click each corner, then Enter or click the first corner again.",
        }.get(stock.way, "Click the table to place it, or drag out its size. Shift keeps it in hand.")

    @property
    def _in_steps(self) -> bool:
        return self.stock.way in ("line", "outline")

    def click(self, point: Point) -> None:
        at, screen = self.work.snapped(point), self.work.view.camera.to_screen
        on = [each == at or dist(screen(each), screen(point)) < CLOSE for each in self.points]
        if not self._in_steps:
            self._place(self.stock.about_point(at, self.work.inch))
        elif on[2:] and on[0]:
            self._place(self.points + self.points[:1] * (self.stock.way == "line"))
        elif on and on[-1]:
            self.finish()
        else:
            self.points.append(at)

    def drag(self, start: Point, point: Point) -> None:
        if not self.points and self.stock.way != "outline":
            self.points, self.dragged = [self.work.snapped(start)], True

    def drop(self, point: Point) -> None:
        if self.dragged:
            points, self.points, self.dragged = [*self.points, self.work.snapped(point)], [], False
            self._place(points)
        else:
            self.click(point)

    def finish(self) -> bool:
        if not self.points:
            return False
        self._place(
            self.points if self.points[1:] else self.stock.about_point(self.points[0], self.work.inch)
        )
        return True

    def step_back(self) -> bool:
        return bool(self.points and self.points.pop())

    def _thing(self, points: list[Point]) -> Thing:
        work, stock = self.work, self.stock
        name = new_name(stock.name, (each.name for each in work.things))
        thing = thing_of((), stock.sort, {"name": name} | stock.entry(points, work.inch))
        if stock.keys.get("kind") == "walkway":
            keys = self._spanning(thing, points)
        elif stock.sort == "ground" or not (floor := floor_under(thing.shape, work.things, work.view.cut)):
            return thing
        elif stock.sort == "zone":
            keys = {"level": floor}
        else:
            keys = raised(thing, floor) | ({"pillars": False} if "pillars" in thing.entry else {})
        return thing_of((), stock.sort, thing.entry | keys)

    def _spanning(self, thing: Thing, points: list[Point]) -> Entry:
        """At the height of the roofs at its ends, and stopping at their edges."""
        cut, ends = self.work.view.cut, [shapely.Point(points[0]), shapely.Point(points[-1])]
        roofs = [[e for e in self.work.things if e.walkable and e.shape.dwithin(end, 0.6)] for end in ends]
        first, last = ({z for each in under for z in each.floors if z <= cut} for under in roofs)
        top = max(first & last, default=0) or min(map(max, filter(None, (first, last))), default=thing.top)
        met = shapely.union_all(
            [each.shape for under in roofs for each in under if each.base < top <= each.top]
        )
        line = shapely.LineString(points).difference(met.buffer(-LAP * self.work.inch))
        if isinstance(line, shapely.LineString) and line.length > 1:
            points = [(round(x, 2), round(y, 2)) for x, y, *_ in line.coords]
        return {"line": list(map(list, points)), "base": max(0, top - thing.top + thing.base), "top": top}

    def _place(self, points: list[Point]) -> None:
        shape, place = self.stock.entry(points, self.work.inch), Location("")
        if not Shape.read({key: shape[key] for key in shape.keys() & Shape.model_fields}, place).polygon():
            raise Refused(place.faults[0].rpartition(": ")[2])
        draft, address = self.add(self.work.draft, self._thing(points).entry)
        self.work.edit(draft, [address])
        self.points = []
        self.work.take_up(self if self.work.shell.ui.shift else None)

    def draw(self, pen: Pen, point: Point | None) -> None:
        work, stock, camera = self.work, self.stock, self.work.view.camera
        points = self.points + ([work.snapped(point)] if point else [])
        if not self.points and not self._in_steps and points:
            thing = self._thing(stock.about_point(points[0], work.inch))
            if stock.sort == "zone":
                draw_area(pen, camera, thing.shape, theme.CREAM, 0.2)
            else:
                draw_piece(pen, camera, thing)
            if thing.base > stock.keys.get("base", 0) * work.inch:
                draw_note(work, f"On the floor at {work.table.measure(thing.base, 2)}")
            return
        if len(set(points)) > 1:
            entry = stock.entry(points, work.inch)
            if stock.way != "outline" or (len(set(points)) > 2 and shapely.Polygon(points).is_valid):
                draw_area(pen, camera, outlines.footprint(entry), theme.CREAM, 0.3)
            if self._in_steps:
                draw_dashed(pen, [camera.to_screen(each) for each in points], theme.CREAM)
        for each in points:
            pen.disc(camera.to_screen(each), 5, theme.INK)
            pen.disc(camera.to_screen(each), 3.5, theme.CREAM)
        if point and len(set(points)) > 1:
            last = work.table.measure(apart(*points[-2:]), 2)
            draw_note(work, last if self._in_steps else measured(work, entry))


class Standing(Tool):
    """Puts a model on the table: the one at `address`, or with `new` another like it at each click."""

    def __init__(
        self, work: Work, name: str, address: Address, new: Callable[[Point], Entry] | None = None
    ) -> None:
        self.work, self.name, self.address, self.new = work, name, address, new
        self.hint = (
            "Click where each one stands. Esc when there are enough."
            if new
            else "Click its place on the table."
        )

    def click(self, point: Point) -> None:
        work, at = self.work, self.work.snapped(point)
        if self.new:
            draft, address = appended(work.draft, self.address, self.new(at))
            work.edit(draft, [address])
        else:
            work.change({self.address: work.forces.stand(self.address, at)})
            work.take_up(None)

    def draw(self, pen: Pen, point: Point | None) -> None:
        work, at = self.work, point and self.work.snapped(point)
        try:
            if at and self.new:
                work.forces.draw_model(
                    pen, (*self.address, len(work.draft.entries(self.address))), self.new(at)
                )
            elif at:
                work.forces.draw_model(pen, self.address, work.forces.stand(self.address, at))
        except Refused as refusal:
            draw_note(self.work, str(refusal), True)
