"""The ground that a unit has in range and in sight."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sim.draw.areas import draw_area
from sim.draw.camera import Camera
from sim.draw.labels import Labels
from sim.draw.pen import Pen
from sim.draw.terrain.shapes import edges
from sim.draw.theme import INK, SOFT, mix, side_ink
from sim.games.massed.rules.field import Field
from sim.games.massed.rules.units import Unit, Weapon
from sim.table.shapes import Floats
from sim.table.terrain import Point, toward
from sim.words import centimetres

FAR = 1e5  # cm, to which a shadow is cast


class Sight(NamedTuple):
    unit: Unit
    weapon: Weapon  # the longest of those that count
    seen: BaseGeometry
    unseen: BaseGeometry
    far_points: list[Point]  # of the ground that is seen, the best for a label first


def _behind(shape: BaseGeometry, eye: Floats) -> BaseGeometry:
    """What a shape hides. A stand inside it can still be seen."""
    convex = shape.convex_hull.area <= shape.area * (1 + 1e-9)
    parts = shapely.get_coordinates(shape)[None] if convex else edges(shape)
    rays = parts - eye
    far = eye + rays * FAR / np.linalg.norm(rays, axis=2, keepdims=True)
    shadows = shapely.convex_hull(shapely.multipoints(np.concatenate([parts, far], 1)))
    return shapely.union_all(shadows) - shape


def sight_of(field: Field, unit: Unit, only: Weapon | None = None) -> Sight | None:
    """Where an enemy stand could be shot at, with any weapon or `only` one. It pictures what `Arcs` rules."""
    weapons = [only] if only else list(unit.dice)
    if not weapons:
        return None
    screens = field.screens.shapes
    views = []
    for stand, eye, inside in zip(unit.alive, unit.points, field.screens.holding(unit.points), strict=True):
        reach = max((each.range for each in stand.profile.weapons if each in weapons), default=0)
        circle = shapely.Point(eye).buffer(reach, 24)
        in_the_way = screens[~inside & shapely.intersects(screens, circle)]
        views.append(circle - shapely.union_all([_behind(each, eye) for each in in_the_way]))
    seen = shapely.union_all(views) - shapely.union_all([each.shape for each in field.solids])
    longest = max(weapons, key=lambda each: each.range)
    points = (
        toward(unit.centre, unit.facing + turn, longest.range * share)
        for share in (0.95, 0.7, 0.45)
        for turn in sorted(range(-180, 180, 15), key=abs)
    )
    far_points = [at for at in points if field.table.holds(at) and shapely.intersects_xy(seen, *at)]
    return Sight(unit, longest, seen, field.table.outline() - seen, far_points)


def draw_sight(pen: Pen, camera: Camera, sight: Sight) -> None:
    """The rest of the table is in shade."""
    draw_area(pen, camera, sight.unseen, INK, 0.3, outline=False)
    draw_area(pen, camera, sight.seen, mix(side_ink(sight.unit.side), SOFT, 0.6), 0.09)


def name_sight(labels: Labels, camera: Camera, sight: Sight) -> None:
    """Say what the lit ground is, near its far edge and as nearly ahead of the unit as there is room."""
    unit = sight.unit
    text = f"{unit.name}: in sight, within {centimetres(sight.weapon.range)}"
    ink = side_ink(unit.side)
    for at in sight.far_points:
        near = camera.to_screen(at)
        if camera.rect.collidepoint(near) and labels.add(text, near, INK, ink, prefer=0, size=11, tries=1):
            return
