"""Showing the events of a command one after another."""

from collections.abc import Callable, Sequence
from math import inf
from typing import Generic

from sim.engine.events import Event
from sim.engine.game import Beat, S

SETTLED = 0.62  # the share of a beat after which its dice can be read


class Playback(Generic[S]):
    def __init__(self, duration: Callable[[Event], float]) -> None:
        self.duration = duration
        self.queue: list[Beat[S]] = []
        self.past: list[Event] = []
        self.before: S | None = None  # the state in which the current beat began
        self.progress = 0.0
        self.hold: Event | None = None  # it stops short of this, even when skipped

    def start(self, before: S, beats: Sequence[Beat[S]], past: Sequence[Event] = ()) -> None:
        self.before, self.queue, self.past, self.progress = before, list(beats), list(past), 0
        self.advance(0)

    @property
    def held(self) -> bool:
        return bool(self.queue) and self.queue[0].event is self.hold

    def clear(self) -> None:
        self.queue = []

    def skip(self) -> None:
        self.advance(inf)

    def advance(self, seconds: float) -> None:
        while self.queue and not self.held:
            length = self.duration(self.queue[0].event)
            if (left := (1 - self.progress) * length) > seconds:
                self.progress += seconds / length
                return
            seconds -= left
            done = self.queue.pop(0)
            self.before, self.progress = done.state, 0
            self.past.append(done.event)

    @property
    def untold(self) -> int:
        """How many beats the log must still hold back."""
        return len(self.queue) - (bool(self.queue) and self.progress >= SETTLED)
