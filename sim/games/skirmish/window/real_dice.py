"""Typing in real dice and bearings."""

from functools import partial

from sim.dice.sources import ARTILLERY, Ask
from sim.draw import theme
from sim.draw.marks import draw_aim, draw_arrow
from sim.errors import Refused
from sim.games.skirmish.draw.board import SkirmishBoard
from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.events.support import Aimed, Struck
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.tool import Desk, Tool
from sim.table.spread import nearest_direction
from sim.table.terrain import Spot, apart, bearing_to, toward
from sim.window.column import Column
from sim.window.play.real_dice import TypingDice
from sim.window.ui import Field
from sim.window.widgets import Button, button, field, split
from sim.words import degrees

ROW = 6  # buttons for directions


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

    def from_orbit(self) -> bool:
        """Whether the roll is for something that was aimed from orbit, and not for a missed missile."""
        events = (each for each in reversed(self.match.events(-1)) if isinstance(each, Aimed | Fired))
        return isinstance(next(events, None), Aimed)

    def directions(self) -> int:
        return self.state.rules.scatter.directions if self.from_orbit() else 0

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

    def over(self, board: SkirmishBoard) -> None:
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

    def _say_which_blast(self, column: Column) -> None:
        events = self.match.events(-1)
        aims = [index for index, each in enumerate(events) if isinstance(each, Aimed)]
        hq = self.state.sides[self.ask.side].hq
        if not (aims and hq and self.ask.rule.startswith("scatter.")):
            return
        down = sum(isinstance(each, Struck) for each in events[aims[-1] :])
        for battery in hq.batteries:
            if battery.name == self.ask.actor and battery.weapon.blasts > 1:
                column.text(f"This is for blast {down + 1} of {battery.weapon.blasts}.", theme.CREAM)

    def entry(self, column: Column) -> None:
        self._say_which_blast(column)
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
