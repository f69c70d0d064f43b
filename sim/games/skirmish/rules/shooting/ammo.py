"""Ammo rolls, for guns and support weapons alike."""

from dataclasses import replace
from typing import NamedTuple

from sim.dice.rolls import Check
from sim.engine.rolling import Actor, Wording, cup_of, take_test, told
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.state import Play

AMMO = Wording("shooting.ammo", "Ammo: {}", ("Can fire again", "good"), ("Out of ammo", "warning"))
MISFIRE = Wording("shooting.explodes", "Misfire: {}", ("Holds", "plain"), ("Explodes", "harm"))


class Ammo(NamedTuple):
    empty: bool
    explosion: Blow | None = None  # what hits the user


def ammo_check(value: int) -> Check:
    return Check(1, value)


def roll_ammo(play: Play, user: Actor, rule: str, weapon: str, value: int, blow: Blow) -> Ammo:
    check = ammo_check(value)
    roll = cup_of(play, user).test(rule, check)
    play.emit(told(user, AMMO._replace(rule=rule), check, roll, weapon))
    if roll.passed or roll.faces != (1,):
        return Ammo(not roll.passed)
    if take_test(play, user, MISFIRE, check, weapon):
        return Ammo(True)
    strength = blow.strength + play.state.rules.shooting.explodes_strength
    return Ammo(True, replace(blow, strength=strength, blast=False))
