"""A game in progress: who plays each side, what is being shown, and the dice being waited for."""

from collections.abc import Callable
from copy import copy
from dataclasses import replace
from functools import partial
from typing import Generic

from sim.catalogue import bot_for, game_of
from sim.dice.sources import Dice, Rolled, check_faces
from sim.engine.battle import B
from sim.engine.events import Event
from sim.engine.game import Beat, Command, DiceWanted
from sim.engine.history import Entry, History, Pending
from sim.engine.players import TEMPERAMENTS, Choice, Player
from sim.engine.rolling import E
from sim.errors import Refused
from sim.files.save import Save
from sim.window.log import LogRow, lines_of
from sim.window.playback import Playback
from sim.window.worker import WORKER, Answer

HUMAN = "human"
PLAYERS = {HUMAN: "Human", **{name: f"{name.capitalize()} bot" for name in TEMPERAMENTS}}


class Match(Generic[B]):
    def __init__(self, history: History[B], players: list[str], duration: Callable[[Event], float]) -> None:
        self.game = game_of(scenario := history.start.scenario)
        self.history, self.players = history, players
        self.playback: Playback[B] = Playback(duration, self.as_seen)
        self.bots: dict[str, Player] = {name: bot_for(scenario, name) for name in TEMPERAMENTS}
        self.loaded_dice: Callable[[], Dice | None] = lambda: None  # a lesson's
        self.real_dice = False
        self.hurrying = False  # through the rest of a bot's turn
        self.pending: Pending[B] | None = None
        self.review: int | None = None  # how many entries a replay has reached
        self.sealed: str | None = None  # why it can only be watched
        self.on_change: Callable[[Entry[B] | None], object] = lambda entry: None
        self._thought: tuple[B, str, Answer[Choice]] | None = None
        self.on_progress: Callable[[], object] = lambda: None  # a change that leaves the history as it was
        self.saved: Save | None = None  # as the player last saved it by name
        self._lines: tuple[tuple[Entry[B], ...], list[LogRow]] = (), []

    @property
    def entries(self) -> tuple[Entry[B], ...]:
        """Those on show, with any that is half resolved."""
        if self.pending and self.review is None:
            return (*self.history.entries, self.pending.entry)
        return self.history.entries[: self.review]

    @property
    def state(self) -> B:
        """Where things stand once the animation has caught up."""
        return self.entries[-1].state

    @property
    def shown(self) -> B:
        return self.playback.before if self.playback.queue and self.playback.before else self.state

    @property
    def bots_turn(self) -> bool:
        if HUMAN in self.players and (step := self.state.decision) and step.anyones:
            return False
        return self.review is None and not self.state.result and self.players[self.state.side] != HUMAN

    @property
    def foes(self) -> list[int]:
        """The sides that a bot plays against a person."""
        return [side for side, player in enumerate(self.players) if player != HUMAN and HUMAN in self.players]

    @property
    def viewer(self) -> int:
        """The side whose roster is laid out in full."""
        humans = [side for side, player in enumerate(self.players) if player == HUMAN]
        return humans[0] if len(humans) == 1 and self.review is None else self.shown.side

    def as_seen(self, event: E) -> E:
        """The event in the tone that it has for the person who is playing. A bot's success is a warning."""
        yours = self.players[event.side] == HUMAN
        if event.line.tone != "good" or yours or HUMAN not in self.players:
            return event
        return replace(event, line=event.line._replace(tone="warning"))

    def as_save(self) -> Save:
        """The game as it stands, which later commands leave as it is."""
        return Save(copy(self.history), tuple(self.players), self.real_dice, self.pending)

    def seat(self, side: int, player: str) -> None:
        self.players[side] = player
        self._lines = (), []  # their tones depend on who plays
        self.on_progress()

    def use_real_dice(self, wanted: bool) -> None:
        self.real_dice = wanted
        self.on_progress()

    def lines(self) -> list[LogRow]:
        entries, (known, lines) = self.entries, self._lines
        if len(known) != len(entries) or known[-1] is not entries[-1]:
            lines = [line for index, entry in enumerate(entries) for line in lines_of(index, entry)]
            lines = [line._replace(event=line.event and self.as_seen(line.event)) for line in lines]
            self._lines = entries, lines
        # Hold back what the animation has yet to reach.
        last, told = len(entries) - 1, len(entries[-1].beats) - self.playback.untold
        return [line for line in lines if line.entry < last or line.beat < told or line.event is None]

    def events(self, first_entry: int) -> list[Event]:
        return [beat.event for entry in self.entries[first_entry:] for beat in entry.beats]

    def give(self, command: Command[B], reason: str = "", human: bool = True) -> None:
        if why_not := self.why_not_change():
            raise Refused(why_not)
        if self.pending:
            raise Refused("A roll is still wanted.")
        self._resolve(Pending(Entry(command, self.state, (), human, reason)))

    def answer(self, rolled: Rolled | None) -> None:
        """The roll that is wanted; None leaves it to the seed."""
        assert self.pending and self.pending.ask
        self._resolve(replace(self.pending, typed={**self.pending.typed, self.pending.ask: rolled}))

    def type_faces(self, faces: tuple[int, ...]) -> None:
        """The faces so far of the roll that is wanted. The last of them answers it."""
        assert self.pending and self.pending.ask
        check_faces(faces, self.pending.ask.sides)
        if len(faces) == self.pending.ask.dice:
            self.answer(faces)
        else:
            self.pending = replace(self.pending, faces=faces)
            self.on_progress()

    def rub_out(self) -> None:
        """Take back the last face that was typed or, with none, the command's last roll."""
        pending = self.pending
        assert pending
        if pending.faces:
            self.type_faces(pending.faces[:-1])
        elif pending.typed:
            self._resolve(replace(pending, typed=dict(list(pending.typed.items())[:-1])))
            self.playback.clear()

    def _resolve(self, pending: Pending[B]) -> None:
        so_far, finished = pending.entry, None
        try:
            typed = pending.typed if self.real_dice or pending.ask else None
            finished = self.history.play(
                so_far.command, human=so_far.human, reason=so_far.reason, typed=typed, dice=self.loaded_dice()
            )
            self.pending, beats = None, finished.beats
        except DiceWanted as wanted:
            beats = wanted.beats
            by_hand = tuple(ask.key for ask, rolled in pending.typed.items() if rolled is not None)
            entry = replace(so_far, beats=beats, state=wanted.state, typed=by_hand)
            self.pending = replace(pending, entry=entry, ask=wanted.ask, faces=())
        self._animate(so_far.state, beats, len(so_far.beats))
        if finished:
            self.on_change(finished)
        else:
            self.on_progress()

    def _animate(self, before: B, beats: tuple[Beat[B], ...], first: int = 0) -> None:
        self.playback.start(before, beats[first:], [beat.event for beat in beats[:first]])

    def skip(self) -> None:
        self.playback.skip()
        self.hurrying = self.bots_turn and not self.entries[-1].human

    def replay_last(self) -> None:
        self._animate(self.history.before(len(self.entries) - 1), self.entries[-1].beats)

    def why_not_change(self) -> str | None:
        """Why the game cannot be changed just now."""
        return self.sealed or (None if self.review is None else "This is a replay: play on from here first.")

    def reroll(self, entry: int, beat: int) -> None:
        self.history.reroll(entry, beat)
        self._show_rewritten(beat)

    def make_real(self, entry: int, imagined: tuple[Entry[B], ...]) -> None:
        self.history.make_real(entry, imagined)
        self._show_rewritten(0)

    def _show_rewritten(self, beat: int) -> None:
        self.pending = None
        last = len(self.history.entries) - 1
        again = self.history.entries[last]
        self._animate(again.beats[beat - 1].state if beat else self.history.before(last), again.beats, beat)
        self.on_change(again)

    def undo(self) -> None:
        if self.pending and self.pending.typed:  # one command may have taken dozens of rolls
            self.rub_out()
        elif self.pending and self.pending.entry.human:
            self.jump(lambda: None)
        else:
            self.jump(self.history.undo)

    def redo(self) -> None:
        self.jump(self.history.redo)

    def play_on(self) -> None:
        if self.review is not None and self.review < len(self.history.entries):
            self.history.rewind(self.review)
            self.pending = None
        self._show_anew()

    def jump(self, move: Callable[[], None]) -> None:
        """Change the history otherwise than by a command."""
        move()
        self.pending = None
        self._show_anew()

    def _show_anew(self) -> None:
        self.review = None
        self.playback.clear()
        self.on_change(None)

    def think(self) -> Choice | None:
        """The bot's next choice, once it has made it. It thinks off the frame loop."""
        state, player = self.state, self.players[self.state.side]
        if not self._thought or self._thought[0] is not state or self._thought[1] != player:
            self._thought = state, player, WORKER.submit(partial(self.bots[player].decide, state))
        answer = self._thought[2]
        try:
            return answer.result() if answer.done() else None
        except Exception:
            self._thought = None  # so that it is asked again, if its worker was killed
            raise
