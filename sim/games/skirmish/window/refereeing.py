"""The referee's tools: move or change any model, overrule sight, and change the support."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.referee import (
    CHARACTERISTICS,
    YES_OR_NO,
    Change,
    ChangeHQ,
    ChangeSupportAmmo,
    PlaceModel,
    Ruling,
    adjustable,
    adjustable_on_hq,
)
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.describe import characteristic, show_model
from sim.games.skirmish.window.overruling import show_sight
from sim.games.skirmish.window.tool import Desk, Tool
from sim.orbit.comms import WEATHER
from sim.window.column import Column
from sim.window.play.refereeing import Referee
from sim.window.widgets import Button, button, segments, split

LABELS = {"empty": "No ammo", "acted": "Has acted", "out": "Out of action", "damage": "Hull lost"}
LABELS |= {"communications": "Comms"}
AMMO = {False: "Loaded", True: "Empty"}
TABS = {"models": "Models", "sight": "Sight and cover", "support": "Support"}
HINTS = {
    "models": "Click any model, then a spot to move it to. The game waits.",
    "sight": "Click a fighter, then say what it sees. The game waits.",
    "support": "The game waits.",
}


class Refereeing(Tool, Referee[Skirmish]):
    for_setting_up = ("hq.", "ship.", "pilot.", "pod.radius", "pod.height", "pod.seats")

    def __init__(self, desk: Desk, tab: str = "models") -> None:
        super().__init__(desk)
        self.tab = tab

    def update(self) -> None:
        self.hint = HINTS[self.tab]

    def model(self) -> Fighter | Craft | None:
        return self.state.fighters.get(self.desk.selected) or self.state.craft.get(self.desk.selected)

    def placing(self) -> PlaceModel | None:
        model = self.model()
        return self.at_pointer(partial(PlaceModel, model.name)) if model and self.tab == "models" else None

    def over(self, board: SkirmishBoard) -> None:
        if (order := self.placing()) and (model := self.model()):
            if reason := order.refusal(self.state):
                board.labels.say(reason, board.at(order.to))
            elif isinstance(model, Fighter):
                board.draw_fighter(model, order.to, dimmed=True)
            else:
                board.draw_craft(model, order.to, opacity=0.6)

    def rulings(self, column: Column) -> None:
        segments(column.ui, column.take(30, 8), "Referee", TABS, self.tab, partial(setattr, self, "tab"))
        if self.tab == "sight":
            show_sight(self, column)
        elif self.tab == "support":
            self._show_support(column)
        elif model := self.model():
            show_model(column, self.state, model, "Click the table to move it")
            self._show_changes(column, model)
        else:
            column.text("Click a model, on the table or in the roster.", theme.MUTED)

    def _show_changes(self, column: Column, model: Fighter | Craft) -> None:
        self._show_values(column, adjustable(model), partial(Change, model.name))

    def _show_support(self, column: Column) -> None:
        rules = self.state.rules
        column.heading("Interference")
        switches = []
        for name in WEATHER:
            on = rules.values[name] == "on"
            flip = partial(self.change_setting, name, not on)
            switches.append(Button(name.capitalize(), flip, on=on, tip=rules.settings[name].about))
        column.buttons(*switches, height=28)
        for index, side in enumerate(self.state.sides):
            if side.hq is None:
                continue
            column.heading(side.hq.name, side.name, theme.side_ink(index))
            self._show_values(column, adjustable_on_hq(side.hq), partial(ChangeHQ, index), f"{side.name}: ")
            for battery in side.hq.batteries:
                name = battery.name.capitalize()
                choose = partial(self._set_ammo, index, battery.name)
                segments(
                    column.ui,
                    column.labelled(name, room=200),
                    f"{side.name}: {name}",
                    AMMO,
                    battery.empty,
                    choose,
                )

    def _set_ammo(self, side: int, weapon: str, empty: bool) -> None:
        if empty != self.state.battery(side, weapon).empty:
            self.match.give(ChangeSupportAmmo(side, weapon, empty))

    def _show_values(
        self,
        column: Column,
        known: Mapping[str, tuple[float, int, int]],
        change: Callable[[str, int], Ruling],
        whose: str = "",
    ) -> None:
        """Switches, three to a row, and then numbers in pairs. `whose` tells apart like controls."""
        flags = [what for what in known if what in YES_OR_NO]
        numbers = [what for what in known if what not in flags]
        for first in range(0, len(flags), 3):
            row = flags[first : first + 3]
            for rect, what in zip(split(column.take(28, 4), [1] * len(row)), row, strict=True):
                on = bool(known[what][0])
                order = self.order(_label(what), change(what, int(not on)), on=on)
                button(column.ui, rect, order, name=whose + order.label)
        for first in range(0, len(numbers), 2):
            row = numbers[first : first + 2]
            for rect, what in zip(split(column.take(28, 4), [1, 1], 14), row, strict=False):
                label, value, pen = _label(what), int(known[what][0]), column.pen
                pen.text(label, rect.midleft, 13, theme.SOFT, room=rect.width - 90)
                pen.text(str(value), (rect.right - 43, rect.centery), 14, bold=True, anchor="center")
                for step, left, icon in (-1, rect.right - 86, "left"), (1, rect.right - 28, "right"):
                    order = self.order(f"{whose}{label} {step:+d}", change(what, value + step), icon=icon)
                    button(column.ui, FRect(left, rect.top, 28, 28), order, bare=True)
        column.y += 4


def _label(what: str) -> str:
    return characteristic(what) if what in CHARACTERISTICS else LABELS.get(what, what.capitalize())


def overrule_button(desk: Desk) -> Button:
    """Leads from a shot to the referee's rulings on sight."""
    tip = "At a real table the eye beats the drawing: say what this fighter sees, for one shot."
    return Button("Overrule sight", lambda: desk.open(Refereeing(desk, "sight")), icon="eye", tip=tip)
