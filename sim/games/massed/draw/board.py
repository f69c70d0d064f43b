"""The table with its objectives and units."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from functools import lru_cache
from math import ceil, dist, inf

import shapely
from pygame import SRCALPHA, FRect, Surface, Vector2
from shapely.geometry.base import BaseGeometry

from sim.draw.areas import draw_area
from sim.draw.board import Board
from sim.draw.camera import Camera
from sim.draw.icons import draw_icon
from sim.draw.marks import draw_ring
from sim.draw.pen import Pen
from sim.draw.terrain import draw_terrain
from sim.draw.terrain.shapes import polygons
from sim.draw.theme import CREAM, HIT, INK, MUTED, OBSTRUCTED, SIDES, Colour, faded, mix, side_ink
from sim.games.massed.draw.figures import TINTS, draw_stand
from sim.games.massed.draw.pieces import counters_width, draw_counters, draw_order
from sim.games.massed.draw.sight import Sight, draw_sight
from sim.games.massed.draw.trays import MARGIN, floor_of, tray_of
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.victory import holder
from sim.games.massed.rules.units import Order, Unit
from sim.table.kept import kept
from sim.table.table import Table
from sim.table.terrain import Point

LARGER = 1.36  # than life, while a stand is too small to read
READABLE = 16
HULL = 0.88  # of a vehicle's radius, so that its corners stay on its base
TAG = 19
LETTERS = 11
LONGEST = 110


@kept(64)
def _circle(table: Table, at: Point, radius: float) -> BaseGeometry:
    return shapely.Point(at).buffer(radius, 24)


@kept(8)
def _tints(table: Table, units: tuple[tuple[str, int, Point], ...]) -> dict[str, int]:
    """Each unit takes the tint whose nearest wearer starts furthest from it."""
    worn: dict[tuple[int, int], list[Point]] = defaultdict(list)
    tints = {}
    for name, side, at in units:
        away = [
            min((dist(at, other) for other in worn[side, tint]), default=inf)
            for tint in range(len(TINTS[side]))
        ]
        tints[name] = away.index(max(away))
        worn[side, tints[name]].append(at)
    return tints


def tint_of(state: Massed, unit: Unit) -> int:
    """Which of its side's tints a unit wears."""
    units = ((each.name, each.side, each.centre) for each in state.scenario.units)
    return state.known("tints", lambda: _tints(state.table, tuple(units))).get(unit.name, 0)


def status(unit: Unit) -> tuple[str, Colour] | None:
    if unit.falling_back:
        return ("BROKEN", HIT) if unit.broken else ("FLEEING", HIT)
    return ("PINNED", OBSTRUCTED) if unit.may_act is False else None


@lru_cache(256)
def _tag(
    scale: float, width: float, name: str, paint: Colour,
    order: Order | None, told: tuple[str, Colour] | None, counters: int, spent: bool,
) -> Surface:  # fmt: skip
    """A unit's order, its name, its plight and its counters."""
    pen = Pen(Surface((ceil((width + 2) * scale), ceil((TAG + 1) * scale)), SRCALPHA), scale)
    plate = FRect(0, 0, width - counters_width(counters, TAG), TAG)
    pen.box(plate, faded(INK, 0.86), 5, mix(paint, INK, 0.4))
    draw_order(pen, (TAG / 2, TAG / 2), TAG, order, spent)
    drawn = pen.text(
        name,
        (TAG + 5, TAG / 2),
        LETTERS,
        MUTED if spent else mix(paint, CREAM, 0.25),
        bold=True,
        room=LONGEST,
    )
    if told:
        pen.text(told[0].capitalize(), (drawn.right + 5, TAG / 2), LETTERS, told[1], bold=True)
    draw_counters(pen, plate.midright, TAG, counters)
    return pen.surface


