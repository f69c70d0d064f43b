"""A scatter in the window: its chart, its flight, and typing in its real dice and bearing."""

from functools import partial

from sim.dice.sources import ARTILLERY, Ask
from sim.draw import theme
from sim.draw.board import Board
from sim.draw.marks import draw_aim, draw_arrow, draw_wind
from sim.draw.scatter.arrows import scatter_path
from sim.draw.scatter.distances import draw_distances
from sim.draw.sketch import WHITE
from sim.engine.battle import B
from sim.errors import Refused
from sim.orbit.events import Aimed, Scattered
from sim.orbit.odds import ScatterOdds
from sim.table.spread import nearest_direction, scaled_words
from sim.table.terrain import Spot, apart, bearing_to, toward
from sim.window.column import Column
from sim.window.play.real_dice import TypingDice
from sim.window.play.tool import Desk
from sim.window.playback import along, ease
from sim.window.ui import Field
from sim.window.widgets import Button, button, field, split
from sim.words import degrees

ROW = 6  # buttons for directions


def show_distances(
    column: Column, odds: ScatterOdds, height: float = 96, beside: tuple[float, ...] = ()
) -> None:
    title = "Scatter, before the wind" if odds.spread.wind.inches else "Scatter distance"
    column.heading(title, f"mean {scaled_words(odds.mean_distance, odds.spread.unit)}")
    draw_distances(column.pen, column.take(height, 8), odds.spread, beside)


def animate_scatter(board: Board, event: Scattered, progress: float) -> Spot:
    """The dice send it off, and then any wind carries it. Returns where it has got to."""
    aim, thrown, *carried = scatter_path(board.camera.table, event)
    wind_rises = 0.75 if carried else 1
    now = along([aim, thrown], ease(progress, 0.45, wind_rises))
    if event.distance:
        draw_arrow(board.pen, board.at(aim), board.at(now), WHITE)
    if progress > wind_rises:
        now = along([thrown, *carried], ease(progress, wind_rises))
        draw_wind(board.pen, board.at(thrown), board.at(now))
    return now


class TypingBearings(TypingDice[B]):
    """Shows what is being rolled for, and takes bearings as well as dice."""

    def __init__(self, desk: Desk[B], ask: Ask) -> None:
        super().__init__(desk, ask)
        self.bearing = Field(allowed="0123456789.", longest=6)
        self.hint = self.hint if ask.dice else "Type the bearing, or click where it points."
        desk.ui.focus = None if ask.dice else self.bearing

    def origin(self) -> Spot | None:
        """Where the scatter starts."""
        return next((each.aim for each in reversed(self.match.events(-1)) if isinstance(each, Aimed)), None)

    def directions(self) -> int:
        return int(self.state.rules.values["scatter.directions"])

    def explanation(self) -> str:
        if self.ask.rule == "scatter.direction" and self.ask.sides == ARTILLERY:
            return self.state.rules.explain("scatter.distance")
        if not self.ask.dice and (directions := self.directions()):
            return (
                f"Roll a d{directions} and click its number: they run clockwise, and {directions} is north. "
                "A bearing that you type or point at goes to the nearest of them."
            )
        return super().explanation()

    def pointed_bearing(self) -> float | None:
        origin = self.origin()
        pointer = self.desk.pointer
        if self.ask.dice or not (origin and pointer):
            return None
        return nearest_direction(round(bearing_to(origin, pointer)), self.directions())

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
            tip = toward(origin, bearing, apart(origin, self.desk.pointer))
            draw_arrow(board.pen, board.at(origin), board.at(tip), theme.CREAM)
            board.flag(degrees(bearing), tip)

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
            self._offer_directions(column)
            left, right = split(column.take(32), [1, 1])
            field(column.ui, left, "Bearing", self.bearing, "0 to 360")
            button(column.ui, right, Button("Use it", self._enter_bearing, "Enter"))

    def _offer_directions(self, column: Column) -> None:
        directions = self.directions()
        for first in range(1, directions + 1, ROW):
            rects = split(column.take(30, 4), [1] * min(directions, ROW), 4)
            for number, rect in zip(range(first, directions + 1), rects, strict=False):
                bearing = number % directions * 360 / directions
                button(column.ui, rect, Button(str(number), partial(self.match.answer, bearing)))
