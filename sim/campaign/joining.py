"""What a game supplies so that its battles can be joined into a campaign."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, Generic, TypeVar

from sim.engine.battle import B, Fate
from sim.engine.campaign import Force as Force
from sim.engine.events import Event
from sim.engine.rulebook import Value

F = TypeVar("F", bound=Force)


class Campaigning(ABC, Generic[B, F]):
    """Sides are numbered as in the battle's scenario, and `forces` has one for each."""

    # What a campaign's file can ask about a side after a battle, and what each name means.
    facts: Mapping[str, str]
    # What a consequence can cost a force, such as "support weapon", and what each name means.
    losses: Mapping[str, str] = {}
    # What `lost` counts: a playtest's name for that measure, and its label.
    toll = ("models_lost", "Models lost")
    # Whether its interlude is played even when no battle of this game can follow.
    last_interlude = True
    # What players call its interlude, and what happens in it.
    interlude_name = "interlude"
    interlude_about = ""

    @abstractmethod
    def facts_of(self, ended: B, side: int) -> Mapping[str, Value]:
        """The value of each of `facts`: a whole number, or a yes or no."""

    @abstractmethod
    def muster(self, scenario: Any, side: int) -> F:
        """A side's force as that scenario has it."""

    def enlist(self, text: str, label: str, scenario: Any = None) -> F | None:
        """The force in a player's own file, or None if the game has no such files. Raises BrokenFile.

        Given a scenario, it is read under that one's house rules.
        """
        return None

    def followed(self, scenario: Any) -> Any:
        """The scenario of a battle that another of this game may follow, so that its bots can look ahead."""
        return scenario

    def without(self, force: F, loss: str) -> F:
        """The force with one fewer of one of `losses`, for good. With none left, it is as it was."""
        return force

    @abstractmethod
    def why_too_weak(self, force: F, scenario: Any, side: int) -> str | None:
        """Why it cannot fight that battle, which it then loses."""

    @abstractmethod
    def battle(self, scenario: Any, forces: Sequence[F]) -> B:
        """The scenario with these forces in place of its own, ready for `Begin`.

        The state must be the game's `set_up` of its own scenario. A consequence may then change that
        scenario's numbers, such as `Side.hq.targeting`, for this battle alone.
        """

    def interlude(self, ended: B, forces: Sequence[F], ends_round: bool, goes_on: bool = True) -> B | None:
        """What is played after a battle, ready for `Begin`. It is over when it has a result again.

        `goes_on` is whether another battle of this game may follow.
        It waits for a command before its first roll, since `Begin` never asks for real dice.
        """
        return None

    @abstractmethod
    def force_after(self, last: B, side: int, before: F) -> F:
        """A side's force once the interlude is over, or the battle if there is none."""

    @abstractmethod
    def roster(self, force: F) -> Sequence[Fate]:
        """Each model or unit as it stands, with those that have been lost."""

    def fallen(self, force: F) -> Sequence[Fate]:
        """Those of its roster that are gone for good."""
        return [each for each in self.roster(force) if each.tone == "harm"]

    def news(self, event: Event) -> str:
        """What a chronicle says of an interlude's event, if anything, after its actor's name."""
        return ""

    @abstractmethod
    def lost(self, force: F) -> int:
        """How many of its fighters, stands or ships are gone for good."""
