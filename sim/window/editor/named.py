"""Tables of named entries, such as weapons. A scenario changes the stock ones and adds its own."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from sim.draw import theme
from sim.errors import Refused
from sim.files import values
from sim.files.editing.statements import Address
from sim.window.column import Column, chips
from sim.window.editor.editing import Editing
from sim.window.editor.inspector import title
from sim.window.shell import Dialog
from sim.window.ui import Field
from sim.window.widgets import Button, field
from sim.words import find

NEW = "\n"  # which no entry can be called


class Shelf(NamedTuple):
    key: str
    heading: str
    one: str  # the word for an entry
    known: Mapping[str, Any]
    stock: Mapping[str, Any]
    start: object  # what a new entry is given


def fill_shelves(column: Column, work: Editing, shelves: Sequence[Shelf]) -> None:
    for shelf in shelves:
        column.heading(shelf.heading)
        own = {name: work.draft.get((shelf.key, name)) is not None for name in shelf.known}
        labels = {NEW: "+ new"} | {name: name + (" •" if own[name] else "") for name in shelf.known}
        on = [str(address[1]) for address in work.selection if address[0] == shelf.key]
        chips(column, shelf.heading, labels, on, partial(_choose, work, shelf))
    column.text(f"• marks what this {work.what} changes or adds.", theme.MUTED, 12)


def _choose(work: Editing, shelf: Shelf, name: str) -> None:
    if name == NEW:
        work.shell.ask(Naming(work, shelf))
    else:
        work.select((shelf.key, name))


def heading_of(column: Column, work: Editing, shelves: Sequence[Shelf], address: Address) -> Any:
    """Begin an entry's page, and give the entry; or None, if the address is not one of theirs."""
    shelf = next((each for each in shelves if each.key == address[0]), None)
    if shelf is None or (name := str(address[-1])) not in shelf.known:
        return None
    title(column, name[:1].upper() + name[1:])
    about = f"A stock {shelf.one}. Grey figures are stock; what you type holds in this {work.what} only."
    column.text(about if name in shelf.stock else f"This {work.what}'s own {shelf.one}.", theme.MUTED, 12.5)
    if work.draft.get(address) is not None:
        label, kept = ("Back to stock", [address]) if name in shelf.stock else ("Remove", [])
        column.buttons(Button(label, lambda: work.edit(work.draft.remove(address), kept)), height=28)
    return shelf.known[name]


class Naming(Dialog):
    def __init__(self, work: Editing, shelf: Shelf) -> None:
        self.work, self.shelf, self.title = work, shelf, f"A new {shelf.one}"
        self.name = self.typed = Field(longest=values.LONGEST_NAME)

    def fill(self, column: Column) -> None:
        field(column.ui, column.take(34, 10), "Name", self.name, "Its name")
        column.buttons(Button("Add it", self._add, "Enter", primary=True))

    def _add(self) -> None:
        work, shelf, name = self.work, self.shelf, " ".join(self.name.text.split())
        work.shell.ui.focus = self.name
        if not name or find(name, shelf.known):
            raise Refused(f"There is already one called {name}." if name else "Give it a name.")
        work.edit(work.draft.change((shelf.key,), {name: shelf.start}), [(shelf.key, name)])
        work.shell.ask(None)
