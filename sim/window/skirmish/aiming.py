"""Choosing a point for something that scatters. The odds follow the mouse until a click pins the point."""

from collections.abc import Hashable
from typing import Generic, TypeVar

from sim.draw import theme
from sim.draw.charts import draw_distances, draw_shares
from sim.draw.skirmish.board import Board
from sim.draw.skirmish.forecast import draw_forecast, draw_spread
from sim.errors import Refused
from sim.skirmish.models import Craft, Fighter
from sim.skirmish.odds import LandingOdds, ScatterOdds
from sim.skirmish.state import Command
from sim.table.terrain import Point, apart
from sim.window.column import Column
from sim.window.skirmish.tool import Desk, Tool
from sim.window.widgets import Button
from sim.words import inches, percent

Odds = TypeVar("Odds", bound=ScatterOdds)
GRIP = 1.2  # a click this near to the pinned point confirms it


class Aiming(Tool, Generic[Odds]):
    what, verb = "aim point", "Fire"
    clear = 0.0  # inches round the point that the tool draws in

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

    def update(self) -> None:
        point = self.point if self.pinned else self.desk.pointer or self.point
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
        if (point := self.desk.pointer) is None:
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

    def tips(self, model: Fighter | Craft) -> bool:
        return False

    def under(self, board: Board) -> None:
        if self.odds and not self.refusal:
            draw_spread(board, self.odds, self.desk.heat)

    def over(self, board: Board) -> None:
        if self.refusal:
            board.labels.say(self.refusal[1], board.at(self.refusal[0]))
        elif self.odds:
            draw_forecast(board, self.odds, self.clear, self.desk.heat)

    def show_outcomes(self, column: Column, odds: LandingOdds, obstructed: str, overshoot: str) -> None:
        column.heading("Where it comes down", "at the last legal point" * bool(self.refusal))
        rows = [
            ("On target", odds.on_target, theme.ON_TARGET, ""),
            ("Off target but clear", odds.clear, theme.CLEAR, ""),
            ("Obstructed", odds.obstructed, theme.OBSTRUCTED, obstructed),
            ("Overshoot", odds.overshoot, theme.OVERSHOOT, overshoot),
        ]
        draw_shares(
            column.pen, column.take(22), [(chance, colour) for _, chance, colour, _ in rows], hatched=2
        )
        for label, chance, colour, note in rows:
            column.figure(label, percent(chance), colour, note)

    def show_distances(self, column: Column, odds: ScatterOdds) -> None:
        column.heading("Scatter distance", f"mean {inches(odds.mean_distance)}")
        draw_distances(column.pen, column.take(96, 8), odds.distances)

    def show_buttons(self, column: Column) -> None:
        ui = column.ui
        ui.key("Click", None, f"{'move' if self.pinned else 'place'} {self.what}")
        if self.pinned:
            ui.key("Esc", self.unpin, "unpin")
        why_not = self.refusal[1] if self.refusal else None
        buttons = [Button(self.verb, self.confirm, "Enter", why_not, primary=True, share=2.4)]
        if self.desk.opened is self:
            buttons.append(Button("Cancel", lambda: self.desk.open(None), "Esc"))
        column.buttons(*buttons)
        ui.key("H", lambda: setattr(self.desk, "heat", not self.desk.heat), "heat map")
