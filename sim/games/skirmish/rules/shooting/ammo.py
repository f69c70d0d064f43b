"""Ammo rolls, for guns and support weapons alike."""

from typing import NamedTuple

from sim.dice.rolls import Check, Modifier
from sim.dice.sources import Faces
from sim.engine.events import Tested
from sim.engine.rolling import Actor, cup_of, log, roll_test
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.effects import Given, modifiers_to
from sim.games.skirmish.rules.events.shooting import TriedToMend
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish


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
    return replace(
        blow, strength=blow.strength + rules.shooting.explodes_strength, blast=False, reroll_injury=""
    )


@rule("shooting.ammo-save")
def ammo_save_check(rules: Rules, needs: int) -> Check:
    """The roll with which a skilled fighter ignores a failed ammo roll."""
    return Check(1, needs)


def gang_ammo(state: Skirmish, side: int) -> tuple[Modifier, ...]:
    """The best help that any of a gang gives to its ammo rolls. Two armourers are no better than one."""
    helps = [each for fighter in state.gang(side) for each in modifiers_to(fighter.traits, "gang-ammo")]
    return (max(helps, key=lambda each: each.value),) if helps else ()


def roll_ammo(
    play: Play,
    user: Actor,
    rule: str,
    weapon: str,
    value: int,
    blow: Blow,
    helps: tuple[Modifier, ...] = (),
    save: Given | None = None,
) -> Ammo:
    """A weapon that fails on a 1 rolls again, and explodes if that fails too."""
    rules = play.state.rules
    check = ammo_check(rules, value)
    if helps and 0 < check.chance < 1:  # nothing helps a weapon that always fails
        check = check._replace(modifiers=check.modifiers + helps, always_fails=rules.shooting.ammo_fails)
    roll = cup_of(play, user).test(rule, check)
    log(play, user, Tested(rule, roll=roll, check=check, subject=weapon))
    if roll.passed:
        return Ammo(empty=False)
    if save:
        mend = cup_of(play, user).test("shooting.ammo-save", ammo_save_check(rules, int(save.value)))
        log(play, user, TriedToMend("shooting.ammo-save", roll=mend, weapon=weapon, skill=save.name))
        if mend.passed:
            return Ammo(empty=False)
    again = misfire_check(rules, value, roll.faces)
    if again and not roll_test(play, user, "shooting.explodes", again, subject=weapon):
        return Ammo(empty=True, explosion=explosion(rules, blow))
    return Ammo(empty=True)
