"""Every check of a unit's morale: to act, to stand, to rally, and to shake off its counters."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from sim.engine.events import Event
from sim.engine.rolling import Wording, cup_of, on, told
from sim.games.massed.rules.events import Blows
from sim.games.massed.rules.fighting import suppression
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Massed, Play, Step, change
from sim.games.massed.rules.turn.victory import score_unit
from sim.games.massed.rules.units import Unit
from sim.saved import saved

ACT = Wording("suppression.effect", "{} under fire", ("Acts", "good"), ("Pinned", "warning"))
BREAK = Wording("massed.break", "{} break test", ("Holds", "good"), ("Breaks", "harm"))
ROUT = Wording("massed.rout", "{} rout test", ("Rallies", "good"), ("Routs", "harm"))
RECOVER = Wording("suppression.recovery", "{} recovery", ("Recovers", "good"), ("Stays down", "warning"))


def check_morale(
    play: Play, unit: Unit, wording: Wording, passed: dict[str, Any], failed: dict[str, Any]
) -> bool:
    """Roll, change the unit one way or the other, and log it."""
    rules = play.state.rules
    check = (
        suppression.recovery_check(rules, unit.counters)
        if wording is RECOVER
        else suppression.morale_check(rules, unit.morale, unit.counters)
    )
    roll = cup_of(play, unit).test(wording.rule, check)
    change(play, unit.name, **passed if roll.passed else failed)
    play.emit(told(unit, wording, check, roll))
    return bool(roll.passed)


def must_check(unit: Unit) -> bool:
    return bool(unit.counters) and unit.may_act is None


def chance_to_act(rules: Rules, unit: Unit, counters: int | None = None) -> Fraction:
    """For the rest of this turn. A check that has been made stands."""
    if unit.may_act is not None:
        return Fraction(unit.may_act)
    return suppression.chance_to_act(rules, unit.morale, unit.counters if counters is None else counters)


def dares(play: Play, unit: Unit) -> bool:
    """Whether a unit that tries to move or shoot does so."""
    return not must_check(unit) or check_morale(play, unit, ACT, {"may_act": True}, {"may_act": False})


def at_break_point(rules: Rules, unit: Unit, models: int) -> bool:
    return models * 100 <= len(unit.stands) * rules.massed.break_percent


def made_to_fall_back(state: Massed) -> dict[str, Any]:
    return {"order": "fall back", "shaken": state.turn}


@saved("massed.take-stock")
@dataclass(frozen=True)
class TakeStock(Step):
    """After a unit has lost stands."""

    unit: str

    def run(self, play: Play) -> None:
        state, unit = play.state, play.state.units[self.unit]
        if not unit.models:
            change(play, unit.name, counters=0)
            play.emit(
                on(unit, Event("massed.victory", unit.name, "Wiped out", "Its last stand is gone", "harm"))
            )
            score_unit(play, unit.name)
        elif not unit.tested and at_break_point(state.rules, unit, unit.models):
            broken = {"tested": True, "broken": True, **made_to_fall_back(state)}
            if not check_morale(play, unit, BREAK, {"tested": True}, broken):
                score_unit(play, unit.name)


def taking_stock(state: Massed, event: Event) -> Iterator[Step]:
    if isinstance(event, Blows) and event.fallen:
        yield TakeStock(event.target)


@saved("massed.rally")
@dataclass(frozen=True)
class Rally(Step):
    """Units that have spent this turn falling back."""

    def run(self, play: Play) -> None:
        steady = {"order": "advance", "shaken": 0, "broken": False}
        for unit in play.state.on_table:
            if unit.falling_back and unit.shaken < play.state.turn:
                if unit.broken:
                    check_morale(play, unit, ROUT, steady, {"routed": True, "counters": 0})
                else:
                    change(play, unit.name, **steady)


@saved("massed.recover")
@dataclass(frozen=True)
class Recover(Step):
    def run(self, play: Play) -> None:
        for unit in play.state.on_table:
            if unit.counters:
                check_morale(play, unit, RECOVER, {"counters": 0}, {})
