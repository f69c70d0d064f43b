"""Setting a skirmish up: the gangs, the distance to orbit, the weather and deployment."""

from functools import partial

from sim.draw import theme
from sim.engine.battle import Scenario
from sim.games.skirmish.game import set_up
from sim.games.skirmish.rules.calling.calls import comms
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.deployment import unplaced
from sim.games.skirmish.window.describe import dossier, portrait
from sim.orbit.comms import WEATHER
from sim.window.column import Column
from sim.window.play import setup
from sim.window.shell import Shell
from sim.window.ui import Hotspot
from sim.window.widgets import Button, button, segments, split
from sim.words import percent

ORBITS = ("Atmosphere", "Close", "Low", "High", "Extreme")
MOST_SHOWN = 14  # fighters of a side


class Setup(setup.Setup):
    def __init__(self, shell: Shell, scenario: Scenario, start: setup.Start) -> None:
        super().__init__(shell, scenario, start)
        self.deploy = unplaced(self.scenario, 0) or unplaced(self.scenario, 1)

    def first_state(self) -> Skirmish:
        return set_up(self.scenario, self.deploy)

    def choices(self, column: Column, state: Skirmish) -> None:
        self._sky(column, state)
        super().choices(column, state)
        flip = partial(setattr, self, "deploy", not self.deploy)
        column.toggle("Deploy fighters yourself", "Or start as the scenario places them", self.deploy, flip)
        column.y += 2

    def forces(self, column: Column, state: Skirmish, side: int) -> None:
        name, gang, placed = state.sides[side].name, state.gang(side), len(state.deployed(side))
        reserves = f", {len(gang) - placed} in reserve" if placed < len(gang) else ""
        column.heading(name, f"{placed} on the table{reserves}", theme.side_ink(side))
        models: list[Fighter | Craft] = [*gang, *state.fleet(side)]
        for rect, model in zip(split(column.take(30), [1] * MOST_SHOWN, 0), models, strict=False):
            column.ui.add(Hotspot(model.name, rect, tip=dossier(state, model)))
            portrait(column.pen, model, rect.center, 10)

    def _sky(self, column: Column, state: Skirmish) -> None:
        rules = state.rules
        column.heading("Distance to orbit", f"travel rolls must reach {rules.travel.time}")
        orbits = dict(zip(rules.settings["travel.time"].named.values(), ORBITS, strict=True))
        move = partial(self.set, "travel.time")
        segments(column.ui, column.take(30, 10), "Orbit", orbits, rules.travel.time, move)
        check = comms(state, 0) if state.sides and state.sides[0].hq else None
        channel = f"{percent(check.chance, 0)} of calls get through" if check else "a clear channel"
        column.heading("Interference", channel)
        for rect, name in zip(split(column.take(30, 10), [1] * len(WEATHER)), WEATHER, strict=True):
            on, about = rules.values[name] == "on", rules.settings[name].about
            button(
                column.ui, rect, Button(name.capitalize(), partial(self.set, name, not on), on=on, tip=about)
            )
