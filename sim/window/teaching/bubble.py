"""A speech bubble over the table, pointing at something."""

from collections.abc import Sequence
from math import atan2, degrees, dist
from typing import NamedTuple

from pygame import FRect

from sim.draw import theme
from sim.draw.dice import draw_dice
from sim.draw.icons import draw_icon
from sim.draw.sketch import out
from sim.draw.theme import Colour, faded, mix
from sim.table.terrain import Point
from sim.window.ui import Action, Hotspot, Ui
from sim.window.widgets import Button, keycap, split

WIDTH, PAD, SIZE, LINE, ROW, TRAY = 390, 16, 16, 22, 34, 56
RED: Colour = (170, 36, 78)
GREEN: Colour = (8, 112, 84)


class Speech(NamedTuple):
    label: str
    text: str
    aside: str = ""  # a hint, or why an answer is right
    buttons: Sequence[Sequence[Button]] = ()
    colour: Colour = RED
    faces: Sequence[int] = ()


def draw_bubble(
    ui: Ui, bounds: FRect, speech: Speech, target: FRect | None, avoid: Sequence[Point], close: Action | None
) -> list[FRect]:
    """It goes beside the target, over the fewest of the points to `avoid`. Gives what it covers."""
    pen, room = ui.pen, WIDTH - 2 * PAD
    lines, aside = pen.wrap(speech.text, room, SIZE, True), pen.wrap(speech.aside, room, SIZE - 1)
    height = 44 + LINE * (len(lines) + len(aside)) + 6 * bool(aside) + (ROW + 6) * len(speech.buttons) + 6
    height += TRAY * bool(speech.faces)
    rect = _place(FRect(0, 0, WIDTH, height), bounds.inflate(-16, -16), target, avoid)
    pen.box(rect.inflate(6, 6).move(0, 3), faded(theme.INK, 0.55), 14)
    pointer = [target, *_point(ui, rect, target)] if target else []
    pen.box(rect, theme.CREAM, 11)
    ui.add(Hotspot("bubble", rect))
    pen.text(
        speech.label.upper(), (rect.left + PAD, rect.top + 21), 12, speech.colour, bold=True, room=room - 24
    )
    if close:
        corner = FRect(rect.right - 36, rect.top + 7, 28, 28)
        ui.add(Hotspot("Put the bubble away", corner, close, "Put this away. It stays in the left panel."))
        draw_icon(pen, "close", corner.center, 12, theme.FAINT)
    y = rect.top + 36
    if speech.faces:
        tray = FRect(rect.left + PAD, y, min(room, 14 + 40 * len(speech.faces)), TRAY - 8)
        pen.box(tray, theme.CARD, 8)
        draw_dice(pen, speech.faces[:8], (tray.left + 9, y + 7), 34, room=room)
        y += TRAY
    for words, size, bold in (lines, SIZE, True), (aside, SIZE - 1, False):
        for line in words:
            pen.text(line, (rect.left + PAD, y + LINE / 2), size, theme.INK, bold=bold)
            y += LINE
        y += 6 * bool(words)
    for row in speech.buttons:
        for part, each in zip(split(FRect(rect.left + PAD, y, room, ROW), [1] * len(row)), row, strict=True):
            fill = mix(theme.CARD, theme.ACCENT, 0.4 * ui.add(Hotspot(each.label, part, each.action)))
            pen.box(part, fill, 7)
            cap = pen.chip_size(each.key, 11)[0] + 8 if each.key not in ("", each.label) else 0
            at = part.centerx - cap / 2, part.centery
            drawn = pen.text(each.label, at, 14.5, bold=True, anchor="center", room=part.width - 12 - cap)
            if cap:
                keycap(pen, each.key, (drawn.right + 8, part.centery))
        y += ROW + 6
    return [rect, *pointer]


def _place(rect: FRect, bounds: FRect, target: FRect | None, avoid: Sequence[Point]) -> FRect:
    if target and not bounds.left < target.centerx < bounds.right:
        # Level with a control in a panel, so that the tail crosses none of its neighbours.
        return rect.move_to(center=target.center).clamp(bounds)
    near = target.center if target else bounds.midtop
    steps = [index / 8 for index in range(9)]
    spare_x, spare_y = max(0, bounds.width - rect.width), max(0, bounds.height - rect.height)
    places = [
        rect.move_to(topleft=(bounds.left + spare_x * x, bounds.top + spare_y * y))
        for x in steps
        for y in steps
    ]

    def cost(place: FRect) -> float:
        covers = bool(target and place.inflate(70, 70).colliderect(target))
        return (
            5000 * covers
            + 220 * sum(map(place.inflate(50, 50).collidepoint, avoid))
            + dist(place.center, near)
        )

    return min(places, key=cost)


def _point(ui: Ui, rect: FRect, target: FRect) -> list[FRect]:
    """Gives a row of squares along the tail."""
    inner = rect.inflate(-40, -40)
    x, y = (
        min(max(target.centerx, inner.left), inner.right),
        min(max(target.centery, inner.top), inner.bottom),
    )
    tip = (target.clipline((x, y), target.center) or [target.center])[0]
    way = degrees(atan2(tip[0] - x, y - tip[1]))
    ui.pen.polygon([out((x, y), way - 90, 12), tip, out((x, y), way + 90, 12)], theme.CREAM)
    ui.pen.box(
        target, None, min(target.height / 2, 9 if target.width != target.height else 999), theme.CREAM, 2.5
    )
    return [
        FRect(0, 0, 10, 10).move_to(center=out((x, y), way, far))
        for far in range(0, int(dist((x, y), tip)), 10)
    ]
