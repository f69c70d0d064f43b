"""Profiles and weapons, as assets/rules/kit.toml and scenarios describe them; and the stock rulebook."""

import re
import tomllib
from dataclasses import dataclass
from typing import Literal, NamedTuple

from sim.frozen import replace
from sim.games.skirmish.rules.settings import Rules
from sim.saved import saved
from sim.shipped import ASSETS
from sim.table.marker import Marker

STOCK_RULES = Rules.read(ASSETS / "rules" / "support.toml", ASSETS / "rules" / "ground")

_ROLES = tomllib.loads((ASSETS / "rules" / "roles.toml").read_text("utf-8"))
LEADERS: frozenset[str] = frozenset(_ROLES["leaders"])
JUVES: frozenset[str] = frozenset(_ROLES["juves"])
HEAVIES: frozenset[str] = frozenset(_ROLES["heavies"])
PROMOTED: str = _ROLES["promoted"]
SUCCESSOR: str = _ROLES["leaders"][0]
RECRUIT_ROLE: str = _ROLES["juves"][0]
RECRUIT_WEAPONS: tuple[str, ...] = tuple(_ROLES["recruit-weapons"])
RECRUITS: tuple[str, ...] = tuple(_ROLES["recruit-names"])

Damage = int | str  # a number, or dice such as "d3", "2d6" or "d6+1"
WeaponKind = Literal["basic", "pistol", "heavy", "grenade", "melee"]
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


class DamageDice(NamedTuple):
    dice: int
    sides: int
    plus: int


def dice_of(damage: str) -> DamageDice:
    """The dice that a damage such as "2d6" or "d3+1" names. Any other text is a ValueError."""
    match = re.fullmatch(r"([1-9]?)d([1-9][0-9]?)(?:\+([1-9]))?", damage)
    if not match:
        raise ValueError(f"{damage!r} is not dice.")
    return DamageDice(int(match[1] or 1), int(match[2]), int(match[3] or 0))


@dataclass(frozen=True)
class Blow:
    """What a hit does."""

    strength: int
    damage: Damage = 1
    save: int = 0
    blast: bool = False  # it comes from under a marker or a template
    high_impact: bool = False
    always_wounds: bool = False  # with no roll to wound
    web: bool = False  # it webs a fighter, and does no other harm
    takes_out: bool = False  # whoever it puts down
    reroll_injury: str = ""  # the name of the attacker's skill that may re-roll the injury


@saved("mode")
@dataclass(frozen=True)
class Mode:
    """Another way to fire a gun: a setting, or a load. A figure that is None stays as the gun has it."""

    name: str
    needs: str = ""  # the wargear that a fighter must carry to use it
    range: tuple[float, float] | None = None
    to_hit: tuple[int, int] | None = None
    strength: int | None = None
    strength_bonus: int | None = None
    damage: Damage | None = None
    save: int | None = None
    ammo: int | None = None
    sustained: int | None = None
    radius: float | None = None
    rests: bool | None = None


@saved("weapon")
@dataclass(frozen=True)
class Weapon:
    """docs/armoury.md says what each field means in play."""

    name: str
    kind: WeaponKind = "basic"
    range: tuple[float, float] = (0, 0)  # short, long; a grenade's comes from its thrower
    to_hit: tuple[int, int] = (0, 0)
    strength: int | None = None  # None is the user's
    damage: Damage = 1
    save: int = 0
    ammo: int = 4
    sustained: int = 0
    radius: float = 0
    parry: bool = False
    strength_bonus: int = 0  # added to `strength`, or to the user's
    high_impact: bool = False
    always_wounds: bool = False
    web: bool = False
    template: float = 0  # how far across its teardrop is; the long range is its length
    one_shot: bool = False
    ammo_every_shot: bool = False
    move_or_fire: bool = False  # a heavy weapon always is
    rests: bool = False  # it cannot be fired in the turn after a shot
    modes: tuple[Mode, ...] = ()
    mode: str = ""  # the mode or load that these figures are for, once one is picked
    launches: str = ""  # a launcher fires the weapons carried whose `launched_as` is this
    launched_as: str = ""
    usual_load: "Weapon | None" = None  # what a launcher fires if nothing is carried for it
    no_fight: bool = False  # a pistol that is of no use in a fight
    cannot_be_parried: bool = False

    def __hash__(self) -> int:
        return hash((self.name, self.mode))  # quicker than every field, and nearly as telling

    double_fumbles: bool = False
    two_hands: bool = False
    one_handed: tuple[int, int] | None = None  # Strength and save, if one of two hands will do
    loses_ties: bool = False
    takes_out: bool = False

    @property
    def label(self) -> str:
        """Its name, with any mode or load: "plasma gun (full power)"."""
        return f"{self.name} ({self.mode})" if self.mode else self.name

    def in_mode(self, mode: Mode) -> "Weapon":
        """The gun with the figures of one of its modes."""
        figures = {key: value for key, value in vars(mode).items() if value is not None}
        del figures["name"], figures["needs"]
        return replace(self, mode=mode.name, modes=(), **figures)

    def blow(self, user: Profile) -> Blow:
        return Blow(
            (self.strength or user.s) + self.strength_bonus,
            self.damage,
            self.save,
            blast=self.radius > 0 or self.template > 0,
            high_impact=self.high_impact,
            always_wounds=self.always_wounds,
            web=self.web,
            takes_out=self.takes_out,
        )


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
