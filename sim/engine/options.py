"""What a player's own bot is shown and offered. docs/own-bots.md promises the fields of these values."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Generic, NamedTuple, Self, TypeVar

from sim.engine.battle import Battle
from sim.engine.game import Command
from sim.engine.players import Player
from sim.words import percent

B = TypeVar("B", bound=Battle)
At = tuple[float, ...] | int  # a point on a table, or a level of a fleet's map


class Option(NamedTuple):
    """A legal command, as plain facts to choose by."""

    kind: str
    words: str
    who: str | None = None
    target: str | None = None
    at: At | None = None
    using: tuple[str, ...] = ()
    chance: float | None = None
    harm: float | None = None
    risk: float | None = None
    distance: float | None = None
    seen_by: int | None = None
    advised: bool = False

    def __repr__(self) -> str:
        chance = "" if self.chance is None else f", {percent(self.chance, 0)}"
        advised = ", advised" if self.advised else ""
        return f"<{self.kind}: {self.words}{chance}{advised}>"


class Place(NamedTuple):
    """Somewhere that the objective is about."""

    name: str
    at: At
    holder: int | None = None


class Objective(NamedTuple):
    kind: str
    words: str
    places: tuple[Place, ...] = ()
    side: int | None = None  # that must do it, unless both compete
    needed: int | None = None  # the score that wins
    target: str | None = None


class View(NamedTuple):
    """What the side to play can see. Each game has its own kind of model."""

    game: str
    turn: int
    last_turn: int
    side: int
    sides: tuple[str, ...]
    score: tuple[int, ...]
    objective: Objective
    size: tuple[float, ...]
    models: tuple[Any, ...]
    craft: tuple[Any, ...] = ()
    strikes: tuple[Any, ...] = ()

    @property
    def own(self) -> tuple[Any, ...]:
        return tuple(each for each in self.models if each.side == self.side)

    @property
    def enemies(self) -> tuple[Any, ...]:
        return tuple(each for each in self.models if each.side != self.side)

    @property
    def named(self) -> dict[str, Any]:
        return {each.name: each for each in (*self.craft, *self.models)}


Offer = tuple[Command[Any], Option]


@dataclass(frozen=True, kw_only=True)
class Seat(Generic[B]):
    """A game's part in a player's own bot. Only `known` is ever given a state that holds secrets."""

    known: Callable[[B], B]  # the state without all that the side to play cannot know
    view: Callable[[B], View]
    offers: Callable[[B], Iterable[Offer]]  # each is legal, and no run of them is endless
    describe: Callable[[B, Command[B]], Option]  # any legal command that the game's bot may give


class Decision:
    """One moment of a game as the side to play knows it. It holds no secret, and no dice."""

    def __init__(self, seat: Seat[Any], state: Battle, bot: Player) -> None:
        self.seat = seat
        self.bot = bot
        self.known: Battle = seat.known(state)

    @cached_property
    def view(self) -> View:
        return self.seat.view(self.known)

    @cached_property
    def offers(self) -> list[Offer]:
        """The bot's choice comes first."""
        if self.known.result:
            return []
        return self._led_by(self.bot.decide(self.known).command, self.seat.offers(self.known))

    def command_for(self, option: object) -> Command[Any] | None:
        """None for all but these very options, since equal facts may stand for another command."""
        return next((command for command, offered in self.offers if offered is option), None)

    def is_prevented(self, command: Command[Any], state: Battle) -> bool:
        """Whether a secret in the true `state` rules out a command that seemed legal."""
        return state is not self.known and command.refusal(state) is not None

    def without(self, prevented: Command[Any], state: Battle) -> Self:
        """The same moment, once the side has tried a command and been prevented."""
        left = [offer for offer in self.offers if offer[0] != prevented]
        _, first = left[0]
        after = type(self)(self.seat, state, self.bot)
        after.offers = left if first.advised else self._led_by(self.bot.decide(state).command, left)
        return after

    def _led_by(self, advised: Command[Any], offers: Iterable[Offer]) -> list[Offer]:
        options: dict[Command[Any], Option] = {}
        for command, option in offers:
            options.setdefault(command, option)
        first = options.pop(advised, None) or self.seat.describe(self.known, advised)
        return [(advised, first._replace(advised=True)), *options.items()]
