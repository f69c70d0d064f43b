"""A fleet action as a player's own bot sees it. Nothing in one is secret."""

from typing import NamedTuple

from sim.engine.options import Objective, Place, View
from sim.games.fleet.rules.gunnery import armour_class
from sim.games.fleet.rules.ships import Ship, Site
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.rules.tally import aim_of
from sim.games.fleet.rules.victory import people_safe, weight


class Model(NamedTuple):
    """A ship, or something on the surface."""

    name: str
    side: int
    kind: str
    at: int | None
    active: bool
    place: str
    hull: int
    full_hull: int
    ac: int
    dice: int
    fired: bool
    design: str | None = None
    size: int = 0
    move: int = 0
    crew: int = 0
    wings: int = 0
    damaged: tuple[str, ...] = ()
    piloted: bool = False
    engaged: bool = False
    jumping: bool = False
    held_by: str | None = None
    boarding: str | None = None
    weeks: int = 0


def view(state: Fleet) -> View:
    ships = [_ship(state, each) for each in state.ships.values()]
    return View(
        game=state.scenario.game,
        turn=state.turn,
        last_turn=state.last_round,
        side=state.side,
        sides=tuple(each.name for each in state.sides),
        score=(_score(state, 0), _score(state, 1)),
        objective=_objective(state),
        size=(state.scenario.depth,),
        models=(*ships, *map(_site, state.sites.values())),
    )


def _score(state: Fleet, side: int) -> int:
    goal = state.objective
    return people_safe(state, side) if goal.kind == "evacuate" and goal.side == side else weight(state, side)


def _objective(state: Fleet) -> Objective:
    goal = state.objective
    words = aim_of(state)
    if goal.kind == "evacuate":
        return Objective(goal.kind, words, side=goal.side, needed=goal.people)
    if goal.kind == "prize":
        return Objective(goal.kind, words, (Place("home", goal.home),), goal.side, target=goal.ship)
    return Objective(goal.kind, words)


def _ship(state: Fleet, ship: Ship) -> Model:
    present = ship.stage == "present"
    return Model(
        name=ship.name,
        side=ship.side,
        kind="ship",
        at=ship.su if present else None,
        active=ship.powered,
        place="docked" if present and ship.docked else ship.stage,
        hull=ship.hull,
        full_hull=ship.design.hull,
        ac=armour_class(state.rules, ship),
        dice=ship.design.dice,
        fired=ship.fired,
        design=ship.design.name,
        size=ship.size,
        move=ship.design.move,
        crew=ship.hands,
        wings=ship.wings,
        damaged=ship.damaged,
        piloted=ship.piloted,
        engaged=ship.engaged,
        jumping=ship.jumping,
        held_by=ship.held_by or None,
        boarding=ship.boarding or None,
        weeks=ship.weeks,
    )


def _site(site: Site) -> Model:
    return Model(
        name=site.name,
        side=site.side,
        kind=site.kind,
        at=site.su,
        active=site.exposed,
        place="present" if site.exposed or site.kind == "city" else "destroyed",
        hull=site.strength,
        full_hull=site.full,
        ac=site.ac,
        dice=site.dice,
        fired=site.fired,
    )
