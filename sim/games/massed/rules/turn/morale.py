"""Every check of a unit's morale: to act, to stand, to rally, and to shake off its counters."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.dice.limits import Amount
from sim.dice.rolls import Check
from sim.engine.events import Event, Tested
from sim.engine.rolling import cup_of, log, on
from sim.engine.rulebook import rule
from sim.errors import Refused
from sim.frozen import replace
from sim.games.massed.rules.events import Blows, CountersStay, WipedOut
from sim.games.massed.rules.fighting.suppression import acting_check, morale_check, pins, recovery_check
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Massed, Play, Step, put
from sim.games.massed.rules.turn.victory import score_unit
from sim.games.massed.rules.units import Unit
from sim.saved import saved


def take_test(play: Play, rule: str, check: Check, *, passed: Unit, failed: Unit) -> bool:
    """Roll for a unit, leave it as `passed` or as `failed`, and say whether it passed."""
    roll = cup_of(play, passed).test(rule, check)
    unit = passed if roll.passed else failed
    put(play, unit)
    log(play, unit, Tested(rule, roll=roll, check=check))
    return bool(roll.passed)


def must_check(rules: Rules, unit: Unit) -> bool:
    """Whether a unit has to pass a check before it next moves or shoots."""
    return unit.counters > 0 and unit.may_act is None and pins(rules)


def dares(play: Play, unit: Unit) -> bool:
    """Whether a unit that tries to move or shoot does so."""
    if not must_check(play.state.rules, unit):
        return True
    acting = replace(unit, may_act=True)
    pinned = replace(unit, may_act=False)
    check = acting_check(play.state.rules, unit.morale, unit.counters)
    return take_test(play, "suppression.effect", check, passed=acting, failed=pinned)


def check_not_pinned(unit: Unit) -> None:
    if unit.may_act is False:
        raise Refused(f"{unit.name} is pinned: it failed its check this turn.")


def check_takes_orders(unit: Unit) -> None:
    if unit.falling_back:
        raise Refused(f"{unit.name} is falling back, and takes no orders.")


@rule("massed.break")
def break_point(rules: Rules, stands: int) -> Amount:
    """A unit that began with that many stands takes its break test when it is down to this many."""
    return stands * rules.massed.break_percent // 100


def made_to_fall_back(state: Massed, unit: Unit) -> Unit:
    return replace(unit, order="fall back", shaken=state.turn)


def steadied(unit: Unit) -> Unit:
    """The unit, no longer broken or falling back."""
    return replace(unit, order="advance", shaken=0, broken=False)


@saved("massed.take-stock")
@dataclass(frozen=True)
class TakeStock(Step):
    """After a unit has lost stands."""

    unit: str

    def run(self, play: Play) -> None:
        unit = play.state.units[self.unit]
        if not unit.models:
            put(play, replace(unit, counters=0, fresh=0))
            play.emit(on(unit, WipedOut("massed.victory")))
            score_unit(play, unit.name)
        elif not unit.tested and unit.models <= break_point(play.state.rules, len(unit.stands)):
            tested = replace(unit, tested=True)
            broken = replace(made_to_fall_back(play.state, tested), broken=True)
            check = morale_check(play.state.rules, unit.morale, unit.counters)
            if not take_test(play, "massed.break", check, passed=tested, failed=broken):
                score_unit(play, unit.name)


def taking_stock(state: Massed, event: Event) -> Iterator[Step]:
    if isinstance(event, Blows) and event.fallen:
        yield TakeStock(event.target)


@rule("massed.rout")
def rally_check(rules: Rules, morale: int, counters: int) -> Check:
    """The check that a broken unit must pass to rally, or else rout."""
    return morale_check(rules, morale, counters)


@saved("massed.rally")
@dataclass(frozen=True)
class Rally(Step):
    """Units that have spent this turn falling back."""

    def run(self, play: Play) -> None:
        for unit in play.state.on_table:
            if unit.falling_back and unit.shaken < play.state.turn:
                if unit.broken:
                    routed = replace(unit, routed=True, counters=0, fresh=0)
                    check = rally_check(play.state.rules, unit.morale, unit.counters)
                    take_test(play, "massed.rout", check, passed=steadied(unit), failed=routed)
                else:
                    put(play, steadied(unit))


@saved("massed.recover")
@dataclass(frozen=True)
class Recover(Step):
    def run(self, play: Play) -> None:
        for unit in play.state.on_table:
            recovered = True
            if unit.counters > unit.fresh:
                check = recovery_check(play.state.rules, unit.counters)
                relieved = replace(unit, counters=unit.fresh)
                recovered = take_test(play, "suppression.recovery", check, passed=relieved, failed=unit)
            if recovered and unit.fresh:
                log(play, unit, CountersStay("suppression.lasts", counters=unit.fresh))
