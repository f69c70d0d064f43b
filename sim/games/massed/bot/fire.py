"""Sharing out a unit's dice: just enough to suppress where that pays, and the rest where they kill most."""

from bisect import bisect_left
from collections import Counter
from functools import partial
from math import ceil

from sim.games.massed.bot.chart import chart_of
from sim.games.massed.bot.mission import points_held, turns_left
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
from sim.games.massed.rules.units import Profile, Unit, Weapon
from sim.words import listed

Plan = Counter[tuple[str, Weapon]]  # dice, by target and weapon

NEAR_BREAKING = 2  # stands above its break point at which a unit's test is in view
BROKEN = 0.5  # what a stand of a broken unit is worth, as a share of another's
SPENT = 0.4  # and a stand in the last turn, when little but points matters
FEWEST_TO_GO = 1.5  # stands between which the points for breaking a unit are shared
IN_TIME = 0.6  # the chance that a counter from first fire lands before its target shoots
OVERKILL = 1.5  # times a target's stands that the dice aimed at it may expect to kill, while there are others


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
    silenced = 0.0
    if still_to_fire(state, target):
        silenced = _share_silenced(state, target, now) * _threat(state, target)
    if not target.falling_back and turns_left(state) > 1:
        silenced += _carried_over(state, target) / 2 * firepower(rules, target)
    check = rally_check if target.broken else morale_check
    worse = check(rules, target.morale, now).chance - check(rules, target.morale, now + 1).chance
    return silenced + float(worse) * _at_stake(state, target)


def _share_silenced(state: Massed, target: Unit, counters: int) -> float:
    """The share of its fire that a unit with that many counters would lose to one more."""
    return share_of_fire(state.rules, target, counters) - share_of_fire(state.rules, target, counters + 1)


def _threat(state: Massed, unit: Unit) -> float:
    """What a unit's fire would destroy from where it stands, in the same coin as the bot's own kills."""

    def find() -> float:
        arcs = Arcs(state, unit)
        return sum(
            dice * max((worth_of_die(state, weapon, each) for each in arcs.targets), default=0)
            for weapon, dice in arcs.in_reach.items()
        )

    return state.known(("threat", unit.name), find)


def covering_fire(state: Massed, unit: Unit, planned: Counter[str]) -> tuple[float, list[str]]:
    """What a unit on first fire might silence, and whom. `planned` has its friends' counters."""
    rules = state.rules
    arcs = Arcs(state, unit)
    offers = []
    for target in arcs.targets:
        if target.falling_back:
            continue
        counters = target.counters + planned[target.name]
        facts = as_target(rules, target)._replace(counters=counters, firers=planned[target.name])
        reaching = [(arcs.spare((), target.name, each), each.save) for each in arcs.dice]
        counted = dice_counted(rules, facts, reaching)
        needed = dice_needed(rules, facts)
        if counted and suppresses(rules, counted, needed):
            dice = ceil(sum(many for many, _ in reaching) * needed / counted)
            prize = IN_TIME * _share_silenced(state, target, counters) * _threat(state, target)
            offers.append((prize, max(dice, 1), target.name))
    spare = sum(arcs.pool.values())
    worth = 0.0
    names = []
    for prize, dice, name in sorted(offers, key=lambda each: -each[0] / each[1]):
        if prize and dice <= spare:
            spare -= dice
            worth += prize
            names.append(name)
    return worth, names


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
        return target.models * mean_worth(target) if target.shaken < state.turn < rules.massed.turns else 0
    if target.tested or target.models - NEAR_BREAKING > break_point(rules, len(target.stands)):
        return 0
    points = rules.massed.unit_points + points_held(state, target)
    return (points * POINT + target.models / 2) / 2


def die_worths(state: Massed, unit: Unit, target: Unit) -> dict[Weapon, float]:
    """What one die of each weapon can be expected to destroy."""
    return {weapon: worth_of_die(state, weapon, target) for weapon in unit.dice}


def worth_of_die(state: Massed, weapon: Weapon, target: Unit) -> float:
    def find() -> float:
        destroyed = sum(
            kill_chances(state.rules, weapon, kind)[cover] * stand_worth(kind) * stands
            for (kind, cover), stands in _kinds(state, target).items()
        )
        urgency = state.known(("urgency", target.name), partial(_urgency, state, target))
        return urgency * destroyed / target.models

    return state.known(("die worth", weapon, target.name), find)


def _kill_chance(state: Massed, weapon: Weapon, target: Unit) -> float:
    kinds = _kinds(state, target).items()
    kills = sum(kill_chances(state.rules, weapon, kind)[cover] * stands for (kind, cover), stands in kinds)
    return kills / target.models


def _kinds(state: Massed, unit: Unit) -> Counter[tuple[Profile, int]]:
    """A unit's stands, by their profile and their cover."""

    def find() -> Counter[tuple[Profile, int]]:
        chart = chart_of(state.field)
        covers = chart.at(unit.points, chart.cover).tolist()
        return Counter(zip([each.profile for each in unit.alive], covers, strict=True))

    return state.known(("kinds", unit.name), find)


def _urgency(state: Massed, target: Unit) -> float:
    """What a kill is multiplied by, for the points that it brings nearer."""
    points = points_held(state, target)
    if not target.scored:
        points += state.rules.massed.unit_points
    to_go = target.models
    if not target.tested:
        to_go -= break_point(state.rules, len(target.stands))
    stands = BROKEN if target.broken else 1.0
    if turns_left(state) == 1:
        stands *= SPENT
    return stands + points * POINT / 2 / max(to_go, FEWEST_TO_GO)


def share_out(state: Massed, unit: Unit, suppressing: bool = True) -> tuple[tuple[Share, ...], str]:
    """The shares, and the reason for them."""
    arcs = Arcs(state, unit)
    worths = {each.name: die_worths(state, unit, each) for each in arcs.targets}
    plan = _to_suppress_all(state, arcs, worths) if suppressing and in_use(state.rules) else Plan()
    pressed = listed(dict.fromkeys(name for name, _ in plan if still_to_fire(state, state.units[name])))
    for weapon in arcs.pool:
        _aim_to_kill(state, arcs, plan, weapon, {name: each[weapon] for name, each in worths.items()})
    shares = shares_of(plan)
    if pressed:
        return shares, f"{unit.name} fires to suppress {pressed}"
    aimed_at = listed(dict.fromkeys(each.target for each in shares))
    return shares, f"{unit.name} turns {dice_of(plan.total())} on {aimed_at}"


def _aim_to_kill(state: Massed, arcs: Arcs, plan: Plan, weapon: Weapon, worths: dict[str, float]) -> None:
    """Add a weapon's spare dice to the plan, the best target first, without heaping them on a remnant."""
    names = sorted(worths, key=lambda each: -worths[each])
    for sparing in True, False:
        for name in names:
            if sum(many for (_, used), many in plan.items() if used == weapon) >= arcs.pool[weapon]:
                return
            dice = arcs.spare(shares_of(plan), name, weapon)
            if sparing:
                dice = min(dice, _dice_to_finish(state, plan, weapon, state.units[name]))
            plan[name, weapon] += dice


def _dice_to_finish(state: Massed, plan: Plan, weapon: Weapon, target: Unit) -> int:
    """How many more dice of a weapon are worth aiming at a target."""
    chance = _kill_chance(state, weapon, target)
    if not chance:
        return 0
    aimed = [(used, many) for (name, used), many in plan.items() if name == target.name]
    expected = sum(many * _kill_chance(state, used, target) for used, many in aimed)
    return max(0, ceil((OVERKILL * target.models - expected) / chance))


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
