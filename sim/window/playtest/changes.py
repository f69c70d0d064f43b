"""Everything that a playtest can change: the house rules, the scenario's forces and the bots."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from pygame import FRect

from sim.draw import theme
from sim.engine.rulebook import Setting
from sim.files.folders import own_scenarios
from sim.files.house import is_house_file
from sim.playtest.plan import measures_by_name
from sim.window.browse import choose_to_open
from sim.window.column import Column, chips, scrolling
from sim.window.house.files import refuse_python, take_file
from sim.window.house.panel import HousePanel
from sim.window.playtest.setup import Setup
from sim.window.settings import draw_setting
from sim.window.shell import Shell
from sim.window.ui import Field, Ui
from sim.window.widgets import Button, button, field, segments, split
from sim.words import plain

KINDS = {"rules": "House rules", "scenario": "Forces", "bots": "Bots", "measure": "Judge by"}


class Changes:
    def __init__(self, shell: Shell, setup: Setup) -> None:
        self.setup = setup
        self.shell = shell
        self.search = Field()
        self.panel = HousePanel(shell, setup, self._sweeper)

    def draw(self, ui: Ui, rect: FRect) -> None:
        head = Column(ui, rect)
        settings = self.setup.other_matchup.settings.values()
        present = {"rules", "measure", *(each.rule for each in settings)}
        kinds = {kind: label for kind, label in KINDS.items() if kind in present}
        tabs, other = split(head.take(30, 10), [2.6, 1], 10)
        segments(ui, tabs, "Kind", kinds, self.setup.browsing, self._show)
        choose_file = partial(
            choose_to_open, self.shell, "Compare with", own_scenarios(), [".toml"], self._open
        )
        button(
            ui,
            other,
            Button("Another file…", choose_file, tip="A scenario with the same sides, or house rules"),
        )
        if self.setup.browsing == "measure":
            with scrolling(ui, "measures", head.rest()) as column:
                self._fill_measures(column)
            return
        if self.setup.browsing == "rules":
            self.panel.draw(ui, head.rest())
            return
        field(ui, head.take(32, 8), "Search", self.search, f"Search the {KINDS[self.setup.browsing].lower()}")
        wanted = plain(self.search.text)
        found = [
            each
            for each in settings
            if each.rule == self.setup.browsing and wanted in plain(f"{each.name} {each.about}")
        ]
        with scrolling(ui, f"changes {self.setup.browsing} {wanted}", head.rest()) as column:
            for setting in found:
                value = self.setup.versus.get(setting.name, setting.default)
                choose = partial(self.setup.set, setting.name)
                draw_setting(column, setting, value, choose, self._sweeper(setting))
            if not found:
                column.text(f"Nothing matches “{self.search.text}”.", theme.MUTED)

    def _open(self, path: Path) -> None:
        if path.suffix.lower() == ".py":
            refuse_python(self.shell, path)
        elif is_house_file(path):
            take_file(self.shell, self.setup, path)
        else:
            self.setup.compare_with(path)

    def _fill_measures(self, column: Column) -> None:
        setup = self.setup
        choose = partial(setattr, setup, "measure")
        column.text(
            "If your question is about one measure, choose it before you play. "
            "Judged alone, a difference in it shows in fewer games."
        )
        chips(column, "Measure", {"": "Every measure together"}, [setup.measure], choose)
        known = measures_by_name(setup.matchup)
        groups: dict[str, dict[str, str]] = {}
        for name, (first, *_) in known.items():
            if name == first.name and not first.given:
                groups.setdefault(first.group, {})[name] = first.label
        chosen = known[setup.measure][0].name if setup.measure else ""
        for group, labels in groups.items():
            column.heading(group)
            chips(column, "Measure", labels, [chosen], choose)
        if chosen and len(known[chosen]) > 1:
            column.heading("Whose")
            sides = {f"{chosen}.{side}": side for side in setup.matchup.sides}
            chips(column, "Whose", {chosen: "Either side's", **sides}, [setup.measure], choose)

    def _show(self, kind: str) -> None:
        self.setup.browsing = kind
        self.search.text = ""

    def _sweeper(self, setting: Setting) -> Button:
        setup = self.setup
        now = setup.housed.rules.values.get(setting.name, setting.default)
        sweep = partial(setup.sweep, replace(setting, default=now))
        return Button("Sweep", sweep, on=setting.name == setup.swept, tip="Try each of a range of values")
