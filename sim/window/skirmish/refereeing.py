"""The referee's tools: move or change a model, and type in real dice."""

from pygame import FRect

from sim.dice.sources import Ask
from sim.draw import theme
from sim.draw.marks import draw_aim, draw_arrow
from sim.draw.skirmish.board import Board
from sim.errors import Refused
from sim.skirmish.events import Aimed, Fired
from sim.skirmish.models import Craft, Fighter
from sim.skirmish.referee import CHARACTERISTICS, Change, Place, adjustable
from sim.skirmish.state import Skirmish
from sim.table.terrain import Spot, bearing_to
from sim.window.column import Column
from sim.window.play.real_dice import Referee, TypingDice
from sim.window.skirmish.describe import characteristic, show_model
from sim.window.skirmish.tool import Desk, Tool
from sim.window.ui import Field
from sim.window.widgets import Button, button, field, split
from sim.words import degrees

LABELS = {"empty": "No ammo", "acted": "Has acted", "out": "Out of action", "damage": "Hull lost"}


class Refereeing(Tool, Referee[Skirmish]):
    hint = "Click any model, then a spot to move it to. The game waits."

    def model(self) -> Fighter | Craft | None:
        return self.state.fighters.get(self.desk.selected) or self.state.craft.get(self.desk.selected)

    def placing(self) -> Place | None:
        model = self.model()
        orders = (
            [Place(model.name, spot) for spot in self.desk.spots()] if model and not self.desk.pointed else []
        )
        return min(orders, key=lambda each: bool(each.refusal(self.state)), default=None)

    def click(self) -> None:
        if order := self.placing():
            self.match.give(order)
        else:
            super().click()

    def over(self, board: Board) -> None:
        if (order := self.placing()) and (model := self.model()):
            if reason := order.refusal(self.state):
                board.labels.say(reason, board.at(order.to))
            elif isinstance(model, Fighter):
                board.draw_fighter(model, order.to, dimmed=True)
            else:
                board.draw_craft(model, order.to, opacity=0.6)

    def rulings(self, column: Column) -> None:
        if model := self.model():
            show_model(column, self.state, model, "Click the table to move it")
            self._show_changes(column, model)
        else:
            column.text("Click a model, on the table or in the roster.", theme.MUTED)

    def _show_changes(self, column: Column, model: Fighter | Craft) -> None:
        known = adjustable(model)
        flags = [
            what for what, (_, *span) in known.items() if span == [0, 1] and what not in ("wounds", "damage")
        ]
        numbers = [what for what in known if what not in flags]
        for first in range(0, len(flags), 3):
            row = flags[first : first + 3]
            column.buttons(
                *(
                    self.order(
                        LABELS.get(what, what.capitalize()),
                        Change(model.name, what, not known[what][0]),
                        on=bool(known[what][0]),
                    )
                    for what in row
                )
            )
        for first in range(0, len(numbers), 2):
            for rect, what in zip(
                split(column.take(28, 4), [1, 1], 14), numbers[first : first + 2], strict=False
            ):
                label = (
                    characteristic(what) if what in CHARACTERISTICS else LABELS.get(what, what.capitalize())
                )
                value, pen = int(known[what][0]), column.pen
                pen.text(label, rect.midleft, 13, theme.SOFT, room=rect.width - 90)
                pen.text(str(value), (rect.right - 43, rect.centery), 14, bold=True, anchor="center")
                for step, left, icon in (-1, rect.right - 86, "left"), (1, rect.right - 28, "right"):
                    order = self.order(
                        f"{label} {step:+d}", Change(model.name, what, value + step), icon=icon
                    )
                    button(column.ui, FRect(left, rect.top, 28, 28), order, bare=True)
        column.y += 6


class TypingScatter(Tool, TypingDice[Skirmish]):
    """Shows what is being rolled for, and takes bearings as well as dice."""

    def __init__(self, desk: Desk, ask: Ask) -> None:
        super().__init__(desk, ask)
        self.bearing = Field(allowed="0123456789.", longest=6)
        self.hint = self.hint if ask.dice else "Type the bearing, or click where it points."
        desk.ui.focus = None if ask.dice else self.bearing

    def origin(self) -> Spot | None:
        """Where the scatter starts."""
        events = (each for each in reversed(self.match.events(-1)) if isinstance(each, Aimed | Fired))
        return next((each.aim if isinstance(each, Aimed) else each.end for each in events), None)

    def pointed_bearing(self) -> float | None:
        origin, pointer = self.origin(), self.desk.pointer
        return round(bearing_to(origin, pointer)) if origin and pointer and not self.ask.dice else None

    def click(self) -> None:
        if (bearing := self.pointed_bearing()) is not None:
            self.match.answer(float(bearing))

    def over(self, board: Board) -> None:
        command = self.match.entries[-1].command
        if aim := next(filter(None, (getattr(command, name, None) for name in ("lz", "aim", "at"))), None):
            draw_aim(board.pen, board.at(aim), 11, theme.ON_TARGET)
        if (
            (bearing := self.pointed_bearing()) is not None
            and (origin := self.origin())
            and self.desk.pointer
        ):
            draw_arrow(board.pen, board.at(origin), board.at(self.desk.pointer), theme.CREAM)
            board.flag(degrees(bearing), self.desk.pointer)

    def _enter_bearing(self) -> None:
        text = self.bearing.text
        if not text.replace(".", "", 1).isdigit() or float(text) > 360:
            self.desk.ui.focus = self.bearing
            raise Refused("A bearing is a number from 0 to 360, clockwise from the top of the table.")
        self.match.answer(float(text))

    def entry(self, column: Column) -> None:
        if self.ask.dice:
            super().entry(column)
        else:
            left, right = split(column.take(32), [1, 1])
            field(column.ui, left, "Bearing", self.bearing, "0 to 360")
            button(column.ui, right, Button("Use it", self._enter_bearing, "Enter"))
