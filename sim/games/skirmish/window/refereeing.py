"""The referee's tools: move or change any model."""

from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.referee import CHARACTERISTICS, Change, PlaceModel, adjustable
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.describe import characteristic, show_model
from sim.games.skirmish.window.tool import Tool
from sim.window.column import Column
from sim.window.play.refereeing import Referee
from sim.window.widgets import button, split

LABELS = {"empty": "No ammo", "acted": "Has acted", "out": "Out of action", "damage": "Hull lost"}


class Refereeing(Tool, Referee[Skirmish]):
    hint = "Click any model, then a spot to move it to. The game waits."

    def model(self) -> Fighter | Craft | None:
        return self.state.fighters.get(self.desk.selected) or self.state.craft.get(self.desk.selected)

    def placing(self) -> PlaceModel | None:
        model = self.model()
        return self.at_pointer(partial(PlaceModel, model.name)) if model else None

    def over(self, board: SkirmishBoard) -> None:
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
