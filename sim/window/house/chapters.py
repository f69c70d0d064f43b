"""Every setting under its rule, in chapters that unfold, with a search."""

from functools import partial

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.engine.rulebook import Rule, Rulebook, Setting
from sim.lessons.reference import chapters, search, settings_of
from sim.window.column import Column, scrolling
from sim.window.ruled import not_stock
from sim.window.shell import Shell
from sim.window.ui import Field
from sim.window.widgets import Button, button, field, split

FEW_CHAPTERS = 3  # with no more than this, the first starts unfolded
CHAPTER = 34  # the height of a folded one
MOST_FOUND = 12  # rules shown for a search, the best first


class Chapters:
    """A subclass says which rulebook is on show, and draws the row of a setting."""

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.query = Field()
        titles = list(chapters(self.rules))
        self.chapter = titles[0] if len(titles) <= FEW_CHAPTERS else ""  # the one that is unfolded

    @property
    def rules(self) -> Rulebook:
        raise NotImplementedError

    def draw_row(self, column: Column, setting: Setting) -> None:
        raise NotImplementedError

    def draw_settings(self, column: Column) -> None:
        ui = column.ui
        rules = self.rules
        box, clear = split(column.take(32, 8), [column.rect.width - 36, 32], 4)
        field(ui, box, "Search", self.query, "Search every rule and setting")
        empty = None if self.query.text else "Nothing is being searched for."
        forget = Button(
            "Clear the search", partial(setattr, self.query, "text", ""), why_not=empty, icon="close"
        )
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
            self.draw_row(column, setting)
        if rule.name in rules.functions:
            column.text("A function from --house plays this rule, in place of:", theme.OBSTRUCTED, 12.5)
        column.text(rules.explain(rule.name), theme.MUTED, 12.5)
