"""Choosing a psyker's victim."""

from collections.abc import Mapping
from functools import partial

from sim.draw import theme
from sim.draw.theme import Colour
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.draw.figures import draw_stand
from sim.games.massed.draw.traces import draw_line_of_fire
from sim.games.massed.odds import chance_to_fail
from sim.games.massed.rules.fighting.psychic import Terrify, resisting_check, victims
from sim.games.massed.rules.units import Unit
from sim.games.massed.window.tool import Activating
from sim.games.massed.wording import needs
from sim.window.column import Column
from sim.window.widgets import Button
from sim.words import count, percent


class Terrifying(Activating):
    hint = "Click the enemy that must check its morale."

    def victims(self) -> list[Unit]:
        return self.keep("victims", self.unit.name, partial(victims, self.state, self.unit))

    def fails(self, target: Unit) -> str:
        return percent(chance_to_fail(self.state.rules, target), 0)

    def aim(self, enemy: Unit) -> None:
        self.match.give(Terrify(self.unit.name, enemy.name))

    def lit(self) -> Mapping[str, Colour]:
        return {each.name: theme.OVERSHOOT for each in self.victims()}

    def panel(self, column: Column) -> None:
        column.title(f"Psychic attack by {self.unit.name}")
        column.byline("One enemy must check its morale, or fall back next turn.")
        column.heading("In reach", "falls back")
        for each in self.victims():
            check = resisting_check(self.state.rules, each.morale, each.counters)
            about = (
                f"{count(each.models, 'stand')}, {count(each.counters, 'counter')}: it needs {needs(check)}"
            )
            at, hovered = column.item(each.name, about, partial(self.aim, each), note=self.fails(each))
            draw_stand(column.pen, at, 12, each.side, each.kind)
            if hovered:
                self.desk.pointed_in_list = each.name

    def footer(self) -> list[list[Button]]:
        return [self.holding()]

    def over(self, board: MassedBoard) -> None:
        for each in self.victims():
            draw_line_of_fire(
                board, self.unit.centre, each.centre, theme.OVERSHOOT, each == self.desk.pointed
            )
            board.flag(f"{self.fails(each)} to fall back", each.centre, theme.OVERSHOOT, board.token)
