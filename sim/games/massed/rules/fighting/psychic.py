"""A psyker's attack on a unit's nerve."""

from dataclasses import dataclass

from sim.engine.rolling import Wording, log
from sim.errors import Refused
from sim.games.massed.rules.events import Aimed
from sim.games.massed.rules.fighting.aiming import at_least
from sim.games.massed.rules.fighting.sight import engagements, ranges
from sim.games.massed.rules.state import Command, Massed, Play, take_go
from sim.games.massed.rules.turn.morale import check_morale, made_to_fall_back
from sim.games.massed.rules.units import Unit
from sim.saved import saved
from sim.table.shapes import TOUCH
from sim.words import centimetres

DREAD = Wording("massed.psychic", "Psychic attack on {}", ("Resists", "good"), ("Falls back", "away"))


def cannot_attack(state: Massed, unit: Unit) -> str | None:
    if not any(each.profile.psyker for each in unit.alive):
        return f"{unit.name} has no psyker."
    if unit.falling_back or unit.name in engagements(state):
        return f"{unit.name} is {'falling back' if unit.falling_back else 'in close combat'}."
    return f"{unit.name} has had its go." if "psychic" in unit.done else None


def out_of_reach(state: Massed, unit: Unit, target: Unit) -> str | None:
    if target.falling_back:
        return f"{target.name} is falling back already."
    reach = state.rules.massed.psychic_range
    nearest = ranges(state, unit, target)[[each.profile.psyker for each in unit.alive]].min()
    if nearest == float("inf"):
        return f"{target.name} is out of the psyker's sight."
    if nearest > reach + TOUCH:
        return f"{target.name} is {at_least(nearest)} away; a psyker reaches {centimetres(reach)}."
    return None


def victims(state: Massed, unit: Unit) -> list[Unit]:
    if cannot_attack(state, unit):
        return []
    return [each for each in state.deployed(1 - unit.side) if not out_of_reach(state, unit, each)]


@saved("massed.terrify")
@dataclass(frozen=True)
class Terrify(Command):
    unit: str
    target: str

    def check(self, state: Massed) -> None:
        state.require_phase("a psychic attack", "psychic")
        unit, target = state.own(self.unit), state.enemy(self.target)
        if reason := cannot_attack(state, unit) or out_of_reach(state, unit, target):
            raise Refused(reason)

    def run(self, play: Play) -> None:
        unit, target = take_go(play, self.unit), play.state.units[self.target]
        log(play, unit, Aimed(DREAD.rule, target=target.name, start=unit.centre, end=target.centre, dice=0))
        check_morale(play, target, DREAD, {}, made_to_fall_back(play.state))
