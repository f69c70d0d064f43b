"""Fields in which what is typed takes effect on Enter, on Tab, or on a click elsewhere."""

from collections.abc import Callable

from pygame import FRect

from sim.files.values import LONGEST_TEXT
from sim.window.column import Column
from sim.window.field import Field
from sim.window.field_box import FieldBox, wrapped_height
from sim.window.keys import Key
from sim.window.ui import Ui

Commit = Callable[[str], object]


class Typing(Field):
    def __init__(self, ui: Ui, name: str, text: str, commit: Commit) -> None:
        super().__init__(text, longest=LONGEST_TEXT)
        self.ui = ui
        self.name = name
        self.committed = text
        self.commit = commit

    def press(self, key: Key) -> bool:
        if super().press(key):
            return True
        if key.name == "Enter":
            self.leave()  # which may refuse, and then the typing goes on
        if key.name in ("Enter", "Esc"):
            self.ui.focus = None
        return key.name in ("Enter", "Esc", "Up", "Down")

    def leave(self) -> None:
        if self.text != self.committed:
            self.commit(self.text)
            self.committed = self.text


def _field(ui: Ui, name: str, text: str, commit: Commit) -> Typing:
    """The one that is being typed in, or else a new one that holds the text."""
    if isinstance(ui.focus, Typing) and ui.focus.name == name:
        return ui.focus
    return Typing(ui, name, text, commit)


def box(ui: Ui, rect: FRect, name: str, text: str, commit: Commit, usual: str = "", tip: str = "") -> None:
    """`usual` is what holds while the box is empty."""
    FieldBox(ui, rect, _field(ui, name, text, commit)).draw(name, usual, tip)


def prose(column: Column, name: str, text: str, commit: Commit, usual: str) -> None:
    """A box that grows by as many rows as its text needs."""
    it = _field(column.ui, name, text, commit)
    rect = column.take(wrapped_height(column.pen, it, column.rect.width))
    FieldBox(column.ui, rect, it, wraps=True).draw(name, usual)
