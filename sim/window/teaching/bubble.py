"""A speech bubble over the table, pointing at something."""

from collections.abc import Sequence
from math import atan2, degrees, dist
from typing import NamedTuple

from pygame import FRect

from sim.dice.rolls import Roll
from sim.draw import theme
from sim.draw.dice import draw_dice
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.sketch import out
from sim.draw.theme import Colour, faded, mix
from sim.table.terrain import Point
from sim.window.ui import Action, Hotspot, Ui
from sim.window.widgets import Button, keycap, split

WIDTH, PAD, SIZE, LINE, ROW, TRAY = 390, 16, 16, 22, 34, 56
PLACES = 8  # steps across and down the table at which a card may stand
MOST_DICE = 10
RED: Colour = (170, 36, 78)
GREEN: Colour = (8, 112, 84)


class Speech(NamedTuple):
    label: str
    text: str
    aside: str = ""  # a hint, or why an answer is right
    buttons: Sequence[Sequence[Button]] = ()
    colour: Colour = RED
    roll: Roll | None = None


class Surroundings(NamedTuple):
    """What is on the screen around a card."""

    target: FRect | None  # its tail points here
    subjects: Sequence[FRect]  # all on the table that it speaks of
    models: Sequence[FRect]
    crowd: Sequence[Point]


def _lines(pen: Pen, speech: Speech, width: float) -> tuple[Sequence[str], Sequence[str]]:
    room = width - 2 * PAD
    return pen.wrap(speech.text, room, SIZE, True), pen.wrap(speech.aside, room, SIZE - 1)


def height_of(pen: Pen, speech: Speech, width: float) -> float:
    lines, aside = _lines(pen, speech, width)
    words = LINE * (len(lines) + len(aside)) + 6 * bool(aside)
    return 50 + words + (ROW + 6) * len(speech.buttons) + TRAY * bool(speech.roll and speech.roll.faces)


def draw_mark(pen: Pen, target: FRect) -> None:
    """Round what is pointed at."""
    corners = 9 if target.width != target.height else target.height
    pen.box(target, None, min(target.height / 2, corners), theme.CREAM, 2.5)


def draw_bubble(
    ui: Ui, bounds: FRect, speech: Speech, around: Surroundings, close: Action | None
) -> list[FRect]:
    """A card over the table, with a tail. Gives what it covers."""
    target = around.target
    rect = _place(FRect(0, 0, WIDTH, height_of(ui.pen, speech, WIDTH)), bounds.inflate(-16, -16), around)
    ui.pen.box(rect.inflate(6, 6).move(0, 3), faded(theme.INK, 0.55), 14)
    # A tail stops at the panels, where it would cross other buttons.
    reach = bounds.inflate(24, 0)
    tail = [target, *_point(ui, rect, target, reach)] if target else []
    draw_card(ui, rect, speech, close)
    return [rect, *tail]


def draw_card(ui: Ui, rect: FRect, speech: Speech, close: Action | None = None) -> None:
    pen = ui.pen
    room = rect.width - 2 * PAD
    lines, aside = _lines(pen, speech, rect.width)
    faces = speech.roll.faces[:MOST_DICE] if speech.roll else ()
    pen.box(rect, theme.CREAM, 11)
    ui.add(Hotspot("bubble", rect))
    pen.text(
        speech.label.upper(), (rect.left + PAD, rect.top + 21), 12, speech.colour, bold=True, room=room - 24
    )
    if close:
        corner = FRect(rect.right - 36, rect.top + 7, 28, 28)
        ui.add(Hotspot("Put the bubble away", corner, close, "Move this card to the left panel."))
        draw_icon(pen, "close", corner.center, 12, theme.FAINT)
    y = rect.top + 36
    if speech.roll and faces:
        tray = FRect(rect.left + PAD, y, min(room, 14 + 40 * len(faces)), TRAY - 8)
        pen.box(tray, theme.CARD, 8)
        draw_dice(pen, faces, (tray.left + 9, y + 7), 34, room=room - 18, sides=speech.roll.sides)
        y += TRAY
    for words, size, bold in (lines, SIZE, True), (aside, SIZE - 1, False):
        for line in words:
            pen.text(line, (rect.left + PAD, y + LINE / 2), size, theme.INK, bold=bold)
            y += LINE
        y += 6 * bool(words)
    for row in speech.buttons:
        parts = split(FRect(rect.left + PAD, y, room, ROW), [each.share for each in row])
        for part, each in zip(parts, row, strict=True):
            _draw_button(ui, part, each)
        y += ROW + 6


