"""The ground that a unit has in range and in sight."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from sim.draw.areas import draw_area
from sim.draw.terrain.shapes import edges
from sim.draw.theme import INK, side_ink
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.rules.field import Field
from sim.games.massed.rules.units import Unit, Weapon
from sim.table.shapes import Floats
from sim.table.terrain import toward
from sim.words import centimetres

FAR = 1e5  # cm, to which a shadow is cast


class Sight(NamedTuple):
    unit: Unit
    weapon: Weapon  # the longest of those that count
    seen: BaseGeometry
    unseen: BaseGeometry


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
    return Sight(unit, max(weapons, key=lambda each: each.range), seen, field.table.outline() - seen)


def draw_sight(board: MassedBoard, sight: Sight) -> None:
    """The rest of the table is in shade."""
    draw_area(board.pen, board.camera, sight.unseen, INK, 0.36, outline=False)
    draw_area(board.pen, board.camera, sight.seen, side_ink(sight.unit.side), 0.03)


def name_sight(board: MassedBoard, sight: Sight) -> None:
    """Say what the lit ground is, at its far edge, as nearly ahead of the unit as there is room."""
    unit = sight.unit
    text = f"{unit.name}'s range and sight · {centimetres(sight.weapon.range)}"
    for share in (1, 0.6):
        for turn in (0, 25, -25, 50, -50, 90, -90, 135, -135, 180):
            at = toward(unit.centre, unit.facing + turn, sight.weapon.range * share)
            if board.view.collidepoint(board.at(at)) and shapely.intersects_xy(sight.seen, *at):
                ink = side_ink(unit.side)
                if board.labels.add(
                    text, board.at(at), INK, ink, prefer=unit.facing + turn, size=11, tries=4
                ):
                    return
