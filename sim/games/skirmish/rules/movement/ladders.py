"""Fighting from a ladder. A fighter is on one only while it fights whoever blocks the top."""

from collections.abc import Iterator

from sim.games.skirmish.rules.models import Fighter
from sim.games.skirmish.rules.state import TOUCHING, Skirmish
from sim.table.decks import Walker
from sim.table.network import Climb, network
from sim.table.shapes import TOUCH
from sim.table.standing import fills, footing, overlap
from sim.table.terrain import Spot, apart, bearing_to, toward


def _climbs(state: Skirmish, fighter: Fighter) -> list[Climb]:
    body = state.body(fighter)
    walker = Walker(state.table, body.radius, body.height, state.rules.move.step)
    return network(walker, state.rules.move.difficult).climbs


def ladder_under(state: Skirmish, fighter: Fighter, at: Spot | None = None) -> Climb | None:
    """The shortest climb that a fighter with no floor under its feet is on."""
    body = state.body(fighter, at)
    step = state.rules.move.step
    if not body.at[2] or footing(state.table, body, step) is None:
        return None
    # It leans out or in to reach its enemy, who has a base over the top of the ladder.
    lean = 4 * body.radius + TOUCHING
    found = [
        climb
        for climb in _climbs(state, fighter)
        if climb.foot[2] < body.at[2] <= climb.head[2] + step and apart(climb.head, body.at) <= lean
    ]
    return min(found, key=lambda climb: climb.length + apart(climb.foot, body.at), default=None)


def has_room_on_ladder(state: Skirmish, fighter: Fighter, at: Spot) -> bool:
    body = state.body(fighter, at)
    if not state.table.holds(at) or ladder_under(state, fighter, at) is None:
        return False
    if any(fills(piece, at[2], at[2] + body.height) for piece in state.table.over(at)):
        return False
    return not any(overlap(body, other) for other in state.bodies(but=fighter.name))


def rungs_against(state: Skirmish, fighter: Fighter, target: Fighter) -> Iterator[tuple[Spot, Spot]]:
    """For each ladder whose top the target blocks: its foot, and the spot on it that touches the target."""
    for climb in _climbs(state, fighter):
        if overlap(state.body(fighter, climb.head), state.body(target)):
            rung = _rung_against(state, fighter, target, climb.foot)
            if rung:
                yield climb.foot, rung


def _rung_against(state: Skirmish, fighter: Fighter, target: Fighter, foot: Spot) -> Spot | None:
    contact = 2 * state.body(fighter).radius + TOUCHING / 2
    height = target.at[2] - max(0, state.rules.move.step - TOUCH)
    if foot[2] >= height:
        return None
    straight = (*toward(target.at, bearing_to(target.at, foot), contact), height)
    # A target who overhangs the ladder's foot gives no bearing to it, so others are tried too.
    others = [(*toward(target.at, bearing, contact), height) for bearing in range(0, 360, 30)]
    for spot in (straight, *sorted(others, key=lambda each: apart(each, foot))):
        if apart(spot, foot) <= contact + TOUCHING and has_room_on_ladder(state, fighter, spot):
            return spot
    return None
