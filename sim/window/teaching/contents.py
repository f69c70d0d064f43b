"""The list of lessons."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.files.text import parse_toml, read_text
from sim.lessons.progress import finished_lessons
from sim.lessons.reading import shipped_lessons
from sim.window.column import Column
from sim.window.shell import Dialog
from sim.window.widgets import Button


class Contents(Dialog):
    title, width = "Lessons", 620

    def __init__(self, begin: Callable[[str], object]) -> None:
        self.begin = begin
        files = {name: parse_toml(read_text(path), name) for name, path in shipped_lessons().items()}
        self.titles: dict[str, tuple[str, str]] = {
            name: (file["name"], file["summary"]) for name, file in files.items()
        }
        self.finished = self.titles.keys() & finished_lessons()

    def after(self, lesson: str) -> str | None:
        names = list(self.titles)
        return dict(pairwise(names)).get(lesson)

    def fill(self, column: Column) -> None:
        column.text("Two or three minutes each. After the first, you can run a landing at a real table.")
        due = next((name for name in self.titles if name not in self.finished), None)
        for number, (name, (title, summary)) in enumerate(self.titles.items(), 1):
            at, _ = column.item(title, summary, partial(self.begin, name), selected=name == due)
            if name in self.finished:
                draw_icon(column.pen, "tick", at, 18, theme.ON_TARGET)
            else:
                column.pen.text(str(number), at, 16, theme.SOFT, bold=True, anchor="center")
        if due:
            column.y += 6
            column.buttons(
                Button(f"Start: {self.titles[due][0]}", partial(self.begin, due), "Enter", primary=True)
            )
