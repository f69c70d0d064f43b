"""A massed battle as a player's own bot sees it."""

from typing import NamedTuple

from sim.engine.options import Objective, Place, View
from sim.frozen import replace
from sim.games.massed.rules import units
from sim.games.massed.rules.fighting.sight import engagements
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.turn.victory import aim_of, holder
from sim.table.terrain import Point


class Unit(NamedTuple):
    name: str
    side: int
    kind: str
    at: Point | None
    active: bool
    stands: int
    full_stands: int
    points: tuple[Point, ...]
    facing: float
    order: str | None
    counters: int
    broken: bool
    engaged: bool
    move: float
    morale: int
    dice: int
    range: float


def _is_secret(state: Massed, unit: units.Unit) -> bool:
    """Whether its order is. Both sides' are shown together, but everyone knows who is falling back."""
    return state.phase == "orders" and unit.side != state.side and not unit.falling_back


def known(state: Massed) -> Massed:
    """The state with every secret order taken to be advance."""
    guessed = {
        name: replace(unit, order="advance") for name, unit in state.units.items() if _is_secret(state, unit)
    }
    return replace(state, units={**state.units, **guessed}) if guessed else state


def view(state: Massed) -> View:
    places = (Place(each.name, each.at, holder(state, each)) for each in state.scenario.objectives)
    return View(
        game=state.scenario.game,
        turn=state.turn,
        last_turn=state.rules.massed.turns,
        side=state.side,
        sides=tuple(each.name for each in state.sides),
        score=tuple(each.points for each in state.sides),
        objective=Objective("points", aim_of(state), tuple(places)),
        size=(state.table.width, state.table.depth),
        models=tuple(_unit(state, each) for each in state.units.values()),
    )


def _unit(state: Massed, unit: units.Unit) -> Unit:
    return Unit(
        name=unit.name,
        side=unit.side,
        kind=unit.kind.name,
        at=unit.centre if unit.models else None,
        active=unit.models > 0 and not unit.falling_back,
        stands=unit.models,
        full_stands=len(unit.stands),
        points=tuple(each.at for each in unit.alive),
        facing=unit.facing,
        order=None if _is_secret(state, unit) else unit.order,
        counters=unit.counters,
        broken=unit.broken,
        engaged=unit.name in engagements(state),
        move=unit.move,
        morale=unit.morale,
        dice=sum(unit.dice.values()),
        range=max((each.range for each in unit.dice), default=0),
    )
