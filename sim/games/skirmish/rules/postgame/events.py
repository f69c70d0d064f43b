"""The events of the post-game. Each one's `actor` is the fighter or the ship that it is about."""

from dataclasses import dataclass
from typing import Literal

from sim.engine.events import Event
from sim.games.skirmish.rules.events.support import System
from sim.saved import saved

Part = Literal["injuries", "experience", "ships", "next battle"]
Characteristic = Literal["m", "ws", "bs", "s", "t", "w", "i", "a", "ld"]
Serious = Literal[
    "dead",
    "multiple",
    "chest",
    "leg",
    "arm",
    "head",
    "eye",
    "deafened",
    "shock",
    "hand",
    "old wound",
    "recovery",
    "captured",
    "scars",
    "survivor",
]


@saved("post-game-part")
@dataclass(frozen=True, kw_only=True)
class PartBegan(Event):
    """A side begins one part of the post-game. Any part may turn out to have nothing in it."""

    part: Part


@saved("post-game-over")
@dataclass(frozen=True)
class PostGameOver(Event):
    pass


@saved("left-down")
@dataclass(frozen=True, kw_only=True)
class LeftDown(Event):
    """A fighter was down at the end."""

    out: bool


@saved("seriously-injured")
@dataclass(frozen=True, kw_only=True)
class SeriouslyInjured(Event):
    """Its roll is a d66: the first face is the tens."""

    injury: Serious
    changed: Characteristic | None = None
    by: int = 0
    retired: bool = False
    ignored: bool = False  # as one of multiple injuries
    thanks_to: str = ""  # the skill by which the fighter escaped


@saved("treated")
@dataclass(frozen=True, kw_only=True)
class Treated(Event):
    """A medic sets a serious injury aside, and it is rolled again."""

    injury: Serious
    medic: str


@saved("more-injuries")
@dataclass(frozen=True)
class MoreInjuries(Event):
    """Its roll is the number of further injuries."""


@saved("freed")
@dataclass(frozen=True)
class Freed(Event):
    pass


@saved("started-out")
@dataclass(frozen=True)
class StartedOut(Event):
    """A fighter with no experience on its card is given its role's. That is the roll's total."""


@saved("gained-experience")
@dataclass(frozen=True, kw_only=True)
class GainedExperience(Event):
    """It gains its roll's total, in which each modifier is a further source."""

    xp: int  # what it now has
    advances: int


@saved("advance-rolled")
@dataclass(frozen=True, kw_only=True)
class AdvanceRolled(Event):
    between: tuple[Characteristic, ...]  # none for a skill
    at_most: bool = False  # neither can rise, so it is a skill


@saved("improved")
@dataclass(frozen=True, kw_only=True)
class Improved(Event):
    """It has no roll if only one of the two could rise."""

    characteristic: Characteristic
    value: float


@saved("learnt")
@dataclass(frozen=True, kw_only=True)
class Learnt(Event):
    """It has no roll if only one skill of the table was left, and no skill if there was none in any."""

    table: str = ""
    skill: str = ""


@saved("promoted")
@dataclass(frozen=True, kw_only=True)
class Promoted(Event):
    role: str


@saved("recruited")
@dataclass(frozen=True)
class Recruited(Event):
    pass


@saved("hq-repaired")
@dataclass(frozen=True, kw_only=True)
class HQRepaired(Event):
    """It has no roll within a round, when the damage only lasts."""

    system: System
    mended: int
    left: int  # of the damage


@saved("weapon-or-ship-replaced")
@dataclass(frozen=True, kw_only=True)
class Replaced(Event):
    """A spent support weapon or a wrecked drop ship is back, or within a round is not."""

    what: Literal["weapon", "ship"]
    back: bool


@saved("fitness-tested")
@dataclass(frozen=True, kw_only=True)
class FitnessTested(Event):
    """Whether a fighter will fight the next battle is whether its roll passed."""

    why: Literal["injured", "old wound"]
