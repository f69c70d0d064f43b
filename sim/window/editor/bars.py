"""The editor's top bar, and the strip above its table."""

from collections.abc import Sequence
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.pen import Pen
from sim.table.terrain import Point
from sim.window.bars import TOP, draw_bar
from sim.window.editor.hooks import SurveyWords
from sim.window.editor.table import EditorTable
from sim.window.editor.work import SNAPS, Work
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import Button, button, segments, switch
from sim.words import percent


def draw_top(ui: Ui, work: Work, groups: Sequence[Sequence[Button]]) -> None:
    pen = ui.pen
    left = draw_bar(pen, "Editor")
    right = draw_buttons(ui, groups)
    path = work.document.path
    name = path.name if path else work.scenario.name
    left = pen.text(name, (left, TOP / 2), 15, theme.SOFT, room=right - left - 90).right
    if work.unsaved:
        fill = theme.mix(theme.CARD, theme.OBSTRUCTED, 0.2)
        pen.chip("unsaved", (left + 10, TOP / 2), fill, theme.OBSTRUCTED, 11, anchor="midleft")


def draw_buttons(ui: Ui, groups: Sequence[Sequence[Button]]) -> float:
    """At the right of the top bar. Every other group shows only its icons. Returns where the room ends."""
    right = ui.pen.area.right - 8
    for index, group in reversed(list(enumerate(groups))):
        for each in reversed(group):
            bare = index % 2 == 1
            wide = 34 if bare else _width(ui.pen, each)
            button(ui, FRect(right - wide, 7, wide, 30), each, bare=bare)
            right -= wide + 4
        right -= 16
    return right


def _width(pen: Pen, it: Button) -> float:
    return pen.width(it.label, 16 if it.primary else 13.5, it.primary) + (52 if it.icon else 28)


def draw_strip(table: EditorTable, ui: Ui, rect: FRect) -> None:
    """The snap, and the switch for the game's survey."""
    work, pen, y = table.work, ui.pen, rect.top + 24
    pen.box(rect, theme.BACKDROP)
    label = pen.text("Snap", (rect.left + 30, y), 13, theme.SOFT)
    snap = partial(setattr, work, "snap")
    segments(ui, FRect(label.right + 10, y - 14, 190, 28), "Snap", SNAPS[work.table.unit], work.snap, snap)
    if words := work.forces.survey_words:
        _draw_survey_switch(table, ui, (rect.right - 18, y), words)


def _draw_survey_switch(table: EditorTable, ui: Ui, right: Point, words: SurveyWords) -> None:
    found = table.survey.value
    size = table.work.table
    if found and found.clear.is_empty:
        text, ink = words.none, theme.HIT
    else:
        share = percent(found.clear.area / size.width / size.depth, 0) if found else "…"
        text, ink = f"{words.name}: {share} of the table", theme.ON_TARGET
    used = ui.pen.text(text, right, 13, ink, anchor="midright")
    switch(ui.pen, (used.left - 26, right[1]), table.show_survey)
    flip = partial(setattr, table, "show_survey", not table.show_survey)
    ui.add(
        Hotspot(
            words.name, FRect(used.left - 46, right[1] - 14, used.width + 46, 28), flip, f"{words.tip} (L)"
        )
    )
    ui.key("L", flip)
