"""The best-LZ or best-strike map, laid over a game in play."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from sim.games.skirmish.lab.best import Survey, survey
from sim.games.skirmish.lab.plan import Goal, Plan, StrikeGoal, heart_of
from sim.table.terrain import Point, apart
from sim.window.latest import Latest
from sim.window.shell import Shell
from sim.window.widgets import Button

SNAP = 0.6  # the mouse is drawn to a marked place from this near


class Want(NamedTuple):
    label: str
    goal: Goal
    objective: Point = (0, 0)
    strike_goal: StrikeGoal = "out"


class Advice:
    def __init__(self, shell: Shell, plan: Callable[[], Plan]) -> None:
        self._plan, self._latest = plan, Latest[Survey](shell)
        self.goal: Want | None = None

    @property
    def survey(self) -> Survey | None:
        """None while it is off, or still being worked out."""
        if self.goal is None:
            return None
        plan = replace(
            self._plan(),
            goal=self.goal.goal,
            objective=self.goal.objective,
            strike_goal=self.goal.strike_goal,
        )
        found = self._latest.get(plan, partial(survey, plan))
        return (
            found
            if found and (found.plan.goal, found.plan.objective, found.plan.strike_goal) == self.goal[1:]
            else None
        )

    def snapped(self, point: Point) -> Point:
        marked = found.best if (found := self.survey) else ()
        return next((each.at[:2] for each in marked if apart(each.at, point) <= SNAP), point)

    def button(self) -> Button:
        """Each press moves on to the next goal, and the last puts the map away."""
        plan = self._plan()
        label = "Best LZ" if plan.ship else "Best aim"
        tip = "Map the most enemies out of action, and fewest friends. Press again to count hits."
        goals = [None, Want("Best: out", "clear"), Want("Best: hits", "clear", strike_goal="hits")]
        if not plan.is_strike:
            near = (Want(each.name, "near", heart_of(each)) for each in plan.state.scenario.objective.zones)
            goals = [None, Want("Best: clear", "clear"), *near, Want("Best: unseen", "unseen")]
            tip = "Map the best places. Press again for the next goal: clear, near each zone, unseen."
        choose = partial(setattr, self, "goal", goals[(goals.index(self.goal) + 1) % len(goals)])
        return Button(
            self.goal.label if self.goal else label, choose, "B", on=bool(self.goal), tip=tip, share=1.3
        )
