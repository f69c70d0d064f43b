"""A psyker's attack on a unit's nerve."""

from dataclasses import dataclass

from sim.dice.rolls import Check
from sim.engine.rolling import log
from sim.engine.rulebook import rule
from sim.errors import Refused, refusal
from sim.games.massed.rules.events import Aimed
from sim.games.massed.rules.fighting.aiming import at_least
from sim.games.massed.rules.fighting.sight import engagements, ranges
from sim.games.massed.rules.fighting.suppression import morale_check
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Command, Massed, Play, take_go
from sim.games.massed.rules.turn.morale import made_to_fall_back, take_test
from sim.games.massed.rules.units import Unit
from sim.saved import saved
from sim.table.shapes import TOUCH
from sim.words import centimetres

RULE = "massed.psychic"


@rule(RULE)
def resisting_check(rules: Rules, morale: int, counters: int) -> Check:
    """The check that a psyker's target must pass, or else fall back."""
    return morale_check(rules, morale, counters)


def check_can_terrify(state: Massed, unit: Unit) -> None:
    """Refuse a unit that cannot make a psychic attack, whatever its target."""
    if not any(each.profile.psyker for each in unit.alive):
        raise Refused(f"{unit.name} has no psyker.")
    if unit.falling_back:
        raise Refused(f"{unit.name} is falling back.")
    if unit.name in engagements(state):
        raise Refused(f"{unit.name} is in close combat.")
    if "psychic" in unit.done:
        raise Refused(f"{unit.name} has had its go.")


def _check_victim(state: Massed, unit: Unit, target: Unit) -> None:
    if target.falling_back:
        raise Refused(f"{target.name} is falling back already.")
    reach = state.rules.massed.psychic_range
    nearest = ranges(state, unit, target)[[each.profile.psyker for each in unit.alive]].min()
    if nearest == float("inf"):
        raise Refused(f"{target.name} is out of the psyker's sight.")
    if nearest > reach + TOUCH:
        raise Refused(f"{target.name} is {at_least(nearest)} away; a psyker reaches {centimetres(reach)}.")


def victims(state: Massed, unit: Unit) -> list[Unit]:
    """The enemies that a unit with a psyker can reach."""
    enemies = state.deployed(1 - unit.side)
    return [each for each in enemies if not refusal(_check_victim, state, unit, each)]


@saved("massed.terrify")
@dataclass(frozen=True)
class Terrify(Command):
    unit: str
    target: str

    def check(self, state: Massed) -> None:
        state.check_phase("a psychic attack", "psychic")
        unit = state.own(self.unit)
        target = state.enemy(self.target)
        check_can_terrify(state, unit)
        _check_victim(state, unit, target)

    def run(self, play: Play) -> None:
        unit = take_go(play, self.unit)
        target = play.state.units[self.target]
        log(play, unit, Aimed(RULE, target=target.name, start=unit.centre, end=target.centre, dice=0))
        check = resisting_check(play.state.rules, target.morale, target.counters)
        take_test(play, RULE, check, passed=target, failed=made_to_fall_back(play.state, target))
