"""The projector's words: the caption along the foot of the screen with its dice, and the opening card."""

from bisect import bisect_left
from collections.abc import Sequence
from math import ceil
from typing import NamedTuple

from pygame import FRect

from sim.dice.rolls import Roll
from sim.dice.sources import faces_of
from sim.draw import theme
from sim.draw.dice import PITCH, TUMBLING_PITCH, draw_dice, draw_tumbling
from sim.draw.pen import Pen
from sim.draw.theme import TONES, faded, side_ink
from sim.window.showing.slides import Slide
from sim.window.stage import LEGIBLE
from sim.words import percent

PAD = 12
HEADING = 15
TEXT = 12
LEADING = 1.24
LEAST_BAND = 60
CHOICES = 28  # the height of an ending's buttons
ROWS = (4, 12, 27, 60)  # the most dice that lie in one row, in two, and so on
TRAY = 48  # the height that they share
IMAGINED = theme.OVERSHOOT


class Paragraph(NamedTuple):
    lines: tuple[str, ...]
    size: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.size * LEADING

    def draw(self, pen: Pen, left: float, top: float) -> None:
        for number, line in enumerate(self.lines):
            pen.text(line, (left, top + (number + 0.5) * self.size * LEADING), self.size)


def _paragraph(pen: Pen, text: str, width: float, height: float, largest: float = TEXT) -> Paragraph:
    """Only a text that would bury the table is set too small for the back of the room."""
    for size in (largest, LEGIBLE, 9, 7, 5):
        paragraph = Paragraph(pen.wrap(text, width, size), size)
        if paragraph.height <= height:
            break
    return paragraph


def odds_of(roll: Roll | None) -> str:
    if roll is None or roll.chance is None:
        return ""
    return f"{percent(roll.chance, 0)} " + ("to succeed" if roll.successes is None else "for each die")


def _in_rows(faces: Sequence[int]) -> list[Sequence[int]]:
    rows = 1 + bisect_left(ROWS, len(faces))
    across = max(1, ceil(len(faces) / rows))
    return [faces[first : first + across] for first in range(0, len(faces), across)]


class Band:
    """A slide's caption, laid out along the foot of the screen."""

    def __init__(self, pen: Pen, slide: Slide, with_choices: bool) -> None:
        self.slide = slide
        self.roll = slide.event.roll if slide.event and slide.kind == "event" else None
        self.rows = _in_rows(self.roll.faces[: ROWS[-1]] if self.roll else ())
        screen = pen.area
        across = len(self.rows[0]) if self.rows else 0
        if len(self.rows) > 1:
            self.die = TRAY / (PITCH * len(self.rows))
            self.dice = FRect(PAD, 0, PITCH * self.die * across, TRAY)
        else:
            self.die = 36 if across < 3 else 28
            self.dice = FRect(PAD - 4, 0, TUMBLING_PITCH * self.die * across, TRAY)
        self.left = self.dice.right + 8 if across else PAD
        self.width = screen.width - self.left - PAD
        line = slide.line
        self.title = f"{line.title}: " if line.title and line.verdict else line.title
        self.heading = self.title + line.verdict
        fits = (size for size in (HEADING, 13) if pen.width(self.heading, size, True) <= self.width)
        self.size = next(fits, LEGIBLE)
        self.stacked = pen.width(self.heading, self.size, True) > self.width
        self.head = (self.size * LEADING + 2) * (bool(self.heading) + self.stacked)
        self.text = _paragraph(pen, line.text, self.width, screen.height * 0.3, TEXT if self.heading else 13)
        foot = CHOICES if with_choices and slide.kind == "ending" else 0
        height = max(LEAST_BAND, self.head + self.text.height + foot + 10)
        self.rect = FRect(0, screen.bottom - height, screen.width, height)
        self.top = self.rect.centery + 1 - (self.head + self.text.height + foot) / 2
        self.choices = FRect(PAD, self.rect.bottom - foot, self.width, foot - 6)
        self.dice.centery = self.rect.centery + 1

    def draw(self, pen: Pen, rolled: float, told: bool) -> None:
        """`rolled` is how far the dice have fallen, from 0 to 1. Until it is `told`, only the odds are."""
        slide = self.slide
        edge = IMAGINED if slide.imagined else theme.SIDES[slide.side]
        pen.box(self.rect, theme.mix(theme.PANEL, IMAGINED, 0.16) if slide.imagined else theme.PANEL)
        pen.box(FRect(self.rect.topleft, (self.rect.width, 1.5)), edge)
        self._draw_dice(pen, rolled)
        y = self.top + self.size * LEADING / 2
        title = self.title if told else slide.line.title
        drawn = pen.text(title, (self.left, y), self.size, bold=True, room=self.width)
        if not told:
            at = self.left, self.top + self.head + TEXT * LEADING / 2
            pen.text(odds_of(self.roll), at, TEXT, theme.SOFT)
            return
        at = (self.left, y + self.head / 2) if self.stacked else (drawn.right if title else self.left, y)
        colour = theme.CREAM if slide.forecast else TONES[slide.line.tone]
        pen.text(slide.line.verdict, at, self.size, colour, bold=True, room=self.width)
        self.text.draw(pen, self.left, self.top + self.head)

    def _draw_dice(self, pen: Pen, rolled: float) -> None:
        if not self.roll or not rolled:
            return
        sides = self.roll.sides
        if len(self.rows) == 1:
            draw_tumbling(pen, self.rows[0], self.dice.center, self.die, rolled, sides)
            return
        marks = faces_of(sides)
        for number, row in enumerate(self.rows):
            turn = number + 5 * int(rolled * 7)
            spinning = [marks[(place * place + turn) % len(marks)] for place in range(len(row))]
            at = self.dice.left, self.dice.top + number * PITCH * self.die + 1
            faces = spinning if rolled < 1 else row
            draw_dice(pen, faces, at, self.die, room=self.dice.width, dimmed=rolled < 1, sides=sides)


