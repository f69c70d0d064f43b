"""A game as it has been played: its commands, undo and redo, typed dice and re-rolls."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Generic

from sim.dice.sources import Ask, Dice, Given, Rolled, Seeded
from sim.engine.events import Event
from sim.engine.game import Beat, Begin, Command, Game, S
from sim.errors import Refused


@dataclass(frozen=True)
class Entry(Generic[S]):
    """One command, and all that came of it."""

    command: Command[S]
    state: S
    beats: tuple[Beat[S], ...]
    human: bool = True  # undo goes back to before the last of these
    reason: str = ""  # a bot's
    typed: tuple[str, ...] = ()  # the keys of rolls that a player typed in
    rerolled: tuple[str, ...] = ()  # and of those made again, once for each time


class History(Generic[S]):
    def __init__(self, game: Game[S], start: S, seed: int, entries: tuple[Entry[S], ...] = ()) -> None:
        self.game, self.start, self.seed = game, start, seed
        self.entries: tuple[Entry[S], ...]
        self._redo: list[tuple[Entry[S], ...]]
        self.become(entries)
        if not entries:
            self.play(Begin(), human=False)

    @property
    def state(self) -> S:
        return self.before(len(self.entries))

    @property
    def events(self) -> list[Event]:
        return [beat.event for entry in self.entries for beat in entry.beats]

    def before(self, index: int) -> S:
        """The state in which that entry's command was given."""
        return self.entries[index - 1].state if index else self.start

    def play(
        self,
        command: Command[S],
        *,
        human: bool = True,
        reason: str = "",
        typed: Mapping[Ask, Rolled | None] | None = None,
        dice: Dice | None = None,
    ) -> Entry[S]:
        """With `typed`, a roll that is not there raises `DiceWanted`, and None leaves it to the seed."""
        seeded = dice or Seeded(self.seed)
        by_hand = tuple(ask.key for ask, rolled in (typed or {}).items() if rolled is not None)
        dice = seeded if typed is None else Given({ask: _or_seeded(seeded, ask, typed[ask]) for ask in typed})
        outcome = self.game.apply(self.state, command, dice)
        entry = Entry(command, outcome.state, outcome.beats, human, reason, by_hand)
        self._advance((*self.entries, entry), human)
        return entry

    def reroll(self, index: int, beat: int, chosen: Mapping[Ask, Rolled] = {}) -> Entry[S]:
        """Make one beat's rolls again, or as `chosen`. Other rolls stand, and later commands are dropped."""
        old = self.entries[index]
        asks = [ask for ask, _ in old.beats[beat].rolls]
        if not asks:
            raise Refused("Nothing was rolled for that.")
        kept = {ask: rolled for each in old.beats for ask, rolled in each.rolls}
        rerolled = (*old.rerolled, *(ask.key for ask in asks))
        fresh = Seeded(f"{self.seed}/again/{len(rerolled)}")
        kept |= {ask: _or_seeded(fresh, ask, chosen.get(ask)) for ask in asks}
        outcome = self.game.apply(self.before(index), old.command, Given(kept, Seeded(self.seed)))
        typed = (
            *(key for key in old.typed if key not in rerolled[len(old.rerolled) :]),
            *(ask.key for ask in chosen),
        )
        entry = replace(old, state=outcome.state, beats=outcome.beats, typed=typed, rerolled=rerolled)
        self._advance((*self.entries[:index], entry), True)
        return entry

    def rewind(self, entries: int) -> None:
        """Drop all but the first entries, to play on from there."""
        self._advance(self.entries[:entries], True)

    def become(self, entries: tuple[Entry[S], ...]) -> None:
        """Take up another line of play from the same start. Undo then steps back along that."""
        self.entries, self._redo = entries, []
        self._undo = [entries[:index] for index, entry in enumerate(entries) if entry.human]

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        if not self._undo:
            raise Refused("There is nothing to undo.")
        self._redo.append(self.entries)
        self.entries = self._undo.pop()

    def redo(self) -> None:
        if not self._redo:
            raise Refused("There is nothing to redo.")
        self._undo.append(self.entries)
        self.entries = self._redo.pop()

    def _advance(self, entries: tuple[Entry[S], ...], undoable: bool) -> None:
        if undoable:
            self._undo.append(self.entries)
        self._redo.clear()
        self.entries = entries


def _or_seeded(dice: Dice, ask: Ask, rolled: Rolled | None = None) -> Rolled:
    if rolled is not None:
        return rolled
    return dice.faces(ask) if ask.dice else dice.bearing(ask)
