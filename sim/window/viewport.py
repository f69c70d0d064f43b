"""Looking at the table: zoom, pan and the level filter."""

from collections import Counter
from dataclasses import replace
from functools import partial
from math import inf

from pygame import FRect

from sim.draw import theme
from sim.draw.camera import Camera
from sim.draw.theme import mix, of_height
from sim.table.standing import floors
from sim.table.table import Table
from sim.table.terrain import Point, Spot
from sim.window.column import Column
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import card, split
from sim.words import inches

NOTCH, NUDGE = 1.18, 80  # zoom for each click of the wheel; points for each arrow key
SETTLE = 0.2  # seconds after the last move until the terrain is painted sharp again
MOST_LEVELS = 6


class Viewport:
    def __init__(self, table: Table) -> None:
        self.camera = Camera(table, (0, 0, 100, 100))
        self.cut = inf
        self.moving = 0.0
        # The levels on offer are those with the most floor.
        floor: Counter[float] = Counter()
        for piece in table.pieces:
            floor[piece.top] += round(piece.shape.area) * piece.walkable
        self.levels = [0, *sorted(top for top, _ in (+floor).most_common(MOST_LEVELS - 2)), inf]

    def fit(self, area: FRect) -> None:
        """Fill an area, less the room for the rulers."""
        self.place(FRect(area.left + 30, area.top + 26, area.width - 48, area.height - 36))

    def place(self, rect: FRect) -> None:
        if self.camera.view != (view := (rect.left, rect.top, rect.width, rect.height)):
            self.camera = replace(self.camera, view=view).panned((0, 0))
            self.moving = SETTLE

    def tick(self, seconds: float) -> bool:
        was, self.moving = self.moving, max(0, self.moving - seconds)
        return was > 0

    def pan(self, by: Point) -> None:
        self.camera, self.moving = self.camera.panned(by), SETTLE

    def zoom(self, factor: float, about: Point) -> None:
        about = about if self.camera.rect.collidepoint(about) else self.camera.rect.center
        self.camera, self.moving = self.camera.zoomed(factor, about), SETTLE

    def wheel(self, ui: Ui, by: Point) -> None:
        if ui.shift or abs(by[0]) > abs(by[1]):
            self.pan((-by[0] * NUDGE / 2, by[1] * NUDGE / 2))
        else:
            self.zoom(NOTCH ** by[1], ui.mouse)

    def bring_into_view(self, at: Point | Spot) -> None:
        (x, y), rect = self.camera.to_screen(at), self.camera.rect
        if not rect.inflate(-60, -60).collidepoint(x, y) and self.camera.zoom > 1:
            self.pan((rect.centerx - x, rect.centery - y))

    def around(self, at: Point | Spot, radius: float) -> FRect | None:
        """A circle of the table, as a square of the screen, if it is in view."""
        size, centre = 2 * radius * self.camera.inch + 14, self.camera.to_screen(at)
        seen = self.camera.rect.inflate(2, 2).collidepoint(centre)  # the table's very edge counts
        return FRect(0, 0, size, size).move_to(center=centre) if seen else None

    def pointer(self, ui: Ui) -> Point | None:
        """The point of the table under the mouse, to a tenth of an inch."""
        if ui.hovered is None or ui.hovered.name != "table" or ui.dragging:
            return None
        x, y = (round(part, 1) for part in self.camera.to_table(ui.mouse))
        return (x, y) if self.camera.table.holds((x, y)) else None

    def spots(self, point: Point, lowest_first: bool = False) -> list[Spot]:
        """Where one could stand at a point, of the levels in view; failing that, its top."""
        table = self.camera.table
        heights = [floor.height for floor in floors(table, point)]
        heights = (
            [height for height in heights if height <= self.cut]
            or heights[:1]
            or [table.highest(point).height]
        )
        return [(*point, height) for height in sorted(heights, reverse=not lowest_first)]

    def set_cut(self, cut: float) -> None:
        self.cut = cut

    def keys(self, ui: Ui, levels: bool = True) -> None:
        after = self.levels[(self.levels.index(self.cut) + (1 if ui.shift else -1)) % len(self.levels)]
        if levels:
            ui.key("Tab", partial(self.set_cut, after), "levels")
        ui.key("Wheel", None, "zoom")
        for key, factor in {"+": 1.4, "=": 1.4, "-": 1 / 1.4, "Home": 0}.items():
            ui.key(key, partial(self.zoom, factor, ui.mouse))
        for key, by in {
            "Left": (NUDGE, 0),
            "Right": (-NUDGE, 0),
            "Up": (0, NUDGE),
            "Down": (0, -NUDGE),
        }.items():
            ui.key(key, partial(self.pan, by))

    def draw_levels(self, column: Column) -> None:
        column.heading("Show levels up to", "lighter is higher")
        for rect, level in zip(split(column.take(32), [1] * len(self.levels), 4), self.levels, strict=True):
            label = {0: "0″", inf: "All"}.get(level) or inches(level, 2)
            tip = "Show every level" if level == inf else f"Cut away roofs and walkways above {label}"
            card(
                column.ui,
                Hotspot(f"Level {label}", rect, partial(self.set_cut, level), tip),
                level == self.cut,
            )
            shade = theme.RAISED if level == inf else of_height(level)
            shown = level <= self.cut
            column.pen.box(rect.inflate(-8, -8), shade if shown else mix(shade, theme.CARD, 0.75), 4)
            ink = theme.MUTED if not shown else theme.INK if 2 <= level < inf else theme.TEXT
            column.pen.text(label, rect.center, 12, ink, bold=True, anchor="center")
