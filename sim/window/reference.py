"""The rules reference, with a search."""

from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.engine.rulebook import Rule, Rulebook, shown
from sim.lessons.reference import STANDINGS, choices_of, search, settings_of
from sim.lessons.signatures import signature_of
from sim.window.column import Column, scrolling
from sim.window.shell import Dialog, Shell
from sim.window.ui import Field
from sim.window.widgets import field, split

ROW = 34


def show_rule(column: Column, rules: Rulebook, rule: Rule) -> None:
    column.text(rules.explain(rule.name), theme.TEXT, 15)
    column.heading("Standing", rule.name)
    for standing in rule.standing.split(", "):
        column.text(f"{standing}: {STANDINGS[standing]}.", size=13)
    if settings := settings_of(rules, rule):
        column.heading("Switches and numbers", "in this game")
    for setting in settings:
        column.figure(setting.name, shown(rules.values[setting.name]))
        column.text(f"{setting.about}: {choices_of(setting)}.", theme.MUTED, 12)


def _show_signature(column: Column, rules: Rulebook, rule: Rule) -> None:
    """What a house rule in Python is given and returns, if this rule can be swapped."""
    if signature := signature_of(rule.name):
        column.heading("In Python", "swapped in this game" if rule.name in rules.functions else "")
        column.text(signature.call, theme.TEXT, 13)
        column.text(signature.about, size=13)
        for name, held in signature.record_lines.items():
            column.text(f"{name} has {held}", theme.MUTED, 12)


class Reference(Dialog):
    title, width = "Rules reference", 980

    def __init__(self, shell: Shell, rules: Rulebook, rule: Rule | None = None) -> None:
        self.shell, self.rules, self.query = shell, rules, Field()
        self._searched = ""
        self.rule = rule or next(iter(rules.rules.values()))

    def open(self) -> None:
        self.shell.ask(self)
        self.query.text = self._searched = ""
        self.choose(self.rule, search(self.rules, "").index(self.rule))

    def choose(self, rule: Rule, row: int | None = None) -> None:
        """With `row`, scroll the list to it."""
        ui, self.rule = self.shell.ui, rule
        ui.focus, ui.scrolled["rule"] = self.query, 0
        if row is not None:
            ui.scrolled["rules"] = max(0, row - 5) * ROW

    def fill(self, column: Column) -> None:
        ui, found = column.ui, search(self.rules, self.query.text)
        if found and self.query.text != self._searched:
            self.choose(found[0], 0)
        self._searched = self.query.text
        left, right = split(column.take(min(560, column.pen.area.height - 160)), [1, 1.6], 28)
        field(ui, FRect(left.topleft, (left.width, 34)), "Search", self.query, "Type to search")
        with scrolling(ui, "rules", FRect(left.left, left.top + 42, left.width, left.height - 42)) as rows:
            for rule in found:
                rows.item(
                    rule.title,
                    "",
                    partial(self.choose, rule),
                    selected=rule == self.rule,
                    note=rule.chapter,
                    chip=theme.MUTED,
                    inset=12,
                )
            if not found:
                rows.text("No rule of this game has all of those words.", theme.MUTED)
                return
        for key, step in ("Up", -1), ("Down", 1):
            if found:
                row = (found.index(self.rule) + step) % len(found)
                ui.key(key, partial(self.choose, found[row], row))
        with scrolling(ui, "rule", right.inflate(-8, 0)) as page:
            page.title(self.rule.title)
            page.y += 6
            show_rule(page, self.rules, self.rule)
            _show_signature(page, self.rules, self.rule)
