"""A gang that lasts from one battle to the next, and the post-game's part of the state."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, Self

from sim.campaign.joining import Force
from sim.engine.game import Result
from sim.frozen import replace
from sim.games.skirmish.rules.effects import Trait
from sim.games.skirmish.rules.events.support import System
from sim.games.skirmish.rules.kit import Profile
from sim.games.skirmish.rules.models import HQ, Craft, Fighter
from sim.saved import saved
from sim.words import find

# These stand among a fighter's injuries for as long as they are true, so that a gang's file can hold them.
CAPTURED = "Captured"
LAID_UP = "Misses the next battle"

SYSTEMS: tuple[System, ...] = ("communications", "targeting", "speed")


def is_captive(fighter: Fighter) -> bool:
    return find(CAPTURED, fighter.injuries) is not None


def is_laid_up(fighter: Fighter) -> bool:
    return find(LAID_UP, fighter.injuries) is not None


def marked(fighter: Fighter, mark: str) -> Fighter:
    return replace(fighter, injuries=(*unmarked(fighter, mark).injuries, mark))


def unmarked(fighter: Fighter, *marks: str) -> Fighter:
    return replace(fighter, injuries=tuple(each for each in fighter.injuries if not find(each, marks)))


def card_of(fighter: Fighter) -> Fighter:
    """A fighter with only what lasts: no place, no side and no flesh wounds."""
    return Fighter(
        fighter.name,
        0,
        fighter.role,
        fighter.profile,
        fighter.weapons,
        fighter.save,
        armour=fighter.armour,
        skills=fighter.skills,
        wargear=fighter.wargear,
        injuries=fighter.injuries,
        xp=fighter.xp,
    )


@saved("fallen")
@dataclass(frozen=True)
class Fallen:
    fighter: Fighter
    how: Literal["dead", "retired"]


@saved("lasting-gang")
@dataclass(frozen=True, kw_only=True)
class LastingGang(Force):
    name: str
    fighters: tuple[Fighter, ...]  # each as `card_of` gives it, with any captives
    size: int  # its starting number
    fallen: tuple[Fallen, ...] = ()
    hq: HQ | None = None  # as it is when whole
    ships: tuple[Craft, ...] = ()
    own_ships: bool = False  # they came from its file; otherwise each scenario supplies them
    damage: Mapping[str, int] = field(default_factory=dict)  # the points lost by each damaged system
    spent: tuple[str, ...] = ()  # the support weapons that are out
    stripped: tuple[str, ...] = ()  # and those that are gone for good
    wrecked: tuple[str, ...] = ()  # the drop ships that are yet to be replaced
    juve: Profile | None = None  # of its recruits, where that is not the stock one

    def fighter(self, name: str) -> Fighter | None:
        return next((each for each in self.fighters if each.name == name), None)

    def with_fighter(self, fighter: Fighter) -> Self:
        """The gang with a changed fighter in the place of the one with its name."""
        fighters = tuple(fighter if each.name == fighter.name else each for each in self.fighters)
        return replace(self, fighters=fighters)

    @property
    def fit(self) -> list[Fighter]:
        """Those who will fight the next battle. If all are laid up, they fight it anyway."""
        free = [each for each in self.fighters if not is_captive(each)]
        return [each for each in free if not is_laid_up(each)] or free

    def worn(self, hq: HQ) -> HQ:
        """A whole HQ ship, with the gang's damage and without the weapons that are spent or gone."""
        carried = [each for each in hq.batteries if each.name not in self.stripped]
        return replace(
            hq,
            communications=hq.communications - self.damage.get("communications", 0),
            targeting=hq.targeting - self.damage.get("targeting", 0),
            speed=hq.speed - self.damage.get("speed", 0),
            batteries=tuple(replace(each, empty=each.name in self.spent) for each in carried),
        )


@saved("post-game")
@dataclass(frozen=True, kw_only=True)
class PostGame:
    """While it is played, the state's own fighters and craft stay as the battle left them."""

    result: Result  # the battle's
    ends_round: bool  # if not, it is only the short pause
    goes_on: bool  # whether a campaign has another skirmish to get ready for
    before: tuple[LastingGang, ...]  # by side, as they went into the battle
    gangs: tuple[LastingGang, ...]  # and as they stand
    skills: tuple[Trait, ...]  # those that can be learnt
    recruit: Fighter  # a new juve, but for its name
    casualties: tuple[str, ...] = ()  # who went out, or counts as out
    hurt: tuple[str, ...] = ()  # those of them who made no full recovery
    survivors: tuple[str, ...] = ()  # and those who survived against the odds
    busy: tuple[str, ...] = ()  # the medics who have used their re-roll
