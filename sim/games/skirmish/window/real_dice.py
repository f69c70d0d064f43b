"""Typing in real dice and bearings."""

from sim.draw import theme
from sim.games.skirmish.rules.events.shooting import Fired
from sim.games.skirmish.rules.events.support import Struck
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.window.tool import Tool
from sim.orbit.events import Aimed
from sim.table.terrain import Spot
from sim.window.column import Column
from sim.window.play.scattering import TypingBearings


class TypingScatter(Tool, TypingBearings[Skirmish]):
    """A missed missile scatters too, and a weapon may have several blasts."""

    def _last_aim(self) -> Aimed | Fired | None:
        return next(
            (each for each in reversed(self.match.events(-1)) if isinstance(each, Aimed | Fired)), None
        )

    def origin(self) -> Spot | None:
        event = self._last_aim()
        return event.end if isinstance(event, Fired) else super().origin()

    def directions(self) -> int:
        return super().directions() if isinstance(self._last_aim(), Aimed) else 0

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
        super().entry(column)
