"""Draws a field, on one row that scrolls or on several that wrap, and gives it the mouse."""

from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate

from pygame import FRect

from sim.draw import theme
from sim.draw.lettering import reads_leftward
from sim.draw.pen import Pen
from sim.draw.theme import faded
from sim.window.field import Field
from sim.window.ui import Hotspot, Ui

SIZE, ROW, INSET = 13.5, 19, 8
MOST_IN_VIEW = 300  # characters of one row, which is more than the widest box holds


def wrapped_height(pen: Pen, it: Field, width: float) -> float:
    return 12 + ROW * len(_wrapped(pen, _shown(it), width - 2 * INSET))


def _shown(it: Field) -> str:
    return it.text[: it.caret] + it.composing + it.text[it.caret :]


@lru_cache(8)
def _wrapped(pen: Pen, text: str, room: float) -> list[str]:
    """Every character is kept, so that a place in the text is a place in a row."""
    rows = [""]
    for word in text.split(" "):
        if rows[-1] and pen.width(rows[-1] + word, SIZE) > room:
            rows.append("")
        while not rows[-1] and (fits := max(1, pen.fitting(word, room, SIZE))) < len(word):
            rows[-1:] = [word[:fits], ""]
            word = word[fits:]
        rows[-1] += word + " "
    rows[-1] = rows[-1][:-1]
    return rows


class FieldBox:
    def __init__(self, ui: Ui, rect: FRect, it: Field, wraps: bool = False) -> None:
        self.ui = ui
        self.pen = ui.pen
        self.rect = rect
        self.it = it
        self.wraps = wraps
        self.room = rect.width - 2 * INSET
        self.top = rect.top + 6 if wraps else rect.centery - ROW / 2
        self._pressed = 0  # the place in the text where the mouse went down

    def draw(self, name: str, empty: str = "", tip: str = "") -> None:
        """`empty` is shown in grey while there is no text."""
        ui, pen, rect, it = self.ui, self.pen, self.rect, self.it
        typing = ui.focus is it
        hovered = ui.add(Hotspot(name, rect, tip=tip, press=self._press, drag=self._drag, field=it))
        edge = theme.FAINT if hovered else theme.DIVIDER
        pen.box(rect, theme.BACKDROP, 6, theme.ACCENT if typing else edge)
        if not typing:
            it.composing = ""
        if not _shown(it):
            self._draw_at_rest(empty, theme.MUTED)
        elif not typing and not self.wraps:
            self._draw_at_rest(it.text, theme.TEXT)
        if typing or self.wraps:
            with pen.clipped(rect.inflate(-6, 0)):
                self._draw_rows(typing)

    def _draw_at_rest(self, text: str, ink: theme.Colour) -> None:
        """A narrow box gives up its margins before it cuts the text short."""
        spare = self.rect.width - self.pen.width(text[:MOST_IN_VIEW], SIZE)
        inset = min(INSET, max(2, spare / 2))
        at = self.rect.left + inset, self.top + ROW / 2
        self.pen.text(text, at, SIZE, ink, room=self.rect.width - 2 * inset)

    def _draw_rows(self, typing: bool) -> None:
        pen, it = self.pen, self.it
        if not self.wraps:
            self._scroll_to_caret()
        rows = self._rows()
        it.rows = list(rows) if self.wraps else [0]
        caret = it.caret + len(it.composing)
        caret_row = max(start for start in rows if start <= caret)
        for number, (start, row) in enumerate(rows.items()):
            top = self.top + ROW * number
            if typing and it.composing:
                left, right = self._span(row, it.caret - start, caret - start)
                pen.box(FRect(left, top + ROW - 1, right - left, 1), theme.TEXT)
            elif typing:
                left, right = self._span(row, it.anchor - start, it.caret - start)
                pen.box(FRect(left, top, right - left, ROW), faded(theme.ACCENT, 0.4))
            pen.text(row, (self.rect.left + INSET, top + ROW / 2), SIZE)
            if typing and start == caret_row:
                self.ui.caret = FRect(self._x(row, caret - start), top, 1.5, ROW)
                pen.box(self.ui.caret, theme.TEXT)

    def _rows(self) -> dict[int, str]:
        """The rows on show, each under the place in the text where it starts."""
        text, first = _shown(self.it), self.it.scrolled
        if not self.wraps:
            return {first: text[first : first + MOST_IN_VIEW]}
        rows = _wrapped(self.pen, text, self.room)
        return dict(zip(accumulate(map(len, rows), initial=0), rows, strict=False))

    def _scroll_to_caret(self) -> None:
        it, text = self.it, _shown(self.it)
        caret = it.caret + len(it.composing)

        def earliest_start(end: int) -> int:
            return bisect_left(
                range(end),
                True,
                lo=max(0, end - MOST_IN_VIEW),
                key=lambda start: self.pen.width(text[start:end], SIZE) <= self.room,
            )

        it.scrolled = max(earliest_start(caret), min(it.scrolled, caret - 1, earliest_start(len(text))))

    def _x(self, row: str, index: int) -> float:
        before = self.pen.width(row[: max(0, index)], SIZE)
        if reads_leftward(row):
            before = self.pen.width(row, SIZE) - before
        return self.rect.left + INSET + before

    def _span(self, row: str, one: int, other: int) -> list[float]:
        return sorted([self._x(row, one), self._x(row, other)])

    def _under_mouse(self) -> int:
        """The place in the text that is nearest to the mouse."""
        x, y = self.ui.mouse
        rows = list(self._rows().items())
        number = min(max(0, int((y - self.top) / ROW)), len(rows) - 1)
        start, row = rows[number]
        places = len(row) + 1 if number == len(rows) - 1 else len(row)
        return start + min(range(places), key=lambda index: abs(self._x(row, index) - x))

    def _press(self) -> None:
        ui, it = self.ui, self.it
        entering = ui.focus is not it
        if entering:
            ui.blur()
            ui.focus = it
            it.scrolled = 0
        self._pressed = it.anchor if ui.shift and not entering else self._under_mouse()
        if ui.clicks > 2 or (entering and not self.wraps):  # a figure or a name is mostly typed afresh
            it.select_all()
        elif ui.clicks == 2:
            it.select_word(self._under_mouse())
        else:
            it.select(self._pressed, self._under_mouse())

    def _drag(self, by: object) -> None:
        self.it.select(self._pressed, self._under_mouse())
