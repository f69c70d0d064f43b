"""Real landings and strikes, made by the engine, to set beside the exact odds."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal, NamedTuple

from sim.dice.sources import Seeded
from sim.engine.events import Event
from sim.games.skirmish.game import SKIRMISH
from sim.games.skirmish.lab.plan import Odds, Plan
from sim.games.skirmish.odds.scatter import StrikeOdds
from sim.games.skirmish.odds.trial import trial_landing, trial_strike
from sim.games.skirmish.rules.events.support import Arrival, CameDown, Caught, Mishap, Struck
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.strikes.pods import DropPod
from sim.games.skirmish.rules.strikes.strikes import Aim
from sim.orbit.events import Scattered
from sim.table.terrain import Point, Spot


class Drop(NamedTuple):
    end: Point  # where it scattered to
    at: Point  # where it ended up
    outcome: Arrival | Literal["scatters", "off_table", "aloft"]
    mishap: Mishap | None = None
    others: tuple["Drop", ...] = ()  # the strike's later blasts
    struck: frozenset[str] = frozenset()  # "any_enemy" and "any_friend", if the strike hit one


def drop(plan: Plan, aim: Spot, seed: str) -> Drop:
    """Of a strike with several blasts, the first stands for it, and holds the others."""
    state = plan.state
    load = plan.load
    dice = Seeded(seed)
    if isinstance(load, SupportWeapon):
        return _strike(state, trial_strike(state, load, aim[:2], dice, plan.heading).events)
    if plan.ship:
        events = trial_landing(state, load, aim, plan.stunts, dice).events
    else:
        events = SKIRMISH.apply(replace(state, stack=(DropPod(load.name),)), Aim(aim[:2]), dice).events
    scattered = False
    for event in events:
        if isinstance(event, Scattered):
            scattered = event.distance > 0
        if isinstance(event, CameDown):
            # As in the odds, a pod that does not scatter is on target even if it then has to shift.
            outcome = event.outcome if scattered else "on_target"
            return Drop(event.end, event.at[:2], outcome, event.mishap)
    return Drop(aim[:2], aim[:2], "aloft")


def _strike(state: Skirmish, events: list[Event]) -> Drop:
    blasts = []
    struck = set()
    for event in events:
        if isinstance(event, Struck) and event.orbital:
            if event.on_target:
                blasts.append(Drop(event.end, event.end, "on_target"))
            else:
                blasts.append(Drop(event.end, event.end, "scatters" if event.at else "off_table"))
        elif isinstance(event, Caught) and event.fate == "hit":
            struck.add("any_friend" if state.model(event.target).side == state.side else "any_enemy")
    return blasts[0]._replace(others=tuple(blasts[1:]), struck=frozenset(struck))


def expected(plan: Plan, odds: Odds) -> dict[str, float]:
    """The exact chance of each outcome and mishap that a `Drop` may have."""
    if isinstance(odds, StrikeOdds):
        scatters = max(0.0, round(1 - odds.on_target - odds.off_table, 12))
        return {"on_target": odds.on_target, "scatters": scatters, "off_table": odds.off_table}
    names = ["on_target", "clear", "obstructed", "overshoot"]
    if plan.ship:
        names += ["sloppy", "crash"]
    return {name: getattr(odds, name) for name in names}


def tally(plan: Plan, odds: Odds, drops: Sequence[Drop]) -> dict[str, int]:
    return {name: sum(name in (each.outcome, each.mishap) for each in drops) for name in expected(plan, odds)}
