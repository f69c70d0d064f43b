"""Sharing out a unit's dice: just enough to suppress where that pays, and the rest where they kill most."""

from bisect import bisect_left
from collections import Counter
from functools import partial

from sim.games.massed.bot.chart import chart_of
from sim.games.massed.bot.worth import POINT, firepower, kill_chances, mean_worth, stand_worth
from sim.games.massed.odds import share_of_fire
from sim.games.massed.rules.fighting.aiming import Arcs, Share, dice_of
from sim.games.massed.rules.fighting.firing import still_to_fire
from sim.games.massed.rules.fighting.suppression import (
    as_target,
    dice_counted,
    dice_needed,
    die_worth,
    in_use,
    lingers,
    morale_check,
    recovery_check,
    suppresses,
)
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.morale import break_point, rally_check
from sim.games.massed.rules.units import Unit, Weapon
from sim.words import listed

Plan = Counter[tuple[str, Weapon]]  # dice, by target and weapon

NEAR_BREAKING = 2  # stands above its break point at which a unit's test is in view
BROKEN = 0.5  # what a stand of a broken unit is worth, as a share of another's
FEWEST_TO_GO = 1.5  # stands between which the points for breaking a unit are shared


def shares_of(plan: Plan) -> tuple[Share, ...]:
    return tuple(Share(target, weapon.name, many) for (target, weapon), many in plan.items() if many)


def to_suppress(state: Massed, arcs: Arcs, plan: Plan, target: Unit) -> Plan | None:
    """The fewest further dice that would put a counter on a target, if the unit has them."""
    rules = state.rules
    facts = as_target(rules, target)
    needed = dice_needed(rules, facts)
    dice = {weapon: plan[target.name, weapon] for weapon in arcs.dice}

    def enough(aimed: dict[Weapon, int]) -> bool:
        counted = dice_counted(rules, facts, [(many, weapon.save) for weapon, many in aimed.items()])
        return suppresses(rules, counted, needed)

    def enough_with(weapon: Weapon, extra: int) -> bool:
        return enough(dice | {weapon: dice[weapon] + extra})

    if not enough(arcs.pool):
        return None
    more = Plan()
    for weapon in sorted(dice, key=lambda each: (-die_worth(rules, each.save, facts.armoured), -each.save)):
        spare = arcs.spare(shares_of(plan), target.name, weapon)
        fewest = bisect_left(range(spare + 1), True, key=partial(enough_with, weapon))
        if fewest <= spare:
            more[target.name, weapon] = fewest
            return +more
        more[target.name, weapon] = spare
        dice[weapon] += spare
    return None


def counter_worth(state: Massed, target: Unit) -> float:
    """The worth of the fire that one more counter would silence, and of the tests that it would spoil."""
    rules = state.rules
    now = target.counters
    then = now + 1
    silenced = 0.0
    if still_to_fire(state, target):
        silenced = share_of_fire(rules, target, now) - share_of_fire(rules, target, then)
    if not target.falling_back:
        silenced += _carried_over(state, target) / 2
    check = rally_check if target.broken else morale_check
    worse = check(rules, target.morale, now).chance - check(rules, target.morale, then).chance
    return silenced * firepower(rules, target) + float(worse) * _at_stake(state, target)


def _carried_over(state: Massed, target: Unit) -> float:
    """What one more counter adds to the chance that a unit begins the next turn with any."""
    rules = state.rules
    if not lingers(rules):
        return 0 if target.counters else 1 - float(recovery_check(rules, 1).chance)
    if target.fresh:
        return 0
    return float(recovery_check(rules, target.counters).chance) if target.counters else 1


def _at_stake(state: Massed, target: Unit) -> float:
    """What a unit would lose by failing a break or rout test that may come this turn."""
    rules = state.rules
    if target.broken:
        return target.models * mean_worth(target) if target.shaken < state.turn else 0
    if target.tested or target.models - NEAR_BREAKING > break_point(rules, len(target.stands)):
        return 0
    return (rules.massed.unit_points * POINT + target.models / 2) / 2


def die_worths(state: Massed, unit: Unit, target: Unit) -> dict[Weapon, float]:
    """What one die of each weapon can be expected to destroy."""
    rules = state.rules
    chart = chart_of(state.field)
    covers = chart.at(target.points, chart.cover).tolist()
    kinds = Counter(zip([each.profile for each in target.alive], covers, strict=True))
    urgency = BROKEN if target.broken else 1.0
    if not target.scored:
        to_go = target.models
        if not target.tested:
            to_go -= break_point(rules, len(target.stands))
        urgency += rules.massed.unit_points * POINT / 2 / max(to_go, FEWEST_TO_GO)
    worths = {}
    for weapon in unit.dice:
        destroyed = sum(
            kill_chances(rules, weapon, kind)[cover] * stand_worth(kind) * stands
            for (kind, cover), stands in kinds.items()
        )
        worths[weapon] = urgency * destroyed / target.models
    return worths


def share_out(state: Massed, unit: Unit, suppressing: bool = True) -> tuple[tuple[Share, ...], str]:
    """The shares, and the reason for them."""
    arcs = Arcs(state, unit)
    worths = {each.name: die_worths(state, unit, each) for each in arcs.targets}
    plan = _to_suppress_all(state, arcs, worths) if suppressing and in_use(state.rules) else Plan()
    pressed = listed(dict.fromkeys(name for name, _ in plan))
    for weapon, dice in arcs.pool.items():
        for name in sorted(worths, key=lambda each: -worths[each][weapon]):
            if sum(many for (_, used), many in plan.items() if used == weapon) < dice:
                plan[name, weapon] += arcs.spare(shares_of(plan), name, weapon)
    shares = shares_of(plan)
    if pressed:
        return shares, f"{unit.name} fires to suppress {pressed}"
    aimed_at = listed(dict.fromkeys(each.target for each in shares))
    return shares, f"{unit.name} turns {dice_of(plan.total())} on {aimed_at}"


def _to_suppress_all(state: Massed, arcs: Arcs, worths: dict[str, dict[Weapon, float]]) -> Plan:
    """Just enough dice for each counter that is worth more than the kills forgone, the best buy first."""
    best = {weapon: max(each[weapon] for each in worths.values()) for weapon in arcs.dice}
    prizes: dict[str, float] = {}
    plan = Plan()
    targets = list(worths)
    while True:
        offers = {name: to_suppress(state, arcs, plan, state.units[name]) for name in targets}
        gains = []
        for name, more in offers.items():
            if more:
                if name not in prizes:
                    prizes[name] = counter_worth(state, state.units[name])
                forgone = sum(many * (best[each] - worths[name][each]) for (_, each), many in more.items())
                if prizes[name] > forgone:
                    gains.append(((prizes[name] - forgone) / more.total(), name, more))
        if not gains:
            return plan
        _, chosen, dice = max(gains, key=lambda each: each[0])
        plan += dice
        targets = [name for name in targets if offers[name] and name != chosen]
