"""Explains the term under the mouse. A term is no hotspot, so it can never take a click."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from pygame import FRect, Rect

from sim.draw import theme
from sim.draw.pen import Pen
from sim.draw.theme import faded, mix
from sim.lessons.glossary import Glossary, Meaning, is_everyday_button, is_heading_row
from sim.window.ui import Ui
from sim.window.widgets import controls, keycap, place_beside
from sim.window.writing import Written

PROSE, TITLE = 15, 20  # wrapped text between these sizes, as on a lesson's card, always shows its terms
WIDTH, PAD, LINE = 320, 12, 18
ROW = 220  # how far to each side of a letter its row of headings is looked for
FOR_A_ROOM, ZOOM = 24, 1.7  # text this large is on a projector, and its card is enlarged to suit


class Word(NamedTuple):
    """A term where it stands on the screen."""

    written: str
    meaning: Meaning
    rect: Rect  # in pixels
    line: Written


def words_in(ui: Ui, glossary: Glossary, line: Written) -> Iterator[Word]:
    """The whole paragraph is read, so that a term or a name may run over the end of a line."""
    if len(line.text) == 1 and line.text.isalpha() and not is_heading_row(_row_of(ui, line)):
        return
    lines = line.paragraph or (line.text,)
    whole = " ".join(lines)
    offset = sum(len(each) + 1 for each in lines[: lines.index(line.text)])
    in_pixels = Pen(ui.pen.surface)
    for start, end, meaning in glossary.mentions(whole):
        if start < offset + len(line.text) and end > offset:
            left, right = (
                line.rect.left + in_pixels.width(line.text[: max(0, each - offset)], line.size, line.bold)
                for each in (start, end)
            )
            rect = Rect(left, line.rect.top, right - left, line.rect.height)
            if line.seen.collidepoint(rect.center):  # not cut off, nor scrolled away
                yield Word(whole[start:end], meaning, rect.clip(line.seen), line)


def _row_of(ui: Ui, line: Written) -> list[str]:
    row = line.rect.inflate(2 * ROW * ui.pen.scale, 2 - line.rect.height)
    return [each.text for each in ui.page if isinstance(each, Written) and each.rect.colliderect(row)]


def offer_terms(ui: Ui, glossary: Glossary, card: Sequence[Written | Rect]) -> list[Meaning]:
    """The terms on a card that would vanish if it were pointed at. Says beneath it that F2 explains them."""
    words = [word for each in card if isinstance(each, Written) for word in words_in(ui, glossary, each)]
    boxes = [each for each in card if isinstance(each, Rect)]
    if words and boxes:
        right, bottom = (side / ui.pen.scale for side in boxes[0].unionall(boxes).bottomright)
        at = right - 10, min(bottom + 5, ui.pen.area.bottom - 12)
        ui.pen.chip("F2 explains this card", at, theme.RAISED, theme.SOFT, 10.5, anchor="midright")
    return list(dict.fromkeys(word.meaning for word in words))


def mark_terms(ui: Ui, glossary: Callable[[], Glossary]) -> Word | None:
    """Dot the terms of large prose and of the text under the mouse. Gives the one that is pointed at."""
    pen, hovered = ui.pen, ui.under_mouse()
    if ui.dragging or not pen.area.collidepoint(ui.mouse):
        return None
    mouse = ui.mouse[0] * pen.scale, ui.mouse[1] * pen.scale
    no_term = hovered and (hovered.field or (hovered.click and is_everyday_button(hovered.name)))
    boxes: list[Rect] = []
    pointed = None
    for each in reversed(ui.page):
        if isinstance(each, Rect):
            boxes.append(each)
            continue
        under = each.seen.collidepoint(mouse) and not no_term
        if under or (each.paragraph and PROSE * pen.scale <= each.size < TITLE * pen.scale):
            for word in words_in(ui, glossary(), each):
                if Rect(word.rect.center, (1, 1)).collidelist(boxes) < 0:
                    _dot(pen, word)
                    # A letter such as I is too thin to hit without a margin.
                    if under and not pointed and word.rect.inflate(4, 0).collidepoint(mouse):
                        pointed = word
    return pointed


def _dot(pen: Pen, word: Word) -> None:
    dot = max(1, round(word.line.size / 14))
    y = word.line.rect.centery + word.line.size * 0.56
    for x in range(word.rect.left, word.rect.right - dot, 3 * dot):
        Pen(pen.surface).box(FRect(x, y, dot, dot), faded(word.line.colour, 0.55))


def explain(ui: Ui, word: Word, tips: Sequence[Rect], game: str = "") -> None:
    """Draw the term's card, clear of every button and of the `tips` that are already on show."""
    zoom = ZOOM if word.line.size >= FOR_A_ROOM * ui.pen.scale else 1
    pen = replace(ui.pen, scale=ui.pen.scale * zoom)
    title, text = word.meaning.of(word.written)
    lines = pen.wrap(text, WIDTH - 2 * PAD, 13)
    buttons = map(ui.pen.pixels, controls(ui))
    pixels = word.rect, word.line.seen, *tips, *buttons
    at, *avoid = (FRect([side / pen.scale for side in each]) for each in pixels)
    rect = place_beside((WIDTH, 62 + LINE * len(lines)), at, pen.area, avoid)
    pen.box(at.inflate(5, 2), faded(theme.ACCENT, 0.22), 4)
    pen.box(rect, mix(theme.BACKDROP, theme.ACCENT, 0.12), 7, theme.ACCENT)
    left = rect.left + PAD
    pen.text(game, (rect.right - PAD, rect.top + 18), 11.5, theme.MUTED, anchor="midright")
    pen.text(title, (left, rect.top + 18), 14, bold=True, room=WIDTH - 2 * PAD)
    for index, words in enumerate(lines):
        pen.text(words, (left, rect.top + 38 + LINE * index), 13, theme.SOFT)
    cap = keycap(pen, "F2", (left, rect.bottom - 17))
    rule = f"Rule: {word.meaning.rule.title}"
    pen.text(rule, (cap.right + 7, cap.centery), 12, theme.MUTED, room=rect.right - cap.right - PAD - 7)
