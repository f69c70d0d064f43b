"""The walk between a hull and the floor round it, for getting out and for boarding."""

from collections.abc import Iterator

from sim.frozen import replace
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import can_stand, crowd_round, walker_at
from sim.games.skirmish.rules.state import Skirmish
from sim.table.arriving import free_spots, settle
from sim.table.paths import Reach, Route
from sim.table.shapes import TOUCH
from sim.table.terrain import Spot, apart, bearing_to, toward

EXITS = (0, 35, -35, 70, -70, 105, -105, 140, -140, 180)  # degrees round the hull from its best side


def from_hull(state: Skirmish, craft: Craft, fighter: Fighter, at: Spot) -> float:
    """The distance in plan between a base and a hull."""
    return max(0, apart(craft.at, at) - craft.radius - state.body(fighter).radius)


def within_reach(state: Skirmish, craft: Craft, fighter: Fighter, at: Spot) -> bool:
    return from_hull(state, craft, fighter, at) <= state.rules.landing.reach + TOUCH


def deck_of(state: Skirmish, craft: Craft, fighter: Fighter) -> Spot | None:
    """The footing under a hull from which walks are measured. A wreck on top of a wall has none."""
    step = state.rules.move.step
    spot = settle(state.table, state.body(fighter, craft.at), step, craft.radius)
    return spot if spot and craft.at[2] - spot[2] <= step + TOUCH else None


def _reach(state: Skirmish, craft: Craft, fighter: Fighter) -> Reach | None:
    start = deck_of(state, craft, fighter)
    if start is None:
        return None
    under_hull = (craft.radius + state.body(fighter).radius) * state.rules.move.difficult
    enemies = (state.body(each) for each in state.enemies(fighter.side))
    blocked = (*enemies, *state.hulls(but=craft.name))
    return walker_at(state, fighter, start, fighter.profile.m + under_hull, blocked)


def walk_from(state: Skirmish, craft: Craft, fighter: Fighter, to: Spot) -> Route | None:
    """The way from a hull to a spot, if the part beyond the hull is no more than the fighter's M."""
    reach = _reach(state, craft, fighter)
    if reach is None:
        return None
    route = reach.route(to)
    if route is None:
        return None
    walked = route.beyond(craft.at, craft.radius + reach.body.radius)
    return route if walked <= fighter.profile.m + TOUCH else None


def beside(state: Skirmish, craft: Craft, fighter: Fighter, at: Spot) -> bool:
    """Whether a fighter could get out onto a spot, or board from it."""
    return within_reach(state, craft, fighter, at) and walk_from(state, craft, fighter, at) is not None


def _exits(state: Skirmish, craft: Craft, fighter: Fighter) -> Iterator[Spot]:
    ahead = bearing_to(craft.at, (state.table.width / 2, state.table.depth / 2))
    radius = state.body(fighter).radius
    for turn in EXITS:
        x, y = toward(craft.at, ahead + turn, craft.radius + 2 * radius)
        yield x, y, craft.at[2]
    if reach := _reach(state, craft, fighter):
        furthest = craft.radius + radius + state.rules.landing.reach
        yield from free_spots(reach, crowd_round(state, fighter), furthest)


def way_out(state: Skirmish, craft: Craft, fighter: Fighter) -> Spot | None:
    """A free spot by the hull, on the side toward the middle of the table if there is room."""
    for spot in _exits(state, craft, fighter):
        if can_stand(state, fighter, spot) and beside(state, craft, fighter, spot):
            return spot
    return None


def no_way_out(state: Skirmish, craft: Craft, lz: Spot) -> bool:
    """Whether no one could get out of a craft, or into an empty one, if it came down on an LZ."""
    riders = state.aboard(craft.name) or state.gang(craft.side)
    if not riders or not craft.seats:
        return False
    fastest = max(riders, key=lambda each: each.profile.m)
    landed = replace(craft, stage="landed", at=lz)
    # Fighters come and go, so only terrain and other craft count.
    bare = replace(state, fighters={}, craft={**state.craft, craft.name: landed})
    return way_out(bare, landed, fastest) is None