class MassedBoard(Board):
    """One drawing of a massed battle. Labels are gathered along the way, and drawn last."""

    def __init__(self, pen: Pen, camera: Camera, state: Massed) -> None:
        super().__init__(pen, camera)
        self.state = state
        self.cm = camera.inch
        life = state.rules.massed.stand_radius * self.cm
        self.token = max(life, min(READABLE, life * LARGER))
        self.vehicle = state.rules.massed.vehicle_radius * self.cm * HULL * self.token / life
        layouts = state.known("layout", dict[tuple[Camera, float], tuple[dict[str, FRect], dict[str, FRect]]])
        self.bounds, self.tags = layouts.get((camera, pen.scale)) or ({}, {})
        if not self.bounds:
            self.bounds |= {each.name: self._bounds(each) for each in state.on_table}
            for unit in (each for each in state.on_table if self.view.colliderect(self.bounds[each.name])):
                self.tags[unit.name] = self._place_tag(unit)
            layouts.clear()
            layouts[camera, pen.scale] = self.bounds, self.tags
        self.labels.avoid(*self.bounds.values(), *self.tags.values())

    def radius(self, unit: Unit) -> float:
        """Of its largest stand, on the screen."""
        return self.vehicle if any(each.profile.vehicle for each in unit.alive) else self.token

    def paint(self, unit: Unit) -> Colour:
        return TINTS[unit.side][tint_of(self.state, unit)]

    def _bounds(self, unit: Unit) -> FRect:
        west, south, east, north = unit.bounds
        rect = FRect(self.at((west, north)), ((east - west) * self.cm, (north - south) * self.cm))
        life = max(each.profile.radius(self.state.rules) for each in unit.alive)
        return rect.inflate([2 * (life + MARGIN) * self.cm] * 2)

    def _place_tag(self, unit: Unit) -> FRect:
        """Behind the unit if there is room, or else wherever it hides the least."""
        told = status(unit)
        width = TAG + min(LONGEST, self.pen.width(unit.name, LETTERS, True)) + 11
        width += (self.pen.width(told[0].capitalize(), LETTERS, True) + 5 if told else 0) + counters_width(
            unit.counters, TAG
        )
        tag = FRect(0, 0, width, TAG)
        around = self.bounds[unit.name].inflate(3, 3)
        below = tag.move_to(midtop=around.midbottom)
        above = tag.move_to(midbottom=around.midtop)
        places = [
            *((below, above) if not 90 < unit.facing < 270 else (above, below)),
            tag.move_to(midleft=around.midright),
            tag.move_to(midright=around.midleft),
            *(each.move(way * width / 2, 0) for each in (below, above) for way in (-1, 1)),
        ]
        taken = [*self.bounds.values(), *self.tags.values()]
        best = (float("inf"), tag)
        for place in (each.clamp(self.view) for each in places):
            overlaps = (place.clip(taken[index]) for index in place.collidelistall(taken))
            hidden = sum(each.w * each.h for each in overlaps)
            if hidden < 30:
                return place
            best = min(best, (hidden, place), key=lambda each: each[0])
        return best[1]

    def unit_at(self, point: Point) -> Unit | None:
        """The unit whose tray or tag is under a point of the screen."""
        units = self.state.units
        spot = self.camera.to_table(point)
        if tagged := [name for name, rect in self.tags.items() if rect.collidepoint(point)]:
            return units[tagged[-1]]
        near = (units[name] for name, rect in self.bounds.items() if rect.collidepoint(point))
        under = (each for each in near if shapely.intersects_xy(tray_of(self.state, each), *spot))
        return min(under, key=lambda unit: min(dist(each.at, spot) for each in unit.alive), default=None)

    def draw_ground(self, hurried: bool = False, sight: Sight | None = None) -> None:
        draw_terrain(self.pen, self.camera, hurried=hurried)
        if sight and not hurried:
            draw_sight(self.pen, self.camera, sight)
        self.draw_objectives()
        for unit in self.state.units.values():
            for stand in unit.stands:
                if stand.lost:
                    draw_icon(
                        self.pen, "close", self.at(stand.at), self.token * 1.15, faded(SIDES[unit.side], 0.5)
                    )

    def draw_objectives(self) -> None:
        within = self.state.rules.massed.objective_range
        for objective in self.state.scenario.objectives:
            side = holder(self.state, objective)
            centre = self.at(objective.at)
            colour = CREAM if side is None else side_ink(side)
            circle = _circle(self.state.table, objective.at, within)
            draw_area(self.pen, self.camera, circle, colour, 0.1, outline=False)
            draw_ring(self.pen, centre, within * self.cm, colour, dashed=True)
            self.pen.disc(centre, 12, INK)
            self.pen.disc(centre, 10.5, colour)
            draw_icon(self.pen, "flag", centre, 12, INK)

    def name_things(self) -> None:
        """Label the objectives, where more pressing labels have left room."""
        within = self.state.rules.massed.objective_range
        for each in self.state.scenario.objectives:
            centre = self.at(each.at)
            if self.view.collidepoint(centre):
                text = f"{each.name} ×{each.points}" if each.points > 1 else each.name
                self.labels.add(
                    text, centre, INK, CREAM, clear=within * self.cm - 12, prefer=0, size=11, tries=12
                )

    def outline(self, unit: Unit, colour: Colour, opacity: float) -> None:
        draw_area(self.pen, self.camera, tray_of(self.state, unit), colour, opacity)

    def _draw_tray(self, unit: Unit, rim: Colour) -> None:
        """Plain polygons, which are quick enough to draw afresh while the camera moves."""
        origin = self.at((0, 0))
        tray = tray_of(self.state, unit)
        fill = mix(mix(self.paint(unit), rim, 0.15), INK, 0.66)
        for shape, colour in ((tray, rim), (floor_of(self.state.table, tray), fill)):
            for part in polygons(shape):
                corners = shapely.get_coordinates(part.exterior) * (self.cm, -self.cm) + origin
                self.pen.polygon(corners.tolist(), colour)

    def draw_stands(self, unit: Unit, places: Collection[Point] = (), dimmed: bool = False) -> None:
        tint = tint_of(self.state, unit)
        placed = zip(unit.alive, places or [each.at for each in unit.alive], strict=True)
        for stand, at in sorted(placed, key=lambda each: -each[1][1]):  # the nearest figures are in front
            radius = self.vehicle if stand.profile.vehicle else self.token
            draw_stand(self.pen, self.at(at), radius, unit.side, stand.profile, unit.facing, dimmed, tint)

    def draw_units(self, lit: Mapping[str, Colour] = {}, spent: Collection[str] = (), but: str = "") -> None:
        """Those that are `lit` are outlined in a colour."""
        units = [each for each in self.state.on_table if each.name in self.tags and each.name != but]
        for unit in units:
            self._draw_tray(unit, lit.get(unit.name, OBSTRUCTED if unit.counters else self.paint(unit)))
            if unit.name in lit:
                self.outline(unit, lit[unit.name], 0.16)
        for unit in units:
            self.draw_stands(unit, dimmed=unit.name in spent or unit.falling_back)

    def draw_ghost(self, unit: Unit) -> None:
        """A unit where it might go."""
        for stand in unit.alive:
            self.pen.disc(self.at(stand.at), self.radius(unit) + 2.2, CREAM)
        self.draw_stands(unit)
        self.labels.avoid(self._bounds(unit))

    def _tie(self, unit: Unit) -> None:
        """A line from a tag to its unit's nearest stand, which leaves no doubt whose it is."""
        start = self.tags[unit.name].center
        stand = min((self.at(each.at) for each in unit.alive), key=lambda at: dist(at, start))
        end = Vector2(stand).move_towards(start, self.radius(unit) * 1.1)
        self.pen.line(start, (end.x, end.y), self.paint(unit), 1.6)

    def draw_tags(
        self, spent: Collection[str] = (), but: str = "", orders: Mapping[str, Order | None] = {}
    ) -> None:
        """`orders` are shown in place of the units' own."""
        for name in (each for each in self.tags if each != but):
            self._tie(self.state.units[name])
        for name, rect in self.tags.items():
            if name != but:
                unit = self.state.units[name]
                looks = orders.get(name, unit.order), status(unit), unit.counters, name in spent
                self.pen.stamp(
                    _tag(self.pen.scale, rect.width, name, self.paint(unit), *looks), rect.topleft, "topleft"
                )
