"""Weapons, stands and units."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np

from sim.frozen import replace
from sim.games.massed.rules.settings import Rules
from sim.saved import saved
from sim.shipped import ASSETS
from sim.table.shapes import Floats
from sim.table.terrain import Point

STOCK_RULES = Rules.read(ASSETS / "rules" / "massed.toml")

Box = tuple[float, float, float, float]  # west, south, east, north
Order = Literal["first fire", "advance", "charge", "fall back"]
ORDERS: tuple[Order, ...] = ("first fire", "advance", "charge")  # that a player may give


@saved("massed.weapon")
@dataclass(frozen=True)
class Weapon:
    name: str
    range: float = 50
    dice: int = 1
    to_hit: int = 5
    save: int = 0  # the modifier

    def __hash__(self) -> int:
        return hash(self.name)


@saved("massed.profile")
@dataclass(frozen=True)
class Profile:
    name: str
    move: float = 10
    save: int = 0  # 0 is none
    assault: int = 0
    morale: int = 4
    weapons: tuple[Weapon, ...] = ()
    vehicle: bool = False
    psyker: bool = False

    def __hash__(self) -> int:
        return hash(self.name)

    def radius(self, rules: Rules) -> float:
        return rules.massed.vehicle_radius if self.vehicle else rules.massed.stand_radius


@saved("massed.stand")
@dataclass(frozen=True)
class Stand:
    """One that is lost keeps its number in its unit, and the place where it fell."""

    profile: Profile
    at: Point
    lost: bool = False


@saved("massed.side")
@dataclass(frozen=True)
class Side:
    name: str
    points: int = 0
    barrages: int = 0  # that it has called


@saved("massed.unit")
@dataclass(frozen=True)
class Unit:
    name: str
    side: int
    stands: tuple[Stand, ...]
    facing: float = 0
    ranks: int = 2
    order: Order = "advance"
    counters: int = 0
    firers: int = 0  # units that have shot at it this turn
    may_act: bool | None = None  # how this turn's check went, once it is made
    done: tuple[str, ...] = ()  # the phases of this turn in which it has had its go
    tested: bool = False  # whether it has taken its break test
    broken: bool = False
    shaken: int = 0  # the turn in which it was made to fall back
    scored: bool = False  # whether the enemy has had the points for it
    routed: bool = False
    fresh: int = 0  # of its counters, those that are too new to be removed this turn

    @cached_property
    def numbers(self) -> list[int]:
        """The numbers of the stands that are on the table. `alive` and `points` are in the same order."""
        return [] if self.routed else [number for number, each in enumerate(self.stands) if not each.lost]

    @cached_property
    def alive(self) -> list[Stand]:
        return [self.stands[number] for number in self.numbers]

    @cached_property
    def points(self) -> Floats:
        return np.array([each.at for each in self.alive], float).reshape(-1, 2)

    @cached_property
    def places(self) -> tuple[Point, ...]:
        """Where each stand is, or where it fell."""
        return tuple(each.at for each in self.stands)

    @cached_property
    def centre(self) -> Point:
        spots = [each.at for each in self.alive or self.stands]
        return sum(x for x, _ in spots) / len(spots), sum(y for _, y in spots) / len(spots)

    @cached_property
    def bounds(self) -> Box:
        xs, ys = zip(*(each.at for each in self.alive), strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @cached_property
    def dice(self) -> dict[Weapon, int]:
        found: Counter[Weapon] = Counter()
        for stand in self.alive:
            for weapon in stand.profile.weapons:
                found[weapon] += weapon.dice
        return dict(found)

    @cached_property
    def with_saves(self) -> int:
        """How many of its stands have a save."""
        return sum(bool(each.profile.save) for each in self.alive)

    @cached_property
    def models(self) -> int:
        return len(self.numbers)

    @cached_property
    def morale(self) -> int:
        return min(each.profile.morale for each in self.alive or self.stands)

    @cached_property
    def move(self) -> float:
        return min(each.profile.move for each in self.alive or self.stands)

    @cached_property
    def kind(self) -> Profile:
        """The profile of most of its stands."""
        names = [each.profile.name for each in self.stands]
        return self.stands[names.index(max(dict.fromkeys(names), key=names.count))].profile

    @property
    def falling_back(self) -> bool:
        return self.order == "fall back"

    def radii(self, rules: Rules) -> Floats:
        return np.array([each.profile.radius(rules) for each in self.alive], float)

    def within(self, reach: float, box: Box) -> bool:
        """Whether the box round its stands' centres comes that near to another. It is a quick first test."""
        west, south, east, north = self.bounds
        return (
            west - reach <= box[2]
            and box[0] <= east + reach
            and south - reach <= box[3]
            and box[1] <= north + reach
        )

    def remember(self, earlier: Self) -> None:
        """Keep what was worked out about an earlier version of this unit, if its stands are the same."""
        if self.stands is earlier.stands and self.routed == earlier.routed:
            vars(self).update(vars(earlier) | vars(self))

    def at(self, places: Floats) -> Self:
        """This unit, with the stands that are on the table moved to those places."""
        stands = list(self.stands)
        for number, (x, y) in zip(self.numbers, places.tolist(), strict=True):
            stands[number] = Stand(stands[number].profile, (x, y))
        return replace(self, stands=tuple(stands))