def draw_opening(pen: Pen, slide: Slide) -> None:
    """Who is fighting, and why."""
    screen = pen.area
    width = min(screen.width - 36, 470)
    room = width - 36
    titles = pen.wrap(slide.line.title, room, 21, True)[:2]
    text = _paragraph(pen, slide.line.text, room, screen.height - 100 - 26 * len(titles), 13)
    card = FRect(0, 0, width, 26 * len(titles) + text.height + 58).move_to(center=screen.center)
    pen.box(card, faded(theme.BACKDROP, 0.9), 8, theme.DIVIDER)
    left = card.left + 18
    y = card.top + 26
    for title in titles:
        pen.text(title, (left, y), 21, bold=True)
        y += 26
    x = left
    for side, each in enumerate(slide.state.sides):
        if side:
            x = pen.text(" against ", (x, y), 13, theme.SOFT).right
        x = pen.text(each.name, (x, y), 13, side_ink(side), bold=True, room=room / 2 - 28).right
    text.draw(pen, left, y + 16)


def draw_coming(pen: Pen, band: Band, words: str, actors: Sequence[FRect]) -> None:
    """The odds of the next roll, on a tab above the caption, at whichever end hides no actor."""
    tab = FRect(0, 0, min(pen.width(words, LEGIBLE) + 16, band.rect.width), 18)
    ends = tab.move_to(bottomright=band.rect.topright), tab.move_to(bottomleft=band.rect.topleft)
    tab = min(ends, key=lambda end: len(end.collidelistall(actors)))
    pen.box(tab, theme.CARD)
    pen.text(words, tab.center, LEGIBLE, theme.SOFT, anchor="center", room=tab.width - 8)


def mark_imagined(pen: Pen) -> FRect:
    """A frame and a label that no one could miss. Gives the label's place."""
    screen = pen.area
    for corner in screen.topleft, (screen.right - 3, 0):
        pen.box(FRect(corner, (3, screen.height)), IMAGINED)
    for corner in screen.topleft, (0, screen.bottom - 3):
        pen.box(FRect(corner, (screen.width, 3)), IMAGINED)
    return pen.chip("WHAT IF? This did not happen", (0, 0), IMAGINED, theme.INK, 13, anchor="topleft")
