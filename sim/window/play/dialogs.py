"""The rule behind a log entry, and the help."""

from collections.abc import Callable, Mapping
from typing import Any

from sim.draw import theme
from sim.window.column import Column
from sim.window.log import LogRow, draw_entry, line_height
from sim.window.play.match import Match
from sim.window.play.view import View
from sim.window.play.what_if import WhatIf
from sim.window.reference import Reference, show_rule
from sim.window.shell import Dialog, Shell
from sim.window.widgets import Button, keycap, split

KEYS = {
    "Playing": {
        "Ctrl Z": "undo",
        "Ctrl Y": "redo",
        "Ctrl S": "save",
        "G": "the referee's tools, and real dice",
    },
    "Looking": {
        "A": "animation speed",
        "[  ]": "fold the panels away",
        "F2": "the rules and the glossary",
        "Point": "at a word, for what it means",
        "F11": "full screen",
        "Esc": "cancel; the menu",
    },
}


class RuleCard(Dialog):
    def __init__(self, shell: Shell, match: Match[Any], line: LogRow) -> None:
        assert line.event
        self.shell, self.match, self.line = shell, match, line
        self.rule = match.state.rules.rules[line.event.rule]
        self.title = self.rule.title

    def fill(self, column: Column) -> None:
        rules, line, rule = self.match.state.rules, self.line, self.rule
        rect = column.take(line_height(column.pen, line, column.rect.width), 10)
        column.pen.box(rect, theme.CARD, 6)
        draw_entry(column.pen, line, rect)
        show_rule(column, rules, rule)
        column.y += 8
        buttons = [Button("All the rules", Reference(self.shell, rules, rule).open, "F2")]
        entries = self.match.history.entries
        if line.entry < len(entries) and entries[line.entry].beats[line.beat].rolls:
            again = (
                "The referee's call: it is marked in the log, and can be undone. Later commands are dropped."
            )
            buttons += [
                Button("What if?", self._what_if, "W", tip="See another outcome beside the real one."),
                Button("Re-roll", self._reroll, "R", self.match.why_not_change(), tip=again),
            ]
        column.buttons(*buttons)

    def _what_if(self) -> None:
        self.shell.ask(WhatIf(self.shell, self.match, self.line.entry, self.line.beat, may_keep=True))

    def _reroll(self) -> None:
        self.shell.ask(None)
        self.match.reroll(self.line.entry, self.line.beat)


class Help(Dialog):
    title, width = "How to play", 860

    def __init__(self, view: View[Any]) -> None:
        self.view = view

    def fill(self, column: Column) -> None:
        if self.view.has_table and (briefing := self.view.desk.match.state.scenario.briefing):
            column.text(briefing, theme.TEXT, 14)
        column.text(self.view.about)
        fill_keys(
            column, {heading: {**self.view.keys.get(heading, {}), **keys} for heading, keys in KEYS.items()}
        )


def fill_keys(column: Column, halves: Mapping[str, Mapping[str, str]]) -> None:
    bottom = column.y
    for rect, (heading, keys) in zip(split(column.take(0), [1, 1], 28), halves.items(), strict=True):
        half = Column(column.ui, rect)
        half.heading(heading)
        for key, does in keys.items():
            row = half.take(24, 2)
            keycap(half.pen, key, row.midleft)
            half.pen.text(does, (row.left + 98, row.centery), 13.5, theme.SOFT, room=row.width - 98)
        bottom = max(bottom, half.y)
    column.y = bottom


class Pause(Dialog):
    title, width = "Game", 620

    def __init__(self, fill: Callable[[Column], None]) -> None:
        self._fill = fill

    def fill(self, column: Column) -> None:
        self._fill(column)
