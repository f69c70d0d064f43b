"""Setting a game up: who plays, the seed, and every switch and number."""

from collections.abc import Callable
from functools import partial
from typing import Any, Protocol

from pygame import FRect

from sim.catalogue import game_of
from sim.draw import theme
from sim.engine.battle import Battle, Scenario
from sim.engine.players import USUAL_TEMPERAMENT
from sim.engine.rulebook import Setting, shown
from sim.files.scenario import with_rules
from sim.window.column import Column
from sim.window.play.match import HUMAN, PLAYERS
from sim.window.shell import Dialog, Shell
from sim.window.ui import Field
from sim.window.widgets import Button, button, field, segments, split

USUAL_PLAYERS = (HUMAN, USUAL_TEMPERAMENT)
Start = Callable[[Battle, int | None, tuple[str, ...]], object]  # the first state, the seed, the players


class Setup:
    """A game's subclass may replace `forces`, `choices` and `first_state`."""

    def __init__(self, shell: Shell, scenario: Scenario, start: Start) -> None:
        self.shell, self.scenario, self.start, self.game = shell, scenario, start, game_of(scenario)
        self.players, self.seed = list(USUAL_PLAYERS), Field(allowed="0123456789", longest=9)

    def set(self, name: str, value: object) -> None:
        self.scenario = with_rules(self.scenario, {name: value})

    def begin(self) -> None:
        self.start(self.first_state(), int(self.seed.text) if self.seed.text else None, tuple(self.players))

    def fill(self, column: Column) -> None:
        state = self.game.state.of(self.scenario)
        column.title(self.scenario.name)
        column.text(self.scenario.briefing)
        for side, each in enumerate(state.sides):
            self.forces(column, state, side)
            seat = partial(self.players.__setitem__, side)
            segments(column.ui, column.take(30, 10), each.name, PLAYERS, self.players[side], seat)
        self.choices(column, state)
        seed, more = split(column.take(32, 14), [1, 1.15])
        field(column.ui, seed, "Seed", self.seed, "Seed: random")
        button(column.ui, more, Button("Switches and numbers", lambda: self.shell.ask(Options(self))))
        column.y = max(column.y, column.rect.bottom - 40)
        column.buttons(Button("Start", self.begin, "Enter", primary=True))

    def first_state(self) -> Battle:
        state: Battle = self.game.set_up(self.scenario)
        return state

    def forces(self, column: Column, state: Any, side: int) -> None:
        column.heading(state.sides[side].name, colour=theme.side_ink(side))
        column.text(self.game.tally(state, side).forces, size=12.5)

    def choices(self, column: Column, state: Any) -> None:
        column.heading("Set-up")


class Tunable(Protocol):
    @property
    def scenario(self) -> Scenario: ...

    def set(self, name: str, value: object) -> None: ...


class Options(Dialog):
    title, width = "Switches and numbers", 820

    def __init__(self, setup: Tunable) -> None:
        self.setup = setup

    def fill(self, column: Column) -> None:
        for heading, switches in ("Switches", True), ("Numbers", False):
            column.heading(heading, "point at one for its rule")
            for setting in self.setup.scenario.rules.settings.values():
                if bool(setting.choices) == switches:
                    self._row(column, setting)

    def _row(self, column: Column, setting: Setting) -> None:
        tip = f"{setting.name}\n{self.setup.scenario.rules.explain(setting.rule)}"
        self.control(column, column.labelled(setting.about, tip, 490), setting)

    def control(self, column: Column, rect: FRect, setting: Setting) -> None:
        rules, name, ui = self.setup.scenario.rules, setting.name, column.ui
        choose = partial(self.setup.set, name)
        if setting.choices:
            segments(
                ui, rect, name, {each: each for each in setting.choices}, str(rules.values[name]), choose
            )
            return
        value = float(rules.values[name])
        step = 1 if isinstance(setting.default, int) else 0.25 if setting.high <= 3 else 0.5
        less, middle, more = split(rect, [1, 3 if rect.width > 200 else 1.4, 1])
        ink = theme.TEXT if value == setting.default else theme.OBSTRUCTED
        column.pen.text(shown(value), middle.center, 14, ink, bold=True, anchor="center")
        button(ui, less, Button(f"Lower {name}", partial(choose, value - step), icon="left"), bare=True)
        button(ui, more, Button(f"Raise {name}", partial(choose, value + step), icon="right"), bare=True)
