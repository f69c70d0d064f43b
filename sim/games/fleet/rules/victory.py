"""Who has won."""

from sim.engine.game import Result
from sim.games.fleet.rules.boarding import smallest_host
from sim.games.fleet.rules.gunnery import leaving
from sim.games.fleet.rules.piloting import can_tow
from sim.games.fleet.rules.ships import DRIVE, Ship, level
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
    if result := decided(state):
        return result
    if time_up:
        return _out_of_time(state)
    goal = state.objective
    reason = None
    if goal.kind == "evacuate":
        reason = _too_slow(state)
    elif goal.kind == "prize":
        reason = _stranded(state, state.ships[goal.ship])
    return Result(1 - goal.side, reason) if reason else None


def decided(state: Fleet) -> Result | None:
    """The result that stands already, whatever time is left."""
    return _evacuation(state) or _prize(state) or _last_afloat(state)


def worth_refitting(state: Fleet) -> bool:
    """Whether the second battle is still open: each side has a ship for it, and any prize survives."""
    left = {name: each for name, each in state.ships.items() if each.stage != "destroyed"}
    prize = state.scenario.objective.ship
    return {each.side for each in left.values()} == {0, 1} and (not prize or prize in left)


def tugs(state: Fleet) -> list[Ship]:
    """The hunters' ships that could move the prize, counting those that have yet to power up or launch."""
    goal = state.objective
    ships = [each for each in state.fleet(goal.side) if each.crew and "engines" not in each.damaged]
    if any(each.wings for each in ships):
        ships.append(Ship.new("", goal.side, state.scenario.wing, goal.home))
    return [each for each in ships if can_tow(state.rules, each, state.ships[goal.ship])]


def _too_slow(state: Fleet) -> str | None:
    """Why the evacuation cannot be finished in time, even if no one else is killed."""
    goal = state.objective
    rounds = state.last_round - max(state.turn - 1, state.began)
    cities = state.cities(goal.side)
    most = sum(city.saved + min(city.strength, leaving(state, city) * rounds) for city in cities)
    if most < goal.people:
        return f"At most {most:,} of the {goal.people:,} people needed can reach safety in time"
    return None


def _stranded(state: Fleet, prize: Ship) -> str | None:
    """Why the prize cannot be brought home, however the dice fall."""
    goal = state.objective
    away = abs(prize.su - goal.home)
    if not away:
        return None
    able = tugs(state)
    if not able:
        return f"{state.sides[goal.side].name} have no ship left that can tow {prize.name}"
    if any(_could_jump_with(state, each, prize) for each in able):
        return None
    moves = state.last_round - state.turn
    if state.now not in ("gunnery", "bombardment"):
        moves += 1
    speed = max(each.design.move for each in able)
    if prize.crew and "engines" not in prize.damaged:  # it may yet fly the wrong way itself
        speed += prize.design.move
    elif not prize.held_by:
        moves -= 1  # to grapple it
    if away > moves * speed:
        return f"{prize.name} is too far from {level(goal.home)} to be towed there in time"
    return None


def _could_jump_with(state: Fleet, host: Ship, prize: Ship) -> bool:
    has_drive = host.design.jumps and DRIVE not in host.damaged and host.drive != "burnt out"
    return has_drive and host.size >= smallest_host(state.rules, prize.size)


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
    beaten = [side for side in (0, 1) if all(each.dead for each in state.fleet(side))]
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
