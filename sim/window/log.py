"""The dice log. Every entry has one form: dice, title, verdict, sentence."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from typing import Any, NamedTuple

from pygame import FRect

from sim.draw import theme
from sim.draw.dice import dice_height, draw_dice
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.theme import TONES
from sim.engine.events import Event, TurnBegan
from sim.engine.history import Entry
from sim.table.terrain import Point
from sim.window.column import NOTCH, Column, scrollbar
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import card

DIE, GUTTER, LINE = 24, 70, 17


class LogRow(NamedTuple):
    """An event in the log, or with no event a bot's reason."""

    event: Event | None
    entry: int
    beat: int
    mark: str = ""  # "typed in", "re-rolled", or the reason


def is_told(event: Event) -> bool:
    """Whether it has a line in the log."""
    return bool(event.line.title)


def lines_of(index: int, entry: Entry[Any]) -> list[LogRow]:
    lines = [LogRow(None, index, 0, entry.reason)] if entry.reason and entry.beats else []
    for number, beat in enumerate(entry.beats):
        keys = {ask.key for ask, _ in beat.rolls}
        mark = "typed in" if keys & set(entry.typed) else "re-rolled" if keys & set(entry.rerolled) else ""
        if is_told(beat.event) or isinstance(beat.event, TurnBegan):
            lines.append(LogRow(beat.event, index, number, mark))
    return lines


def _sentence(pen: Pen, line: LogRow, width: float) -> tuple[str, ...]:
    if line.event is None:
        return pen.wrap(line.mark, width - 34, 12.5)
    text = line.event.line.text + (f" ({line.mark})" if line.mark else "")
    return pen.wrap(text, width - (GUTTER if line.event.roll else 14) - 10, 12.5)


def line_height(pen: Pen, line: LogRow, width: float) -> float:
    if isinstance(line.event, TurnBegan):
        return 24
    words = LINE * len(_sentence(pen, line, width))
    if line.event is None:
        return words + 4
    dice = dice_height(len(line.event.roll.faces), DIE, GUTTER - 16) if line.event.roll else 0
    return max(words + 29, dice + 14)


def draw_entry(pen: Pen, line: LogRow, rect: FRect) -> None:
    """An event's line, on a card that is already drawn."""
    event = line.event
    assert event
    left = rect.left + (GUTTER if event.roll else 14)
    pen.box(FRect(rect.left, rect.top + 7, 2.5, rect.height - 14), theme.SIDES[event.side])
    if event.roll:
        tall = dice_height(len(event.roll.faces), DIE, GUTTER - 16)
        draw_dice(
            pen,
            event.roll.faces,
            (rect.left + 10, rect.centery - tall / 2),
            DIE,
            room=GUTTER - 16,
            sides=event.roll.sides,
        )
    at = rect.right - 10, rect.top + 15
    verdict = pen.text(
        event.line.verdict,
        at,
        12.5,
        TONES[event.line.tone],
        bold=True,
        anchor="midright",
        room=rect.width / 2,
    )
    pen.text(event.line.title, (left, at[1]), 13, bold=True, room=verdict.left - left - 8)
    ink = theme.OVERSHOOT if line.mark else theme.SOFT
    for index, words in enumerate(_sentence(pen, line, rect.width)):
        pen.text(words, (left, rect.top + 33 + LINE * index), 12.5, ink)


class Log:
    """Oldest first, and kept scrolled to the newest."""

    def __init__(
        self, heading: Callable[[TurnBegan], tuple[str, theme.Colour]], open_line: Callable[[LogRow], object]
    ) -> None:
        self.heading, self.open_line = heading, open_line
        self.hovered: LogRow | None = None
        self._back = 0.0  # how far it is scrolled from the newest
        self._measured: tuple[object, list[float]] = None, []

    def draw(self, ui: Ui, rect: FRect, lines: Sequence[LogRow]) -> None:
        Column(ui, rect).heading("Dice log", "click an entry for its rule")
        pen, rect = ui.pen, FRect(rect.left, rect.top + 30, rect.width, rect.height - 30)
        if self._measured[0] != (key := (len(lines), lines[-1:], rect.width, pen.scale)):
            self._measured, self._back = (key, [line_height(pen, line, rect.width) + 4 for line in lines]), 0
        heights = self._measured[1]
        spare = max(0, sum(heights) - rect.height)

        def scroll(by: Point) -> None:
            self._back = min(spare, max(0, self._back + by[1] * NOTCH))

        ui.add(Hotspot("log", rect, wheel=scroll))
        self.hovered, back = None, min(self._back, spare)
        bottom = rect.top + sum(heights) - spare + back
        if not back:
            # At rest no entry is cut in half, and the first is at the top.
            bottom = rect.top + max(
                (tall for tall in accumulate(reversed(heights)) if tall <= rect.height), default=0
            )
        with pen.clipped(rect):
            for line, height in zip(reversed(lines), reversed(heights), strict=True):
                bottom -= height
                if bottom + height <= rect.top + 1:
                    break
                if bottom < rect.bottom:
                    self._draw_line(ui, line, FRect(rect.left, bottom, rect.width, height - 4))
        scrollbar(ui, "log", rect, spare - back, spare, scroll)

    def _draw_line(self, ui: Ui, line: LogRow, rect: FRect) -> None:
        if line.event is None:
            draw_icon(ui.pen, "bot", (rect.left + 14, rect.top + 11), 14, theme.MUTED)
            for index, words in enumerate(_sentence(ui.pen, line, rect.width)):
                ui.pen.text(words, (rect.left + 30, rect.top + 11 + LINE * index), 12.5, theme.MUTED)
        elif isinstance(line.event, TurnBegan):
            title, ink = self.heading(line.event)
            Column(ui, rect.move(0, -3)).heading(title, colour=ink)
        else:
            spot = Hotspot(
                f"Log {line.entry}.{line.beat}: {line.event.line.title}", rect, partial(self.open_line, line)
            )
            self.hovered = line if card(ui, spot) else self.hovered
            draw_entry(ui.pen, line, rect)
