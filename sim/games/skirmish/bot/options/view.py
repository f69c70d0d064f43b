"""A skirmish as a player's own bot sees it."""

from typing import NamedTuple

from sim.engine.options import Objective, Place, View
from sim.frozen import replace
from sim.games.skirmish.rules import models
from sim.games.skirmish.rules.scenario import Zone
from sim.games.skirmish.rules.state import Skirmish
from sim.games.skirmish.rules.turn.victory import aim_of, extracted, holder
from sim.table.terrain import Spot


class Fighter(NamedTuple):
    name: str
    side: int
    kind: str
    at: Spot | None
    active: bool
    place: str
    aboard: str | None
    zone: str | None
    facing: float | None
    m: float
    ws: int
    bs: int
    s: int
    t: int
    i: int
    a: int
    ld: int
    wounds: int
    weapons: tuple[str, ...]
    empty: tuple[str, ...]
    pinned: bool
    down: bool
    broken: bool
    hidden: bool
    overwatch: bool
    engaged: bool
    moved: bool
    shot: bool


class Craft(NamedTuple):
    name: str
    side: int
    kind: str
    at: Spot | None
    stage: str
    hull: int
    full_hull: int
    seats: int
    passengers: tuple[str, ...]
    must_survive: bool


class Strike(NamedTuple):
    name: str
    side: int
    empty: bool
    in_flight: bool


def known(state: Skirmish) -> Skirmish:
    """The state with each hidden enemy off the table, and no trace of where it went."""
    hiding = {each.name: _out_of_sight(each) for each in state.enemies(state.side) if each.hidden}
    if not hiding:
        return state
    own_move = any(each.may_move_on for each in state.deployed(state.side))
    return replace(
        state,
        fighters={**state.fighters, **hiding},
        trail=state.trail if own_move else (),
        sight_rulings=tuple(
            each for each in state.sight_rulings if hiding.keys().isdisjoint((each.shooter, each.target))
        ),
    )


def _out_of_sight(fighter: models.Fighter) -> models.Fighter:
    idle = fighter.at_start_of_turn()
    return replace(idle, place="hiding", at=models.NOWHERE, facing=0, holding_fire=False)


def view(state: Skirmish) -> View:
    strikes = (
        Strike(each.name, index, each.empty, each.in_flight)
        for index, side in enumerate(state.sides)
        if side.hq
        for each in side.hq.batteries
    )
    return View(
        game=state.scenario.game,
        turn=state.turn,
        last_turn=state.rules.victory.turns,
        side=state.side,
        sides=tuple(each.name for each in state.sides),
        score=(_score(state, 0), _score(state, 1)),
        objective=_objective(state),
        size=(state.table.width, state.table.depth),
        models=tuple(_fighter(state, each) for each in state.fighters.values()),
        craft=tuple(_craft(state, each) for each in state.craft.values()),
        strikes=tuple(strikes),
    )


def _score(state: Skirmish, side: int) -> int:
    return extracted(state, side) if state.scenario.objective.kind == "extract" else state.sides[side].points


def _objective(state: Skirmish) -> Objective:
    goal = state.scenario.objective
    places = tuple(Place(each.name, _inside(each), holder(state, each)) for each in goal.zones)
    if goal.kind == "extract":
        return Objective(goal.kind, aim_of(state), places, goal.side, goal.fighters)
    return Objective(goal.kind, aim_of(state), places)


def _inside(zone: Zone) -> Spot:
    point = zone.shape.representative_point()
    return point.x, point.y, zone.level or 0


def _fighter(state: Skirmish, fighter: models.Fighter) -> Fighter:
    on_table = fighter.place == "table"
    zones = (each.name for each in state.scenario.objective.zones if on_table and each.holds(fighter.at))
    profile = fighter.profile
    return Fighter(
        name=fighter.name,
        side=fighter.side,
        kind=fighter.role,
        at=_plain(fighter.at) if on_table else None,
        active=fighter.able,
        place=fighter.place,
        aboard=fighter.craft if fighter.place == "aboard" else None,
        zone=next(zones, None),
        facing=float(fighter.facing) if on_table else None,
        m=profile.m,
        ws=fighter.ws,
        bs=fighter.bs,
        s=profile.s,
        t=profile.t,
        i=profile.i,
        a=profile.a,
        ld=profile.ld,
        wounds=fighter.wounds,
        weapons=tuple(each.name for each in fighter.weapons),
        empty=fighter.empty,
        pinned=fighter.pinned,
        down=fighter.down,
        broken=fighter.broken,
        hidden=fighter.hidden,
        overwatch=fighter.overwatch,
        engaged=state.engaged(fighter),
        moved=bool(fighter.action),
        shot=fighter.shot,
    )


def _craft(state: Skirmish, craft: models.Craft) -> Craft:
    return Craft(
        name=craft.name,
        side=craft.side,
        kind=craft.kind,
        at=_plain(craft.at) if craft.on_table else None,
        stage=craft.stage,
        hull=max(0, craft.hull - craft.damage),
        full_hull=craft.hull,
        seats=craft.seats,
        passengers=tuple(each.name for each in state.aboard(craft.name)),
        must_survive=craft.must_survive,
    )


def _plain(at: Spot) -> Spot:
    return float(at[0]), float(at[1]), float(at[2])
