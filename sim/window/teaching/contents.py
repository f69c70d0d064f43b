"""The list of lessons."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from sim.catalogue import GAMES, usual_game
from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.files.text import parse_toml, read_text
from sim.lessons.progress import finished_lessons
from sim.lessons.reading import shipped_lessons
from sim.window.column import Column
from sim.window.shell import Dialog
from sim.window.widgets import Button, split


class Listed(NamedTuple):
    title: str
    summary: str
    game: str


class Contents(Dialog):
    title = "Lessons"
    any_game = True

    def __init__(self, begin: Callable[[str], object]) -> None:
        self.begin = begin
        files = {name: parse_toml(read_text(path), name) for name, path in shipped_lessons().items()}
        self.titles = {
            name: Listed(file["name"], file["summary"], file.get("game", usual_game()))
            for name, file in files.items()
        }
        self.finished = self.titles.keys() & finished_lessons()
        games = {game: [name for name, each in self.titles.items() if each.game == game] for game in GAMES}
        self.games = {game: names for game, names in games.items() if names}
        self.width = 620 if len(self.games) == 1 else 1120

    def after(self, lesson: str) -> str | None:
        """The next lesson in the same game."""
        return dict(pair for names in self.games.values() for pair in pairwise(names)).get(lesson)

    def fill(self, column: Column) -> None:
        column.text("Two or three minutes each. After the first, you can run a landing at a real table.")
        due = next(
            (name for names in self.games.values() for name in names if name not in self.finished), None
        )
        # The first game has the most lessons, and a column to itself.
        halves = [
            Column(column.ui, rect) for rect in split(column.take(0, 0), [1] * min(2, len(self.games)), 24)
        ]
        for index, (game, names) in enumerate(self.games.items()):
            half = halves[min(index, 1)]
            half.heading(
                GAMES[game].title, f"{len(self.finished.intersection(names))} of {len(names)} finished"
            )
            for name in names:
                self._list(half, name, name == due)
        column.y = max(half.y for half in halves) + 6
        if due:
            column.buttons(
                Button(f"Start: {self.titles[due].title}", partial(self.begin, due), "Enter", primary=True)
            )

    def _list(self, column: Column, name: str, due: bool) -> None:
        title, summary, _ = self.titles[name]
        at, _hovered = column.item(title, summary, partial(self.begin, name), selected=due)
        if name in self.finished:
            draw_icon(column.pen, "tick", at, 18, theme.ON_TARGET)
        else:
            number = list(self.titles).index(name) + 1
            column.pen.text(str(number), at, 16, theme.SOFT, bold=True, anchor="center")
