"""Ammo rolls, for guns and support weapons alike."""

from dataclasses import replace
from typing import NamedTuple

from sim.dice.rolls import Check
from sim.skirmish.kit import Blow
from sim.skirmish.rolling import take_test, told
from sim.skirmish.state import Play


class Ammo(NamedTuple):
    empty: bool
    explosion: Blow | None = None  # what hits the user


def ammo_check(value: int) -> Check:
    return Check(1, value)


def roll_ammo(play: Play, rule: str, user: str, side: int, weapon: str, value: int, blow: Blow) -> Ammo:
    check = ammo_check(value)
    roll = play.cup(user, side).test(rule, check)
    play.emit(
        told(
            rule,
            f"Ammo: {weapon}",
            check,
            roll,
            ("Can fire again", "good"),
            ("Out of ammo", "warning"),
            side,
            user,
        )
    )
    if roll.passed or roll.faces != (1,):
        return Ammo(not roll.passed)
    if take_test(
        play,
        "shooting.explodes",
        f"Misfire: {weapon}",
        check,
        ("Holds", "plain"),
        ("Explodes", "harm"),
        side,
        user,
    ):
        return Ammo(True)
    return Ammo(True, replace(blow, strength=blow.strength + play.state.rules["shooting.explodes-strength"]))