def _draw_button(ui: Ui, rect: FRect, it: Button) -> None:
    def click() -> None:
        if ui.clicks == 1:  # the rest of a double click was meant for the card before
            it.press()

    pen = ui.pen
    hovered = ui.add(Hotspot(it.label, rect, click))
    fill = mix(theme.CREAM, theme.CARD, 0.25) if it.why_not else mix(theme.CARD, theme.ACCENT, 0.4 * hovered)
    pen.box(rect, fill, 7)
    cap = pen.chip_size(it.key, 11)[0] + 8 if it.key not in ("", it.label) and not it.why_not else 0
    at = rect.centerx - cap / 2, rect.centery
    ink = RED if it.why_not else theme.TEXT
    drawn = pen.text(it.label, at, 14.5, ink, bold=True, anchor="center", room=rect.width - 12 - cap)
    if it.why_not:
        pen.box(FRect(drawn.left - 4, rect.centery - 1, drawn.width + 8, 2), RED)
    elif cap:
        keycap(pen, it.key, (drawn.right + 8, rect.centery))


def _place(rect: FRect, bounds: FRect, around: Surroundings) -> FRect:
    """Clear of its subjects, then over as few models as may be, and then near its target."""
    target = around.target
    near = target.center if target else bounds.midtop
    spare_x = max(0, bounds.width - rect.width)
    spare_y = max(0, bounds.height - rect.height)
    lefts = [bounds.left + spare_x * index / PLACES for index in range(PLACES + 1)]
    tops = [bounds.top + spare_y * index / PLACES for index in range(PLACES + 1)]
    in_panel = target is not None and not bounds.left < target.centerx < bounds.right
    if in_panel:
        lefts = [rect.move_to(center=near).clamp(bounds).left, *lefts]
        tops = [rect.move_to(center=near).clamp(bounds).top, *tops]

    def cost(place: FRect) -> float:
        hidden = sum(map(place.colliderect, around.subjects))
        close = sum(map(place.inflate(70, 70).colliderect, around.subjects))
        models = sum(map(place.inflate(50, 50).collidepoint, around.crowd))
        models += 2 * len(place.collidelistall(around.models))
        # A control in a panel has only a short tail to show which it is.
        return 50_000 * hidden + 2000 * close + 220 * models + dist(place.center, near) * (1 + in_panel)

    return min((rect.move_to(topleft=(left, top)) for left in lefts for top in tops), key=cost)


def _point(ui: Ui, rect: FRect, target: FRect, reach: FRect) -> list[FRect]:
    """Gives a row of squares along the tail."""
    inner = rect.inflate(-40, -40)
    x, y = (
        min(max(target.centerx, inner.left), inner.right),
        min(max(target.centery, inner.top), inner.bottom),
    )
    tip = (target.clipline((x, y), target.center) or [target.center])[0]
    tip = (reach.clipline((x, y), tip) or [tip])[-1]
    way = degrees(atan2(tip[0] - x, y - tip[1]))
    ui.pen.polygon([out((x, y), way - 90, 12), tip, out((x, y), way + 90, 12)], theme.CREAM)
    return [
        FRect(0, 0, 10, 10).move_to(center=out((x, y), way, far))
        for far in range(0, int(dist((x, y), tip)), 10)
    ]
