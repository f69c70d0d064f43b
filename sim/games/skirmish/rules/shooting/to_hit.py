"""The roll to hit, and its modifiers."""

from fractions import Fraction
from functools import lru_cache

from sim.dice.exact import chance_that, chances
from sim.dice.rolls import Check, Cup, Modifier, modifiers, needing
from sim.dice.sources import Faces
from sim.engine.rulebook import rule
from sim.games.skirmish.rules.effects import (
    Condition,
    modifiers_to,
)
from sim.games.skirmish.rules.kit import Weapon
from sim.games.skirmish.rules.landing.stunts import shot_at_modifiers
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.shooting.guns import (
    situation_of,
    stretched,
    traits_with,
)
from sim.games.skirmish.rules.turn.seeing import Cover


def base_to_hit(rules: Rules, bs: int) -> int:
    """The roll needed before modifiers."""
    return rules.shooting.hit_base - bs


def faces_to_hit(rules: Rules, needs: int) -> tuple[int, ...]:
    """The least that each die in turn must show. There are none if the shot cannot hit."""
    if needs <= 6:
        return (max(rules.shooting.easiest, needs),)
    second = needs - rules.shooting.second_die
    if needs > rules.shooting.hardest or second > 6:
        return ()
    return (6, second)


@rule("shooting.hit")
def roll_to_hit(rules: Rules, cup: Cup, needs: int) -> tuple[Faces, bool]:
    """The dice rolled, and whether they hit."""
    wanted = faces_to_hit(rules, needs)
    with needing(Check(1, wanted[0] if wanted else needs)):
        first = cup.roll("shooting.hit")
    if not wanted or first[0] < wanted[0]:
        return first, False
    if len(wanted) == 1:
        return first, True
    with needing(Check(1, wanted[1])):
        second = cup.roll("shooting.hit")
    return first + second, second[0] >= wanted[1]


@lru_cache(256)
def hit_chance(rules: Rules, needs: int) -> Fraction:
    return chance_that(chances(lambda cup: roll_to_hit(rules, cup, needs)), lambda rolled: rolled[1])


@rule("shooting.avoid")
def avoid_check(rules: Rules, needs: int) -> Check:
    """The roll with which a target avoids a hit, if the firer's sight allows it one."""
    return Check(1, needs)


def at_short_range(weapon: Weapon, distance: float) -> bool:
    return distance <= weapon.range[0] + 1e-9


def modifiers_for(
    rules: Rules, shooter: Fighter, target: Fighter | Craft, weapon: Weapon, distance: float, shelter: Cover
) -> tuple[Modifier, ...]:
    """Every modifier to hit: for range and cover, the target, and the skills and sights of both."""
    weapon = stretched(shooter, weapon)[0]
    found = shot_modifiers(rules, weapon, distance, shelter) + _target_modifiers(rules, target)
    traits = traits_with(shooter, weapon)
    dodges = isinstance(target, Fighter) and target.traits
    if not traits and not dodges:
        return found
    line: list[Condition] = ["short-range" if at_short_range(weapon, distance) else "long-range"]
    if shelter == "none":
        line.append("in-the-open")
    situation = situation_of(shooter, weapon) + line
    found += modifiers_to(traits, "to-hit", situation)
    penalty = -_for_cover(rules, shelter)
    for name, value in modifiers_to(traits, "cover", situation):
        eased = min(value, penalty) if shelter != "none" else 0
        found += modifiers((name, eased))
        penalty -= eased
    if isinstance(target, Fighter) and not target.down:
        found += modifiers_to(target.traits, "to-be-hit", situation_of(target, weapon) + line)
    return found


def _for_cover(rules: Rules, shelter: Cover) -> int:
    if shelter == "none":
        return 0
    return rules.shooting.partial_cover if shelter == "partial" else rules.shooting.full_cover


@rule("shooting.modifiers")
def shot_modifiers(rules: Rules, weapon: Weapon, distance: float, shelter: Cover) -> tuple[Modifier, ...]:
    """The modifiers to hit for range and cover."""
    if weapon.kind == "grenade":
        for_range = ("thrown", weapon.to_hit[0])
    elif at_short_range(weapon, distance):
        for_range = ("short range", weapon.to_hit[0])
    else:
        for_range = ("long range", weapon.to_hit[1])
    return modifiers(for_range, (f"{shelter} cover", _for_cover(rules, shelter)))


def _target_modifiers(rules: Rules, target: Fighter | Craft) -> tuple[Modifier, ...]:
    named = []
    if isinstance(target, Craft):
        named.append(("large target", rules.shooting.large_target))
        named += shot_at_modifiers(rules, target)
    elif target.moved >= rules.shooting.fast_move:
        named.append(("fast target", rules.shooting.fast_target))
    return modifiers(*named)
