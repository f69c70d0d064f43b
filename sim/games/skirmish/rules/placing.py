"""Finding room on the table for fighters and craft."""

from sim.errors import Refused
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.state import TOUCHING, Skirmish
from sim.table.arriving import free_spots
from sim.table.clearance import Clearance, clearance
from sim.table.paths import Reach, Route, reach
from sim.table.shapes import TOUCH
from sim.table.standing import footing, free_spot, overlap, roof
from sim.table.terrain import Body, Piece, Point, Spot, apart
from sim.words import level

SAME_HEIGHT = 1e-6
SEARCHES = 3, 6, 12  # how far a search for room looks, in turn: near is quick, and nearly always enough


def room_for(state: Skirmish, craft: Craft) -> Clearance:
    """Where on the table a craft's hull fits, among the terrain and the other craft."""
    step = state.rules.landing.step
    return clearance(state.table, craft.radius, craft.height, step, state.hulls(but=craft.name))


def on_top(state: Skirmish, point: Point | Spot) -> Spot:
    """The highest surface over a point. Refuses a point that is off the table."""
    if not state.table.holds(point):
        raise Refused(
            f"That point is off the table, which is {state.table.width:g} by {state.table.depth:g}."
        )
    return point[0], point[1], state.table.highest(point).height


def piece_under(state: Skirmish, at: Spot) -> Piece | None:
    return next((each for each in state.table.over(at) if abs(each.top - at[2]) < SAME_HEIGHT), None)


def surface_name(state: Skirmish, at: Spot) -> str:
    piece = piece_under(state, at)
    return f"{piece.name}, {level(at[2])}" if piece else "the ground"


def check_spot(state: Skirmish, fighter: Fighter, at: Spot, *, contact: bool = False) -> None:
    """Refuse a spot where a fighter cannot stand, or without `contact` one that touches an enemy."""
    body = state.body(fighter, at)
    if reason := footing(state.table, body, state.rules.move.step):
        raise Refused(f"That spot {reason}.")
    near = (
        state.body(each) for each in state.fighters_near(at, 2 * body.radius) if each.name != fighter.name
    )
    for other in (*near, *state.hulls(but=fighter.name)):
        if overlap(body, other):
            raise Refused(f"{other.name[0].upper()}{other.name[1:]} is in the way.")
    touched = [] if contact else state.in_contact(fighter, at)
    if touched:
        raise Refused(f"Only a charge may end in contact with {touched[0].name}.")


def can_stand(state: Skirmish, fighter: Fighter, at: Spot, *, contact: bool = False) -> bool:
    try:
        check_spot(state, fighter, at, contact=contact)
    except Refused:
        return False
    return True


def crowd_round(state: Skirmish, fighter: Fighter) -> list[Body]:
    """The models that a fighter must keep clear of. Enemies are a little wider, so that none is touched."""
    foes = {enemy.name for enemy in state.enemies(fighter.side)}
    return [
        each._replace(radius=each.radius + 2 * TOUCHING) if each.name in foes else each
        for each in state.bodies(but=fighter.name)
    ]


def nearest_spot(state: Skirmish, fighter: Fighter, at: Spot) -> Spot | None:
    """The nearest free spot, whatever lies between. It is for a player's hand: rules use `nearest_walk`."""
    others = crowd_round(state, fighter)
    body = state.body(fighter, at)
    step = state.rules.move.step
    beside = max((each.radius for each in others), default=0) + 2 * body.radius
    same_level = free_spot(state.table, body, others, step, within=beside, rise=step)
    return same_level or free_spot(state.table, body, others, step)


def walker_at(
    state: Skirmish, fighter: Fighter, start: Spot, limit: float, blocked: tuple[Body, ...] = ()
) -> Reach:
    """Everywhere that a fighter could walk to from a spot."""
    step = state.rules.move.step
    difficult = state.rules.move.difficult
    return reach(state.table, state.body(fighter, start), step, limit, blocked, difficult)


def nearest_walk(state: Skirmish, fighter: Fighter, start: Spot, *, open_sky: bool = False) -> Route | None:
    """The shortest way from a spot to a free one. Only terrain bars the way."""

    def free(spot: Spot) -> bool:
        return can_stand(state, fighter, spot) and not (open_sky and roof(state.table, spot))

    if free(start):
        return walker_at(state, fighter, start, 0).route(start)
    for limit in (*SEARCHES, state.table.width + state.table.depth):
        ways = walker_at(state, fighter, start, limit)
        best = None
        for spot in free_spots(ways, crowd_round(state, fighter)):
            if best and apart(start, spot) + abs(start[2] - spot[2]) >= best.length - TOUCH:
                break
            route = ways.route(spot) if free(spot) else None
            if route and (best is None or route.length < best.length):
                best = route
        if best:
            return best
    return None
