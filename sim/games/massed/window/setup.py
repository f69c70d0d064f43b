"""Setting up a massed battle: suppression and the ships overhead are always on show."""

from functools import partial

from sim.draw import theme
from sim.games.massed.rules.fighting.barrage import ship_of
from sim.games.massed.rules.fighting.suppression import in_use
from sim.games.massed.rules.state import Massed
from sim.games.massed.window.describe import ship_line
from sim.window.column import Column
from sim.window.play import setup
from sim.words import count


class Setup(setup.Setup):
    def forces(self, column: Column, state: Massed, side: int) -> None:
        army = state.army(side)
        size = f"{count(len(army), 'unit')}, {count(sum(each.models for each in army), 'stand')}"
        column.heading(state.sides[side].name, size, theme.side_ink(side))
        column.text(self.game.tally(state, side).forces, size=12.5)
        ship = ship_of(state.rules, side)
        about = ship_line(state.rules, ship) if ship else "It could call one barrage a turn"
        flip = partial(self.set, f"side-{side + 1}.ship", "off" if ship else "on")
        column.toggle(f"A ship overhead for {state.sides[side].name}", about, ship is not None, flip)

    def choices(self, column: Column, state: Massed) -> None:
        super().choices(column, state)
        on = in_use(state.rules)
        flip = partial(self.set, "suppression", "off" if on else "on")
        column.toggle("Suppression", "Weight of fire keeps heads down, whether or not it hits", on, flip)
