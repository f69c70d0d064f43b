"""Aiming a barrage."""

from sim.draw import theme
from sim.games.massed.bot import Bot
from sim.games.massed.draw.barrage import draw_forecast, draw_spread, likeliest
from sim.games.massed.draw.board import MassedBoard
from sim.games.massed.draw.figures import draw_stand
from sim.games.massed.odds import BarrageOdds, barrage_odds, barrage_pressure, losses_on_target
from sim.games.massed.rules.fighting.aiming import dice_of
from sim.games.massed.rules.fighting.barrage import Barrage, comms, ship_of
from sim.games.massed.rules.state import Command, Massed
from sim.games.massed.rules.turn.turn import Hold
from sim.games.massed.rules.units import Unit
from sim.games.massed.window.describe import ship_line
from sim.games.massed.window.tool import Desk, Tool
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.play.aiming import Aiming
from sim.window.play.scattering import show_distances
from sim.window.widgets import Button
from sim.words import centimetres, percent

MOST_LISTED = 3
ROW = 44


class Calling(Tool, Aiming[Massed, BarrageOdds]):
    verb = "Call the barrage"

    def __init__(self, desk: Desk) -> None:
        state = desk.match.state
        super().__init__(desk, state.table, state.deployed(1 - state.side)[0].centre)

    def assess(self, point: Point) -> BarrageOdds:
        return barrage_odds(self.state, point)

    def command(self, odds: BarrageOdds) -> Command:
        return Barrage(odds.aim[:2])

    def pick(self, model: Unit) -> None:
        self._pin(model.centre)

    def _pin(self, point: Point) -> None:
        self.point = point
        self.pinned = True
        self.desk.view.bring_into_view(point)

    def _suggest(self) -> None:
        choice = Bot().decide(self.state)
        if isinstance(choice.command, Barrage):
            self._pin(choice.command.aim)
        else:
            self.desk.shell.notify(choice.reason)

    def under(self, board: MassedBoard) -> None:
        if self.odds:
            draw_spread(board, self.odds, self.desk.heat)

    def over(self, board: MassedBoard) -> None:
        if self.odds:
            draw_forecast(board, self.odds, self.desk.heat, self.desk.shows("odds"))
        if self.pinned:
            room = self.state.rules.barrage.radius * board.cm
            board.flag("Click again to confirm", self.point, theme.ON_TARGET, room, 0)

    def panel(self, column: Column) -> None:
        rules = self.state.rules
        ship = ship_of(rules, self.state.side)
        odds = self.odds
        if ship is None or odds is None:
            return
        column.title("Aim the barrage")
        column.byline(
            f"{dice_of(rules.barrage.dice)}, radius {centimetres(odds.radius)}", ship_line(rules, ship)
        )
        column.ui.key("H", lambda: setattr(self.desk, "heat", not self.desk.heat), "heat map")
        if not self.desk.shows("odds"):
            return
        if check := comms(rules, ship):
            column.tiles(("The call gets through", percent(odds.through), theme.OBSTRUCTED))
        column.heading("Who may be hit", "if it gets through" if check else "")
        column.tiles(
            ("Any enemy", percent(odds.any_enemy), theme.ON_TARGET),
            ("Any friend", percent(odds.any_friend), theme.HIT),
        )
        names = likeliest(odds)[:MOST_LISTED]
        for name in names:
            self._show_unit(column, odds, self.state.units[name])
        # The rows keep their room, so that nothing below them jumps as the mouse moves.
        column.y += ROW * (MOST_LISTED - len(names))
        enemies, friends = losses_on_target(self.state, self.point)
        own = f", and {friends:.1f} of yours" if friends else ""
        column.figure(
            "On target", percent(odds.on_target), theme.ON_TARGET, f"kills about {enemies:.1f}{own}"
        )
        column.figure("Off the table", percent(odds.off_table), theme.OVERSHOOT)
        show_distances(column, odds)

    def _show_unit(self, column: Column, odds: BarrageOdds, unit: Unit) -> None:
        pressed = barrage_pressure(self.state, unit.name)
        friend = unit.side == self.state.side
        about = ["One of yours"] if friend else []
        if pressed.gained:
            about.append(f"{percent(odds.suppressed[unit.name])} suppressed")
        elif pressed.needed is not None:
            about.append(f"{dice_of(pressed.needed)} needed to suppress")
        chip = theme.HIT if friend else theme.ON_TARGET
        at, _ = column.item(unit.name, " · ".join(about), note=percent(odds.hit[unit.name]), chip=chip)
        draw_stand(column.pen, at, 12, unit.side, unit.kind)

    def footer(self) -> list[list[Button]]:
        suggest = Button("Suggest", self._suggest, "B", icon="bot", tip="Aim where the bot would.")
        hold = self.order("No barrage", Hold(), "E")
        return [[suggest, hold] if self.desk.shows("advice") else [hold], [self.confirming()]]
