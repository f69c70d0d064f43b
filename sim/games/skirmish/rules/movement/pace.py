"""How far a fighter may move in a turn."""

from sim.games.skirmish.rules.effects import times
from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.state import Skirmish


def allowance(state: Skirmish, fighter: Fighter) -> tuple[float, float]:
    """How far a fighter may walk or crawl, and how far it may run or charge."""
    if fighter.down:
        return state.rules.injury.crawl, state.rules.injury.crawl
    leap = fighter.leap or 0
    run = fighter.profile.m * state.rules.move.run_factor * times(fighter.traits, "run")
    return fighter.profile.m + leap, max(fighter.profile.m, run) + leap


def already_moved(fighter: Fighter) -> float:
    """What the earlier parts of its move have cost."""
    return fighter.moved if fighter.action else 0


def left_to_move(state: Skirmish, fighter: Fighter) -> tuple[float, float]:
    """What is left of a fighter's `allowance`."""
    walk, run = allowance(state, fighter)
    return max(0, walk - already_moved(fighter)), max(0, run - already_moved(fighter))
