"""Showing the events of a command one after another."""

from collections.abc import Callable, Sequence
from itertools import accumulate, pairwise
from math import dist, inf
from typing import Generic

import numpy as np

from sim.engine.events import Event
from sim.engine.game import Beat, S
from sim.table.terrain import Point, Spot

SETTLED = 0.62  # the share of a beat after which its dice can be read


def ease(progress: float, first: float = 0, last: float = 1) -> float:
    share = min(1, max(0, (progress - first) / (last - first)))
    return share * share * (3 - 2 * share)


def along(path: Sequence[Point | Spot], share: float) -> Spot:
    lengths = [0, *accumulate(dist(*leg) for leg in pairwise(path))]
    x, y, *z = (float(np.interp(share * lengths[-1], lengths, axis)) for axis in zip(*path, strict=True))
    return x, y, z[0] if z else 0


class Playback(Generic[S]):
    def __init__(
        self, duration: Callable[[Event], float], as_seen: Callable[[Event], Event] = lambda event: event
    ) -> None:
        self.duration = duration
        self.as_seen = as_seen  # gives an event the tone that it has for whoever is watching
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
