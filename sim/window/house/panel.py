"""The House rules panel: files to pick from, every setting under its rule, and what differs from stock."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.engine.rulebook import Rulebook, Setting, shown
from sim.window.column import Column, scrolling
from sim.window.house.chapters import Chapters
from sim.window.house.files import Files
from sim.window.ruled import Ruled, not_stock, rules_name
from sim.window.settings import draw_setting
from sim.window.shell import Dialog, Shell
from sim.window.ui import Action, Hotspot, Ui
from sim.window.widgets import Button, button, card, segments, split

TWO_COLUMNS = 700  # points across, from which the files sit beside the settings
TABS = {"files": "Files and changes", "settings": "Settings"}


class HousePanel(Chapters):
    def __init__(
        self, shell: Shell, ruled: Ruled, extra: Callable[[Setting], Button | None] = lambda setting: None
    ) -> None:
        """`extra` gives a button for the end of a setting's row."""
        self.ruled = ruled
        super().__init__(shell)
        self.extra = extra
        self.files = Files(shell, ruled, self.come_back)
        self.tab = "files" if self.files.listings else "settings"

    @property
    def rules(self) -> Rulebook:
        return self.ruled.scenario.rules

    def draw_row(self, column: Column, setting: Setting) -> None:
        choose = partial(self.ruled.set, setting.name)
        draw_setting(column, setting, self.rules.values[setting.name], choose, self.extra(setting))

    def come_back(self) -> None:
        self.shell.ask(None)

    def draw(self, ui: Ui, rect: FRect) -> None:
        if rect.width >= TWO_COLUMNS:
            left, right = split(rect, [1, 1.25], 28)
            self._draw_files(Column(ui, left))
            self.draw_settings(Column(ui, right))
            return
        column = Column(ui, rect)
        segments(ui, column.take(30, 8), "House rules", TABS, self.tab, partial(setattr, self, "tab"))
        if self.tab == "files":
            self._draw_files(column)
        else:
            self.draw_settings(column)

    def _draw_files(self, column: Column) -> None:
        room = column.rest()
        room.height -= 40
        with scrolling(column.ui, "house files", room) as listed:
            self.files.fill(listed)
            self._fill_differences(listed)
        column.y = room.bottom + 8
        column.buttons(*self.files.buttons())

    def _fill_differences(self, column: Column) -> None:
        rules = self.ruled.scenario.rules
        changed = not_stock(rules)
        column.heading("Differs from stock", "" if changed else "no setting")
        for name, value in changed.items():
            setting = rules.settings[name]
            row, undo = split(column.take(28, 4), [column.rect.width - 32, 28], 4)
            tip = f"{setting.about}\n{rules.explain(setting.rule)}"
            card(column.ui, Hotspot(f"Show {name}", row, partial(self._show, name), tip))
            change = f"{shown(setting.default)} → {shown(value)}"
            at = row.right - 8, row.centery
            used = column.pen.text(change, at, 13, theme.OBSTRUCTED, bold=True, anchor="midright")
            column.pen.text(name, (row.left + 8, row.centery), 13, room=used.left - row.left - 14)
            stock = Button(f"Put {name} back", partial(self.ruled.set, name, setting.default), icon="undo")
            button(column.ui, undo, stock, bare=True)

    def _show(self, name: str) -> None:
        self.tab = "settings"
        self.query.text = name


class HouseDialog(HousePanel, Dialog):
    title, width = "House rules", 1120

    def come_back(self) -> None:
        self.shell.ask(self)

    def fill(self, column: Column) -> None:
        self.draw(column.ui, column.take(min(720, column.pen.area.height - 160)))


def ask_for_rules(shell: Shell, ruled: Ruled) -> None:
    shell.ask(HouseDialog(shell, ruled))


def show_in_force(column: Column, ruled: Ruled, change: Action) -> None:
    """A card that names the house rules in force, and leads to the panel."""
    name = rules_name(ruled.scenario)
    detail = name or ruled.own_title
    tip = "Pick a house-rule file, or change any switch or number"
    at, _ = column.item("House rules", detail, change, selected=bool(name), tip=tip, inset=40)
    draw_icon(column.pen, "pencil", at, 15, theme.OBSTRUCTED if name else theme.MUTED)
