"""What a game must supply to be playtested. The rest of the package knows nothing else about any game."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Literal, NamedTuple, Protocol, Self

from sim.catalogue import FIRST as FIRST

if TYPE_CHECKING:  # a worker imports this module before it is ready for Ctrl-C, so it is kept quick
    from sim.engine.battle import House, Scenario
    from sim.engine.rulebook import Rulebook, Setting, Value
    from sim.files.save import Save
    from sim.table.table import Table

Unit = Literal["share", "count", "inches"]
Cell = tuple[str, int, int, int]  # the map, the side, and the square inch's x and y


class Measure(NamedTuple):
    """A total over its occasions, such as inches missed over landings."""

    name: str
    group: str
    label: str
    unit: Unit
    side: int | None = None
    per: str = ""  # the measure that counts its occasions; with none, each game is one
    given: bool = False  # by the scenario, so it has no luck in it and no line in a table
    if_any: bool = False  # it has no line in a table if it never happened in any arm


WINS = tuple(Measure("wins", "Result", "Wins", "share", side) for side in (0, 1))
DRAWS = Measure("draws", "Result", "Draws", "share")
TURNS = Measure("turns", "Game", "Turns played", "count")


class Row(NamedTuple):
    """All that is kept of a game."""

    seed: int
    winner: int | None
    reason: str
    turns: int
    totals: tuple[float, ...]  # in the order of the matchup's `measures`
    fired: tuple[int, ...]  # in the order of its `counted`
    places: tuple[Cell, ...]


class Failure(NamedTuple):
    seed: int
    reason: str


class Matchup(Protocol):
    """A scenario and the bots that play it. Sides keep their numbers whichever goes first."""

    name: str
    briefing: str
    sides: tuple[str, ...]
    table: "Table | None"  # for its maps
    rules: "Rulebook"
    house: tuple["House", ...]
    measures: tuple[Measure, ...]  # besides wins, draws and turns
    counted: tuple[str, ...]  # the rules that can be seen to fire
    settings: Mapping[str, "Setting"]  # all that can be changed, each with its present value as its default
    changes: Mapping[str, "Value"]  # how it differs from the scenario's file and its house rules

    @property
    def scenario(self) -> "Scenario": ...

    @property
    def maps(self) -> tuple[str, ...]: ...

    @property
    def questions(self) -> tuple[tuple[str, str, str], ...]:
        """To start from: each in words, then a name and its values."""

    def changed(self, changes: Mapping[str, "Value"]) -> Self: ...

    def play(self, seed: int) -> "Save": ...

    def row(self, seed: int) -> Row: ...


def every_measure(matchup: Matchup) -> tuple[Measure, ...]:
    return (*WINS, DRAWS, TURNS, *matchup.measures)


def key_of(measure: Measure, sides: tuple[str, ...]) -> str:
    """Its name in JSON, in a sheet and for `--measure`."""
    return measure.name if measure.side is None else f"{measure.name}.{sides[measure.side]}"
