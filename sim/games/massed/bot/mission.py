"""What the score, the objectives and the turns that are left mean to the bot."""

from sim.games.massed.bot.worth import Temperament
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.victory import claims, holder, leader, stands_near
from sim.games.massed.rules.units import Unit
from sim.table.terrain import Point, apart

LAST_TURNS = 2  # in which a side that stands to lose takes risks
DARING = 1.5  # what its haste is then multiplied by, and its caution divided by


def turns_left(state: Massed) -> int:
    """Counting this one."""
    return state.rules.massed.turns - state.turn + 1


def must_gamble(state: Massed, side: int) -> bool:
    """Whether time is short, and the side loses if no more units break and no objective changes hands."""
    if turns_left(state) > LAST_TURNS:
        return False
    points = [each.points for each in state.sides]
    for objective in state.scenario.objectives:
        held_by = holder(state, objective)
        if held_by is not None:
            points[held_by] += objective.points * turns_left(state)
    return leader(points) == 1 - side


def daring(mood: Temperament) -> Temperament:
    return mood._replace(caution=mood.caution / DARING, haste=mood.haste * DARING)


def points_held(state: Massed, unit: Unit) -> int:
    """What the objectives would swing by this turn, if a unit were driven off them."""
    swing = 0
    for objective in state.scenario.objectives:
        if near := stands_near(state, unit, objective):
            stands = claims(state, objective)
            lead = stands[unit.side] - stands[1 - unit.side]
            if 0 <= lead <= near:
                only_ties = lead in (0, near)
                swing += objective.points if only_ties else 2 * objective.points
    return swing


def objective_at(state: Massed, place: Point) -> str:
    """The name of an objective that can be held from a place, or nothing."""
    within = state.rules.massed.objective_range
    return next((each.name for each in state.scenario.objectives if apart(each.at, place) <= within), "")
