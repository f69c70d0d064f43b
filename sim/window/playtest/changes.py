"""Everything that a playtest can change: the house rules, the scenario's forces and the bots."""

from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.engine.rulebook import Setting
from sim.window.column import Column, scrolling
from sim.window.house.panel import HousePanel
from sim.window.playtest.setup import Setup
from sim.window.settings import draw_setting
from sim.window.shell import Shell
from sim.window.ui import Field, Ui
from sim.window.widgets import Button, field, segments
from sim.words import plain

KINDS = {"rules": "House rules", "scenario": "Forces", "bots": "Bots"}


class Changes:
    def __init__(self, shell: Shell, setup: Setup) -> None:
        self.setup = setup
        self.kind = "rules"
        self.search = Field()
        self.panel = HousePanel(shell, setup, self._sweeper)

    def draw(self, ui: Ui, rect: FRect) -> None:
        head = Column(ui, rect)
        settings = self.setup.matchup.settings.values()
        present = {"rules", *(each.rule for each in settings)}
        kinds = {kind: label for kind, label in KINDS.items() if kind in present}
        segments(ui, head.take(30, 10), "Kind", kinds, self.kind, self._show)
        if self.kind == "rules":
            self.panel.draw(ui, head.rest())
            return
        field(ui, head.take(32, 8), "Search", self.search, f"Search the {KINDS[self.kind].lower()}")
        wanted = plain(self.search.text)
        found = [
            each
            for each in settings
            if each.rule == self.kind and wanted in plain(f"{each.name} {each.about}")
        ]
        with scrolling(ui, f"changes {self.kind} {wanted}", head.rest()) as column:
            for setting in found:
                value = self.setup.versus.get(setting.name, setting.default)
                choose = partial(self.setup.set, setting.name)
                draw_setting(column, setting, value, choose, self._sweeper(setting))
            if not found:
                column.text(f"Nothing matches “{self.search.text}”.", theme.MUTED)

    def _show(self, kind: str) -> None:
        self.kind = kind
        self.search.text = ""

    def _sweeper(self, setting: Setting) -> Button | None:
        """A sweep is about the baseline's value, so a setting that the baseline lacks has none."""
        setup = self.setup
        if setting.name not in setup.matchup.settings:
            return None
        sweep = partial(setup.sweep, setup.matchup.settings[setting.name])
        return Button("Sweep", sweep, on=setting.name == setup.swept, tip="Try each of a range of values")
