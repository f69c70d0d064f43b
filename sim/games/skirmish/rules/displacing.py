"""Fighters whom a hull forces to move: those under it, and those thrown from its wreck."""

from sim.engine.rolling import log
from sim.frozen import replace
from sim.games.skirmish.rules.events.support import KeptOff, SteppedAside
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.falling import fall
from sim.games.skirmish.rules.movement.ladders import ladder_under
from sim.games.skirmish.rules.placing import nearest_walk
from sim.games.skirmish.rules.state import Play, Skirmish, put
from sim.table.arriving import drops
from sim.table.standing import overlap
from sim.table.terrain import Spot


def _jump(state: Skirmish, fighter: Fighter, start: Spot, hull: Craft) -> Spot | None:
    """A free spot below the edge of the floor that a hull has left no room on."""
    step = state.rules.move.step
    body = state.body(fighter, start)
    near = 2 * (hull.radius + body.radius) + state.rules.landing.reach
    for within in (near, state.table.width + state.table.depth):
        lower = (spot for spot in drops(state.table, body, step, within) if start[2] - spot[2] > step)
        below = next(lower, None)
        route = nearest_walk(state, fighter, below) if below else None
        if route:
            return route.spots[-1]
    return None


def force_out(play: Play, fighter: Fighter, start: Spot, hull: Craft) -> tuple[Spot, ...]:
    """Walk a fighter to the nearest free spot, and return the path.

    With no such walk the path is empty, and the fighter falls off the edge or else waits to walk on.
    """
    state = play.state
    if route := nearest_walk(state, fighter, start):
        put(play, replace(fighter, place="table", at=route.spots[-1], craft=""))
        return route.spots
    if below := _jump(state, fighter, start, hull):
        put(play, replace(fighter, place="table", at=start, craft=""))
        fall(play, fighter.name, below)
    else:
        put(play, replace(fighter, place="edge", at=start, craft=""))
        log(play, fighter, KeptOff("landing.underneath", why="no room", craft=hull.name))
    return ()


def make_way(play: Play, craft: str) -> None:
    """Fighters under a hull that has just come down step aside."""
    hull = play.state.craft[craft]
    for fighter in play.state.on_table:
        if not overlap(play.state.body(fighter), hull.body()):
            continue
        ladder = ladder_under(play.state, fighter)
        start = ladder.foot if ladder else fighter.at
        path = force_out(play, play.state.fighters[fighter.name], start, hull)
        if path:
            log(play, fighter, SteppedAside("landing.underneath", path=path, craft=craft))
