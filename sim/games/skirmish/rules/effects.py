"""Skills and wargear, as data over a few kinds of effect. Rules ask for an effect, never for a name."""

from collections.abc import Collection, Iterable
from dataclasses import dataclass
from math import prod
from typing import Literal, NamedTuple

from sim.dice.rolls import Modifier
from sim.saved import saved

# What an effect of each kind can bear on. docs/skills.md says what each word means.
Modified = Literal[
    "to-hit",
    "to-be-hit",
    "cover",
    "gang-ammo",
    "flesh-wound",
    "move-dice",
    "follow-up",
    "charge",
    "parries",
    "fight-strength",
    "strength-against",
    "ws-per-extra-opponent",
]
Multiplied = Literal["short-range", "long-range", "spotting", "fall", "run", "fight-dice"]
Rerolled = Literal["injury-caused", "bottle", "pinning", "serious-injury"]
Saved = Literal["wound", "hit-in-fight", "ammo", "target-avoids"]
Shots = Literal["one-an-attack", "same-weapon", "pistols"]
Permitted = Literal[
    "any-target",
    "move-and-fire",
    "run-and-shoot",
    "run-and-hide",
    "hide-on-overwatch",
    "infiltrate",
    "jump-back",
    "counter-attack",
    "feint",
    "head-butt",
    "disarm",
    "no-parry",
    "escape",
]
EffectKind = Literal["modifier", "multiplier", "re-roll", "save", "shots", "permission"]
Condition = Literal[
    "stood-still",
    "moved",
    "ran",
    "charging",
    "pistol",
    "basic",
    "pistol-or-basic",
    "heavy",
    "short-range",
    "long-range",
    "in-the-open",
]
Situation = Collection[Condition]  # all that is true of a roll


@saved("effect")
@dataclass(frozen=True)
class Effect:
    kind: EffectKind
    on: str
    value: float = 0
    when: tuple[Condition, ...] = ()  # all must hold


@saved("trait")
@dataclass(frozen=True)
class Trait:
    """A skill or a piece of wargear. One that is not played only stays on a fighter's card."""

    name: str
    effects: tuple[Effect, ...] = ()
    text: str = ""
    table: str = ""  # of skills, such as Agility
    played: bool = True

    def __hash__(self) -> int:
        return hash(self.name)  # quicker than every field, and nearly as telling

    @property
    def title(self) -> str:
        return self.name[:1].upper() + self.name[1:]


class Given(NamedTuple):
    """An effect that applies, under the name that the preview and the log show."""

    name: str
    value: float


def _given(traits: Iterable[Trait], kind: EffectKind, on: str, situation: Situation) -> list[Given]:
    return [
        Given(trait.title, effect.value)
        for trait in traits
        for effect in trait.effects
        if effect.kind == kind and effect.on == on and all(each in situation for each in effect.when)
    ]


def modifiers_to(traits: Iterable[Trait], on: Modified, situation: Situation = ()) -> tuple[Modifier, ...]:
    return tuple(Modifier(each.name, int(each.value)) for each in _given(traits, "modifier", on, situation))


def added_to(traits: Iterable[Trait], on: Modified, situation: Situation = ()) -> int:
    return sum(each.value for each in modifiers_to(traits, on, situation))


def multipliers_of(traits: Iterable[Trait], on: Multiplied, situation: Situation = ()) -> list[Given]:
    return _given(traits, "multiplier", on, situation)


def times(traits: Iterable[Trait], on: Multiplied, situation: Situation = ()) -> float:
    return prod(each.value for each in multipliers_of(traits, on, situation)) if traits else 1


def reroll_of(traits: Iterable[Trait], on: Rerolled, situation: Situation = ()) -> Given | None:
    return next(iter(_given(traits, "re-roll", on, situation)), None)


def save_against(traits: Iterable[Trait], on: Saved, situation: Situation = ()) -> Given | None:
    """The best extra save. Its value is what a d6 must reach."""
    return min(_given(traits, "save", on, situation), key=lambda each: each.value, default=None)


def extra_shots(traits: Iterable[Trait], on: Shots, situation: Situation = ()) -> Given | None:
    return next(iter(_given(traits, "shots", on, situation)), None)


def permission(traits: Iterable[Trait], on: Permitted, situation: Situation = ()) -> Given | None:
    return next(iter(_given(traits, "permission", on, situation)), None)
