"""Setting up before the first turn."""

from dataclasses import dataclass

import shapely

from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.placing import check_spot
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.state import Command, Play, Skirmish, put
from sim.saved import saved
from sim.table.terrain import Spot, bearing_to


def deployment_zone(state: Skirmish, side: int) -> Zone:
    """The scenario's zone for a side; or else the ground near its fighters, or along its table edge."""
    scenario = state.scenario
    if side in scenario.deployment:
        return scenario.deployment[side]
    starts = [each.at[:2] for each in scenario.fighters if each.side == side and each.place == "table"]
    y = 0 if side == 0 else state.table.depth
    around = shapely.MultiPoint(starts) if starts else shapely.LineString([(0, y), (state.table.width, y)])
    return Zone("Deployment zone", around.buffer(state.rules.deployment.depth))


@saved("deploy")
@dataclass(frozen=True)
class Deploy(Command):
    """With no spot, the fighter waits in reserve on the HQ ship."""

    fighter: str
    to: Spot | None = None

    def check(self, state: Skirmish) -> None:
        state.require_phase("deploying", "deployment")
        fighter = state.own_fighter(self.fighter)
        goal = state.scenario.objective
        if self.to is None:
            state.hq(state.side)  # refuses if there is none
            if fighter.place == "table" and goal.kind == "extract" and goal.side == state.side:
                raise Refused(f"{fighter.name} is one of those who must be flown out.")
        elif not deployment_zone(state, state.side).holds(self.to):
            raise Refused("That is outside the deployment zone.")
        else:
            check_spot(state, fighter, self.to)

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        if self.to is None:
            put(play, replace(fighter, place="hq", craft="", reinforcement=True))
            return
        facing = bearing_to(self.to, (play.state.table.width / 2, play.state.table.depth / 2))
        put(play, replace(fighter, place="table", at=self.to, facing=facing, craft="", reinforcement=False))
