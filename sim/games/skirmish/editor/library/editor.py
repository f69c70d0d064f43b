"""The editor of one gang: its list, its cards, and the page of whatever is selected."""

from collections.abc import Callable
from pathlib import Path

from pygame import FRect

from sim.draw import theme
from sim.errors import Refused
from sim.games.skirmish.editor import kit
from sim.games.skirmish.editor.library import pages
from sim.games.skirmish.editor.library.cards import fill_cards
from sim.games.skirmish.editor.library.work import GangWork
from sim.lessons.glossary import names_in
from sim.window.bars import PAD, TOP, draw_bar, draw_hints, panels, undo_buttons
from sim.window.column import Column, scrolling
from sim.window.editor.bars import draw_buttons
from sim.window.editor.inspector import fill_faults
from sim.window.shell import Screen, Shell
from sim.window.ui import Ui
from sim.window.widgets import Button, segments
from sim.words import count

LEFT, RIGHT = 290, 392
TABS = {"gang": "Gang", "kit": "Kit"}
NO_FIGHTERS = "The gang has no fighters yet."


class GangScreen(Screen):
    """`fight` and `back` are given the gang's file."""

    def __init__(
        self, shell: Shell, path: Path, fight: Callable[[Path], object], back: Callable[[Path], object]
    ) -> None:
        self.work = GangWork(shell, path)
        self.fight = fight
        self.back = back
        self.tab = "gang"

    def names(self) -> frozenset[str]:
        return frozenset(names_in(self.work.gang))

    def draw(self, ui: Ui) -> None:
        work = self.work
        ui.pen.box(ui.pen.area, theme.BACKDROP)
        left, middle, right = panels(ui.pen.area, LEFT, RIGHT)
        self._draw_left(ui, left)
        with scrolling(ui, "cards", middle.inflate(-2 * PAD, -16)) as column:
            fill_cards(column, work.gang, work.select, work.selection)
        self._draw_right(ui, right)
        self._draw_top(ui)
        ui.key("Ctrl Shift Z", work.redo)
        if work.selection:
            ui.key("Esc", work.select, "deselect")
        draw_hints(ui, f"Every change is saved at once, in {work.path.name}.")

    def _draw_left(self, ui: Ui, rect: FRect) -> None:
        ui.pen.box(rect, theme.PANEL)
        panel = Column(ui, rect.inflate(-2 * PAD, -20))
        segments(ui, panel.take(32, 8), "Show", TABS, self.tab, lambda tab: setattr(self, "tab", tab))
        if self.tab == "gang":
            panel.buttons(*pages.adding_buttons(self.work))
        with scrolling(ui, self.tab, panel.rest()) as column:
            if self.tab == "gang":
                pages.fill_roster(column, self.work)
            else:
                kit.fill_list(column, self.work)

    def _draw_right(self, ui: Ui, rect: FRect) -> None:
        work = self.work
        ui.pen.box(rect, theme.PANEL)
        panel = Column(ui, rect.inflate(-2 * PAD, -20))
        buttons = pages.model_buttons(work)
        foot = min(200, 30 + 62 * len(work.faults)) if work.faults else 0
        if buttons:
            foot += 40
        with scrolling(ui, "inspector", panel.take(panel.rect.height - foot, 8)) as column:
            pages.fill_page(column, work)
        if buttons:
            panel.buttons(*buttons)
        if work.faults:
            panel.heading(count(len(work.faults), "fault"), "click one to go to it", theme.HIT)
            with scrolling(ui, "faults", panel.rest()) as column:
                fill_faults(column, work)

    def _draw_top(self, ui: Ui) -> None:
        work = self.work
        left = draw_bar(ui.pen, "Gang editor")
        history = undo_buttons(work.undo, bool(work.past), work.redo, bool(work.future))
        ways = [
            Button("Fight", self._fight, "F5", self._unready(), primary=True, icon="sword"),
            Button("Library", lambda: self.back(work.path), "" if work.selection else "Esc", icon="left"),
        ]
        right = draw_buttons(ui, [[], history, ways])
        ui.pen.text(work.gang.name, (left, TOP / 2), 15, theme.SOFT, room=right - left)

    def _unready(self) -> str | None:
        if self.work.faults:
            return "Mend the gang's faults first."
        return None if self.work.gang.fighters else NO_FIGHTERS

    def _fight(self) -> None:
        if reason := self._unready():  # from what was still being typed
            raise Refused(reason)
        self.fight(self.work.path)
