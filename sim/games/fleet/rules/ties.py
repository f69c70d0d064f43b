"""The grapples and boardings that tie ships together."""

from sim.frozen import replace
from sim.games.fleet.rules.ships import Ship
from sim.games.fleet.rules.state import Fleet, Play, put


def train(state: Fleet, ship: Ship) -> list[Ship]:
    """A ship, and then all that goes where it goes."""
    tied = [each for each in state.ships.values() if each.held_by or each.boarding]
    found = {ship.name: ship}
    for _ in tied:
        found |= {each.name: each for each in tied if each.held_by in found or each.boarding in found}
    return list(found.values())


def release(play: Play, hulk: str) -> None:
    put(play, replace(play.state.ships[hulk], held_by="", docked=False, allowed=False))


def stop_boarding(play: Play, name: str) -> None:
    put(play, replace(play.state.ships[name], boarding="", cutting=0))


def untangle(play: Play) -> None:
    """Drop every grapple and boarding that can no longer be kept up, and cutting that is not needed."""
    ships = play.state.ships
    for ship in ships.values():
        if ship.held_by and not _can_hold(ships[ship.held_by], ship):
            release(play, ship.name)
        if not ship.boarding:
            continue
        target = ships[ship.boarding]
        if not _can_keep_boarding(ship, target):
            stop_boarding(play, ship.name)
        elif target.dead and ship.cutting:
            put(play, replace(play.state.ships[ship.name], cutting=0))


def _can_hold(holder: Ship, hulk: Ship) -> bool:
    if not hulk.dead or hulk.stage == "destroyed":
        return False
    return holder.stage != "destroyed" if hulk.docked else holder.powered


def _can_keep_boarding(ship: Ship, target: Ship) -> bool:
    return ship.exposed and target.exposed and ship.resists and ship.side != target.side
