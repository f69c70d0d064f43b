"""The best-LZ or best-strike map, laid over a game in play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from sim.skirmish.lab.best import Survey, survey
from sim.skirmish.lab.plan import Goal, Plan, usual_objective
from sim.table.terrain import Point, apart
from sim.window.lab.latest import Latest
from sim.window.shell import Shell
from sim.window.widgets import Button

SNAP = 0.6  # the mouse is drawn to a marked place from this near
NAMES = {"clear": "Clear", "near": "Objective", "unseen": "Unseen"}


class Advice:
    def __init__(self, shell: Shell, plan: Callable[[], Plan]) -> None:
        self._plan, self._latest = plan, Latest[Survey](shell)
        self.goal: Goal | None = None

    @property
    def survey(self) -> Survey | None:
        """None while it is off, or still being worked out."""
        if self.goal is None:
            return None
        plan = self._plan()
        plan = replace(plan, goal=self.goal, objective=usual_objective(plan.state.scenario))
        found = self._latest.get(plan, partial(survey, plan))
        return found if found and found.plan.goal == self.goal else None

    def snapped(self, point: Point) -> Point:
        marked = found.best if (found := self.survey) else ()
        return next((each.at[:2] for each in marked if apart(each.at, point) <= SNAP), point)

    def button(self) -> Button:
        """Each press moves on to the next goal, and the last puts the map away."""
        plan, goals = self._plan(), list[Goal | None]([None, "clear"])
        label, tip = "Best LZ" if plan.ship else "Best aim", "Map the most enemies hit, and fewest friends"
        if not plan.is_strike:
            goals += ["near", "unseen"] if plan.state.scenario.objective.zones else ["unseen"]
            label, tip = (
                NAMES.get(self.goal or "", label),
                "Map the best places. Press again for the next goal.",
            )
        after = goals[(goals.index(self.goal) + 1) % len(goals)]
        return Button(
            label, partial(setattr, self, "goal", after), "B", on=bool(self.goal), tip=tip, share=1.3
        )
