"""Picking one thing from a long list, by typing a part of its name."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from sim.draw import theme
from sim.files.values import LONGEST_NAME
from sim.window.column import Column, scrolling
from sim.window.shell import Dialog, Shell
from sim.window.ui import Field
from sim.window.widgets import field
from sim.words import find, plain

LIST_HEIGHT = 440


class Option(NamedTuple):
    name: str
    detail: str = ""
    group: str = ""
    warning: str = ""  # a word or two on a chip


class Picker(Dialog):
    """With `own`, which says what becomes of it, a name that is not in the list can be picked too."""

    width = 640

    def __init__(
        self,
        shell: Shell,
        title: str,
        options: Sequence[Option],
        pick: Callable[[str], object],
        own: Option | None = None,
    ) -> None:
        self.shell = shell
        self.title = title
        self.options = options
        self.pick = pick
        self.own = own
        self.search = self.typed = Field(longest=LONGEST_NAME)
        self._searched: str | None = None

    def _found(self) -> list[Option]:
        """Those that match by name, the whole name first; and then those that match by anything else."""
        typed = " ".join(self.search.text.split())
        if not typed:
            return list(self.options)
        words = plain(typed).split("-")

        def holds(text: str) -> bool:
            return all(word in plain(text) for word in words)

        def rank(option: Option) -> tuple[bool, bool, bool]:
            name = plain(option.name)
            return name != plain(typed), not name.startswith(plain(typed)), not holds(name)

        found = sorted((each for each in self.options if holds(" ".join(each))), key=rank)
        if self.own and not find(typed, (each.name for each in self.options)):
            found.append(self.own._replace(name=typed))
        return found

    def _choose(self, name: str) -> None:
        self.shell.ui.focus = self.search  # in case it is refused
        self.pick(name)
        self.shell.ask(None)

    def fill(self, column: Column) -> None:
        ui = column.ui
        field(ui, column.take(34, 10), "Search", self.search, "Type to search. Enter picks the first.")
        if self.search.text != self._searched:
            self._searched = self.search.text
            ui.scrolled.pop("options", None)
        found = self._found()
        searching = bool(self.search.text.strip())
        if found and searching:
            ui.key("Enter", partial(self._choose, found[0].name))
        room = column.take(min(LIST_HEIGHT, ui.pen.area.height - 220), 0)
        with scrolling(ui, "options", room) as rows:
            if not found:
                rows.text("Nothing matches.", theme.MUTED)
            group = ""
            for option in found:
                if option.group != group and not searching:
                    group = option.group
                    rows.heading(group)
                rows.item(
                    option.name,
                    option.detail,
                    partial(self._choose, option.name),
                    selected=searching and option is found[0],
                    note=option.warning,
                    chip=theme.OBSTRUCTED,
                    inset=12,
                )
