"""Setting up a massed battle: suppression is the one switch that is always on show."""

from functools import partial

from sim.draw import theme
from sim.games.massed.rules.fighting.suppression import in_use
from sim.games.massed.rules.state import Massed
from sim.window.column import Column
from sim.window.play import setup
from sim.words import count


class Setup(setup.Setup):
    def forces(self, column: Column, state: Massed, side: int) -> None:
        army = state.army(side)
        size = f"{count(len(army), 'unit')}, {count(sum(each.models for each in army), 'stand')}"
        column.heading(state.sides[side].name, size, theme.side_ink(side))
        column.text(self.game.tally(state, side).forces, size=12.5)

    def choices(self, column: Column, state: Massed) -> None:
        super().choices(column, state)
        on = in_use(state.rules)
        flip = partial(self.set, "suppression", "off" if on else "on")
        column.toggle("Suppression", "Weight of fire keeps heads down, whether or not it hits", on, flip)
