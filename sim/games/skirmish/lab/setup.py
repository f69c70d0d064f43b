"""All that can be changed in the lab, as one value that can be pinned."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

from sim.games.skirmish.lab.plan import REACH, Goal, Plan, StrikeGoal, usual_objective
from sim.games.skirmish.odds.trial import trial_state
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.models import Craft, Fighter, Side
from sim.games.skirmish.rules.scenario import Scenario
from sim.table.terrain import Point


@dataclass(frozen=True)
class SetUp:
    """For the first side. A number left at None is the scenario's own, so it follows the rules."""

    scenario: Scenario
    fighters: tuple[Fighter, ...]
    objective: Point
    chosen: int = 0  # of `loads`
    stunts: tuple[str, ...] = ()
    goal: Goal = "clear"
    reach: float = REACH
    ld: int | None = None
    damage: int | None = None
    targeting: int | None = None
    deviation: int | None = None
    radius: float | None = None
    heading: float = 0
    strike_goal: StrikeGoal = "out"

    @classmethod
    def of(cls, scenario: Scenario) -> Self:
        deployed = tuple(each for each in scenario.fighters if each.place == "table")
        return cls(scenario, deployed, usual_objective(scenario))

    @cached_property
    def loads(self) -> list[Craft | SupportWeapon]:
        state, _ = trial_state(self.scenario)
        ships = (each for each in state.fleet(0) if each.kind == "ship")
        pod = Craft.stock_pod(state.rules, self.unused("Drop pod"), 0, "pod")
        return [*ships, pod, *self.scenario.support_weapons.values()]

    def unused(self, name: str) -> str:
        """That name, numbered if a model has it already."""
        taken = {each.name for each in self.fighters} | {each.name for each in self.scenario.craft}
        names = (name, *(f"{name} {number}" for number in range(2, len(taken) + 2)))
        return next(each for each in names if each not in taken)

    @cached_property
    def plan(self) -> Plan:
        state, _ = trial_state(self.scenario, targeting=self.targeting)
        load = self.loads[self.chosen]
        craft = {each.name: each for each in self.scenario.craft}
        if isinstance(load, Craft):
            damage = min(load.hull - 1, load.damage if self.damage is None else self.damage)
            load = replace(load, stage="aloft", ld=self.ld or load.ld, damage=damage)
            craft[load.name] = load
        else:
            deviation = load.deviation if self.deviation is None else self.deviation
            load = replace(load, deviation=deviation, radius=self.radius or load.radius)
        state = replace(
            state,
            sides=(*state.sides, Side("Enemy", None))[:2],
            fighters={each.name: each for each in self.fighters},
            craft=craft,
        )
        piloted = isinstance(load, Craft) and load.kind == "ship"
        return Plan(
            state,
            load,
            self.stunts if piloted else (),
            self.goal,
            self.objective,
            self.reach,
            self.heading,
            self.strike_goal,
        )

    def placed(self, fighter: Fighter) -> Self:
        """With a fighter added, or moved."""
        fighters = {each.name: each for each in self.fighters} | {fighter.name: fighter}
        return replace(self, fighters=tuple(fighters.values()))

    def without(self, name: str) -> Self:
        return replace(self, fighters=tuple(each for each in self.fighters if each.name != name))
