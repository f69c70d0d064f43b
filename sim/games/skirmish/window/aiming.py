"""Choosing a point in a skirmish, with its scatter map or a survey of the best points."""

from typing import TypeVar

from sim.draw import theme
from sim.draw.charts import draw_shares
from sim.draw.marks import draw_aim
from sim.games.skirmish.draw.best_map import draw_objective, draw_survey, mark_best
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.forecast import draw_forecast, draw_spread
from sim.games.skirmish.odds.scatter import LandingOdds
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.advice import Advice
from sim.games.skirmish.window.tool import Desk, Tool
from sim.orbit.odds import ScatterOdds
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.play import aiming
from sim.window.widgets import Button
from sim.words import percent

Odds = TypeVar("Odds", bound=ScatterOdds)
OVERSHOOTS = {"ship": "back next turn", "pod": "they walk on next turn", "supply": "it is lost"}


class Aiming(Tool, aiming.Aiming[Skirmish, Odds]):
    clear = 0.0  # inches round the point that the tool draws in
    advice: Advice | None = None

    def __init__(self, desk: Desk, point: Point | None = None) -> None:
        super().__init__(desk, desk.match.state.table, point)

    @property
    def pointer(self) -> Point | None:
        point = self.desk.pointer
        return self.advice.snapped(point) if point and self.advice else point

    @property
    def heat(self) -> bool:
        return self.desk.heat and self.desk.shows("map")

    def show_buttons(self, column: Column) -> None:
        buttons = [self.confirming()]
        if self.advice and self.desk.shows("advice"):
            buttons.append(self.advice.button())
        if self.desk.opened is self:
            buttons.append(Button("Cancel", lambda: self.desk.open(None), "Esc"))
        column.buttons(*buttons)
        column.ui.key("H", lambda: setattr(self.desk, "heat", not self.desk.heat), "heat map")

    def under(self, board: SkirmishBoard) -> None:
        if survey := self.advice and self.advice.survey:
            draw_survey(board, survey)
        elif self.odds and not self.refusal:
            draw_spread(board, self.odds, self.heat, self.desk.shows("distances"))

    def over(self, board: SkirmishBoard) -> None:
        if self.refusal:
            board.labels.say(self.refusal[1], board.at(self.refusal[0]))
        if survey := self.advice and self.advice.survey:
            draw_objective(board, survey.plan)
            if self.odds and not self.clear:
                draw_aim(board.pen, board.at(self.point), 11, theme.ON_TARGET)
            mark_best(board, survey, self.point)
        elif self.odds and not self.refusal and self.desk.shows("odds"):
            draw_forecast(board, self.odds, self.clear, self.heat, self.desk.shows("distances"))


def show_outcomes(column: Column, state: Skirmish, craft: Craft, odds: LandingOdds, note: str = "") -> None:
    crashes = craft.kind == "ship" and state.rules.obstructed_landing == "crash"
    obstructed = "crashes there" if crashes else "shifts to a clear spot"
    column.heading("Where it comes down", note)
    rows = [
        ("On target", odds.on_target, theme.ON_TARGET, ""),
        ("Off target but clear", odds.clear, theme.CLEAR, ""),
        ("Obstructed", odds.obstructed, theme.OBSTRUCTED, obstructed),
        ("Overshoot", odds.overshoot, theme.OVERSHOOT, OVERSHOOTS[craft.kind]),
    ]
    draw_shares(column.pen, column.take(22), [(chance, colour) for _, chance, colour, _ in rows], hatched=2)
    for label, chance, colour, aside in rows:
        column.figure(label, percent(chance), colour, aside)
    column.y += 3
