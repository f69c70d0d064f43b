"""What the objective and the state of its gang ask of the side to play."""

from collections.abc import Callable
from typing import NamedTuple

from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.hopeless import scorings_left
from sim.games.skirmish.rules.turn.victory import extracted, losses, stands_on_lead, starts_bottle_tests

ZONE_URGENCY = 3.3  # how much more an inch toward a zone is worth than any other, in a level game
MOST_BEHIND = 2  # the most that being behind multiplies that by
DECIDED = 0.2  # what is left of it once points can no longer change the result
SITTING = 1.6  # how much more a gang fears fire when only its losses can lose it the game
GAMBLING = 0.5  # and how much less when only the enemy's can win it
BRINK = 1.25  # and how much more when its next loss starts bottle tests


class Stance(NamedTuple):
    """How the score and the turns left bend a side's temperament."""

    urgency: float  # of the zones
    fear: float


def stance_of(state: Skirmish) -> Stance:
    zones = state.scenario.objective.zones
    turns_left = state.rules.victory.turns - state.turn
    lead = state.sides[state.side].points - state.sides[1 - state.side].points
    at_stake = scorings_left(state) * len(zones)
    if lead > at_stake:
        return Stance(DECIDED, SITTING)
    if -lead > at_stake:
        return Stance(DECIDED, GAMBLING)
    urgency = ZONE_URGENCY * min(MOST_BEHIND, 1 + max(0, -lead) / (turns_left + 1))
    if not enemy_has_a_turn(state):
        return Stance(urgency, fear=0)
    return Stance(urgency, BRINK if _on_the_brink(state) else 1)


def enemy_has_a_turn(state: Skirmish) -> bool:
    return state.side == 0 or state.turn < state.rules.victory.turns


def _on_the_brink(state: Skirmish) -> bool:
    """Whether one more loss would leave the side to play taking bottle tests."""
    share = float(losses(state, state.side)) + 1 / max(1, len(state.gang(state.side)))
    return starts_bottle_tests(state.rules, share) and not stands_on_lead(state, state.side)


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


def in_turn(state: Skirmish, acted: Callable[[Fighter], bool]) -> list[Fighter]:
    """The side's fighters who have not acted, starting after the last who has.

    Short guns come first, since a long one can still find a target when theirs are gone. Whoever was
    passed over comes round again at the end, and so is not weighed afresh before every command.
    """
    own = sorted(
        state.deployed(state.side), key=lambda each: max((gun.range[1] for gun in each.weapons), default=0)
    )
    start = max((index + 1 for index, each in enumerate(own) if acted(each)), default=0)
    return [each for each in own[start:] + own[:start] if not acted(each)]


def has_moved(fighter: Fighter) -> bool:
    """Whether it has been given its move this turn."""
    return fighter.action not in ("", "sat out", "fled")
