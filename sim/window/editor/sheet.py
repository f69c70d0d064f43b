"""The controls for the keys of one table in the file. Its reader's form judges whatever is typed."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from pygame import FRect

from sim.draw import theme
from sim.errors import Refused
from sim.files.editing.draft import Draft
from sim.files.editing.keys import as_text, figure, figures, read
from sim.files.editing.statements import Address
from sim.files.forms import Form
from sim.window import boxes
from sim.window.column import Column, chips
from sim.window.editor.editing import Editing
from sim.window.widgets import split
from sim.words import find, plain

LABEL = 92  # the room for one


class Cell(NamedTuple):
    label: str
    text: str
    commit: Callable[[str], object]
    usual: str = ""
    tip: str = ""


def cells(column: Column, *row: Cell, across: int = 0) -> None:
    """Small boxes side by side, each under its label."""
    shares = [1.0] * (across or len(row))
    for rect, cell in zip(split(column.take(46, 7), shares, 6 if len(row) < 7 else 3), row, strict=False):
        column.pen.text(cell.label, (rect.left + 2, rect.top + 8), 11.5, theme.MUTED, room=rect.width)
        boxes.box(column.ui, FRect(rect.left, rect.top + 18, rect.width, 28), *cell)


def _labels(options: Iterable[str]) -> Mapping[str, str]:
    """A mapping gives each option its label."""
    return options if isinstance(options, Mapping) else {each: each for each in options}


class Sheet:
    """`usual` has an attribute for each key's value as the game will have it, written or not."""

    def __init__(
        self, column: Column, work: Editing, address: Address, form: type[Form], usual: object = None
    ) -> None:
        self.column, self.work, self.address, self.form, self.usual = column, work, address, form, usual
        self.entry = work.draft.entry(address)
        # A game may follow a change through, as when a ship's new name must reach its passengers.
        self.also: Callable[[Draft, Mapping[str, object]], Draft] = lambda draft, keys: draft

    def set(self, **keys: object) -> None:
        self.work.edit(self.also(self.work.draft.change(self.address, keys), keys))

    def value(self, key: str, otherwise: Any = None) -> Any:
        with suppress(Refused):
            if key in self.entry:
                return read(self.form, key, self.entry[key])
        return getattr(self.usual, key, otherwise)

    def _typed(self, key: str, parse: Callable[[str], object], text: str) -> None:
        self.set(**{key: read(self.form, key, parse(text)) if text.strip() else None})

    def cell(self, key: str, label: str, tip: str = "", usual: object = None, pair: bool = False) -> Cell:
        commit = partial(self._typed, key, figures if pair else partial(figure, unit=self.work.unit))
        usual = getattr(self.usual, key, None) if usual is None else usual
        return Cell(label, as_text(self.entry.get(key)), commit, as_text(usual), tip)

    def row(self, **labels: str) -> list[Cell]:
        """A label may be followed by a colon and a tip."""
        return [
            self.cell(key, label.partition(": ")[0], label.partition(": ")[2])
            for key, label in labels.items()
        ]

    def numbers(self, across: int = 0, /, **labels: str) -> None:
        cells(self.column, *self.row(**labels), across=across)

    def line(self, key: str, label: str, usual: str = "") -> None:
        rect, commit = self.column.labelled(label, room=LABEL), partial(self._typed, key, str)
        usual = usual or as_text(getattr(self.usual, key, None))
        boxes.box(self.column.ui, rect, label, as_text(self.entry.get(key)), commit, usual)

    def prose(self, key: str, name: str, usual: str) -> None:
        boxes.prose(self.column, name, as_text(self.entry.get(key)), partial(self._typed, key, str), usual)

    def flag(self, key: str, title: str, detail: str = "", usual: bool = False) -> None:
        on = bool(self.value(key, usual))
        self.column.toggle(title, detail, on, partial(self.set, **{key: None if on != usual else not on}))

    def one(self, key: str, label: str, options: Iterable[str], usual: str = "") -> None:
        """The option "" leaves the key out."""
        labels = _labels(options)
        self.column.heading(label)
        on = find(str(self.entry.get(key, usual)), labels) or ""
        chips(self.column, label, labels, [on], lambda option: self.set(**{key: option or None}))

    def many(
        self, key: str, label: str, options: Iterable[str], usual: Sequence[str] = (), note: str = ""
    ) -> None:
        """A name that is not known is shown too, so that it can be taken off."""
        labels, given = dict(_labels(options)), self.entry.get(key, usual)
        given = [given] if isinstance(given, str) else given if isinstance(given, list | tuple) else []
        on = [find(str(each), labels) or str(each) for each in given]
        labels |= {each: f"{each}?" for each in on if each not in labels}

        def flip(option: str) -> None:
            kept = (
                [each for each in given if plain(str(each)) != plain(option)]
                if option in on
                else [*given, option]
            )
            self.set(**{key: kept if kept or usual else None})

        self.column.heading(label, note)
        chips(self.column, label, labels, on, flip)
