"""Setting a game up: who plays, the seed, and the house rules."""

from collections.abc import Callable
from functools import partial
from typing import Any

from sim.catalogue import game_of
from sim.draw import theme
from sim.engine.battle import Battle, Scenario
from sim.engine.players import USUAL_TEMPERAMENT
from sim.window.column import Column
from sim.window.house.panel import ask_for_rules, show_in_force
from sim.window.play.match import HUMAN, PLAYERS
from sim.window.ruled import Ruled
from sim.window.shell import Shell
from sim.window.ui import Field
from sim.window.widgets import field, segments

USUAL_PLAYERS = (HUMAN, USUAL_TEMPERAMENT)
Start = Callable[[Battle, int | None, tuple[str, ...]], object]  # the first state, the seed, the players


class Setup(Ruled):
    """A game's subclass may replace `forces`, `choices` and `first_state`."""

    def __init__(self, shell: Shell, scenario: Scenario, start: Start) -> None:
        self.shell, self._scenario, self.start, self.game = shell, scenario, start, game_of(scenario)
        self.players, self.seed = list(USUAL_PLAYERS), Field(allowed="0123456789", longest=9)

    @property
    def scenario(self) -> Any:
        """Of the subclass's own game."""
        return self._scenario

    def use_rules(self, scenario: Scenario) -> None:
        self._scenario = scenario

    def begin(self) -> None:
        self.start(self.first_state(), int(self.seed.text) if self.seed.text else None, tuple(self.players))

    def fill(self, column: Column) -> None:
        state = self.game.state.of(self.scenario)
        column.title(self.scenario.name)
        column.text(self.scenario.briefing)
        show_in_force(column, self, partial(ask_for_rules, self.shell, self))
        for side, each in enumerate(state.sides):
            self.forces(column, state, side)
            seat = partial(self.players.__setitem__, side)
            segments(column.ui, column.take(30, 10), each.name, PLAYERS, self.players[side], seat)
        self.choices(column, state)
        field(column.ui, column.take(32), "Seed", self.seed, "Seed: random")

    def first_state(self) -> Battle:
        state: Battle = self.game.set_up(self.scenario)
        return state

    def forces(self, column: Column, state: Any, side: int) -> None:
        column.heading(state.sides[side].name, colour=theme.side_ink(side))
        column.text(self.game.tally(state, side).forces, size=12.5)

    def choices(self, column: Column, state: Any) -> None:
        column.heading("Set-up")
