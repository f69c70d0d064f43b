"""Who has won."""

from sim.engine.game import Result
from sim.games.fleet.rules.state import Fleet


def weight(state: Fleet, side: int) -> int:
    """The total class of a side's powered ships."""
    return sum(each.design.size for each in state.ships.values() if each.side == side and each.powered)


def people_safe(state: Fleet, side: int) -> int:
    return sum(city.saved for city in state.cities(side))


def lives_to_spare(state: Fleet) -> int:
    """How many more may die before the evacuation has failed."""
    goal = state.objective
    return sum(city.saved + city.strength for city in state.cities(goal.side)) - goal.people


def verdict(state: Fleet, time_up: bool = False) -> Result | None:
    """The result of the battle that is being fought, or None if it goes on."""
    result = _evacuation(state) or _prize(state) or _last_afloat(state)
    if result or not time_up:
        return result
    return _out_of_time(state)


def _evacuation(state: Fleet) -> Result | None:
    goal = state.objective
    if goal.kind != "evacuate":
        return None
    safe = people_safe(state, goal.side)
    if safe >= goal.people:
        return Result(goal.side, f"{safe:,} people have reached safety")
    if lives_to_spare(state) < 0:
        return Result(1 - goal.side, f"Too few are left alive for {goal.people:,} to reach safety")
    return None


def _prize(state: Fleet) -> Result | None:
    goal = state.objective
    if goal.kind != "prize":
        return None
    prize = state.ships[goal.ship]
    keeper = state.ships[prize.held_by] if prize.docked else prize
    taken = keeper.side == goal.side
    if prize.stage == "destroyed":
        return Result(1 - goal.side, f"{prize.name} has been destroyed")
    if prize.stage == "jumped" and taken:
        return Result(goal.side, f"{prize.name} has been carried away")
    if prize.stage == "jumped":
        return Result(1 - goal.side, f"{prize.name} has got away")
    if taken and prize.su == goal.home:
        return Result(goal.side, f"{prize.name} has been brought home")
    return None


def _last_afloat(state: Fleet) -> Result | None:
    """A side with no powered ship loses, but a prize must still be brought home."""
    goal = state.objective
    beaten = [side for side in (0, 1) if not weight(state, side)]
    if len(beaten) > 1:
        return Result(None, "Neither side has a powered ship left")
    if beaten and (goal.kind != "prize" or goal.side in beaten):
        return Result(1 - beaten[0], f"{state.sides[beaten[0]].name} have no powered ship left")
    return None


def _out_of_time(state: Fleet) -> Result:
    goal = state.objective
    if goal.kind == "evacuate":
        return Result(1 - goal.side, f"Time ran out, with only {people_safe(state, goal.side):,} people safe")
    if goal.kind == "prize":
        return Result(1 - goal.side, f"Time ran out, with {goal.ship} not brought home")
    weights = [weight(state, side) for side in (0, 1)]
    winner = None if weights[0] == weights[1] else weights.index(max(weights))
    return Result(winner, f"Time ran out, with a total class under power of {max(weights)} to {min(weights)}")
