"""A game as it has been played: its commands, undo and redo, typed dice, and what might have been."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Any, Generic

from sim.dice.rolls import Check
from sim.dice.sources import Ask, Dice, Given, Recalled, Rolled, Seeded
from sim.engine.events import Event
from sim.engine.game import Beat, Begin, Command, DiceWanted, Game, S
from sim.errors import Refused
from sim.words import listed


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


@dataclass(frozen=True)
class Pending(Generic[S]):
    """A command that is waiting for real dice."""

    entry: Entry[S]  # as far as it has got
    ask: Ask | None = None
    typed: Mapping[Ask, Rolled | None] = field(default_factory=dict)
    faces: tuple[int, ...] = ()  # those typed so far of the roll that is asked for


# Another line of play: how many entries it shares with the present one, and its own after those.
Branch = tuple[int, tuple[Entry[Any], ...]]


class History(Generic[S]):
    def __init__(self, game: Game[S], start: S, seed: int, entries: tuple[Entry[S], ...] = ()) -> None:
        self.game = game
        self.start = start
        self.seed = seed
        self.entries: tuple[Entry[S], ...]
        self._undo: list[Branch]
        self._redo: list[Branch]
        self.missing_rules: tuple[str, ...] = ()  # swapped before it was saved, and not given again
        self.dropped_rules: tuple[str, ...] = ()  # swapped once, until it was told to go on without them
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

    def why_not_play(self) -> str | None:
        if not self.missing_rules:
            return None
        names = listed(self.missing_rules, "and")
        return f"This game was played with house rules for {names}, and a save does not hold their code."

    def use_stock_rules(self) -> None:
        """Allow play to go on without the missing rules."""
        self.dropped_rules += self.missing_rules
        self.missing_rules = ()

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
        if why_not := self.why_not_play():
            raise Refused(why_not)
        seeded = dice or Seeded(self.seed)
        by_hand = tuple(ask.key for ask, rolled in (typed or {}).items() if rolled is not None)
        dice = seeded if typed is None else _typed_dice(typed, seeded)
        outcome = self.game.apply(self.state, command, dice)
        entry = Entry(command, outcome.state, outcome.beats, human, reason, by_hand)
        self._advance((len(self.entries), (entry,)), human)
        return entry

    def needs(self, pending: Pending[S]) -> Check | None:
        """What the roll that is waited for must pass. No save holds that, so the command is tried again."""
        try:
            typed = _typed_dice(pending.typed, Seeded(self.seed))
            self.game.apply(self.state, pending.entry.command, typed)
        except DiceWanted as wanted:
            if wanted.ask == pending.ask:
                return wanted.needs
        except Refused:  # it was saved under rules that have since been mended
            return None
        return None

    def imagine(
        self, index: int, commands: Sequence[Command[S]], chosen: Mapping[str, Rolled]
    ) -> tuple[Entry[S], ...]:
        """What would have come of these commands in place of that entry's. The game stays as it is.

        The last command stands for the entry's own, and any before it set the scene. Each roll falls as it
        did, unless its key is among the `chosen`.
        """
        if why_not := self.why_not_play():
            raise Refused(why_not)
        old = self.entries[index]
        fell = {ask.key: rolled for beat in old.beats for ask, rolled in beat.rolls}
        dice = Recalled({**fell, **chosen}, Seeded(self.seed))
        state = self.before(index)
        entries = []
        for command in commands:
            outcome = self.game.apply(state, command, dice)
            state = outcome.state
            entries.append(Entry(command, state, outcome.beats))
        last = replace(
            entries.pop(),
            human=old.human,
            reason=old.reason if commands[-1] == old.command else "",
            typed=tuple(dict.fromkeys((*old.typed, *chosen))),
            rerolled=(*old.rerolled, *chosen),
        )
        return *entries, last

    def make_real(self, index: int, imagined: tuple[Entry[S], ...]) -> None:
        """Put those entries in place of that one. Later commands are dropped, until an undo."""
        self._advance((len(self.entries[:index]), imagined), True)

    def reroll(self, index: int, beat: int) -> Entry[S]:
        """Make one beat's rolls again. Other rolls stand, and later commands are dropped."""
        old = self.entries[index]
        asks = [ask for ask, _ in old.beats[beat].rolls]
        if not asks:
            raise Refused("Nothing was rolled for that.")
        dice = Seeded(f"{self.seed}/again/{len(old.rerolled) + len(asks)}")
        fresh = {ask.key: _or_seeded(dice, ask) for ask in asks}
        (entry,) = self.imagine(index, [old.command], fresh)
        entry = replace(entry, typed=tuple(key for key in old.typed if key not in fresh))
        self.make_real(index, (entry,))
        return entry

    def rewind(self, entries: int) -> None:
        """Drop all but the first entries, to play on from there."""
        self._advance((len(self.entries[:entries]), ()), True)

    def become(self, entries: tuple[Entry[S], ...]) -> None:
        """Take up another line of play from the same start. Undo then steps back along that."""
        self.entries, self._redo = entries, []
        self._undo = [(index, ()) for index, entry in enumerate(entries) if entry.human]

    @property
    def can_undo(self) -> bool:
        return bool(self._undo)

    @property
    def can_redo(self) -> bool:
        return bool(self._redo)

    def undo(self) -> None:
        if not self._undo:
            raise Refused("There is nothing to undo.")
        self._redo.append(self._take(self._undo.pop()))

    def redo(self) -> None:
        if not self._redo:
            raise Refused("There is nothing to redo.")
        self._undo.append(self._take(self._redo.pop()))

    def _advance(self, line: Branch, undoable: bool) -> None:
        way_back = self._take(line)
        if undoable:
            self._undo.append(way_back)
        self._redo.clear()

    def _take(self, line: Branch) -> Branch:
        """Go over to that line, and return the one that was left."""
        shared, own = line
        left = shared, self.entries[shared:]
        self.entries = self.entries[:shared] + own
        return left


def _typed_dice(typed: Mapping[Ask, Rolled | None], seeded: Dice) -> Dice:
    return Given({ask: _or_seeded(seeded, ask, rolled) for ask, rolled in typed.items()})


def _or_seeded(dice: Dice, ask: Ask, rolled: Rolled | None = None) -> Rolled:
    if rolled is not None:
        return rolled
    return dice.faces(ask) if ask.dice else dice.bearing(ask)
