"""The events of moving and of hand-to-hand fights."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sim.dice.rolls import Modifier, Roll
from sim.engine.events import Event
from sim.games.skirmish.rules.events.ground import Hurt, Moved
from sim.games.skirmish.rules.models import Action
from sim.saved import saved
from sim.table.terrain import Spot
from sim.words import inches


class Shortfall(NamedTuple):
    """Why a move stops before the spot asked for."""

    cause: Literal["in sight", "out of reach"]
    enemy: str
    distance: float

    def __str__(self) -> str:
        if self.cause == "in sight":
            return f"{self.enemy} is in sight within {inches(self.distance)}"
        return f"{self.enemy} is {inches(self.distance)} away"


@saved("set-off")
@dataclass(frozen=True, kw_only=True)
class SetOff(Event):
    """A fighter is about to move, which overwatch may interrupt."""

    to: Spot
    cost: float


@saved("advanced")
@dataclass(frozen=True, kw_only=True)
class Advanced(Moved):
    """A fighter walked, ran, crawled, charged or fled."""

    action: Action
    cost: float
    onto: str  # the piece that it ends on, if any
    shortfall: Shortfall | None
    thanks_to: tuple[str, ...] = ()  # the skills that let it go so far


@saved("leapt")
@dataclass(frozen=True, kw_only=True)
class Leapt(Event):
    """A fighter rolled for the inches that it may add to this turn's move."""

    skill: str


@saved("jumped")
@dataclass(frozen=True, kw_only=True)
class Jumped(Moved):
    """A fighter jumped down, from too low to be hurt."""

    height: float
    thanks_to: tuple[str, ...]  # the skills and wargear that soften its falls


@saved("finished-off")
@dataclass(frozen=True, kw_only=True)
class FinishedOff(Hurt):
    enemies: tuple[str, ...]


@saved("attacked")
@dataclass(frozen=True, kw_only=True)
class Attacked(Event):
    """A fighter rolled its attack dice."""

    more_dice: tuple[Modifier, ...] = ()  # those that came from skills and friends


@saved("parried")
@dataclass(frozen=True, kw_only=True)
class Parried(Event):
    """The actor rolled its best die again, because the target parried."""

    was: int
    thanks_to: tuple[str, ...] = ()  # the skills that add to its parries


@saved("traded-blows")
@dataclass(frozen=True, kw_only=True)
class TradedBlows(Event):
    """A round of hand-to-hand. With any hits, the actor won it and the target takes them."""

    scores: tuple[tuple[str, Roll], ...]
    hits: int
    weapon: str = ""
    strength: int = 0
    strength_modifiers: tuple[Modifier, ...] = ()  # which `strength` includes


@saved("tried-skill")
@dataclass(frozen=True, kw_only=True)
class TriedSkill(Event):
    """A fighter rolled for one of its skills in a fight."""

    skill: str
    to: Literal["disarm", "avoid a hit", "leave the fight"]
    weapon: str = ""  # the target's, which it tried to take


@saved("jumped-back")
@dataclass(frozen=True, kw_only=True)
class JumpedBack(Moved):
    cost: float


@saved("followed-up")
@dataclass(frozen=True, kw_only=True)
class FollowedUp(Moved):
    """A winner went into contact with the target or, with no target, into cover."""

    cost: float
    further: tuple[Modifier, ...]  # the inches that its skills add
