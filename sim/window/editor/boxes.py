"""Boxes to type in, with a caret. What is typed takes effect on Enter, on Tab, or on a click elsewhere."""

from collections.abc import Callable
from itertools import accumulate

from pygame import FRect

from sim.draw import theme
from sim.draw.pen import Pen
from sim.draw.theme import faded
from sim.files.values import LONGEST_TEXT
from sim.window.ui import Field, Hotspot, Ui

SIZE, LINE, INSET = 13.5, 19, 8


class Typing(Field):
    def __init__(self, ui: Ui, name: str, text: str, commit: Callable[[str], object], prose: bool) -> None:
        super().__init__(text, longest=LONGEST_TEXT, fresh=not prose)
        self.ui, self.name, self.was, self.commit, self.prose = ui, name, text, commit, prose
        self.caret = len(text)

    def __call__(self) -> None:
        self.ui.focus = Typing(self.ui, self.name, self.was, self.commit, self.prose)

    def _cut(self, start: int, end: int, text: str = "") -> None:
        start, end = (0, len(self.text)) if self.fresh else (max(0, start), end)
        self.text, self.caret, self.fresh = (
            self.text[:start] + text + self.text[end:],
            start + len(text),
            False,
        )

    def type(self, text: str) -> None:
        self._cut(self.caret, self.caret, "".join(filter(str.isprintable, text)))

    def press(self, key: str) -> bool:
        moves = {"Left": self.caret - 1, "Right": self.caret + 1, "Home": 0, "End": len(self.text)}
        if key in moves:
            self.caret, self.fresh = min(max(0, moves[key]), len(self.text)), False
        elif key in ("Backspace", "Delete"):
            self._cut(self.caret - (key == "Backspace"), self.caret + (key == "Delete"))
        elif key == "Esc":
            self.ui.focus = None
        elif key in ("Enter", "Tab"):
            self.leave()  # which may refuse, and then the typing goes on
            boxes = [spot.click for spot in self.ui.spots if isinstance(spot.click, Typing) and spot.rect]
            names, self.ui.focus = [each.name for each in boxes], None
            if key == "Tab" and self.name in names:
                boxes[(names.index(self.name) + (-1 if self.ui.shift else 1)) % len(boxes)]()
        return True

    def leave(self) -> None:
        if self.text != self.was:
            self.commit(self.text)


def _typing(ui: Ui, name: str) -> Typing | None:
    return ui.focus if isinstance(ui.focus, Typing) and ui.focus.name == name else None


def box(
    ui: Ui, rect: FRect, name: str, text: str, commit: Callable[[str], object], usual: str = "", tip: str = ""
) -> None:
    """`usual` is what holds while the box is empty."""
    pen, typing, room = ui.pen, _typing(ui, name), rect.width - 2 * INSET
    hovered = ui.add(Hotspot(name, rect, Typing(ui, name, text, commit, False), tip))
    pen.box(rect, theme.BACKDROP, 6, theme.ACCENT if typing else theme.FAINT if hovered else theme.DIVIDER)
    text, left = typing.text if typing else text, rect.left + INSET
    inset = min(INSET, max(2, (rect.width - pen.width(text or usual, SIZE)) / 2))
    if not (typing and text):
        ink = theme.TEXT if text else theme.MUTED
        pen.text(text or usual, (rect.left + inset, rect.centery), SIZE, ink, room=rect.width - 2 * inset)
    if typing:
        before = pen.width(text[: typing.caret], SIZE) if typing.caret else 0
        left -= max(0, before - room)
        with pen.clipped(rect.inflate(-6, 0)):
            if typing.fresh and text:
                pen.box(FRect(left - 2, rect.centery - 10, before + 4, 20), faded(theme.ACCENT, 0.4), 3)
            pen.text(text, (left, rect.centery), SIZE)
            pen.box(FRect(left + before, rect.centery - 9, 1.5, 18), theme.TEXT)


def _lines(pen: Pen, text: str, room: float) -> list[str]:
    """Every character is kept, so that a place in the text is a place in a line."""
    lines = [""]
    for word in text.split(" "):
        if lines[-1] and pen.width(lines[-1] + word, SIZE) > room:
            lines.append("")
        lines[-1] += word + " "
    return lines


def prose_height(ui: Ui, name: str, text: str, width: float) -> float:
    typing = _typing(ui, name)
    return 12 + LINE * len(_lines(ui.pen, typing.text if typing else text, width - 2 * INSET))


def prose(ui: Ui, rect: FRect, name: str, text: str, commit: Callable[[str], object], usual: str) -> None:
    """Several lines, where a click puts the caret."""
    pen, typing = ui.pen, _typing(ui, name)
    text = typing.text if typing else text
    lines = _lines(pen, text, rect.width - 2 * INSET)
    starts = [0, *accumulate(map(len, lines))]

    def focus() -> None:
        row = min(len(lines) - 1, max(0, int((ui.mouse[1] - rect.top - 6) / LINE)))
        x, line = ui.mouse[0] - rect.left - INSET, lines[row]
        ui.focus = new = Typing(ui, name, text, commit, True)
        new.caret = starts[row] + min(range(len(line)), key=lambda n: abs(pen.width(line[:n], SIZE) - x))

    hovered = ui.add(Hotspot(name, rect, focus))
    pen.box(rect, theme.BACKDROP, 6, theme.ACCENT if typing else theme.FAINT if hovered else theme.DIVIDER)
    for row, line in enumerate(lines):
        at = rect.left + INSET, rect.top + 6 + LINE * (row + 0.5)
        pen.text(
            line if text else usual, at, SIZE, theme.TEXT if text else theme.MUTED, room=rect.width - INSET
        )
        if typing and starts[row] <= typing.caret < starts[row + 1]:
            before = pen.width(line[: typing.caret - starts[row]], SIZE)
            pen.box(FRect(at[0] + before, at[1] - 9, 1.5, 18), theme.TEXT)
