"""Setting up before the first turn."""

from dataclasses import dataclass

import shapely

from sim.engine import battle
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.effects import permission
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.placing import check_spot
from sim.games.skirmish.rules.scenario import Scenario, Zone, skirmish
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, put
from sim.games.skirmish.rules.turn.seeing import watchers
from sim.games.skirmish.rules.turn.turn import Acting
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


def infiltrates(fighter: Fighter) -> bool:
    return permission(fighter.traits, "infiltrate") is not None


def must_drop(state: Skirmish, fighter: Fighter) -> bool:
    """Whether a fighter has to come down from orbit, and so cannot be deployed."""
    if state.rules.deployment.reserves == "free":
        return False
    return any(each.name == fighter.name and each.place != "table" for each in state.scenario.fighters)


def unplaced(scenario: Scenario, side: int) -> bool:
    """Whether a scenario leaves a whole gang on its HQ ship, though it is free to deploy."""
    places = {each.place for each in scenario.fighters if each.side == side}
    return places == {"hq"} and scenario.rules.deployment.reserves == "free"


def may_deploy_late(state: Skirmish) -> bool:
    """Whether the side to play is an unplaced gang that has done nothing yet in its first turn."""
    if state.turn != 1 or not isinstance(state.decision, Acting) or state.sides[state.side].called:
        return False
    return unplaced(state.scenario, state.side) and all(each.place == "hq" for each in state.gang(state.side))


def infiltrators(state: Skirmish) -> list[Fighter]:
    """Those of the side to play who have been deployed, and may set up again."""
    return [each for each in state.deployed(state.side) if infiltrates(each)]


@saved("infiltrating")
@dataclass(frozen=True)
class Infiltrating(Acting):
    """Once both sides have deployed, a side's infiltrators set up."""

    def waits(self, state: Skirmish) -> bool:
        return bool(infiltrators(state))


def deployment_steps(scenario: battle.Scenario) -> list[Step]:
    """Each side deploys in turn, and then each side's infiltrators."""
    steps: list[Step] = [Acting("deployment") for _ in scenario.sides]
    if any(infiltrates(each) for each in skirmish(scenario).fighters):
        steps += [Infiltrating("deployment") for _ in scenario.sides]
    return steps


def check_place(state: Skirmish, fighter: Fighter, spot: Spot) -> None:
    """Refuse a spot where a fighter may not set up."""
    if must_drop(state, fighter):
        raise Refused(f"{fighter.name} must come down from orbit.")
    if not deployment_zone(state, fighter.side).holds(spot):
        if not isinstance(state.decision, Infiltrating):
            raise Refused("That is outside the deployment zone.")
        if seer := next(watchers(state, fighter.side, state.body(fighter, spot)), None):
            raise Refused(f"{seer.name} would see {fighter.name} there.")
    check_spot(state, fighter, spot)


def placed(state: Skirmish, name: str, spot: Spot) -> Skirmish:
    """The state with a fighter set up on a spot, facing the middle of the table."""
    facing = bearing_to(spot, (state.table.width / 2, state.table.depth / 2))
    fighter = replace(
        state.fighters[name], place="table", at=spot, facing=facing, craft="", reinforcement=False
    )
    return replace(state, fighters={**state.fighters, name: fighter})


def lifted(state: Skirmish, names: list[str]) -> Skirmish:
    """The state with those fighters taken off the table, so that their spots are free."""
    off = {name: replace(state.fighters[name], place="hq", craft="") for name in names}
    return replace(state, fighters={**state.fighters, **off})


def _due(state: Skirmish, name: str) -> Fighter:
    """The fighter, if it is one of those who set up now."""
    fighter = state.own_fighter(name)
    if isinstance(state.decision, Infiltrating) and fighter not in infiltrators(state):
        raise Refused("Only the infiltrators on the table set up now.")
    return fighter


@saved("deploy")
@dataclass(frozen=True)
class Deploy(Command):
    """With no spot, the fighter waits in reserve on the HQ ship."""

    fighter: str
    to: Spot | None = None

    def check(self, state: Skirmish) -> None:
        state.require_phase("deploying", "deployment")
        fighter = _due(state, self.fighter)
        goal = state.scenario.objective
        if self.to is not None:
            check_place(state, fighter, self.to)
            return
        state.hq(state.side)  # refuses if there is none
        if fighter.place == "table" and goal.kind == "extract" and goal.side == state.side:
            raise Refused(f"{fighter.name} is one of those who must be flown out.")
        if fighter.place == "aboard" and must_drop(state, fighter):
            raise Refused(f"{fighter.name} must come down in {fighter.craft}.")

    def run(self, play: Play) -> None:
        if self.to is None:
            put(play, replace(play.state.fighters[self.fighter], place="hq", craft="", reinforcement=True))
        else:
            play.state = placed(play.state, self.fighter, self.to)


@saved("place-all")
@dataclass(frozen=True)
class PlaceAll(Command):
    """Several fighters set up at once, each on the spot that has its place in the list."""

    fighters: tuple[str, ...]
    spots: tuple[Spot, ...]

    def plan(self, state: Skirmish) -> Skirmish:
        if not may_deploy_late(state):
            state.require_phase("deploying", "deployment")
        if not self.fighters or len(self.fighters) != len(self.spots):
            raise Refused("There is no one to place, or no room for them.")
        state = lifted(state, [_due(state, name).name for name in self.fighters])
        for name, spot in zip(self.fighters, self.spots, strict=True):
            check_place(state, state.fighters[name], spot)
            state = placed(state, name, spot)
        return state

    def check(self, state: Skirmish) -> None:
        self.plan(state)

    def run(self, play: Play) -> None:
        play.state = self.plan(play.state)
        if play.state.phase == "shooting":
            play.then(Acting("movement"))  # it had passed by itself, with no one there to move
