"""The bar above the table, and the hints below it."""

from collections.abc import Sequence

from pygame import FRect

from sim.catalogue import game_of
from sim.draw import theme
from sim.draw.logo import draw_logo
from sim.draw.pen import Pen
from sim.draw.theme import side_ink
from sim.draw.tokens import draw_token
from sim.engine.battle import Battle
from sim.window.keys import as_labelled
from sim.window.ui import Action, Ui
from sim.window.widgets import Button, button, keycap

TOP, BOTTOM = 44, 28
LEFT, RIGHT, PAD = 324, 420, 17  # the side panels
OPEN_ENDED = 30  # a turn limit as far off as a lesson's is not shown


def panels(whole: FRect, left: float = LEFT, right: float = RIGHT) -> tuple[FRect, FRect, FRect]:
    """The left panel, the middle and the right panel, between the bars."""
    height = whole.height - TOP - BOTTOM
    middle = FRect(left, TOP, whole.width - left - right, height)
    return FRect(0, TOP, left, height), middle, FRect(middle.right, TOP, right, height)


def draw_bar(pen: Pen, title: str = "") -> float:
    """The top bar, with its badge and any title. Returns where further words may start."""
    pen.box(FRect(0, 0, pen.area.width, TOP), theme.CARD)
    draw_logo(pen, FRect(0, 0, 136, TOP))
    return pen.text(title, (150, TOP / 2), 16, bold=True).right + 14


def undo_buttons(
    undo: Action, can_undo: bool, redo: Action, can_redo: bool, busy: str | None = None
) -> list[Button]:
    no_undo = None if can_undo else "There is nothing to undo."
    no_redo = None if can_redo else "There is nothing to redo."
    return [
        Button("Undo", undo, "Ctrl Z", busy or no_undo, icon="undo"),
        Button("Redo", redo, "Ctrl Y", busy or no_redo, icon="redo"),
    ]


def draw_top_buttons(ui: Ui, buttons: Sequence[Button]) -> float:
    """Returns where they begin."""
    right = ui.pen.area.width - 8
    for each in reversed(buttons):
        right -= 38
        button(ui, FRect(right + 4, 7, 34, 30), each, bare=True)
    return right


def draw_top(ui: Ui, state: Battle, bot: bool, buttons: Sequence[Button]) -> None:
    pen, game = ui.pen, game_of(state.scenario)
    draw_bar(pen)
    right = draw_top_buttons(ui, buttons)
    aside = "game over" if state.result else state.phase  # such as deployment, which is in no turn
    phases = (aside,) if aside and aside not in game.phases else game.phases
    start = right - 16 - phases_width(pen, game.phases)
    # The scenario's name gives way to the sides' names.
    longest = min(190, max(pen.width(side.name, 14, True) for side in state.sides))
    room = start - longest - 320
    middle = TOP / 2
    left = 150.0
    if room > 60:
        left = pen.text(state.scenario.name, (left, middle), 15, bold=True, room=room).right + 22
    turn = f"{game.turn} {state.turn}" if state.turn else "Set-up"
    left = pen.text(turn, (left, middle), 16, bold=True).right + 6
    last = game.last_turn(state)
    turns = f"of {last}" if state.turn > 0 and last < OPEN_ENDED else ""
    left = pen.text(turns, (left, middle + 1), 14, theme.MUTED).right + 26
    draw_token(pen, (left, middle), 10, state.side, "bot" if bot else "person")
    name = state.sides[state.side].name
    pen.text(name, (left + 17, middle), 14, side_ink(state.side), bold=True, room=start - left - 20)
    draw_phases(pen, phases, phases.index(state.phase) if state.phase in phases else 0, state.side, start)


def phases_width(pen: Pen, phases: Sequence[str]) -> float:
    return sum(pen.width(each.capitalize(), 13, True) + 20 for each in phases)


def draw_phases(pen: Pen, phases: Sequence[str], now: int, side: int, left: float) -> None:
    for index, phase in enumerate(phases):
        wide = pen.width(phase.capitalize(), 13, True) + 18
        fill = theme.SIDES[side] if index == now else theme.RAISED if index < now else theme.PANEL
        corners = [(0, 9), (wide - 2, 9), (wide + 7, 22), (wide - 2, 35), (0, 35), (9, 22)]
        pen.polygon([(left + x, y) for x, y in corners], fill)
        ink = theme.INK if index == now else theme.SOFT if index < now else theme.MUTED
        pen.text(
            phase.capitalize(), (left + wide / 2 + 5, TOP / 2), 13, ink, bold=index == now, anchor="center"
        )
        left += wide + 2


def draw_hints(ui: Ui, sentence: str) -> None:
    pen = ui.pen
    bar = FRect(0, pen.area.height - BOTTOM, pen.area.width, BOTTOM)
    pen.box(bar, theme.CARD)
    pen.disc((20, bar.centery), 4, theme.ON_TARGET)
    used = pen.text(sentence, (32, bar.centery), 13.5, room=bar.width / 2).right + 20
    widths = {
        key: pen.chip_size(as_labelled(key), 11)[0] + pen.width(does, 12.5) + 22
        for key, does in ui.hints.items()
    }
    while sum(widths.values()) > bar.width - used:
        widths.popitem()
    left = bar.right - sum(widths.values())
    for key, width in widths.items():
        cap = keycap(pen, key, (left, bar.centery))
        pen.text(ui.hints[key], (cap.right + 6, bar.centery), 12.5, theme.MUTED)
        left += width
