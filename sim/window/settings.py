"""The control for one switch or number."""

import re
from collections.abc import Callable
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.engine.rulebook import Setting, Value, shown
from sim.window import boxes
from sim.window.column import Column, chips
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import Button, button, segments, split

Choose = Callable[[object], object]
NUMBER, EXTRA, TALL, LINE, GAP = 124, 64, 28, 17, 8
LEAST_WORDS = 190  # points that a setting's words need, if its choices are to sit beside them


def draw_setting(
    column: Column, setting: Setting, value: Value, choose: Choose, extra: Button | None = None
) -> None:
    """Its words, marked if it is not at its default, with its control beside them or else under them."""
    ui, pen = column.ui, column.pen
    room = column.rect.width
    if extra:
        room -= EXTRA + GAP
    wide = sum(pen.width(each, 12.5, True) + 22 for each in setting.choices) or NUMBER
    beside = not setting.choices or room - wide >= LEAST_WORDS
    if beside:
        room -= wide + GAP
    lines = pen.wrap(setting.about, room, 13)
    row = column.take(max(TALL, LINE * len(lines)), 6 if beside else 0)
    if beside and not row.colliderect(pen.area):  # a long list is mostly out of sight
        return
    tip = f"{setting.name}\nNormally {shown(setting.default)}."
    ui.add(Hotspot(setting.name, FRect(row.topleft, (room, row.height)), tip=tip))
    ink = theme.TEXT if value == setting.default else theme.OBSTRUCTED
    for nth, line in enumerate(lines):
        pen.text(line, (row.left, row.centery + LINE * (nth - (len(lines) - 1) / 2)), 13, ink)
    if extra:
        place = FRect(0, 0, EXTRA, TALL).move_to(midright=row.midright)
        button(ui, place, extra, name=f"{extra.label} {setting.name}")
    control = FRect(row.left + room + GAP, row.centery - TALL / 2, wide, TALL)
    options = {each: each for each in _in_order(setting.choices)}
    if not options:
        _draw_number(ui, control, setting, float(value), choose)
    elif beside:
        segments(ui, control, setting.name, options, str(value), choose)
    else:
        chips(column, setting.name, options, [str(value)], choose)


def _in_order(choices: tuple[str, ...]) -> list[str]:
    """A switch lists its default first, but dice read better by their number of sides."""
    dice = [each for each in choices if re.fullmatch(r"d\d+", each)]
    others = [each for each in choices if each not in dice]
    return sorted(dice, key=lambda each: int(each[1:])) + others


def _draw_number(ui: Ui, rect: FRect, setting: Setting, value: float, choose: Choose) -> None:
    """A box to type in, between two arrows."""

    def arrow(verb: str, by: float, icon: str, limit: str) -> Button:
        to = min(setting.high, max(setting.low, value + by))
        while to in setting.never:
            to += by
        why_not = f"That is the {limit} it can be." if to == value else None
        return Button(f"{verb} {setting.name}", partial(choose, to), why_not=why_not, icon=icon)

    step = step_of(setting)
    left, middle, right = split(rect, [1, 2, 1], 4)
    button(ui, left, arrow("Lower", -step, "left", "least"), bare=True)
    tip = f"Type a number from {shown(setting.low)} to {shown(setting.high)}."
    boxes.box(ui, middle, f"Type {setting.name}", shown(value), choose, tip=tip)
    button(ui, right, arrow("Raise", step, "right", "most"), bare=True)


def step_of(setting: Setting) -> float:
    """How far an arrow moves a number, to suit its range."""
    if setting.low == 0 and setting.high in (359, 360):  # a bearing
        return 15
    if isinstance(setting.default, int):
        return 1
    return 0.25 if setting.high <= 3 else 0.5
