"""The rules reference and the glossary, with one search for both."""

from collections.abc import Sequence
from functools import partial

from sim.catalogue import GAMES
from sim.draw import theme
from sim.engine.rulebook import Rule, Rulebook, shown
from sim.lessons.glossary import Meaning
from sim.lessons.looking_up import Topic, books_with, game_with, look_up, term_topics
from sim.lessons.reference import STANDINGS, choices_of, settings_of
from sim.lessons.signatures import signature_of
from sim.scenes.programme import showing
from sim.window.column import Column, scrolling
from sim.window.shell import Dialog, Shell
from sim.window.ui import Field
from sim.window.widgets import Button, button, field, segments, split

ROW = 34
RULES, GLOSSARY = "Rules", "Glossary"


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


def look_up_in(shell: Shell, *meanings: Meaning) -> None:
    """Open the reference over whatever is on show, at any terms that are given."""
    reference = shell.dialog
    if not isinstance(reference, Reference):
        reference = Reference(shell, shell.rules)
        reference.beneath = shell.dialog
        reference.open()
    if meanings:
        reference.turn_to(meanings)


class Reference(Dialog):
    title, width = "Rules reference", 980

    def __init__(self, shell: Shell, rules: Rulebook, rule: Rule | None = None) -> None:
        self.shell = shell
        self.rules = rules
        self.game = game_with(rules)
        self.query = Field()
        self.part = RULES  # what is listed while nothing is searched for
        self._searched = ""
        self._listed: list[Topic] = []
        self.topic = Topic(self.game, rules, rule or next(iter(rules.rules.values())))

    @property
    def rule(self) -> Rule:
        return self.topic.rule

    def open(self) -> None:
        look_up(books_with(self.rules), self.title)  # loads the other games, so that no keystroke waits
        self.shell.ask(self)
        self._list(self.part, "", self.topic)

    def turn_to(self, meanings: Sequence[Meaning]) -> None:
        """List those terms and nothing else."""
        self._list("")
        self._listed = [Topic(game_with(each.book), each.book, each.rule, each) for each in meanings]
        self._choose(0, scroll=True)

    def _list(self, part: str, query: str = "", wanted: Topic | None = None) -> None:
        """List what the search finds, or else a whole part. Choose the `wanted` topic, or else the first."""
        self.part = part
        if query != self.query.text:
            self.query.text = query
        self._searched = query
        if query.strip():
            self._listed = look_up(books_with(self.rules), query)
        elif part == GLOSSARY:
            self._listed = term_topics(self.game, self.rules)
        else:
            self._listed = [Topic(self.game, self.rules, rule) for rule in self.rules.rules.values()]
        if self._listed:
            self._choose(self._listed.index(wanted) if wanted in self._listed else 0, scroll=True)

    def _choose(self, row: int, scroll: bool = False) -> None:
        ui = self.shell.ui
        self.topic = self._listed[row]
        self.explained_by = self.topic.book
        ui.focus = self.query
        ui.scrolled["rule"] = 0
        if scroll:
            ui.scrolled["rules"] = max(0, row - 5) * ROW

    def fill(self, column: Column) -> None:
        ui = column.ui
        if self.query.text != self._searched:
            self._list(self.part, self.query.text)
        left, right = split(column.take(min(560, column.pen.area.height - 160)), [1, 1.6], 28)
        side = Column(ui, left)
        field(ui, side.take(34), "Search", self.query, "Type a word, or the name of a rule")
        parts = {RULES: RULES, GLOSSARY: GLOSSARY}
        segments(ui, side.take(28, 8), "List", parts, "" if self._searched.strip() else self.part, self._list)
        with scrolling(ui, "rules", side.rest()) as rows:
            self._fill_list(rows)
        if not self._listed:
            return
        for key, step in ("Up", -1), ("Down", 1):
            row = (self._listed.index(self.topic) + step) % len(self._listed)
            ui.key(key, partial(self._choose, row, scroll=True))
        with scrolling(ui, "rule", right.inflate(-8, 0)) as page:
            self._fill_page(page)

    def _fill_list(self, rows: Column) -> None:
        if not self._listed:
            rows.text("No rule or term of any game has all of those words.", theme.MUTED)
        for row, topic in enumerate(self._listed):
            if not -ROW < rows.y < rows.pen.area.height:
                rows.y += ROW  # out of view, and there may be hundreds
                continue
            note = "Glossary" if topic.meaning and self._searched else topic.rule.chapter
            own = topic.game == self.game
            rows.item(
                topic.title,
                "",
                partial(self._choose, row),
                selected=topic == self.topic,
                note=note if own else GAMES[topic.game].title,
                chip=theme.MUTED if own else theme.OVERSHOOT,
                inset=12,
            )

    def _fill_page(self, page: Column) -> None:
        game, book, rule, meaning = self.topic
        title, text = meaning.of(self._searched.strip()) if meaning else (rule.title, "")
        page.title(title)
        if game != self.game:
            page.text(f"From another game: {GAMES[game].title}.", theme.OVERSHOOT, 13)
        page.y += 6
        if text:
            page.text(text, theme.CREAM, 17)
            page.heading("Its rule", rule.title)
        if scene := showing(rule.name):
            watch = partial(self.shell.show_scenes, [scene.id])
            show_me = Button(f"Show me: {scene.title}", watch, icon="play", tip="See it in a short scene")
            button(page.ui, page.take(32, 10), show_me, name="Show me")
        show_rule(page, book, rule)
        if not meaning:  # whoever asks what a word means has no use for Python
            _show_signature(page, book, rule)
