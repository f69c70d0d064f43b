"""Sharing out a unit's dice: just enough to suppress where that pays, and the rest where they kill most."""

import math
from collections import Counter

from sim.games.massed.bot.chart import chart_of
from sim.games.massed.bot.worth import POINT, firepower, kill_chances, mean_worth, stand_worth
from sim.games.massed.rules.fighting.aiming import Arcs, Share, dice_of
from sim.games.massed.rules.fighting.firing import FIRES_IN, as_target
from sim.games.massed.rules.fighting.suppression import (
    dice_needed,
    die_worth,
    in_use,
    morale_check,
    recovery_check,
)
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.morale import at_break_point, chance_to_act
from sim.games.massed.rules.units import Unit, Weapon
from sim.words import listed

Plan = Counter[tuple[str, Weapon]]


def shares_of(plan: Plan) -> tuple[Share, ...]:
    return tuple(Share(target, weapon.name, many) for (target, weapon), many in plan.items() if many)


def to_suppress(state: Massed, arcs: Arcs, plan: Plan, target: Unit) -> Plan | None:
    """The fewest further dice that would put a counter on a target, if the unit has them."""
    rules = state.rules
    worth = {weapon: die_worth(rules, weapon.save, target.armoured) for weapon in arcs.dice}
    short = dice_needed(rules, as_target(target)) - sum(
        plan[target.name, each] * worth[each] for each in worth
    )
    if short > sum(many * worth[weapon] for weapon, many in arcs.unit.dice.items()) + 1e-9:
        return None
    more: Plan = Counter()
    for weapon in sorted(worth, key=lambda each: (-worth[each], -each.save)):
        if short > 1e-9 and worth[weapon]:
            many = min(
                math.ceil(short / worth[weapon] - 1e-9), arcs.spare(shares_of(plan), target.name, weapon)
            )
            more[target.name, weapon] = many
            short -= many * worth[weapon]
    return more if short <= 1e-9 else None


def counter_worth(state: Massed, target: Unit) -> float:
    """The fire that one more counter would silence, and the tests that it would spoil."""
    rules, now, then = state.rules, target.counters, target.counters + 1
    waiting = target.order in FIRES_IN and FIRES_IN[target.order] not in target.done
    waiting &= not (target.order == "first fire" and state.phase == "advance fire")
    silenced = float(chance_to_act(rules, target, now) - chance_to_act(rules, target, then)) * waiting
    if not target.falling_back and not now:
        silenced += (1 - float(recovery_check(rules, then).chance)) / 2
    worse = float(
        morale_check(rules, target.morale, now).chance - morale_check(rules, target.morale, then).chance
    )
    if target.broken:
        at_stake = target.models * mean_worth(target) * (target.shaken < state.turn)
    else:
        testing = not target.tested and at_break_point(rules, target, target.models - 2)
        at_stake = testing * (rules.massed.unit_points * POINT + target.models / 2) / 2
    return silenced * firepower(target) + worse * at_stake


def die_worths(state: Massed, unit: Unit, target: Unit) -> dict[Weapon, float]:
    """What one die of each weapon can be expected to destroy."""
    rules, chart = state.rules, chart_of(state.field)
    covers = chart.at(target.points, chart.cover).tolist()
    kinds = Counter(zip([each.profile for each in target.alive], covers, strict=True))
    urgency = 0.5 if target.broken else 1.0
    if not target.scored:
        to_go = target.models if target.tested else target.models - len(target.stands) // 2
        urgency += rules.massed.unit_points * POINT / 2 / max(to_go, 1.5)
    return {
        weapon: urgency
        * sum(
            kill_chances(rules, weapon, kind)[cover] * stand_worth(kind) * n
            for (kind, cover), n in kinds.items()
        )
        / target.models
        for weapon in unit.dice
    }


def share_out(state: Massed, unit: Unit, suppressing: bool = True) -> tuple[tuple[Share, ...], str]:
    """The shares, and the reason for them."""
    arcs, plan = Arcs(state, unit), Plan()
    most = sum(unit.dice.values())
    targets = {each.name: each for each in arcs.targets}
    worths = {name: die_worths(state, unit, each) for name, each in targets.items()}
    best = {weapon: max(worths[name][weapon] for name in targets) for weapon in unit.dice}
    prizes = {
        name: counter_worth(state, each)
        for name, each in targets.items()
        if suppressing and in_use(state.rules) and each.models <= most
    }
    pressed: list[str] = []
    while True:
        gains = []
        for name, prize in prizes.items():
            if prize > 0 and name not in pressed and (more := to_suppress(state, arcs, plan, targets[name])):
                forgone = sum(
                    many * (best[weapon] - worths[name][weapon]) for (_, weapon), many in more.items()
                )
                gains.append(((prize - forgone) / more.total(), name, more))
        if not gains or (pick := max(gains, key=lambda each: each[0]))[0] <= 0:
            break
        pressed.append(pick[1])
        plan += pick[2]
    for weapon, dice in unit.dice.items():
        for name in sorted(targets, key=lambda each: -worths[each][weapon]):
            if sum(many for (_, used), many in plan.items() if used == weapon) < dice:
                plan[name, weapon] += arcs.spare(shares_of(plan), name, weapon)
    shares = shares_of(plan)
    if pressed:
        return shares, f"{unit.name} fires to suppress {listed(pressed)}"
    aimed_at = listed(dict.fromkeys(each.target for each in shares))
    return shares, f"{unit.name} turns {dice_of(plan.total())} on {aimed_at}"
