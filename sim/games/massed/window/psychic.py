"""Choosing a psyker's victim."""

from collections.abc import Mapping
from functools import partial

from sim.draw import theme
from sim.draw.theme import Colour
from sim.games.massed.draw.board import Board
from sim.games.massed.draw.pieces import draw_stand
from sim.games.massed.draw.traces import draw_line_of_fire
from sim.games.massed.rules.fighting.firing import needs
from sim.games.massed.rules.fighting.psychic import Terrify, cannot_attack, victims
from sim.games.massed.rules.fighting.suppression import morale_check
from sim.games.massed.rules.units import Unit
from sim.games.massed.window.tool import Activating
from sim.window.column import Column
from sim.window.widgets import Button
from sim.words import count, percent


class Terrifying(Activating):
    hint = "Click the enemy that must check its morale."

    def why_not(self, unit: Unit) -> str:
        return cannot_attack(self.state, unit) or f"{unit.name} has no enemy in range and in sight."

    def victims(self) -> list[Unit]:
        return self.keep("victims", self.unit.name, partial(victims, self.state, self.unit))

    def fails(self, target: Unit) -> str:
        return percent(1 - morale_check(self.state.rules, target.morale, target.counters).chance, 0)

    def aim(self, enemy: Unit) -> None:
        self.match.give(Terrify(self.unit.name, enemy.name))

    def lit(self) -> Mapping[str, Colour]:
        return {each.name: theme.OVERSHOOT for each in self.victims()}

    def panel(self, column: Column) -> None:
        column.title(f"Psychic attack by {self.unit.name}")
        column.byline("One enemy must check its morale, or fall back next turn.")
        column.heading("In reach", "falls back")
        for each in self.victims():
            check = morale_check(self.state.rules, each.morale, each.counters)
            about = (
                f"{count(each.models, 'stand')}, {count(each.counters, 'counter')}: it needs {needs(check)}"
            )
            at, hovered = column.item(each.name, about, partial(self.aim, each), note=self.fails(each))
            draw_stand(column.pen, at, 12, each.side, each.kind)
            self.desk.pointed_in_list = each.name if hovered else self.desk.pointed_in_list

    def footer(self) -> list[list[Button]]:
        return [self.holding()]

    def over(self, board: Board) -> None:
        for each in self.victims():
            draw_line_of_fire(
                board, self.unit.centre, each.centre, theme.OVERSHOOT, each == self.desk.pointed
            )
            board.flag(f"{self.fails(each)} to fall back", each.centre, theme.OVERSHOOT, board.token)
