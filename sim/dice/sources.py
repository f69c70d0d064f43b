"""Where a game's dice come from: a seed, a script, or a player's hand."""

import math
import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, NamedTuple, Protocol

from sim.errors import Refused
from sim.words import count

if TYPE_CHECKING:
    from sim.dice.rolls import Check

Faces = tuple[int, ...]
Rolled = Faces | float  # dice, or a bearing

ARTILLERY = -1  # given in place of a number of sides, it asks for the artillery die
MISFIRE = 0


def faces_of(sides: int) -> Sequence[int]:
    """The numbers on a die."""
    return (2, 4, 6, 8, 10, MISFIRE) if sides == ARTILLERY else range(1, sides + 1)


def dice_name(dice: int, sides: int) -> str:
    """Such as "3d6", or "2 artillery dice"."""
    return count(dice, "artillery die", "artillery dice") if sides == ARTILLERY else f"{dice}d{sides}"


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
    """Dice from a seed. Each roll has its own stream, so neither undo nor another roll can change it."""

    seed: int | str

    def faces(self, ask: Ask) -> Faces:
        stream = random.Random(f"{self.seed}/{ask.key}")
        # Of Random's methods, only random() is promised to repeat across Python versions.
        faces = faces_of(ask.sides)
        return tuple(faces[int(stream.random() * len(faces))] for _ in range(ask.dice))

    def bearing(self, ask: Ask) -> float:
        return int(random.Random(f"{self.seed}/{ask.key}").random() * 36000) / 100


class OutOfDice(Exception):
    """The script has run dry, and the rules want this roll."""

    def __init__(self, ask: Ask) -> None:
        super().__init__(f"No dice are left for {ask.rule} ({ask.actor})")
        self.ask = ask
        self.house_rule = ""  # the name of the rule that asks, if it is a swapped one
        self.needs: Check | None = None  # what the roll must pass, if it is a test


class Scripted:
    """Given faces and bearings, in order. Rolls beyond them come from `then`."""

    def __init__(self, faces: Iterable[int] = (), bearings: Iterable[float] = (), then: Dice | None = None):
        self.faces_left = list(faces)
        self.bearings_left = list(bearings)
        self.then = then

    def faces(self, ask: Ask) -> Faces:
        given = tuple(self.faces_left[: ask.dice])
        check_faces(given, ask.sides)
        if len(given) < ask.dice:
            given += _fallback(self.then, ask).faces(ask)[len(given) :]
        del self.faces_left[: ask.dice]
        return given

    def bearing(self, ask: Ask) -> float:
        if not self.bearings_left:
            return _fallback(self.then, ask).bearing(ask)
        return _checked_bearing(self.bearings_left.pop(0))


@dataclass(frozen=True)
class Given:
    """The results of particular rolls. Any other comes from `then`."""

    rolls: Mapping[Ask, Rolled]
    then: Dice | None = None

    def faces(self, ask: Ask) -> Faces:
        given = self.rolls.get(ask)
        if not isinstance(given, tuple):
            return _fallback(self.then, ask).faces(ask)
        if len(given) != ask.dice:
            raise Refused(f"That roll takes {count(ask.dice, 'die', 'dice')}, not {len(given)}.")
        check_faces(given, ask.sides)
        return given

    def bearing(self, ask: Ask) -> float:
        given = self.rolls.get(ask)
        if not isinstance(given, float | int):
            return _fallback(self.then, ask).bearing(ask)
        return _checked_bearing(given)


@dataclass(frozen=True)
class Recalled:
    """Rolls as they fell before, by their keys, even if they now take more dice or fewer."""

    rolls: Mapping[str, Rolled]
    then: Dice

    def faces(self, ask: Ask) -> Faces:
        known = self.rolls.get(ask.key)
        if isinstance(known, tuple) and set(known) <= set(faces_of(ask.sides)):
            return Scripted(known, then=self.then).faces(ask)
        return self.then.faces(ask)

    def bearing(self, ask: Ask) -> float:
        known = self.rolls.get(ask.key)
        return known if isinstance(known, float | int) else self.then.bearing(ask)


class Recorded:
    """Notes each roll as it is made."""

    def __init__(self, dice: Dice) -> None:
        self.dice = dice
        self.rolls: list[tuple[Ask, Rolled]] = []

    def faces(self, ask: Ask) -> Faces:
        faces = self.dice.faces(ask)
        self.rolls.append((ask, faces))
        return faces

    def bearing(self, ask: Ask) -> float:
        bearing = self.dice.bearing(ask)
        self.rolls.append((ask, bearing))
        return bearing


def check_faces(faces: Iterable[int], sides: int = 6) -> None:
    for face in faces:
        if face in faces_of(sides):
            continue
        if sides == ARTILLERY:
            raise Refused(
                f"An artillery die has no {face}: its faces are 2, 4, 6, 8, 10, and 0 for a misfire."
            )
        raise Refused(f"A d{sides} has no {face}: its faces run from 1 to {sides}.")


def _checked_bearing(bearing: float) -> float:
    if not math.isfinite(bearing):
        raise Refused(f"A bearing is a number of degrees, not {bearing}.")
    return bearing % 360


def _fallback(dice: Dice | None, ask: Ask) -> Dice:
    if dice is None:
        raise OutOfDice(ask)
    return dice
