"""What the objective and the state of its gang ask of the side to play."""

from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.victory import extracted


def must_leave(state: Skirmish) -> int:
    """How many more fighters the side to play has to fly out."""
    objective = state.scenario.objective
    if objective.kind == "extract" and objective.side == state.side:
        return objective.fighters - extracted(state, state.side)
    return 0


def able_fighters(state: Skirmish) -> list[Fighter]:
    return [each for each in state.deployed(state.side) if each.able]


def evacuees(state: Skirmish) -> list[Fighter]:
    """The able fighters who count if they are flown out."""
    return [each for each in able_fighters(state) if not each.reinforcement]


def landed_ships(state: Skirmish, side: int) -> list[Craft]:
    return [each for each in state.fleet(side) if each.kind == "ship" and each.stage == "landed"]


def supply_pods(state: Skirmish) -> list[Craft]:
    return [each for each in state.craft.values() if each.kind == "supply" and each.on_table]


def needs_ammo(fighter: Fighter) -> bool:
    """Whether a gun is empty, and the fighter has nothing better than a pistol left."""
    return bool(fighter.empty) and all(gun.kind == "pistol" for gun in fighter.guns)
