"""One reducer for every game: a command goes in; the next state and the events on the way come out."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from sim.dice.rolls import Check, Cup
from sim.dice.sources import Ask, Dice, OutOfDice, Recorded, Rolled
from sim.engine.events import Event, Line
from sim.errors import refusal
from sim.frozen import replace
from sim.saved import saved

S = TypeVar("S", bound="State")


@saved("result")
@dataclass(frozen=True)
class Result:
    winner: int | None
    reason: str


@dataclass(frozen=True, kw_only=True)
class State:
    turn: int = 0
    side: int = 0  # whose turn it is
    stack: tuple["Step[Any]", ...] = ()  # all that is still to be resolved, the next first
    rolled: Mapping[str, int] = field(default_factory=dict)  # this turn's rolls, by rule and actor
    result: Result | None = None


class Step(Generic[S]):
    """Something still to be resolved. Steps are plain frozen data, so a game can be saved at any of them."""

    anyones = False  # whether a person answers it even in a bot's turn

    def waits(self, state: S) -> bool:
        """Whether a player has a choice to make here. If not, the step runs."""
        return False

    def run(self, play: "Play[S]") -> None:
        pass


class Command(Generic[S]):
    """What a player or a bot asks for."""

    def check(self, state: S) -> None:
        """Raise Refused, with the reason, if the rules do not allow it."""

    def run(self, play: "Play[S]") -> None:
        pass

    def refusal(self, state: S) -> str | None:
        """Why the rules do not allow it, or None if they do."""
        return refusal(self.check, state)


@saved("begin")
@dataclass(frozen=True)
class Begin(Command[Any]):
    """Run a new game up to its first decision."""


@dataclass(frozen=True)
class Beat(Generic[S]):
    """An event, and the state just after it."""

    event: Event
    state: S
    rolls: tuple[tuple[Ask, Rolled], ...] = ()  # made since the beat before


@dataclass(frozen=True)
class Outcome(Generic[S]):
    state: S
    beats: tuple[Beat[S], ...] = ()

    @property
    def events(self) -> list[Event]:
        return [beat.event for beat in self.beats]


class DiceWanted(Exception):
    """The dice ran dry. Show the beats so far, ask a player for this roll, and apply the command again."""

    def __init__(
        self, ask: Ask, beats: tuple[Beat[Any], ...], state: Any, needs: Check | None = None
    ) -> None:
        super().__init__(f"The rules want a roll for {ask.rule} ({ask.actor})")
        self.ask = ask
        self.beats = beats
        self.state = state  # as the roll is called for
        self.needs = needs


class Play(Generic[S]):
    """The scratch pad on which one command is resolved. No one outside `apply` sees it change."""

    def __init__(self, state: S, dice: Dice, wording: Callable[[Event, S], Line]) -> None:
        self.state = state
        self.wording = wording
        self.dice = Recorded(dice)
        self.beats: list[Beat[S]] = []
        self.rolled = dict(state.rolled)

    def then(self, *steps: Step[S]) -> None:
        """Resolve these next, in this order."""
        if steps:
            self.state = replace(self.state, stack=steps + self.state.stack)

    def pop(self) -> None:
        self.state = replace(self.state, stack=self.state.stack[1:])

    def emit(self, event: Event) -> None:
        """Record an event. It is worded at once, from the state as it stands."""
        event = replace(event, line=self.wording(event, self.state))
        self.beats.append(Beat(event, self.state, tuple(self.dice.rolls)))
        self.dice.rolls.clear()

    def cup(self, actor: str, side: int) -> Cup:
        return Cup(self.dice, actor, side, f"{self.state.turn}.{self.state.side}", self.rolled)


Reaction = Callable[[S, Event], Iterable[Step[S]]]


@dataclass(frozen=True)
class Game(Generic[S]):
    name: str
    reactions: tuple[Reaction[S], ...]  # in the order in which they answer an event
    wording: Callable[[Event, S], Line]  # an event's line in the log

    def apply(self, state: S, command: Command[S], dice: Dice) -> Outcome[S]:
        """Carry out a command, and all that follows from it up to the next decision."""
        command.check(state)
        play = Play(state, dice, self.wording)
        try:
            self._resolve(play, command)
            while play.state.stack and not play.state.stack[0].waits(play.state):
                step = play.state.stack[0]
                play.pop()
                self._resolve(play, step)
        except OutOfDice as dry:
            raise DiceWanted(dry.ask, tuple(play.beats), play.state, dry.needs) from None
        return Outcome(replace(play.state, rolled=dict(play.rolled)), tuple(play.beats))

    def _resolve(self, play: Play[S], step: Step[S] | Command[S]) -> None:
        known = len(play.beats)
        step.run(play)
        if play.state.result is None:
            events = [beat.event for beat in play.beats[known:]]
            answers = (
                each for react in self.reactions for event in events for each in react(play.state, event)
            )
            play.then(*dict.fromkeys(answers))
