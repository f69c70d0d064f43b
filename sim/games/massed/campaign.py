"""The massed battle's place in a campaign. A unit's losses follow it, by its name, into later battles."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from sim.campaign.joining import Campaigning, Force
from sim.engine.battle import Fate
from sim.engine.rulebook import Value
from sim.games.massed.files.scenario import MOST_OBJECTIVES
from sim.games.massed.game import set_up
from sim.games.massed.rules.scenario import Scenario
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.victory import holder
from sim.games.massed.rules.units import Unit
from sim.saved import saved
from sim.words import count

FACTS = {
    "points": "The side's points",
    "objectives_held": "How many objectives it held at the end",
    "stands_left": "How many of its stands were on the table at the end",
    "stands_lost": "How many of its stands were destroyed or routed",
    "barrages_called": "How many barrages it called, whether or not the call got through",
    **{
        f"holds_objective_{number}": f"Whether it held the scenario's objective {number} at the end"
        for number in range(1, MOST_OBJECTIVES + 1)
    },
}


@saved("massed.veterans")
@dataclass(frozen=True)
class Veterans:
    """A unit between battles."""

    name: str
    kind: str
    left: int
    lost: tuple[str, ...] = ()  # the kind of each stand that it has lost


@saved("massed.army")
@dataclass(frozen=True)
class Army(Force):
    units: tuple[Veterans, ...]


def _thinned(unit: Unit, army: Army) -> Unit:
    """A scenario's unit without the stands that it has lost, which come off its rear."""
    lost = Counter(kind for each in army.units if each.name == unit.name for kind in each.lost)
    kept = []
    for stand in reversed(unit.stands):
        if lost[stand.profile.name]:
            lost[stand.profile.name] -= 1
        else:
            kept.append(stand)
    return replace(unit, stands=tuple(reversed(kept)))


def _fielded(army: Army, scenario: Scenario, side: int) -> list[Unit]:
    units = (_thinned(each, army) for each in scenario.units if each.side == side)
    return [each for each in units if each.stands]


def _fate(unit: Veterans) -> Fate:
    left = f"{unit.left} of {count(unit.left + len(unit.lost), 'stand')}"
    if not unit.left:
        return Fate(unit.name, unit.kind, left, "Lost", "harm")
    if unit.lost:
        return Fate(unit.name, unit.kind, left, "Under strength", "warning")
    return Fate(unit.name, unit.kind, left, "At full strength", "plain")


class Armies(Campaigning[Massed, Army]):
    facts = FACTS
    toll = ("stands_lost", "Stands lost")

    def facts_of(self, ended: Massed, side: int) -> Mapping[str, Value]:
        objectives = enumerate(ended.scenario.objectives, 1)
        held = [number for number, each in objectives if holder(ended, each) == side]
        left = sum(each.models for each in ended.army(side))
        return {
            "points": ended.sides[side].points,
            "objectives_held": len(held),
            "stands_left": left,
            "stands_lost": sum(len(each.stands) for each in ended.army(side)) - left,
            "barrages_called": ended.sides[side].barrages,
            **{f"holds_objective_{number}": number in held for number in range(1, MOST_OBJECTIVES + 1)},
        }

    def muster(self, scenario: Scenario, side: int) -> Army:
        units = (each for each in scenario.units if each.side == side)
        return Army(tuple(Veterans(each.name, each.kind.name, each.models) for each in units))

    def why_too_weak(self, force: Army, scenario: Scenario, side: int) -> str | None:
        if _fielded(force, scenario, side):
            return None
        return f"{scenario.sides[side].name} have no stand left."

    def battle(self, scenario: Scenario, forces: Sequence[Army]) -> Massed:
        units = [unit for side, army in enumerate(forces) for unit in _fielded(army, scenario, side)]
        return set_up(replace(scenario, units=tuple(units)))

    def force_after(self, last: Massed, side: int, before: Army) -> Army:
        units = {each.name: each for each in before.units}
        for unit in last.army(side):
            earlier = units.get(unit.name, Veterans(unit.name, unit.kind.name, unit.models))
            lost = tuple(each.profile.name for each in unit.stands if each.lost or unit.routed)
            units[unit.name] = replace(earlier, left=unit.models, lost=earlier.lost + lost)
        return Army(tuple(units.values()))

    def roster(self, force: Army) -> Sequence[Fate]:
        return [_fate(each) for each in force.units]

    def lost(self, force: Army) -> int:
        return sum(len(each.lost) for each in force.units)


ARMIES = Armies()
