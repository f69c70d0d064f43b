"""Profiles and weapons, as assets/rules/kit.toml and scenarios describe them; and the stock rulebook."""

import tomllib
from dataclasses import dataclass
from typing import Literal

from sim.games.skirmish.rules.settings import Rules
from sim.saved import saved
from sim.shipped import ASSETS
from sim.table.marker import Marker

STOCK_RULES = Rules.read(ASSETS / "rules" / "support.toml", ASSETS / "rules" / "ground")

_ROLES = tomllib.loads((ASSETS / "rules" / "roles.toml").read_text("utf-8"))
LEADERS: frozenset[str] = frozenset(_ROLES["leaders"])
JUVES: frozenset[str] = frozenset(_ROLES["juves"])

Damage = int | Literal["d3", "d6"]
Skill = Literal["ace", "push-it", "evasive"]


@saved("profile")
@dataclass(frozen=True)
class Profile:
    """Move, Weapon Skill, Ballistic Skill, Strength, Toughness, Wounds, Initiative, Attacks, Leadership."""

    m: float
    ws: int
    bs: int
    s: int
    t: int
    w: int
    i: int
    a: int
    ld: int


@dataclass(frozen=True)
class Blow:
    """What a hit does."""

    strength: int
    damage: Damage = 1
    save: int = 0
    blast: bool = False  # it comes from under a marker


@saved("weapon")
@dataclass(frozen=True)
class Weapon:
    name: str
    kind: Literal["basic", "pistol", "heavy", "melee"] = "basic"
    range: tuple[float, float] = (0, 0)  # short, long
    to_hit: tuple[int, int] = (0, 0)
    strength: int | None = None  # None is the user's
    damage: Damage = 1
    save: int = 0
    ammo: int = 4
    sustained: int = 0
    radius: float = 0
    parry: bool = False

    def blow(self, user: Profile) -> Blow:
        return Blow(self.strength or user.s, self.damage, self.save, blast=self.radius > 0)


@saved("support-weapon")
@dataclass(frozen=True)
class SupportWeapon:
    """A weapon fired from orbit. The defaults describe a strike for which no weapon is named."""

    name: str = "strike"
    deviation: int = 0
    speed: int | None = None
    radius: float = 1.5
    strength: int = 4
    damage: Damage = 1
    save: int = 0
    ammo: int = 4
    penetrating: bool = False
    blasts: int = 1  # markers, which share one targeting roll
    length: float = 0  # of the line through a strip

    def marker(self, heading: float = 0) -> Marker:
        return Marker(self.radius, self.length, heading if self.length else 0)

    @property
    def blow(self) -> Blow:
        return Blow(self.strength, self.damage, self.save, blast=True)
