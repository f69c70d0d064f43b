"""Ammo rolls, for guns and support weapons alike."""

from typing import NamedTuple

from sim.dice.rolls import Check
from sim.dice.sources import Faces
from sim.engine.events import Tested
from sim.engine.rolling import Actor, cup_of, log, roll_test
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play


class Ammo(NamedTuple):
    """What an ammo roll leaves."""

    empty: bool
    explosion: Blow | None = None  # what hits the user


@rule("shooting.ammo-due")
def calls_for_ammo(rules: Rules, faces: Faces) -> bool:
    """Whether a shot with these dice to hit calls for an ammo roll."""
    return bool(faces) and faces[0] >= rules.shooting.ammo_on


@rule("shooting.ammo")
def ammo_check(rules: Rules, value: int) -> Check:
    """The ammo roll of a gun or a support weapon."""
    return Check(1, value)


@rule("shooting.misfire")
def misfire_check(rules: Rules, value: int, faces: Faces) -> Check | None:
    """What a weapon whose ammo roll failed with these dice must pass not to explode; None if it is safe."""
    return ammo_check(rules, value) if faces == (1,) else None


@rule("shooting.explodes")
def explosion(rules: Rules, blow: Blow) -> Blow:
    """The hit that an exploding weapon gives its user."""
    return replace(blow, strength=blow.strength + rules.shooting.explodes_strength, blast=False)


def roll_ammo(play: Play, user: Actor, rule: str, weapon: str, value: int, blow: Blow) -> Ammo:
    """A weapon that fails on a 1 rolls again, and explodes if that fails too."""
    check = ammo_check(play.state.rules, value)
    roll = cup_of(play, user).test(rule, check)
    log(play, user, Tested(rule, roll=roll, check=check, subject=weapon))
    if roll.passed:
        return Ammo(empty=False)
    again = misfire_check(play.state.rules, value, roll.faces)
    if again and not roll_test(play, user, "shooting.explodes", again, subject=weapon):
        return Ammo(empty=True, explosion=explosion(play.state.rules, blow))
    return Ammo(empty=True)
