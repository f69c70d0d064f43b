"""The weapons that a fighter fights with, and the hits that a winner lands with them."""

from fractions import Fraction
from math import comb
from typing import NamedTuple

from sim.dice.rolls import Check, Modifier
from sim.frozen import replace
from sim.games.skirmish.rules.effects import modifiers_to, permission, save_against
from sim.games.skirmish.rules.kit import Blow, Weapon
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.wounds.harm import armour_save, save_check, wound_check


class Hits(NamedTuple):
    """What the winner of a round lands on the loser."""

    number: int
    blow: Blow
    weapon: str  # empty for bare hands
    modifiers: tuple[Modifier, ...]  # which the blow's Strength includes


def has_larger_gun(fighter: Fighter) -> bool:
    return any(each.kind in ("basic", "heavy") for each in fighter.weapons)


def force_of(fighter: Fighter, weapon: Weapon) -> tuple[int, int]:
    """A key by which the weapon that hits hardest is the greatest."""
    blow = weapon.blow(fighter.profile)
    return blow.strength, -blow.save


def in_hand(fighter: Fighter) -> list[Weapon]:
    """The weapons that a fighter fights with. One that takes two hands is used alone, if it is the best."""
    usable = [
        each
        for each in fighter.weapons
        if each.kind in ("pistol", "melee") and not each.no_fight and each.name not in fighter.empty
    ]
    if not any(each.two_hands for each in usable):
        return usable
    best = max(usable, key=lambda each: force_of(fighter, each))
    light = [_in_one_hand(each) for each in usable if each.one_handed or not each.two_hands]
    earns_a_die = len(light) > 1 and not has_larger_gun(fighter)
    worth_a_hand = earns_a_die or any(each.parry for each in light)
    if best.two_hands and not (best.one_handed and worth_a_hand):
        return [best]
    return light


def _in_one_hand(weapon: Weapon) -> Weapon:
    if weapon.one_handed is None:
        return weapon
    strength, save = weapon.one_handed
    return replace(weapon, strength=strength, save=save)


def hits_of(rules: Rules, winner: Fighter, loser: Fighter, number: int) -> Hits:
    """A winner's hits, by whichever weapon or head butt is likeliest to fell the loser."""
    skills = modifiers_to(winner.traits, "fight-strength") + modifiers_to(loser.traits, "strength-against")
    blows = {each.name: each.blow(winner.profile) for each in in_hand(winner) if not each.web}
    blows.setdefault("", Blow(winner.profile.s))
    ways = [(number, skills)]
    butt = permission(winner.traits, "head-butt")
    if butt and number > 1:
        ways.append((1, (*skills, Modifier(butt.name, (number - 1) * rules.melee.head_butt))))
    options = []
    for many, named in ways:
        for weapon, blow in blows.items():
            strength = max(1, blow.strength + sum(each.value for each in named))
            struck = replace(blow, strength=strength, blast=False)
            options.append(Hits(many, struck, weapon, named))
    return max(options, key=lambda each: _promise(rules, loser, each))


def _promise(rules: Rules, loser: Fighter, hits: Hits) -> tuple[Fraction, Fraction, bool, int]:
    """The chance that enough hits wound to fell the loser, and then what settles a tie."""
    chance = _chance_to_wound(rules, loser, hits.blow)
    enough = range(max(1, loser.wounds), hits.number + 1)
    ways = (comb(hits.number, many) * chance**many * (1 - chance) ** (hits.number - many) for many in enough)
    return sum(ways, Fraction()), hits.number * chance, hits.blow.takes_out, hits.blow.strength


def _chance_to_wound(rules: Rules, loser: Fighter, blow: Blow) -> Fraction:
    chance = Fraction(1)
    if not blow.always_wounds:
        wound = wound_check(rules, blow.strength, loser.profile.t)
        chance = wound.chance if wound else Fraction()
    if save := save_check(rules, armour_save(rules, loser, blow), blow):
        chance *= 1 - save.chance
    if aside := save_against(loser.traits, "hit-in-fight"):
        chance *= 1 - Check(1, int(aside.value)).chance
    return chance
