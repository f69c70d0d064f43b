"""A battle or an interlude that has been left to the bots."""

import time
from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import Any

from sim.catalogue import bot_for, game_of
from sim.dice.sources import Seeded
from sim.engine.battle import Battle
from sim.engine.history import Entry, History
from sim.engine.players import TEMPERAMENTS, USUAL_TEMPERAMENT, Choice
from sim.window.worker import WORKER, Answer

THINKING, APPLYING = 0.4, 0.02  # seconds: for one of the worker's jobs, and in one frame


def _choices(state: Battle, seed: int, temperaments: Sequence[str]) -> list[Choice]:
    """In the worker: what the bots do next."""
    game = game_of(state.scenario)
    bots = [bot_for(state.scenario, each) for each in temperaments]
    until = time.monotonic() + THINKING
    choices: list[Choice] = []
    while not state.result and (not choices or time.monotonic() < until):
        choices.append(bots[state.side].decide(state))
        state = game.apply(state, choices[-1].command, Seeded(seed)).state
    return choices


class Bots:
    """They play on a history of their own, so that to cancel is only to forget them."""

    def __init__(self, history: History[Any], players: Sequence[str]) -> None:
        self.history = History(history.game, history.start, history.seed, history.entries)
        self.temperaments = [each if each in TEMPERAMENTS else USUAL_TEMPERAMENT for each in players]
        self._first = len(history.entries)
        self._choices: deque[Choice] = deque()
        self._answer: Answer[list[Choice]] | None = None
        self.shown: Battle = history.state  # as each turn began

    @property
    def played(self) -> tuple[Entry[Any], ...]:
        return self.history.entries[self._first :]

    def play(self) -> bool:
        """For a frame's worth of time. Say whether the leg is over."""
        history = self.history
        if self._answer and self._answer.done():
            self._choices.extend(self._answer.result())
            self._answer = None
        until = time.monotonic() + APPLYING
        while self._choices and time.monotonic() < until:
            command, reason = self._choices.popleft()
            # The first counts as the player's, so that one undo takes them all back.
            history.play(command, human=not self.played, reason=reason)
        if history.state.turn != self.shown.turn:
            self.shown = history.state
        if not (history.state.result or self._choices or self._answer):
            self._answer = WORKER.submit(partial(_choices, history.state, history.seed, self.temperaments))
        return history.state.result is not None
