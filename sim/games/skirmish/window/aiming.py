"""Choosing a point for something that scatters. The odds follow the mouse until a click pins the point."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from sim.draw import theme
from sim.draw.charts import draw_shares
from sim.draw.marks import draw_aim
from sim.engine.events import Event
from sim.errors import Refused
from sim.games.skirmish.draw.best_map import draw_objective, draw_survey, mark_best
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.draw.distances import draw_distances
from sim.games.skirmish.draw.forecast import draw_forecast, draw_spread
from sim.games.skirmish.odds.scatter import LandingOdds, ScatterOdds
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Command, Skirmish
from sim.games.skirmish.window.advice import Advice
from sim.games.skirmish.window.tool import Desk, Tool
from sim.table.terrain import Point, apart
from sim.window.column import Column
from sim.window.widgets import Button
from sim.words import inches, percent

Odds = TypeVar("Odds", bound=ScatterOdds)
GRIP = 1.2  # a click this near to the pinned point confirms it
OVERSHOOTS = {"ship": "back next turn", "pod": "they walk on next turn", "supply": "it is lost"}


class Aiming(Tool, Generic[Odds]):
    what, verb = "aim point", "Fire"
    clear = 0.0  # inches round the point that the tool draws in
    advice: Advice | None = None

    def __init__(self, desk: Desk, point: Point | None = None) -> None:
        super().__init__(desk)
        self.point = point or (self.state.table.width / 2, self.state.table.depth / 2)  # the last legal one
        self.pinned = False
        self.odds: Odds | None = None
        self.refusal: tuple[Point, str] | None = None

    def assess(self, point: Point) -> Odds:
        raise NotImplementedError

    def command(self, odds: Odds) -> Command:
        raise NotImplementedError

    def choices(self) -> Hashable:
        """All else that the odds depend on."""
        return None

    @property
    def pointer(self) -> Point | None:
        point = self.desk.pointer
        return self.advice.snapped(point) if point and self.advice else point

    @property
    def heat(self) -> bool:
        return self.desk.heat and self.desk.shows("map")

    def update(self) -> None:
        point = self.point if self.pinned else self.pointer or self.point
        found = self._try(point, "here")
        self.refusal = (point, found) if isinstance(found, str) else None
        if isinstance(found, str):
            found = self._try(self.point, "last")
        else:
            self.point = point
        self.odds = None if isinstance(found, str) else found
        self.hint = (
            f"Click the {self.what} again, or press Enter."
            if self.pinned
            else f"Choose the {self.what}. The odds follow the mouse."
        )

    def _try(self, point: Point, name: str) -> Odds | str:
        def work() -> Odds | str:
            try:
                return self.assess(point)
            except Refused as refusal:
                return str(refusal)

        return self.keep(name, (point, self.choices()), work)

    def click(self) -> None:
        if (point := self.pointer) is None:
            return
        if self.pinned and apart(point, self.point) <= GRIP:
            self.confirm()
        elif isinstance(found := self._try(point, "here"), str):
            self.pinned = False
        else:
            self.point, self.pinned, self.odds = point, True, found

    def confirm(self) -> None:
        if self.refusal or self.odds is None:
            raise Refused(self.refusal[1] if self.refusal else f"Choose the {self.what} first.")
        self.match.give(self.command(self.odds))

    def unpin(self) -> None:
        self.pinned = False

    def traces(self) -> list[Event]:
        return []

    def tips(self, model: Fighter | Craft) -> bool:
        return False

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

    def show_buttons(self, column: Column) -> None:
        ui = column.ui
        ui.key("Click", None, f"{'move' if self.pinned else 'place'} {self.what}")
        if self.pinned:
            ui.key("Esc", self.unpin, "unpin")
        why_not = self.refusal[1] if self.refusal else None
        buttons = [Button(self.verb, self.confirm, "Enter", why_not, primary=True, share=2)]
        if self.advice and self.desk.shows("advice"):
            buttons.append(self.advice.button())
        if self.desk.opened is self:
            buttons.append(Button("Cancel", lambda: self.desk.open(None), "Esc"))
        column.buttons(*buttons)
        ui.key("H", lambda: setattr(self.desk, "heat", not self.desk.heat), "heat map")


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


def show_distances(
    column: Column, odds: ScatterOdds, height: float = 96, beside: tuple[float, ...] = ()
) -> None:
    title = "Scatter, before the wind" if odds.spread.wind.inches else "Scatter distance"
    column.heading(title, f"mean {inches(odds.mean_distance)}")
    draw_distances(column.pen, column.take(height, 8), odds.distances, beside)
