"""Finding room on the table for fighters and craft."""

from math import inf

from sim.engine.events import Event
from sim.engine.rolling import log
from sim.errors import Refused
from sim.skirmish.events import Moved
from sim.skirmish.models import Craft, Fighter
from sim.skirmish.state import TOUCHING, Play, Skirmish, change
from sim.table.clearance import Clearance, clearance
from sim.table.standing import footing, free_spot, overlap
from sim.table.terrain import Point, Spot
from sim.words import level


def room_for(state: Skirmish, craft: Craft) -> Clearance:
    step = state.rules.length("landing.step")
    return clearance(state.table, craft.radius, craft.height, step, state.hulls(but=craft.name))


def on_top(state: Skirmish, point: Point | Spot) -> Spot:
    """The highest surface over a point of the table."""
    if not state.table.holds(point):
        raise Refused(
            f"That point is off the table, which is {state.table.width:g} by {state.table.depth:g}."
        )
    return point[0], point[1], state.table.highest(point).height


def surface_name(state: Skirmish, at: Spot) -> str:
    piece = next((each for each in state.table.over(at) if abs(each.top - at[2]) < 1e-6), None)
    return f"{piece.name}, {level(at[2])}" if piece else "the ground"


def check_spot(state: Skirmish, fighter: Fighter, at: Spot, *, contact: bool = False) -> None:
    """Refuse a spot where a fighter cannot stand, or without `contact` one that touches an enemy."""
    body = state.body(fighter, at)
    if reason := footing(state.table, body, state.rules.length("move.step")):
        raise Refused(f"That spot {reason}.")
    if other := next((each for each in state.bodies(but=fighter.name) if overlap(body, each)), None):
        raise Refused(f"{other.name[0].upper()}{other.name[1:]} is in the way.")
    if not contact and (touched := state.in_contact(fighter, at)):
        raise Refused(f"Only a charge may end in contact with {touched[0].name}.")


def can_stand(state: Skirmish, fighter: Fighter, at: Spot, *, contact: bool = False) -> bool:
    try:
        check_spot(state, fighter, at, contact=contact)
    except Refused:
        return False
    return True


def nearest_spot(
    state: Skirmish, fighter: Fighter, at: Spot, *, within: float = inf, open_sky: bool = False
) -> Spot | None:
    """The nearest free walkable spot, on the same level if there is room there, and touching no enemy."""
    foes = {enemy.name for enemy in state.enemies(fighter.side)}
    others = [
        each._replace(radius=each.radius + 2 * TOUCHING) if each.name in foes else each
        for each in state.bodies(but=fighter.name)
    ]
    body, step = state.body(fighter, at), state.rules.length("move.step")
    beside = min(within, max((each.radius for each in others), default=0) + 2 * body.radius)
    return free_spot(
        state.table, body, others, step, within=beside, open_sky=open_sky, rise=step
    ) or free_spot(state.table, body, others, step, within=within, open_sky=open_sky)


def set_down(play: Play, name: str, near: Spot, *, open_sky: bool = False) -> Spot | None:
    """Put a fighter on the nearest free spot. With none on the whole table, it waits at the edge."""
    spot = nearest_spot(play.state, play.state.fighters[name], near, open_sky=open_sky)
    change(play, name, place="table" if spot else "edge", at=spot or near, craft="")
    return spot


def make_way(play: Play, craft: str) -> None:
    """Fighters under a hull that has just come down step aside."""
    hull = play.state.craft[craft].body()
    for fighter in play.state.on_table:
        if overlap(play.state.body(fighter), hull):
            spot = set_down(play, fighter.name, fighter.at)
            text = f"Gets out from under {craft}, unharmed"
            entry = "landing.underneath", fighter.name, "Steps aside", text
            log(play, fighter, Moved(*entry, path=(fighter.at, spot)) if spot else Event(*entry))
