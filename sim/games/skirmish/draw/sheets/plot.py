"""A table in plan: its terrain, its models, and labels that keep out of each other's way."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
import pygame
import shapely
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.patches import Circle, PathPatch
from matplotlib.path import Path
from matplotlib.patheffects import AbstractPathEffect, withStroke
from shapely.geometry.base import BaseGeometry

from sim.draw.terrain.backdrop import backdrop
from sim.games.skirmish.draw.sheets.sheet import SMALL, Area, Sheet, width_of
from sim.games.skirmish.rules.state import Skirmish
from sim.table.scatter import top_regions
from sim.table.standing import roof
from sim.table.table import Table
from sim.table.terrain import Point, Spot, toward
from sim.words import inches

GROUND, ROOFS, FIELD, WALLS, MARKS, MODELS, LABELS = range(1, 8)  # what lies over what
TOKENS = "oH"  # the first side's are circles, and the second's hexagons
TOKEN = 11
LEAST_HEIGHT = 100
AROUND = 0, 180, 90, 270, 45, 315, 135, 225


def _polygons(shape: BaseGeometry) -> list[shapely.Polygon]:
    return [each for each in shapely.get_parts(shape) if isinstance(each, shapely.Polygon) and each.area]


def _path(shape: BaseGeometry) -> Path:
    polygons = _polygons(shapely.orient_polygons(shape))
    rings = [ring for each in polygons for ring in (each.exterior, *each.interiors)]
    return Path.make_compound_path(*(Path(np.array(ring.coords), closed=True) for ring in rings))


class Plot:
    """Its drawing is in inches of the table."""

    def __init__(self, sheet: Sheet, table: Table, room: Area) -> None:
        self.sheet = sheet
        self.inks = sheet.inks
        self.table = table
        self.inch = min(room.width / table.width, room.height / table.depth)
        height = table.depth * self.inch
        self._headroom = max(0.0, LEAST_HEIGHT - height)  # for the labels of a mere strip of table
        self.area = Area(room.left, room.top + self._headroom, table.width * self.inch, height)
        self.axes = sheet.axes(self.area)
        self._taken: list[Area] = []
        stride = next(each for each in (1, 3, 6, 12, 24, 48, 96, np.inf) if each * self.inch >= 40)
        self.axes.set_xticks(np.arange(0, table.width + 0.01, stride))
        self.axes.set_yticks(np.arange(0, table.depth + 0.01, stride))
        self.axes.set(xlim=(0, table.width), ylim=(0, table.depth), autoscale_on=False)
        self.axes.set(facecolor=self.inks.ground, xlabel="Inches east", ylabel="Inches north")
        self.axes.spines[:].set_zorder(MARKS)

    def on_sheet(self, at: Point | Spot) -> Point:
        return self.area.left + at[0] * self.inch, self.area.bottom - at[1] * self.inch

    def _fill(self, shape: BaseGeometry, layer: int, **look: Any) -> None:
        self.axes.add_artist(PathPatch(_path(shape), zorder=layer, **look))

    def draw_terrain(self, veil: float) -> None:
        """`veil` is how far the roofs hide the colours of the map, from 0 to 1."""
        inks = self.inks
        table = self.table
        if picture := backdrop(table.picture):
            pixels = pygame.surfarray.array3d(picture).swapaxes(0, 1)
            extent = 0, table.width, 0, table.depth
            self.axes.imshow(pixels, extent=extent, aspect="auto", alpha=0.4, zorder=0)
        for patch in table.ground:
            hatch = "xxx" if patch.difficult else None
            self._fill(patch.shape, GROUND, facecolor=inks.patch, linewidth=0, hatch=hatch)
        shades = LinearSegmentedColormap.from_list("roofs", inks.roofs)
        tops = {height: region.geometry for height, region in top_regions(table).items() if height}
        for height, shape in tops.items():
            shade = shades(height / max(tops))
            self._fill(shape, ROOFS, facecolor=shade, linewidth=0)
            self._fill(shape, WALLS, facecolor=(*shade[:3], veil), edgecolor=inks.text, linewidth=0.6)

    def tag_heights(self) -> None:
        """On each roof that has room, after every other label."""
        tops = top_regions(self.table)
        for piece in sorted(self.table.pieces, key=lambda each: -each.shape.area):
            if piece.top not in tops:
                continue
            inner = piece.shape.intersection(tops[piece.top].geometry).buffer(-6.5 / self.inch)
            if inner.is_empty:
                continue
            tag = inches(piece.top)
            spots = [inner.representative_point().coords[0], *shapely.get_coordinates(inner).tolist()]
            boxes = (self._box(self.on_sheet((x, y)), tag, 8.5) for x, y in spots)
            if box := next((each for each in boxes if not self._overlap(each)), None):
                self._write(tag, box, 8.5, self.inks.text, path_effects=self.halo(0.6))

    def halo(self, width: float) -> list[AbstractPathEffect]:
        """An edge in the paper's colour, so that a line of that width shows on any band."""
        return [withStroke(linewidth=width + 1.4, foreground=self.inks.paper, alpha=0.7)]

    def draw_models(self, state: Skirmish) -> None:
        for craft in state.craft.values():
            if craft.on_table:
                self.ring(craft.at, craft.radius, self.inks.sides[craft.side], hatch="////")
        for fighter in state.on_table:
            hollow = roof(self.table, fighter.at) is not None
            self.dot(fighter.at, TOKEN, self.inks.sides[fighter.side], TOKENS[fighter.side], hollow)

    def dot(self, at: Point | Spot, size: float, colour: str, shape: str = "o", hollow: bool = False) -> None:
        (mark,) = self.axes.plot(at[0], at[1], marker=shape, markersize=size, zorder=MODELS, clip_on=False)
        if hollow:
            mark.set(markerfacecolor=self.inks.paper, markeredgecolor=colour, markersize=size - 2, mew=1.8)
        else:
            mark.set(markerfacecolor=colour, markeredgecolor=self.inks.paper, mew=0.9)
        x, y = self.on_sheet(at)
        self._taken.append(Area(x - size / 2, y - size / 2, size, size))

    def ring(self, at: Point | Spot, radius: float, colour: str, width: float = 1.2, **look: Any) -> None:
        look |= {"edgecolor": colour, "linewidth": width, "path_effects": self.halo(width)}
        self.axes.add_artist(Circle(at[:2], radius, fill=False, zorder=MARKS, **look))

    def line(self, points: Sequence[Point | Spot], colour: str, dashes: str = "--") -> None:
        x, y = np.array([point[:2] for point in points]).T
        self.axes.plot(
            x, y, color=colour, linestyle=dashes, linewidth=1.1, zorder=MARKS, path_effects=self.halo(1.1)
        )

    def label(self, text: str, at: Point | Spot, clear: float = 7, colour: str = "") -> None:
        """Beside a point, and `clear` points away from it."""
        x, y = self.on_sheet(at)
        size = self._box((x, y), text, SMALL)
        middles = []
        for further in (0, 12):
            for bearing in AROUND:
                east, north = toward((0, 0), bearing, 1)
                across = east * (clear + further) + np.sign(east) * size.width / 2
                up = north * (clear + further) + np.sign(north) * size.height / 2
                middles.append((x + across, y - up))
        self._place(text, middles, colour)

    def label_on(self, text: str, points: Iterable[Point], colour: str = "") -> None:
        """Over the freest of some points. Nothing is written if none is on the table."""
        if middles := [self.on_sheet(each) for each in points if self.table.holds(each)]:
            self._place(text, middles, colour)

    def _place(self, text: str, middles: list[Point], colour: str) -> None:
        middles += [(x, y - rise) for rise in range(16, int(self._headroom), 16) for x, y in middles]
        boxes = (self._inside(self._box(middle, text, SMALL)) for middle in middles)
        box = min(boxes, key=self._overlap)
        edge = colour or self.inks.muted
        chip = {"boxstyle": "round,pad=0.22", "fc": self.inks.paper, "ec": edge, "lw": 0.6, "alpha": 0.92}
        self._write(text, box, SMALL, colour, bbox=chip)

    def _write(self, text: str, box: Area, size: float, colour: str, **look: Any) -> None:
        self._taken.append(box)
        x = box.left + box.width / 2
        y = box.top + box.height / 2
        self.sheet.text(text, x, y, size, colour, align="center", zorder=LABELS, **look)

    def _box(self, middle: Point, text: str, size: float) -> Area:
        width = width_of(text, size) + 7
        height = size + 6
        return Area(middle[0] - width / 2, middle[1] - height / 2, width, height)

    def _inside(self, box: Area) -> Area:
        left = max(self.area.left + 2, min(box.left, self.area.right - 2 - box.width))
        top = max(self.area.top - self._headroom + 2, min(box.top, self.area.bottom - 2 - box.height))
        return box._replace(left=left, top=top)

    def _overlap(self, box: Area) -> float:
        return sum(
            max(0, min(box.right, each.right) - max(box.left, each.left))
            * max(0, min(box.bottom, each.bottom) - max(box.top, each.top))
            for each in self._taken
        )
