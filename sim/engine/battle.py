"""What every game for two sides has, so that saves, reports, playtests and the window serve them all."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeVar

from sim.engine.events import GameOver, Tone, TurnBegan
from sim.engine.game import Game, Play, Result, State, Step
from sim.engine.rulebook import Rulebook, Value
from sim.errors import BadInput
from sim.frozen import replace
from sim.saved import saved

B = TypeVar("B", bound="Battle")


class Side(Protocol):
    @property
    def name(self) -> str: ...


@saved("house-rules")
@dataclass(frozen=True)
class House:
    """A house-rule file that is in force. It holds no path and no code, so a save can hold it."""

    name: str
    file: str  # its name alone
    text: str = ""  # if it is TOML
    summary: str = ""
    swaps: tuple[str, ...] = ()  # if it is Python, the rules that it has functions for


@dataclass(frozen=True, eq=False, kw_only=True)
class Scenario:
    """A game as its file sets it up. Each game adds its own forces."""

    game: ClassVar[str]
    name: str
    rules: Rulebook
    sides: tuple[Side, ...] = ()
    briefing: str = ""
    source: str = ""  # the text of its file
    house: tuple[House, ...] = ()  # laid over that file, in order
    numbers: Mapping[str, Value] = field(default_factory=dict)  # its own that were set by name: `Shrike.ld`

    @property
    def house_names(self) -> tuple[str, ...]:
        """Those in force. A Python file is not, in a save that was opened without it."""
        missing = self.rules.rules.keys() - self.rules.functions.keys()
        return tuple(each.name for each in self.house if missing.isdisjoint(each.swaps))

    def require_sides(self) -> None:
        if len(self.sides) != 2:
            raise BadInput(f"{self.name} cannot be played: a game needs two [[side]] entries.")


@dataclass(frozen=True, kw_only=True)
class Battle(State):
    """`side` is the side that must decide next. Only the referee's `ChangeSetting` replaces `scenario`."""

    scenario: Scenario
    sides: tuple[Side, ...]

    @classmethod
    def of(cls, scenario: Any) -> Self:
        """The models as the scenario places them, with nothing yet to resolve."""
        raise NotImplementedError

    @property
    def rules(self) -> Rulebook:
        return self.scenario.rules

    @property
    def phase(self) -> str | None:
        raise NotImplementedError

    @property
    def decision(self) -> Step[Any] | None:
        return self.stack[0] if self.stack else None


class Fate(NamedTuple):
    """What became of a model or a unit."""

    name: str
    role: str
    kit: str
    fate: str
    tone: Tone


class Tally(NamedTuple):
    """How a side stands."""

    score: str  # "3 points", or nothing
    losses: tuple[str, str]  # a label and a figure: "Down or out", "3 of 8"
    roster: Sequence[Fate]

    @property
    def forces(self) -> str:
        roles = Counter(each.role for each in self.roster)
        return ", ".join(f"{many} × {role}" for role, many in roles.items())


@dataclass(frozen=True, kw_only=True)
class Wargame(Game[B], Generic[B]):
    """A game's rules, as the engine plays them."""

    credit: str
    rules: Rulebook  # the stock ones
    scenario: type[Scenario]
    state: type[B]
    phases: tuple[str, ...]
    turn: str = "Turn"  # its word for one
    set_up: Callable[[Any], B]  # from a scenario, a game that is ready for `Begin`
    last_turn: Callable[[B], int]
    aim: Callable[[B], str]  # the objective, in a sentence
    tally: Callable[[B, int], Tally]
    shared_turns: bool = False  # whether both sides act within one turn

    def heading(self, state: B, began: TurnBegan) -> str:
        if self.shared_turns:
            return f"{self.turn} {began.turn}"
        return f"{self.turn} {began.turn} · {state.sides[began.side].name}"


def finish(play: Play[B], winner: int | None, reason: str, rule: str = "victory") -> None:
    play.state = replace(play.state, result=Result(winner, reason), stack=())
    play.emit(GameOver(rule, side=winner or 0, winner=winner))
