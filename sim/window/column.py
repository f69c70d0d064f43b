"""Panels are columns: each thing takes the room that it needs, from the top down."""

from collections.abc import Callable, Collection, Iterator, Mapping
from contextlib import contextmanager
from functools import partial
from typing import TypeVar

from pygame import FRect

from sim.draw import theme
from sim.draw.theme import Colour, mix
from sim.table.terrain import Point
from sim.window.ui import Action, Hotspot, Ui
from sim.window.widgets import Button, button, card, segments, split, switch

T = TypeVar("T")
NOTCH = 48  # points scrolled by one click of the wheel


class Column:
    def __init__(self, ui: Ui, rect: FRect) -> None:
        self.ui, self.pen, self.rect, self.y = ui, ui.pen, rect, rect.top

    def take(self, height: float, gap: float = 6) -> FRect:
        self.y += height + gap
        return FRect(self.rect.left, self.y - height - gap, self.rect.width, height)

    def rest(self) -> FRect:
        """The room that is still free."""
        return FRect(self.rect.left, self.y, self.rect.width, self.rect.bottom - self.y)

    def title(self, text: str, colour: Colour = theme.TEXT) -> None:
        for line in self.pen.wrap(text, self.rect.width, 20, True):
            self.pen.text(line, self.take(26, 1).midleft, 20, colour, bold=True)

    def byline(self, text: str, chip: str = "") -> None:
        used = self.pen.chip_size(chip)[0] + 8 if chip else 0
        lines = self.pen.wrap(text, self.rect.width - used, 13.5)
        rect = self.take(6 + 18 * max(1, len(lines)))
        if chip:
            self.pen.chip(chip, (rect.right, rect.top + 12), theme.CREAM, theme.INK, anchor="midright")
        for index, line in enumerate(lines):
            self.pen.text(line, (rect.left, rect.top + 12 + 18 * index), 13.5, theme.SOFT)

    def heading(self, text: str, note: str = "", colour: Colour = theme.MUTED) -> None:
        rect = self.take(26, 2).move(0, 3)
        right = rect.right
        if note:
            right = self.pen.text(note, rect.midright, 12, theme.MUTED, anchor="midright").left - 10
        words = self.pen.text(text.upper(), rect.midleft, 11.5, colour, bold=True, room=right - rect.left)
        left = words.right + 10
        self.pen.box(FRect(left, rect.centery, right - left, 1), theme.DIVIDER)

    def text(self, text: str, colour: Colour = theme.SOFT, size: float = 13.5, bold: bool = False) -> None:
        for line in self.pen.wrap(text, self.rect.width, size, bold):
            self.pen.text(line, self.take(size * 1.42, 0).midleft, size, colour, bold=bold)
        self.y += 6

    def figure(self, label: str, value: str, swatch: Colour | None = None, note: str = "") -> None:
        rect, pen = self.take(21, 1), self.pen
        if swatch:
            pen.box(FRect(rect.left, rect.centery - 6, 12, 12), swatch, 3)
        right = pen.text(value, rect.midright, 15, bold=True, anchor="midright").left - 8
        left = rect.left + 20 * bool(swatch)
        left = pen.text(label, (left, rect.centery), 14, room=right - left).right + 8
        if note and right - left > 40:
            pen.text(note, (left, rect.centery + 1), 12, theme.MUTED, room=right - left)

    def tiles(self, *tiles: tuple[str, str, Colour]) -> None:
        """Labelled figures, side by side."""
        for rect, (label, value, colour) in zip(split(self.take(32), [1] * len(tiles)), tiles, strict=True):
            self.pen.box(rect, mix(theme.PANEL, colour, 0.15), 6)
            used = self.pen.text(
                value, (rect.right - 9, rect.centery), 14, colour, bold=True, anchor="midright"
            )
            self.pen.text(label, (rect.left + 9, rect.centery), 13, room=used.left - rect.left - 12)

    def buttons(self, *buttons: Button, height: float = 0) -> None:
        row = self.take(height or (40 if any(each.primary for each in buttons) else 32))
        for rect, each in zip(split(row, [each.share for each in buttons]), buttons, strict=True):
            button(self.ui, rect, each)

    def item(
        self,
        title: str,
        detail: str = "",
        action: Action | None = None,
        *,
        selected: bool = False,
        tip: str = "",
        note: str = "",
        chip: Colour | None = None,
        dim: bool = False,
        inset: float = 46,
    ) -> tuple[Point, bool]:
        """A card with a note or a chip at its right. Gives the place for an icon, and if it is hovered."""
        pen = self.pen
        aside = (pen.chip_size(note, 11)[0] if chip else pen.width(note, 14, True)) + 6 if note else 0
        room = self.rect.width - inset - aside - 10
        lines = pen.wrap(detail, room, 12)
        rect = self.take(25 + 15 * len(lines) if lines else 30, 4)
        hovered = card(self.ui, Hotspot(title, rect, action, tip), selected)
        left, right = rect.left + inset, (rect.right - 10, rect.centery)
        if note and chip:
            pen.chip(note, right, mix(theme.CARD, chip, 0.2), chip, 11, anchor="midright")
        elif note:
            pen.text(note, right, 14, theme.TEXT if selected else theme.MUTED, bold=True, anchor="midright")
        ink = theme.MUTED if dim else theme.TEXT
        pen.text(title, (left, rect.top + 12 if lines else rect.centery), 13.5, ink, bold=True, room=room)
        for index, line in enumerate(lines):
            pen.text(line, (left, rect.top + 29 + 15 * index), 12, theme.SOFT if selected else theme.MUTED)
        return (rect.left + inset / 2, rect.centery), hovered

    def toggle(self, title: str, detail: str, on: bool, flip: Action, note: str = "", tip: str = "") -> None:
        switch(self.pen, self.item(title, detail, flip, selected=on, note=note, tip=tip, inset=56)[0], on)

    def labelled(self, label: str, tip: str = "", room: float = 120) -> FRect:
        """Gives the room that is left for a control."""
        rect = self.take(28, 5)
        self.ui.add(Hotspot(label, FRect(rect.topleft, (room, rect.height)), tip=tip))
        self.pen.text(label, rect.midleft, 13, theme.SOFT, room=room - 6)
        return FRect(rect.left + room, rect.top, rect.width - room, rect.height)

    def choice(self, label: str, options: Mapping[T, str], chosen: T, choose: Callable[[T], object]) -> None:
        segments(self.ui, self.labelled(label), label, options, chosen, choose)


