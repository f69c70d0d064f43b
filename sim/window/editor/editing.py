"""A file's text while it is edited, with its undo and what is selected in it."""

from collections.abc import Sequence
from typing import NamedTuple

from sim.files.editing.draft import Changes, Draft
from sim.files.editing.review import Fault
from sim.files.editing.statements import Address
from sim.table.table import Unit
from sim.window.shell import Shell

MOST_UNDO = 500


class Step(NamedTuple):
    text: str
    selection: tuple[Address, ...]


class Editing:
    """What the pages of an editor work on. Each kind of file says how a draft is read and kept."""

    what = "scenario"  # the kind of file, as the pages word it

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.selection: tuple[Address, ...] = ()
        self.past: list[Step] = []
        self.future: list[Step] = []

    @property
    def draft(self) -> Draft:
        raise NotImplementedError

    @property
    def faults(self) -> tuple[Fault, ...]:
        raise NotImplementedError

    @property
    def unit(self) -> Unit:
        return "in"

    def take(self, draft: Draft) -> None:
        """Make a draft the present one; or refuse it, and change nothing."""
        raise NotImplementedError

    def select(self, *addresses: Address) -> None:
        self.selection = addresses
        self.shell.ui.scrolled.pop("inspector", None)

    def reveal(self, address: Address) -> None:
        self.select(address)

    def name_at(self, address: Address) -> str | None:
        """The name of what has a page at that address, if anything has."""
        return None

    def edit(self, draft: Draft, select: Sequence[Address] | None = None) -> None:
        """One step of undo. A draft that the reader gives up on is refused, and changes nothing."""
        if draft.text != self.draft.text:
            before = Step(self.draft.text, self.selection)
            self.take(draft)
            self.past = [*self.past[-MOST_UNDO:], before]
            self.future = []
        if select is not None:
            self.select(*select)

    def change(self, changes: Changes) -> None:
        self.edit(self.draft.changed(changes))

    def undo(self) -> None:
        self._travel(self.past, self.future)

    def redo(self) -> None:
        self._travel(self.future, self.past)

    def _travel(self, source: list[Step], other: list[Step]) -> None:
        if source:
            now = Step(self.draft.text, self.selection)
            self.take(Draft(source[-1].text))
            self.selection = source.pop().selection
            other.append(now)
