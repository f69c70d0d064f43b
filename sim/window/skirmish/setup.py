"""Setting a skirmish up: who plays, the seed, the weather, and every switch and number."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sim.draw import theme
from sim.engine.rulebook import Setting, shown
from sim.files.scenario import parse_scenario
from sim.skirmish.calls import WEATHER, comms
from sim.skirmish.models import Craft, Fighter
from sim.skirmish.scenario import Scenario
from sim.skirmish.state import Skirmish
from sim.window.column import Column
from sim.window.shell import Dialog, Shell
from sim.window.skirmish.describe import dossier, portrait
from sim.window.skirmish.match import HUMAN, PLAYERS
from sim.window.ui import Field, Hotspot
from sim.window.widgets import Button, button, field, segments, split
from sim.words import percent

USUAL_PLAYERS = (HUMAN, "steady")
ORBITS = ("Atmosphere", "Close", "Low", "High", "Extreme")
MOST_SHOWN = 14  # fighters of a side
Start = Callable[[Scenario, int | None, tuple[str, ...], bool], object]  # scenario, seed, players, deploy


class Setup:
    def __init__(self, shell: Shell, scenario: Scenario, start: Start) -> None:
        self.shell, self.scenario, self.start = shell, scenario, start
        self.players, self.deploy = list(USUAL_PLAYERS), False
        self.seed = Field(allowed="0123456789", longest=9)

    def set(self, name: str, value: object) -> None:
        """Read the scenario again, since its stock craft follow the numbers."""
        old = self.scenario
        fresh = parse_scenario(old.source, old.name, old.rules.changed({name: value}).values)
        self.scenario = replace(fresh, table=old.table)

    def begin(self) -> None:
        seed = int(self.seed.text) if self.seed.text else None
        self.start(self.scenario, seed, tuple(self.players), self.deploy)

    def fill(self, column: Column) -> None:
        state = Skirmish.of(self.scenario)
        column.title(self.scenario.name)
        column.text(self.scenario.briefing)
        for side in range(len(state.sides)):
            self._side(column, state, side)
        self._sky(column, state)
        column.heading("Set-up")
        flip = partial(setattr, self, "deploy", not self.deploy)
        column.toggle("Deploy fighters yourself", "Or start as the scenario places them", self.deploy, flip)
        column.y += 2
        seed, more = split(column.take(32, 14), [1, 1.15])
        field(column.ui, seed, "Seed", self.seed, "Seed: random")
        button(column.ui, more, Button("Switches and numbers", lambda: self.shell.ask(Options(self))))
        column.y = max(column.y, column.rect.bottom - 40)
        column.buttons(Button("Start", self.begin, "Enter", primary=True))

    def _side(self, column: Column, state: Skirmish, side: int) -> None:
        name, gang, placed = state.sides[side].name, state.gang(side), len(state.deployed(side))
        reserves = f", {len(gang) - placed} in reserve" * (placed < len(gang))
        column.heading(name, f"{placed} on the table{reserves}", theme.side_ink(side))
        models: list[Fighter | Craft] = [*gang, *state.fleet(side)]
        for rect, model in zip(split(column.take(30), [1] * MOST_SHOWN, 0), models, strict=False):
            column.ui.add(Hotspot(model.name, rect, tip=dossier(state, model)))
            portrait(column.pen, model, rect.center, 10)
        seat = partial(self.players.__setitem__, side)
        segments(column.ui, column.take(30, 10), name, PLAYERS, self.players[side], seat)

    def _sky(self, column: Column, state: Skirmish) -> None:
        rules = state.rules
        column.heading("Distance to orbit", f"travel rolls must reach {rules['travel.time']}")
        orbits = dict(zip(rules.settings["travel.time"].named.values(), ORBITS, strict=True))
        move = partial(self.set, "travel.time")
        segments(column.ui, column.take(30, 10), "Orbit", orbits, rules["travel.time"], move)
        check = comms(state, 0) if state.sides and state.sides[0].hq else None
        channel = f"{percent(check.chance, 0)} of calls get through" if check else "a clear channel"
        column.heading("Interference", channel)
        for rect, name in zip(split(column.take(30, 10), [1] * len(WEATHER)), WEATHER, strict=True):
            on, about = rules.switch(name) == "on", rules.settings[name].about
            button(
                column.ui, rect, Button(name.capitalize(), partial(self.set, name, not on), on=on, tip=about)
            )


class Options(Dialog):
    title, width = "Switches and numbers", 820

    def __init__(self, setup: Setup) -> None:
        self.setup = setup

    def fill(self, column: Column) -> None:
        for heading, switches in ("Switches", True), ("Numbers", False):
            column.heading(heading, "point at one for its rule")
            for setting in self.setup.scenario.rules.settings.values():
                if bool(setting.choices) == switches:
                    self._row(column, setting)

    def _row(self, column: Column, setting: Setting) -> None:
        rules, name, ui = self.setup.scenario.rules, setting.name, column.ui
        rect = column.labelled(setting.about, f"{name}\n{rules.explain(setting.rule)}", 490)
        choose = partial(self.setup.set, name)
        if setting.choices:
            segments(ui, rect, name, {each: each for each in setting.choices}, rules.switch(name), choose)
            return
        value = rules.length(name)
        step = 1 if isinstance(setting.default, int) else 0.25 if setting.high <= 3 else 0.5
        less, middle, more = split(rect, [1, 3, 1])
        ink = theme.TEXT if value == setting.default else theme.OBSTRUCTED
        column.pen.text(shown(value), middle.center, 14, ink, bold=True, anchor="center")
        button(ui, less, Button(f"Lower {name}", partial(choose, value - step), icon="left"), bare=True)
        button(ui, more, Button(f"Raise {name}", partial(choose, value + step), icon="right"), bare=True)
