"""A set-up for either side."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import TypeVar

from sim.games.skirmish.lab.plan import Plan
from sim.games.skirmish.lab.setup import SetUp
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.models import Craft, Fighter

M = TypeVar("M", Fighter, Craft)


def _crossed(model: M) -> M:
    """The same model, on the other side."""
    return replace(model, side=1 - model.side)


def _crossed_load(load: Craft | SupportWeapon) -> Craft | SupportWeapon:
    return _crossed(load) if isinstance(load, Craft) else load


@dataclass(frozen=True)
class SideSetUp(SetUp):
    """The second side's is worked out as the first's would be, and then each model gets its side back."""

    side: int = 0
    name: str = ""  # if the player has typed one

    @cached_property
    def _exchanged(self) -> SetUp:
        scenario = replace(
            self.scenario,
            sides=self.scenario.sides[::-1],
            fighters=tuple(map(_crossed, self.scenario.fighters)),
            craft=tuple(map(_crossed, self.scenario.craft)),
        )
        return replace(self, side=0, scenario=scenario, fighters=tuple(map(_crossed, self.fighters)))

    @cached_property
    def loads(self) -> list[Craft | SupportWeapon]:
        if self.side == 0:
            return super().loads
        return [_crossed_load(each) for each in self._exchanged.loads]

    @cached_property
    def plan(self) -> Plan:
        if self.side == 0:
            return super().plan
        plan = self._exchanged.plan
        state = replace(
            plan.state,
            scenario=self.scenario,
            side=self.side,
            sides=plan.state.sides[::-1],
            fighters={name: _crossed(each) for name, each in plan.state.fighters.items()},
            craft={name: _crossed(each) for name, each in plan.state.craft.items()},
        )
        return replace(plan, state=state, load=_crossed_load(plan.load))
