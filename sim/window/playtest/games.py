"""The maps, and the list of games to watch."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.camera import Camera
from sim.draw.charts import draw_side_marker
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.terrain import draw_terrain
from sim.playtest.findings import ArmFindings
from sim.playtest.matchup import Failure, Matchup, Row
from sim.table.table import Table
from sim.window.column import Column, scrolling
from sim.window.playtest.results import Results
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import card, segments

ROW = 27
STEPS = (
    ("Bots play both sides", "On every core, with the same rules and dice as a game of your own."),
    ("Compare a change", "Each seed is played with and without it, and the lab says what is more than luck."),
    ("Watch any game", "Click one in the list to replay it."),
)


class Games:
    def __init__(self, matchup: Matchup, watch: Callable[[Matchup, int], object]) -> None:
        self.matchup, self.watch = matchup, watch
        self.map, self.kind = next(iter(matchup.maps), ""), "All"
        self._lists: tuple[object, dict[str, list[Row | Failure]]] = None, {}

    def draw(self, ui: Ui, rect: FRect, results: Results | None) -> None:
        column = Column(ui, rect)
        table = results.arm.matchup.table if results else self.matchup.table
        if table:
            self._draw_map(column, table, results.arm if results else None)
        if results:
            self._list(column, results)
            return
        with scrolling(ui, "about", column.rest()) as about:
            about.text(self.matchup.briefing, theme.MUTED, 12.5)
            about.heading("How it works")
            for title, text in STEPS:
                about.text(title, theme.TEXT, 13.5, True)
                about.y -= 6
                about.text(text, size=13)

    def _draw_map(self, column: Column, table: Table, arm: ArmFindings | None) -> None:
        ui, rect = column.ui, column.rect
        if arm:
            maps = {each: each for each in self.matchup.maps}
            segments(ui, column.take(30, 10), "Map", maps, self.map, partial(setattr, self, "map"))
        else:
            column.heading("The table")
        view = column.take(min(rect.width * table.depth / table.width, rect.height * 0.5))
        looks = self.map, arm and id(arm), arm and len(arm.rows)
        ui.still("map", view, looks, partial(self._paint_map, ui.pen, view, table, arm), hovers=False)

    def _paint_map(self, pen: Pen, rect: FRect, table: Table, arm: ArmFindings | None) -> None:
        spots = arm.spots(self.map) if arm else []
        camera = Camera(table, (*rect.topleft, *rect.size))
        pen.box(rect, theme.PANEL)
        with pen.clipped(camera.table_rect):
            draw_terrain(pen, camera)
            if spots:
                pen.box(camera.table_rect, theme.faded(theme.BACKDROP, 0.35))
            for side, x, y, radius in spots:
                at = camera.to_screen((x, y))
                draw_side_marker(pen, at, radius * camera.inch + 1, side, theme.INK)
                draw_side_marker(pen, at, radius * camera.inch, side)

    def _sorted(self, results: Results) -> dict[str, list[Row | Failure]]:
        if self._lists[0] is not (arm := results.arm):
            lists: dict[str, list[Row | Failure]] = {
                "All": sorted([*arm.rows, *arm.failures], key=lambda row: row.seed),
                "Winner changed": [*results.findings.turned(arm)],
                "Draws": [row for row in arm.rows if row.winner is None],
                "Failed": [*arm.failures],
            }
            self._lists = arm, {name: rows for name, rows in lists.items() if rows or name == "All"}
        return self._lists[1]

    def _list(self, column: Column, results: Results) -> None:
        ui, lists = column.ui, self._sorted(results)
        kind = self.kind if self.kind in lists else "All"
        column.heading("Games", "click one to watch it")
        if len(lists) > 1:
            names = {name: f"{name} {len(rows)}" for name, rows in lists.items()}
            segments(ui, column.take(26), "Games", names, kind, partial(setattr, self, "kind"))
        room = column.rest()
        with scrolling(ui, f"games {kind}", room) as inner:
            first = int((room.top - inner.y) // ROW)
            for index, row in enumerate(lists[kind][first : first + int(room.height // ROW) + 2], first):
                self._row(ui, FRect(room.left, inner.y + index * ROW, room.width, ROW - 3), results, row)
            inner.y += ROW * len(lists[kind])

    def _row(self, ui: Ui, rect: FRect, results: Results, row: Row | Failure) -> None:
        pen, matchup = ui.pen, results.arm.matchup
        watch = partial(self.watch, matchup, row.seed) if isinstance(row, Row) else None
        hovered = card(ui, Hotspot(f"Seed {row.seed}", rect, watch, row.reason))
        left = rect.left + max(80, pen.width(str(results.findings.plan.seeds[-1]), 12.5) + 26)
        pen.text(str(row.seed), (rect.left + 10, rect.centery), 12.5, theme.MUTED)
        if isinstance(row, Failure):
            pen.text(row.reason, (left - 6, rect.centery), 13, theme.HIT, room=rect.right - left)
            return
        draw_side_marker(pen, (left, rect.centery), 5, row.winner)
        name = "Draw" if row.winner is None else matchup.sides[row.winner]
        right = pen.text(
            f"turn {row.turns}", (rect.right - 32, rect.centery), 12, theme.MUTED, anchor="midright"
        ).left
        pen.text(name, (left + 13, rect.centery), 13, room=right - left - 20)
        draw_icon(
            pen, "play", (rect.right - 15, rect.centery), 11, theme.ON_TARGET if hovered else theme.FAINT
        )
