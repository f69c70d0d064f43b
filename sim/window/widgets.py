"""Buttons, switches and fields."""

import webbrowser
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.draw.pen import Pen
from sim.draw.theme import Colour, mix
from sim.errors import Refused
from sim.table.terrain import Point
from sim.window.field_box import FieldBox
from sim.window.keys import as_labelled
from sim.window.ui import Action, Field, Hotspot, Ui

T = TypeVar("T")
TALLEST = 90  # anything taller that takes a click is a table or a backdrop
STEP = 40  # between the places that are tried for a tip


class Button(NamedTuple):
    label: str
    action: Action
    key: str = ""
    why_not: str | None = None  # it is greyed, and says this when pointed at or pressed
    primary: bool = False
    icon: str = ""
    on: bool = False
    tip: str = ""
    share: float = 1  # of a row's width

    def press(self) -> None:
        if self.why_not:
            raise Refused(self.why_not)
        self.action()


def keycap(pen: Pen, key: str, at: Point, fill: Colour = theme.DIVIDER, ink: Colour = theme.TEXT) -> FRect:
    return pen.chip(as_labelled(key), at, fill, ink, 11, anchor="midleft")


def button(ui: Ui, rect: FRect, it: Button, *, bare: bool = False, name: str = "") -> None:
    """A `bare` one shows only its icon. A `name` tells apart buttons that have one label."""
    pen = ui.pen
    size = 16 if it.primary else 13.5
    icon, words = 22 * bool(it.icon), 0 if bare else pen.width(it.label, size, it.primary)
    key = as_labelled(it.key)
    cap = pen.chip_size(key, 11)[0] + 8 if it.key and not bare and it.key not in ui.lent else 0
    cap = cap if icon + words + cap + 12 <= rect.width else 0
    named = ""
    if bare or (it.key and not cap):
        named = f"{it.label} ({key})" if it.key else it.label
    hovered = ui.add(
        Hotspot(name or it.label, rect, it.press, it.why_not or "\n".join(filter(None, (named, it.tip))))
    )
    if it.key:
        ui.key(it.key, it.press)
    fill, ink = (theme.ON_TARGET, theme.INK) if it.primary else (theme.RAISED, theme.TEXT)
    if it.why_not:
        fill, ink = theme.CARD, theme.FAINT
    elif it.on:
        fill = theme.SELECTED
    pen.box(
        rect, mix(fill, theme.TEXT, 0.12 * (hovered and not it.why_not)), 7, theme.ACCENT if it.on else None
    )
    left = rect.centerx - (16 if bare else min(rect.width - 8, icon + words + cap)) / 2
    if it.icon:
        draw_icon(pen, it.icon, (left + 8, rect.centery), 15, ink)
    if not bare:
        drawn = pen.text(
            it.label, (left + icon, rect.centery), size, ink, bold=it.primary, room=rect.width - icon - 8
        )
        if cap:
            keycap(pen, it.key, (drawn.right + 8, rect.centery), mix(fill, ink, 0.16), ink)


def split(rect: FRect, shares: list[float], gap: float = 6) -> list[FRect]:
    """Side by side."""
    unit, left, parts = (rect.width - gap * (len(shares) - 1)) / (sum(shares) or 1), rect.left, []
    for share in shares:
        parts.append(FRect(left, rect.top, unit * share, rect.height))
        left += unit * share + gap
    return parts


def card(ui: Ui, spot: Hotspot, selected: bool = False, fill: Colour = theme.CARD) -> bool:
    """Say whether the mouse is over it."""
    hovered = ui.add(spot)
    fill = mix(theme.SELECTED if selected else fill, theme.TEXT, 0.06 * (hovered and spot.click is not None))
    ui.pen.box(spot.rect, fill, 6, theme.ACCENT if selected else None)
    return hovered


def switch(pen: Pen, centre: Point, on: bool) -> None:
    pen.box(FRect(0, 0, 34, 18).move_to(center=centre), theme.ACCENT if on else theme.DIVIDER, 9)
    pen.disc((centre[0] + (8 if on else -8), centre[1]), 7, theme.TEXT if on else theme.MUTED)


