"""The House rules panel: files to pick from, every setting under its rule, and what differs from stock."""

from collections.abc import Callable
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.engine.rulebook import Rule, Rulebook, Setting, shown
from sim.lessons.reference import chapters, search, settings_of
from sim.window.column import Column, scrolling
from sim.window.house.files import Files
from sim.window.ruled import Ruled, not_stock, rules_name
from sim.window.settings import draw_setting
from sim.window.shell import Dialog, Shell
from sim.window.ui import Action, Field, Hotspot, Ui
from sim.window.widgets import Button, button, card, field, segments, split

TWO_COLUMNS = 700  # points across, from which the files sit beside the settings
TABS = {"files": "Files and changes", "settings": "Settings"}
FEW_CHAPTERS = 3  # with no more than this, the first starts unfolded
CHAPTER = 34  # the height of a folded one
MOST_FOUND = 12  # rules shown for a search, the best first


class HousePanel:
    def __init__(
        self, shell: Shell, ruled: Ruled, extra: Callable[[Setting], Button | None] = lambda setting: None
    ) -> None:
        """`extra` gives a button for the end of a setting's row."""
        self.shell = shell
        self.ruled = ruled
        self.extra = extra
        self.files = Files(shell, ruled, self.come_back)
        self.query = Field()
        titles = list(chapters(ruled.scenario.rules))
        self.chapter = titles[0] if len(titles) <= FEW_CHAPTERS else ""  # the one that is unfolded
        self.tab = "files" if self.files.listings else "settings"

    def come_back(self) -> None:
        self.shell.ask(None)

    def draw(self, ui: Ui, rect: FRect) -> None:
        if rect.width >= TWO_COLUMNS:
            left, right = split(rect, [1, 1.25], 28)
            self._draw_files(Column(ui, left))
            self._draw_settings(Column(ui, right))
            return
        column = Column(ui, rect)
        segments(ui, column.take(30, 8), "House rules", TABS, self.tab, partial(setattr, self, "tab"))
        if self.tab == "files":
            self._draw_files(column)
        else:
            self._draw_settings(column)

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

    def _draw_settings(self, column: Column) -> None:
        ui = column.ui
        rules = self.ruled.scenario.rules
        box, clear = split(column.take(32, 8), [column.rect.width - 36, 32], 4)
        field(ui, box, "Search", self.query, "Search every rule and setting")
        empty = None if self.query.text else "Nothing is being searched for."
        forget = Button("Clear the search", partial(self._show, ""), why_not=empty, icon="close")
        button(ui, clear, forget, bare=True)
        words = self.query.text.strip()
        with scrolling(ui, f"house settings {words}", column.rest()) as listed:
            if words:
                self._fill_found(listed, rules, words)
            else:
                self._fill_chapters(listed, rules)

    def _fill_found(self, column: Column, rules: Rulebook, words: str) -> None:
        found = [rule for rule in search(rules, words) if settings_of(rules, rule)]
        for rule in found[:MOST_FOUND]:
            self._fill_rule(column, rules, rule)
        if not found:
            column.text("No rule with a setting has all of those words.", theme.MUTED)
        elif len(found) > MOST_FOUND:
            column.text(f"And {len(found) - MOST_FOUND} more. Add a word to narrow the search.", theme.MUTED)

    def _fill_chapters(self, column: Column, rules: Rulebook) -> None:
        changed = not_stock(rules)
        row = -1
        for chapter, members in chapters(rules).items():
            names = [setting.name for rule in members for setting in settings_of(rules, rule)]
            if not names:
                continue
            unfolded = chapter == self.chapter
            row += 1
            differing = sum(name in changed for name in names)
            at, _ = column.item(
                chapter,
                action=partial(self._unfold, "" if unfolded else chapter, row),
                selected=unfolded,
                note=f"{differing} changed" if differing else "",
                chip=theme.OBSTRUCTED,
                inset=32,
            )
            draw_icon(column.pen, "close" if unfolded else "right", at, 11, theme.MUTED)
            if unfolded:
                for rule in members:
                    self._fill_rule(column, rules, rule)

    def _unfold(self, chapter: str, row: int) -> None:
        """It is scrolled to the top, where there is room for its rules."""
        self.chapter = chapter
        self.shell.ui.scrolled["house settings "] = row * CHAPTER if chapter else 0

    def _fill_rule(self, column: Column, rules: Rulebook, rule: Rule) -> None:
        """The text comes after the controls, so that they stay under the mouse as it changes."""
        settings = settings_of(rules, rule)
        if not settings:
            return
        column.heading(rule.title, rule.standing, theme.ON_TARGET)
        for setting in settings:
            choose = partial(self.ruled.set, setting.name)
            draw_setting(column, setting, rules.values[setting.name], choose, self.extra(setting))
        if rule.name in rules.functions:
            column.text("A function from --house plays this rule, in place of:", theme.OBSTRUCTED, 12.5)
        column.text(rules.explain(rule.name), theme.MUTED, 12.5)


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
