"""The referee's tools: move or change any unit."""

from sim.draw import theme
from sim.draw.theme import side_ink
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.rules.referee import Change, PlaceUnit, adjustable
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Unit
from sim.games.massed.window.tool import Tool
from sim.games.massed.wording import value_in_words
from sim.window.column import Column
from sim.window.play.refereeing import Referee


class Refereeing(Tool, Referee[Massed]):
    hint = "Click any unit, then a spot to move it to. The game waits."

    def unit(self) -> Unit | None:
        return next((each for each in self.state.on_table if each.name == self.desk.selected), None)

    def placing(self) -> PlaceUnit | None:
        unit = self.unit()
        to = self.desk.pointer
        return PlaceUnit(unit.name, to) if unit and to and not self.desk.pointed else None

    def over(self, board: MassedBoard) -> None:
        if order := self.placing():
            if reason := self.keep("refusal", order, lambda: order.refusal(self.state)):
                board.labels.say(reason, board.at(order.to))
            else:
                board.draw_ghost(order.placed(self.state))

    def rulings(self, column: Column) -> None:
        if (unit := self.unit()) is None:
            column.text("Click a unit, on the table or in the roster.", theme.MUTED)
            return
        column.heading(unit.name, "click the table to move it", side_ink(unit.side))
        for what, (value, _, _) in adjustable(self.state, unit).items():
            less, more = (Change(unit.name, what, value + step) for step in (-1, 1))
            self.stepper(column, what.capitalize(), value_in_words(what, value), less, more)
        column.y += 6
