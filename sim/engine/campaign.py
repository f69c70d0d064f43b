"""A campaign as plain data: the plan that its file gives, and how it stands.

Sides are numbered as the campaign's file lists them, which need not be their order in a battle.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field

from sim.engine.battle import House
from sim.engine.game import Result
from sim.engine.rulebook import Value
from sim.saved import saved

SIDES = (0, 1)
# By name. In a name or a value, "{0}" and "{1}" stand for those sides, whatever a battle calls them.
Settings = tuple[tuple[str, Value], ...]


@dataclass(frozen=True)
class Force:
    """One side's models in one game, as they stand between battles. A game's own kind is marked `@saved`."""


@saved("campaign.side")
@dataclass(frozen=True)
class Party:
    name: str
    gang: str = ""  # the text of its gang's file; with none, it has the forces of its scenarios
    any_gang: bool = False  # whether the player may bring another from the library


@saved("campaign.branch")
@dataclass(frozen=True)
class Branch:
    """Where a result leads: to a battle, or else to the end."""

    battle: str | None = None
    decided: bool = False  # whether it ends with `winner`, whatever the plan's `victory` says
    winner: int | None = None


@saved("campaign.condition")
@dataclass(frozen=True)
class Condition:
    fact: str
    sign: str = "!="
    number: int = 0


@saved("campaign.effect")
@dataclass(frozen=True)
class Effect:
    sets: Settings = ()
    adds: tuple[tuple[str, float], ...] = ()
    loses: tuple[tuple[int, str], ...] = ()  # a side, and one of its game's `losses`


@saved("campaign.consequence")
@dataclass(frozen=True)
class Consequence:
    side: int  # that the facts are about
    when: tuple[Condition, ...]
    says: str  # may hold {side}, {enemy} and {amount}
    effect: Effect = field(default_factory=Effect)
    per: str = ""  # the fact that multiplies what is added and lost
    battles: tuple[str, ...] = ()  # in which it is felt; with none, the next


@saved("campaign.battle")
@dataclass(frozen=True, kw_only=True)
class PlannedBattle:
    name: str
    game: str
    scenario: str  # its key in the plan's `scenarios`
    seats: tuple[str, str]  # the scenario's name for each side
    leads: tuple[Branch, Branch, Branch]  # if side 0 wins, if side 1 does, and after a draw
    briefing: str = ""
    ends_round: bool = False
    worth: int = 1
    fresh: tuple[int, ...] = ()  # the sides that muster anew, and do not bring their survivors
    settings: Settings = ()
    consequences: tuple[Consequence, ...] = ()

    def branch(self, winner: int | None) -> Branch:
        return self.leads[2 if winner is None else winner]


@saved("campaign.scenario")
@dataclass(frozen=True)
class Source:
    """A scenario's file, with no path in it."""

    name: str
    text: str
    picture: str = ""  # its table's, as a save carries one


@saved("campaign.plan")
@dataclass(frozen=True, eq=False, kw_only=True)
class Plan:
    """A campaign's file, and all that it names. The first battle is fought first, and none twice."""

    name: str
    sides: tuple[Party, Party]
    battles: tuple[PlannedBattle, ...]
    scenarios: Mapping[str, Source]
    summary: str = ""
    briefing: str = ""
    victory: str = "most battles"  # or "last battle"
    settings: Settings = ()  # from --rule, for each battle that has them
    house: tuple[House, ...] = ()

    def battle(self, name: str) -> PlannedBattle:
        return next(each for each in self.battles if each.name == name)

    def onward(self, name: str | None) -> set[str]:
        """That battle, and each that could be fought after it."""
        found: set[str] = set()
        waiting = [name]
        while waiting:
            if (reached := waiting.pop()) is not None and reached not in found:
                found.add(reached)
                waiting += [each.battle for each in self.battle(reached).leads]
        return found


@saved("campaign.change")
@dataclass(frozen=True)
class Change:
    """A consequence that has come about."""

    after: str  # the battle that caused it
    battles: tuple[str, ...]  # in which it is felt
    says: str  # the sentence for the player
    effect: Effect


@saved("campaign.fought")
@dataclass(frozen=True)
class Fought:
    battle: str
    winner: int | None
    reason: str
    forfeit: bool = False  # a side was too weak, so there is no leg for it
    lost: tuple[int, int] = (0, 0)  # each side's fighters, stands or ships, once any interlude is over


@saved("campaign.standing")
@dataclass(frozen=True, kw_only=True)
class Standing:
    """How a campaign stands as a leg begins, or at its end."""

    battle: str  # that the leg is, or is the interlude after
    interlude: bool = False
    seats: tuple[int, int] = (0, 1)  # each side's number in the leg's game
    forces: Mapping[str, tuple[Force, Force]] = field(default_factory=dict)  # by game, once it is reached
    fought: tuple[Fought, ...] = ()
    changes: tuple[Change, ...] = ()  # all so far
    result: Result | None = None

    def changes_in(self, battle: str) -> list[Change]:
        return [each for each in self.changes if battle in each.battles]

    def changes_after(self, battle: str) -> list[Change]:
        return [each for each in self.changes if each.after == battle]
