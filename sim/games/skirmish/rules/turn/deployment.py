"""Setting up before the first turn."""

from dataclasses import dataclass

import shapely

from sim.errors import Refused
from sim.games.skirmish.rules.placing import check_spot
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.state import Command, Play, Skirmish, change
from sim.saved import saved
from sim.table.terrain import Spot, bearing_to


def deployment_zone(state: Skirmish, side: int) -> Zone:
    scenario = state.scenario
    if side in scenario.deployment:
        return scenario.deployment[side]
    starts = [each.at[:2] for each in scenario.fighters if each.side == side and each.place == "table"]
    depth, table = state.rules.deployment.depth, state.table
    edge = shapely.LineString([(0, side * table.depth), (table.width, side * table.depth)])
    return Zone("Deployment zone", (shapely.MultiPoint(starts) if starts else edge).buffer(depth))


@saved("deploy")
@dataclass(frozen=True)
class Deploy(Command):
    """With no spot, the fighter waits in reserve on the HQ ship."""

    fighter: str
    to: Spot | None = None

    def check(self, state: Skirmish) -> None:
        state.require_phase("deploying", "deployment")
        fighter, goal = state.own_fighter(self.fighter), state.scenario.objective
        if self.to is None:
            state.hq(state.side)
            if fighter.place == "table" and goal.kind == "extract" and goal.side == state.side:
                raise Refused(f"{fighter.name} is one of those who must be flown out.")
        elif not deployment_zone(state, state.side).holds(self.to):
            raise Refused("That is outside the deployment zone.")
        else:
            check_spot(state, fighter, self.to)

    def run(self, play: Play) -> None:
        if self.to is None:
            change(play, self.fighter, place="hq", craft="", reinforcement=True)
            return
        facing = bearing_to(self.to, (play.state.table.width / 2, play.state.table.depth / 2))
        change(play, self.fighter, place="table", at=self.to, facing=facing, craft="", reinforcement=False)
