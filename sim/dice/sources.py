"""Where a game's dice come from: a seed, a script, or a player's hand."""

import random
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple, Protocol

from sim.errors import Refused

Faces = tuple[int, ...]


class Ask(NamedTuple):
    """One roll that the rules call for. With no dice, it asks for a bearing."""

    rule: str
    actor: str
    side: int  # who rolls
    turn: str
    occurrence: int
    dice: int = 0
    sides: int = 6

    @property
    def key(self) -> str:
        return f"{self.turn}/{self.rule}/{self.actor}/{self.occurrence}"


class Dice(Protocol):
    def faces(self, ask: Ask) -> Faces: ...

    def bearing(self, ask: Ask) -> float: ...


@dataclass(frozen=True)
class Seeded:
    """Each roll has a stream of its own, so undo cannot change it and no other roll can shift it."""

    seed: int | str

    def faces(self, ask: Ask) -> Faces:
        stream = random.Random(f"{self.seed}/{ask.key}")
        # Of Random's methods, only random() is promised to repeat across Python versions.
        return tuple(1 + int(stream.random() * ask.sides) for _ in range(ask.dice))

    def bearing(self, ask: Ask) -> float:
        return int(random.Random(f"{self.seed}/{ask.key}").random() * 36000) / 100


class OutOfDice(Exception):
    """The script has run dry, and the rules want this roll."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(f"No dice are left for {ask.rule} ({ask.actor})")
        self.ask = ask


class Scripted:
    """Given faces and bearings, in order. Rolls beyond them come from `then`."""

    def __init__(self, faces: Iterable[int] = (), bearings: Iterable[float] = (), then: Dice | None = None):
        self.faces_left = list(faces)
        self.bearings_left = list(bearings)
        self.then = then

    def faces(self, ask: Ask) -> Faces:
        given = tuple(self.faces_left[: ask.dice])
        for face in given:
            if not 1 <= face <= ask.sides:
                raise Refused(f"A d{ask.sides} has no {face}: its faces run from 1 to {ask.sides}.")
        rest = self._fallback(ask).faces(ask)[len(given) :] if len(given) < ask.dice else ()
        del self.faces_left[: ask.dice]
        return given + rest

    def bearing(self, ask: Ask) -> float:
        return self.bearings_left.pop(0) % 360 if self.bearings_left else self._fallback(ask).bearing(ask)

    def _fallback(self, ask: Ask) -> Dice:
        if self.then is None:
            raise OutOfDice(ask)
        return self.then
