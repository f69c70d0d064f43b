"""The endings that come early: a ship that had to survive is lost, or the objective is out of reach."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile

from sim.engine.battle import finish
from sim.engine.events import Event, TurnBegan
from sim.games.skirmish.rules.calling.travel import from_orbit, speed_of, travel_odds
from sim.games.skirmish.rules.events.ground import HeldZone, Hurt
from sim.games.skirmish.rules.events.support import Crashed, TookOff
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.state import Play, Skirmish, Step
from sim.saved import saved
from sim.words import count

GONE = ("wrecked", "lost")


def scorings_left(state: Skirmish) -> int:
    """How many more times each zone will be scored, counting this turn's if it is still to come."""
    later = 2 * (state.rules.victory.turns - state.turn) + 1 - state.side
    return later if state.phase == "recovery" else later + 1


def _fewest_rolls(state: Skirmish, ship: Craft, made: int = 0) -> int:
    """The travel rolls that a ship needs with the best of luck."""
    arrived = travel_odds(from_orbit(state, ship.side), speed_of(state, ship), made)
    return 1 + len(list(takewhile(lambda chance: chance == 0, arrived)))


def _could_come(state: Skirmish, ship: Craft) -> bool:
    """Whether a ship is here, or could be by its side's last turn with the best of luck."""
    if ship.stage in GONE:
        return False
    if ship.stage in ("landed", "aloft", "overshot"):
        return True
    turns = state.rules.victory.turns - state.turn
    if state.side < ship.side or (state.side == ship.side and state.phase == "arrivals"):
        turns += 1
    if ship.stage == "inbound":
        return _fewest_rolls(state, ship, ship.rolls) <= turns
    way_home = _fewest_rolls(state, ship, ship.rolls) if ship.stage == "homebound" else 0
    return way_home + _fewest_rolls(state, ship) <= turns


def _no_way_out(state: Skirmish) -> str | None:
    """Why the side that must be flown out cannot be; None while it can."""
    goal = state.scenario.objective
    name = state.sides[goal.side].name
    left = sum(not each.reinforcement and each.place != "out" for each in state.gang(goal.side))
    if left < goal.fighters:
        return f"{name} must fly {goal.fighters} out, and have {count(left, 'fighter')} left"
    ships = [each for each in state.fleet(goal.side) if each.kind == "ship"]
    if all(each.stage in GONE for each in ships):
        return f"{name} have no ship left to fly them out"
    if not any(_could_come(state, each) for each in ships):
        return f"No ship can reach {name} in time"
    return None


def _lead_is_safe(state: Skirmish, side: int) -> bool:
    """Whether a side would win even if the enemy held every zone from now on."""
    if state.rules.bottle.ahead == "tests":
        return False
    if any(each.must_survive and each.stage not in ("docked", "homebound") for each in state.fleet(side)):
        return False
    lead = state.sides[side].points - state.sides[1 - side].points
    return lead > scorings_left(state) * len(state.scenario.objective.zones)


def _foregone(state: Skirmish) -> tuple[int, str] | None:
    """The winner and the reason, once the other side cannot meet the objective."""
    goal = state.scenario.objective
    if goal.kind == "extract" and (reason := _no_way_out(state)):
        return 1 - goal.side, reason
    for side in (0, 1):
        if goal.kind == "hold" and _lead_is_safe(state, side):
            own, other = state.sides[side], state.sides[1 - side]
            return side, f"{own.name} led by {own.points} points to {other.points}, too many to catch"
    return None


@saved("settle")
@dataclass(frozen=True)
class Settle(Step):
    """Ends the game if it is already decided."""

    def run(self, play: Play) -> None:
        state = play.state
        for ship in state.craft.values():
            if ship.must_survive and ship.stage in GONE:
                finish(play, 1 - ship.side, f"{state.sides[ship.side].name} lost {ship.name}", "victory.ship")
                return
        if state.rules.victory.hopeless == "ends" and (result := _foregone(state)):
            winner, reason = result
            finish(play, winner, reason, "victory.hopeless")


def settling(state: Skirmish, event: Event) -> Iterator[Step]:
    costs_an_evacuee = isinstance(event, Hurt) and state.scenario.objective.kind == "extract"
    if costs_an_evacuee or isinstance(event, Crashed | TookOff | HeldZone | TurnBegan):
        yield Settle()
