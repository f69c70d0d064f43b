"""Changing the rules' switches and numbers."""

from collections.abc import Callable
from functools import partial
from typing import Protocol

from pygame import FRect

from sim.draw import theme
from sim.engine.battle import Scenario
from sim.engine.rulebook import Setting, Value, shown
from sim.window.column import Column
from sim.window.shell import Dialog
from sim.window.ui import Ui
from sim.window.widgets import Button, segments, stepper


def draw_setting(
    ui: Ui,
    rect: FRect,
    setting: Setting,
    value: Value,
    choose: Callable[[object], object],
    wide: float,
    step: float = 0,
) -> None:
    """A switch's choices, or a number's stepper. With no `step`, one that suits the number's range."""
    if setting.choices:
        segments(ui, rect, setting.name, {each: each for each in setting.choices}, str(value), choose)
        return
    step = step or _usual_step(setting)
    less = Button(f"Lower {setting.name}", partial(choose, float(value) - step))
    more = Button(f"Raise {setting.name}", partial(choose, float(value) + step))
    ink = theme.TEXT if value == setting.default else theme.OBSTRUCTED
    stepper(ui, rect, shown(value), less, more, wide=wide, ink=ink)


def _usual_step(setting: Setting) -> float:
    if isinstance(setting.default, int):
        return 1
    return 0.25 if setting.high <= 3 else 0.5


class Tunable(Protocol):
    @property
    def scenario(self) -> Scenario: ...
    def set(self, name: str, value: object) -> None: ...


class Options(Dialog):
    title = "Switches and numbers"
    width = 820

    def __init__(self, setup: Tunable) -> None:
        self.setup = setup

    def fill(self, column: Column) -> None:
        rules = self.setup.scenario.rules
        for heading, switches in ("Switches", True), ("Numbers", False):
            column.heading(heading, "point at one for its rule")
            for name, setting in rules.settings.items():
                if bool(setting.choices) == switches:
                    rect = column.labelled(setting.about, f"{name}\n{rules.explain(setting.rule)}", 490)
                    draw_setting(
                        column.ui, rect, setting, rules.values[name], partial(self.setup.set, name), wide=3
                    )
