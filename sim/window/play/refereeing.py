"""What every game's referee has."""

from functools import partial

from sim.draw import theme
from sim.engine.battle import B
from sim.engine.game import Command
from sim.engine.refereeing import ChangeSetting
from sim.window.column import Column
from sim.window.play.mid_game_rules import MidGameRules
from sim.window.play.tool import Tool
from sim.window.widgets import Button, stepper


class Referee(Tool[B]):
    hint = "The game waits."
    for_setting_up: tuple[str, ...] = ()  # how the names begin of settings that only make the models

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
            "Each change is logged, and can be undone. To re-roll, click the roll in the log.", size=12.5
        )
        flip = partial(match.use_real_dice, not match.real_dice)
        column.toggle("Real dice", "Roll them yourself, and type in each result", match.real_dice, flip)
        self.rulings(column)

    def footer(self) -> list[list[Button]]:
        settings = Button("Any setting", self._open_settings, icon="pencil")
        back = Button("Back to the game", lambda: self.desk.open(None), "Esc", primary=True, share=1.6)
        return [[settings, back]]

    def change_setting(self, name: str, given: object) -> None:
        value = self.state.rules.settings[name].read(given)
        if value != self.state.rules.values[name]:
            self.match.give(ChangeSetting(name, value))
            self.desk.opened = self  # the game waits until the referee has done

    def _open_settings(self) -> None:
        shell = self.desk.shell
        shell.ask(MidGameRules(shell, lambda: self.state.rules, self.change_setting, self.for_setting_up))

    def rulings(self, column: Column) -> None:
        """What else this game lets a referee do."""

    def stepper(self, column: Column, label: str, value: str, less: Command[B], more: Command[B]) -> None:
        rect = column.labelled(label, room=190)
        stepper(
            column.ui, rect, value, self.order(f"{label} -1", less), self.order(f"{label} +1", more), wide=3.6
        )
