"""What every game's referee has."""

from functools import partial

from sim.draw import theme
from sim.engine.battle import B
from sim.engine.game import Command
from sim.window.column import Column
from sim.window.play.tool import Tool
from sim.window.widgets import Button, stepper


class Referee(Tool[B]):
    hint = "The game waits."

    def placing(self) -> Command[B] | None:
        """The command that would put the selected model where the mouse is."""
        return None

    def click(self) -> None:
        if order := self.placing():
            self.match.give(order)
        else:
            super().click()

    def panel(self, column: Column) -> None:
        match = self.match
        column.title("Referee", theme.OVERSHOOT)
        column.text(
            "Each change is marked in the log, and can be undone. To re-roll, click the roll in the log."
        )
        flip = partial(match.use_real_dice, not match.real_dice)
        column.toggle("Real dice", "Roll them yourself, and type in each result", match.real_dice, flip)
        self.rulings(column)
        column.buttons(Button("Back to the game", lambda: self.desk.open(None), "Esc", primary=True))

    def rulings(self, column: Column) -> None:
        """What else this game lets a referee do."""

    def stepper(self, column: Column, label: str, value: str, less: Command[B], more: Command[B]) -> None:
        rect = column.labelled(label, room=190)
        stepper(
            column.ui, rect, value, self.order(f"{label} -1", less), self.order(f"{label} +1", more), wide=3.6
        )
