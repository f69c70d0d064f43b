"""The referee's tools: move or change any ship or site."""

from functools import partial

from sim.draw import theme
from sim.games.fleet.draw.starmap import Starmap
from sim.games.fleet.rules.referee import FLAGS, Change, Reposition, adjustable
from sim.games.fleet.rules.ships import Ship, level
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.window.describe import show_model
from sim.games.fleet.window.tool import Tool
from sim.window.column import Column
from sim.window.play.refereeing import Referee

LABELS = {"communications": "Comms", "frame": "Shaken"}


class Refereeing(Tool, Referee[Fleet]):
    hint = "Click any ship, then a row to move it to. The game waits."

    def update(self) -> None:
        pass

    def placing(self) -> Reposition | None:
        model = self.model()
        su = self.desk.level
        return (
            Reposition(model.name, su)
            if isinstance(model, Ship) and su is not None and not self.desk.pointed
            else None
        )

    def over(self, board: Starmap) -> None:
        if order := self.placing():
            board.tint(order.to, theme.OVERSHOOT, 0.12)
            reason = order.refusal(self.state)
            board.labels.say(
                reason or f"Put it at {level(order.to)}",
                self.desk.ui.mouse,
                theme.HIT if reason else theme.OVERSHOOT,
            )

    def rulings(self, column: Column) -> None:
        model = self.model()
        if model is None:
            column.text("Click a ship or a site, on the map or in the roster.", theme.MUTED)
            return
        show_model(column, self.state, model)
        known = adjustable(model)
        change = partial(Change, model.name)
        flags = [
            self.order(LABELS.get(what, what.capitalize()), change(what, int(not value)), on=bool(value))
            for what, (value, _) in known.items()
            if what in FLAGS
        ]
        for first in range(0, len(flags), 3):
            column.buttons(*flags[first : first + 3], height=28)
        for what, (value, most) in known.items():
            if what not in FLAGS:
                step = max(1, most // 200 * 10)
                less = change(what, max(0, value - step))
                more = change(what, min(most, value + step))
                self.stepper(column, what.capitalize(), f"{value:,}", less, more)