def chips(
    column: Column,
    name: str,
    options: Mapping[str, str],
    on: Collection[str],
    choose: Callable[[str], object],
) -> None:
    """As many rows as they need."""
    pen, row = column.pen, column.take(26, 4)
    left = row.left
    for option, label in options.items():
        wide = min(row.width, pen.width(label, 12.5) + 18)
        if left + wide > row.right + 0.5:
            row, left = column.take(26, 4), row.left
        rect = FRect(left, row.top, wide, row.height)
        card(column.ui, Hotspot(f"{name}: {label}", rect, partial(choose, option)), option in on)
        ink = theme.TEXT if option in on else theme.MUTED
        pen.text(label, rect.center, 12.5, ink, anchor="center", room=wide - 8)
        left += wide + 4
    column.y += 3


@contextmanager
def scrolling(ui: Ui, name: str, rect: FRect) -> Iterator[Column]:
    """A column that scrolls if it outgrows its room."""

    def scroll(by: Point) -> None:
        ui.scrolled[name] = min(spare, max(0, ui.scrolled.get(name, 0) - by[1] * NOTCH))

    offset, spare = ui.scrolled.get(name, 0), 0.0
    ui.add(Hotspot(name, rect, wheel=scroll))
    column = Column(ui, rect.move(0, -offset))
    with ui.pen.clipped(rect.inflate(8, 0)):
        yield column
    spare = max(0, column.y - 6 - column.rect.top - rect.height)
    ui.scrolled[name] = min(offset, spare)
    scrollbar(ui, name, rect, offset, spare, scroll)


def scrollbar(
    ui: Ui, name: str, rect: FRect, offset: float, spare: float, scroll: Callable[[Point], object]
) -> None:
    if spare > 1:
        length = max(24, rect.height**2 / (rect.height + spare))
        thumb = FRect(rect.right + 5, rect.top + (rect.height - length) * min(1, offset / spare), 5, length)
        gain = spare / max(1, rect.height - length) / NOTCH
        ui.add(Hotspot(f"{name} scrollbar", thumb.inflate(10, 0), drag=lambda by: scroll((0, -by[1] * gain))))
        ui.pen.box(thumb, theme.FAINT, 2.5)
