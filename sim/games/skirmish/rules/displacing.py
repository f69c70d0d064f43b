"""Fighters whom a hull forces to move: those under it, and those thrown from its wreck."""

from sim.engine.events import Event
from sim.engine.rolling import log
from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.falling import fall
from sim.games.skirmish.rules.movement.ladders import ladder_under
from sim.games.skirmish.rules.placing import nearest_walk
from sim.games.skirmish.rules.state import Play, Skirmish, change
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
        if (below := next(lower, None)) and (route := nearest_walk(state, fighter, below)):
            return route.spots[-1]
    return None


def force_out(play: Play, name: str, start: Spot, hull: Craft) -> tuple[Spot, ...]:
    """Walk a fighter to the nearest free spot, and return the path.

    With no such walk the path is empty, and the fighter falls off the edge or else waits to walk on.
    """
    state = play.state
    fighter = state.fighters[name]
    if route := nearest_walk(state, fighter, start):
        change(play, name, place="table", at=route.spots[-1], craft="")
        return route.spots
    if below := _jump(state, fighter, start, hull):
        change(play, name, place="table", at=start, craft="")
        fall(play, name, below)
    else:
        change(play, name, place="edge", at=start, craft="")
        text = f"{hull.name} leaves no room, so {name} walks on at the table's edge next turn"
        log(play, fighter, Event("landing.underneath", name, "No room", text, "away"))
    return ()


def make_way(play: Play, craft: str) -> None:
    """Fighters under a hull that has just come down step aside."""
    hull = play.state.craft[craft]
    for fighter in play.state.on_table:
        if not overlap(play.state.body(fighter), hull.body()):
            continue
        ladder = ladder_under(play.state, fighter)
        if path := force_out(play, fighter.name, ladder.foot if ladder else fighter.at, hull):
            text = f"Gets out from under {craft}, unharmed"
            log(play, fighter, Moved("landing.underneath", fighter.name, "Steps aside", text, path=path))
