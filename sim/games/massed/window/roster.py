"""The left panel: the score, both armies and the objectives."""

from collections.abc import Mapping
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.draw.theme import mix, side_ink
from sim.games.massed.draw.board import status, tint_of
from sim.games.massed.draw.figures import draw_stand
from sim.games.massed.draw.pieces import counters_width, draw_counters, draw_order
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.victory import claims, fate, holder
from sim.games.massed.rules.units import Order, Unit
from sim.games.massed.window.describe import dossier
from sim.games.massed.window.tool import Desk
from sim.window.column import Column, scrolling
from sim.window.play.tool import Tool
from sim.window.ui import Hotspot
from sim.window.widgets import card
from sim.words import count

BAR = 84
COUNTER = 17
HEADING = 28
GONE = 20
LOWEST, TALLEST = 23, 32  # a unit's row, which shrinks so that both armies fit
OBJECTIVE = 21
MOST_OBJECTIVES = 4  # in view at once


def fill_roster(column: Column, desk: Desk, tool: Tool[Massed], orders: Mapping[str, Order | None]) -> None:
    state = desk.match.shown
    spent = tool.spent()
    gone = len(state.units) - len(state.on_table)
    room = column.rect.height - 2 * HEADING - gone * (GONE + 2)
    height = min(TALLEST, max(LOWEST, room // max(1, len(state.on_table)) - 2))
    for side in desk.match.viewer, 1 - desk.match.viewer:
        column.heading(state.sides[side].name, count(state.sides[side].points, "point"), side_ink(side))
        for unit in sorted(state.army(side), key=lambda each: not each.models):
            rect = column.take(height if unit.models else GONE, 2)
            spot = Hotspot(f"Roster: {unit.name}", rect, partial(tool.pick, unit) if unit.models else None)
            if column.ui.hovered and column.ui.hovered.name == spot.name:
                spot = spot._replace(tip=dossier(state, unit))
                desk.pointed_in_list = unit.name
            card(column.ui, spot, unit.name == desk.selected)
            if unit.models:
                _unit(
                    column,
                    rect,
                    unit,
                    orders.get(unit.name, unit.order),
                    unit.name in spent,
                    tint_of(state, unit),
                )
            else:
                _gone(column, rect, unit)


def _unit(column: Column, rect: FRect, unit: Unit, order: Order | None, spent: bool, tint: int) -> None:
    pen = column.pen
    dimmed = spent or unit.falling_back
    draw_stand(pen, (rect.left + 18, rect.centery), rect.height * 0.37, unit.side, unit.kind, 0, dimmed, tint)
    draw_order(pen, (rect.right - 16, rect.centery), 19, order, spent)
    right = rect.right - 32 - counters_width(unit.counters, COUNTER)
    draw_counters(pen, (right, rect.centery), COUNTER, unit.counters)
    if told := status(unit):
        fill = mix(theme.CARD, told[1], 0.2)
        right = pen.chip(told[0], (right - 3, rect.centery), fill, told[1], 9.5, anchor="midright").left
    left = rect.left + 37
    ink = theme.MUTED if spent else theme.TEXT
    pen.text(unit.name, (left, rect.centery - 4), 12.5, ink, bold=True, room=right - left - 4)
    pitch = min(BAR / len(unit.stands), 8.4)
    colour = theme.HIT if unit.broken else theme.OBSTRUCTED if unit.tested else theme.ON_TARGET
    for index in range(len(unit.stands)):
        pip = FRect(left + index * pitch, rect.centery + 5.5, max(1.5, pitch - 2), 3)
        pen.box(pip, colour if index < unit.models else theme.DIVIDER)
    pen.text(str(unit.models), (left + len(unit.stands) * pitch + 3, rect.centery + 7), 9.5, theme.MUTED)


def _gone(column: Column, rect: FRect, unit: Unit) -> None:
    pen = column.pen
    draw_icon(pen, "undo" if unit.routed else "skull", (rect.left + 18, rect.centery), 12, theme.FAINT)
    told = pen.text(fate(unit)[0], (rect.right - 8, rect.centery), 11.5, theme.HIT, anchor="midright")
    pen.text(unit.name, (rect.left + 37, rect.centery), 12.5, theme.MUTED, room=told.left - rect.left - 42)


def objectives_height(state: Massed) -> float:
    rows = min(MOST_OBJECTIVES, len(state.scenario.objectives))
    return HEADING + rows * OBJECTIVE if rows else 0


def fill_objectives(column: Column, state: Massed) -> None:
    """They stay in view beneath the armies, however long those are."""
    if state.scenario.objectives:
        column.heading("Objectives", "stands near")
        with scrolling(column.ui, "objectives", column.take(objectives_height(state) - HEADING)) as rows:
            _objectives(rows, state)


def _objectives(column: Column, state: Massed) -> None:
    pen = column.pen
    for objective in state.scenario.objectives:
        rect = column.take(OBJECTIVE, 0)
        side = holder(state, objective)
        draw_icon(
            pen, "flag", (rect.left + 10, rect.centery), 13, theme.MUTED if side is None else side_ink(side)
        )
        name = pen.text(objective.name, (rect.left + 26, rect.centery), 13, room=rect.width - 145)
        pen.text(f"{objective.points} a turn", (name.right + 8, rect.centery), 12, theme.MUTED)
        pen.text("–", (rect.right - 30, rect.centery), 13, theme.FAINT, anchor="center")
        for each, many in enumerate(claims(state, objective)):
            at = rect.right - 48 + 36 * each, rect.centery
            pen.text(
                str(many), at, 13, side_ink(each) if many else theme.FAINT, bold=each == side, anchor="center"
            )
