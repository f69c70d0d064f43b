"""The dialog in which the referee changes any setting in mid-game."""

from collections.abc import Callable
from functools import partial

from sim.draw import theme
from sim.engine.rulebook import Rulebook, Setting
from sim.window.column import Column
from sim.window.house.chapters import Chapters
from sim.window.settings import draw_setting
from sim.window.shell import Dialog, Shell


class MidGameRules(Chapters, Dialog):
    title, width = "Change a setting", 680

    def __init__(
        self,
        shell: Shell,
        in_force: Callable[[], Rulebook],
        change: Callable[[str, object], object],
        for_setting_up: tuple[str, ...],
    ) -> None:
        """Settings whose names begin with one of `for_setting_up` would do nothing, so have no control."""
        self.in_force = in_force
        self.change = change
        self.for_setting_up = for_setting_up
        super().__init__(shell)
        self.typed = self.query

    @property
    def rules(self) -> Rulebook:
        return self.in_force()

    def draw_row(self, column: Column, setting: Setting) -> None:
        if setting.name.startswith(self.for_setting_up):
            column.text(f"{setting.about}: this was used to set the game up.", theme.FAINT, 12.5)
        else:
            draw_setting(column, setting, self.rules.values[setting.name], partial(self.change, setting.name))

    def fill(self, column: Column) -> None:
        column.text("A change holds from now on. It is marked in the log, and can be undone.", theme.MUTED)
        self.draw_settings(Column(column.ui, column.take(min(680, column.pen.area.height - 190))))
