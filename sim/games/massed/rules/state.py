"""A massed battle at one moment, and the questions that every rule asks of it."""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self, TypeVar, cast

from sim.engine import battle, game
from sim.errors import Refused
from sim.frozen import replace
from sim.games.massed.rules.field import Field, field_of
from sim.games.massed.rules.scenario import Scenario
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.units import Side, Unit
from sim.saved import saved
from sim.table.table import Table
from sim.words import suggest

T = TypeVar("T")
PhaseName = Literal[
    "orders", "movement", "barrage", "first fire", "close combat", "advance fire", "psychic", "end"
]


@saved("massed.state")
@dataclass(frozen=True, kw_only=True)
class Massed(battle.Battle):
    scenario: Scenario
    sides: tuple[Side, ...]
    units: Mapping[str, Unit]
    initiative: int = 0

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        return cls(
            scenario=scenario, sides=scenario.sides, units={each.name: each for each in scenario.units}
        )

    @property
    def rules(self) -> Rules:
        return self.scenario.rules

    @property
    def table(self) -> Table:
        return self.scenario.table

    @property
    def field(self) -> Field:
        return field_of(self.table, self.rules)

    @cached_property
    def phase(self) -> PhaseName | None:
        return next((step.name for step in self.stack if isinstance(step, Phase)), None)

    @cached_property
    def on_table(self) -> list[Unit]:
        return [each for each in self.units.values() if each.numbers]

    def known(self, key: Hashable, work: Callable[[], T]) -> T:
        """Work something out once for this state."""
        kept = self.__dict__.setdefault("_known", {})
        if key not in kept:
            kept[key] = work()
        return cast(T, kept[key])

    def army(self, side: int) -> list[Unit]:
        return [each for each in self.units.values() if each.side == side]

    def deployed(self, side: int) -> list[Unit]:
        return [each for each in self.on_table if each.side == side]

    def unit(self, name: str) -> Unit:
        """The unit of that name. Refuses one that is not on the table."""
        if name not in self.units:
            raise Refused(f"No unit is called {name}. {suggest(name, self.units)}".strip())
        if not self.units[name].models:
            raise Refused(f"{name} is no longer on the table.")
        return self.units[name]

    def own(self, name: str) -> Unit:
        unit = self.unit(name)
        if unit.side != self.side:
            raise Refused(f"{name} is not a unit of {self.sides[self.side].name}, whose go it is.")
        return unit

    def enemy(self, name: str) -> Unit:
        unit = self.unit(name)
        if unit.side == self.side:
            raise Refused(f"{name} is on your own side.")
        return unit

    def check_phase(self, doing: str, *names: PhaseName) -> None:
        if self.result:
            raise Refused("The game is over.")
        if self.phase not in names:
            raise Refused(f"It is the {self.phase} phase, and {doing} belongs to {' or '.join(names)}.")


Step = game.Step[Massed]
Command = game.Command[Massed]
Play = game.Play[Massed]


@saved("massed.phase")
@dataclass(frozen=True)
class Phase(Step):
    """Lies on the stack under all that belongs to a phase, so the phase is over when it is reached."""

    name: PhaseName


def put(play: Play, unit: Unit) -> None:
    """Put a changed unit in the place of the one with its name."""
    units = play.state.units
    unit.remember(units[unit.name])
    play.state = replace(play.state, units={**units, unit.name: unit})


def remove(play: Play, name: str, numbers: list[int]) -> None:
    """Take stands from a unit."""
    unit = play.state.units[name]
    stands = list(unit.stands)
    for number in numbers:
        stands[number] = replace(stands[number], lost=True)
    put(play, replace(unit, stands=tuple(stands)))


def having_gone(state: Massed, unit: Unit) -> Unit:
    """The unit, with its go in this phase used up."""
    if state.phase is None or state.phase in unit.done:
        return unit
    return replace(unit, done=(*unit.done, state.phase))


def take_go(play: Play, name: str) -> Unit:
    """Use up a unit's go in this phase, and hand the next one to the other side."""
    play.then(HandOver())
    put(play, having_gone(play.state, play.state.units[name]))
    return play.state.units[name]


@saved("massed.hand-over")
@dataclass(frozen=True)
class HandOver(Step):
    def run(self, play: Play) -> None:
        play.state = replace(play.state, side=1 - play.state.side)