def segments(
    ui: Ui, rect: FRect, name: str, options: Mapping[T, str], chosen: T, choose: Callable[[T], object]
) -> None:
    """One of a few."""
    pen = ui.pen
    pen.box(rect, theme.CARD, 6)
    parts = split(rect, [pen.width(label, 12.5, True) + 14 for label in options.values()], 0)
    for part, (option, label) in zip(parts, options.items(), strict=True):
        on, hovered = option == chosen, ui.add(Hotspot(f"{name}: {label}", part, partial(choose, option)))
        if on or hovered:
            pen.box(part, theme.SELECTED if on else theme.RAISED, 6, theme.ACCENT if on else None)
        pen.text(
            label,
            part.center,
            12.5,
            theme.TEXT if on else theme.MUTED,
            bold=on,
            anchor="center",
            room=part.width - 4,
        )


def stepper(
    ui: Ui,
    rect: FRect,
    text: str,
    less: Button,
    more: Button,
    *,
    wide: float,
    size: float = 14,
    ink: Colour = theme.TEXT,
) -> None:
    """A figure between two arrows. Its room is `wide` times an arrow's."""
    left, middle, right = split(rect, [1, wide, 1])
    ui.pen.text(text, middle.center, size, ink, bold=True, anchor="center", room=middle.width + 12)
    button(ui, left, less._replace(icon="left"), bare=True)
    button(ui, right, more._replace(icon="right"), bare=True)


def opener(label: str, path: Path, key: str = "") -> Button:
    """Opens a file or a folder in the system's own program. With a key, it is the main button."""
    return Button(label, partial(webbrowser.open, path.absolute().as_uri()), key, primary=bool(key))


def field(ui: Ui, rect: FRect, name: str, it: Field, empty: str = "") -> None:
    FieldBox(ui, rect, it).draw(name, empty)


def controls(ui: Ui) -> list[FRect]:
    """What can be clicked, apart from such wide ground as the table."""
    return [spot.rect for spot in ui.spots if (spot.click or spot.field) and 0 < spot.rect.height < TALLEST]


def place_beside(size: Point, about: FRect, area: FRect, avoid: Sequence[FRect]) -> FRect:
    """For a tip: the nearest place that covers nothing to be avoided, or else the one that covers least."""
    below = FRect((about.left, about.bottom + 6), size)
    above = below.move_to(bottom=about.top - 6)
    places = [
        start.move(STEP * across, STEP * down * way).clamp(area.inflate(-8, -8))
        for start, way in ((below, 1), (above, -1))
        for down in range(-2, 6)
        for across in range(-18, 13)
    ]

    def cost(place: FRect) -> tuple[float, float]:
        covered = (place.clip(avoid[index]) for index in place.collidelistall(avoid))
        # Sideways is cheaper: further down a panel lie the figures that its controls change.
        distance = abs(place.x - below.x) + 8 * min(abs(place.y - each.y) for each in (below, above))
        return sum(each.width * each.height for each in covered), distance

    return min(places, key=cost)


def callout(
    pen: Pen, text: str, near: Point, edge: Colour = theme.FAINT, avoid: Sequence[FRect] = ()
) -> None:
    """A few lines beside a point, kept in the window. The first of several paragraphs is bold."""
    parts = text.split("\n")
    lines = [
        (line, len(parts) > 1 and not index)
        for index, part in enumerate(parts)
        for line in pen.wrap(part, 330, 13, True)
    ]
    width = max((pen.width(line, 13, bold) for line, bold in lines), default=0) + 22
    pointer = FRect(near[0] - 4, near[1] - 8, 18, 22)
    rect = place_beside((width, 18 * len(lines) + 14), pointer.move(18, 0), pen.area, [pointer, *avoid])
    pen.box(rect, mix(theme.BACKDROP, edge, 0.12), 6, edge)
    for index, (line, bold) in enumerate(lines):
        pen.text(line, (rect.left + 11, rect.top + 16 + 18 * index), 13, bold=bold)
