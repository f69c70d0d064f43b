"""Setting a fleet action up: the fleets, and the switches that matter most."""

from functools import partial

from sim.draw import theme
from sim.games.fleet.rules.ships import Ship, Site
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.rules.victory import weight
from sim.games.fleet.window.describe import dossier, portrait
from sim.window.column import Column
from sim.window.play import setup
from sim.window.ui import Hotspot
from sim.window.widgets import segments, split

LEAST_ROOM = 8  # models to a row, however few there are
IGNORES = {"7-8": "7–8, as written", "1-2": "1–2, the explosion"}


class Setup(setup.Setup):
    def forces(self, column: Column, state: Fleet, side: int) -> None:
        column.heading(state.sides[side].name, f"total class {weight(state, side)}", theme.side_ink(side))
        models: list[Ship | Site] = [*state.raised(side), *state.ground(side)]
        cells = split(column.take(34), [1] * max(LEAST_ROOM, len(models)), 0)
        for rect, model in zip(cells, models, strict=False):
            column.ui.add(Hotspot(model.name, rect, tip=dossier(state, model)))
            portrait(column.pen, model, rect.center, rect.width * 0.84)

    def choices(self, column: Column, state: Fleet) -> None:
        switches = {"ram_larger_ignores": ("In a ram, the larger ship ignores", IGNORES)}
        if state.scenario.battles > 1:
            yards = {each: each.capitalize() for each in state.rules.settings["yard"].choices}
            switches["yard"] = "The yard near the refit", yards
        for name, (heading, options) in switches.items():
            column.heading(heading)
            segments(
                column.ui,
                column.take(30, 10),
                name,
                options,
                str(state.rules.values[name]),
                partial(self.set, name),
            )
        super().choices(column, state)
