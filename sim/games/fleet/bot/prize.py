"""The bot's piloting for a prize. Each idea is tried in turn, and None holds the station."""

from collections.abc import Iterator

from sim.engine.players import Choice
from sim.frozen import replace
from sim.games.fleet.bot.stakes import Stakes
from sim.games.fleet.bot.stations import LOW_ORBIT
from sim.games.fleet.rules.boarding import Board, Dock, Grapple
from sim.games.fleet.rules.orders import Plot
from sim.games.fleet.rules.piloting import Move, can_tow, toward
from sim.games.fleet.rules.ships import SURFACE, Ship

SPARE_ROUNDS = 2  # that a tug allows for the voyage to the prize and home


def head_for(ship: Ship, su: int, reason: str) -> Choice | None:
    to = toward(ship, su)
    return None if to == ship.su else Choice(Move(ship.name, to), reason)


def hunt(stakes: Stakes, ship: Ship, prize: Ship) -> Iterator[Choice | None]:
    """Ideas for taking the prize, and for bringing it home."""
    state = stakes.state
    name = ship.name
    tug = name in stakes.tugs
    taken = prize.side == ship.side
    if prize.held_by == name and (prize.docked or tug):
        if prize.docked and not ship.jumping:
            yield Choice(Plot(name), f"Jumps for home with {prize.name} aboard")
        if taken or prize.docked or state.boarders(prize):
            yield head_for(ship, stakes.goal.home, f"Brings {prize.name} home")
    holder = state.ships.get(prize.held_by)
    in_tow = holder and holder.side == ship.side and can_tow(state.rules, holder, prize)
    if tug and not in_tow:
        yield Choice(Dock(name, prize.name), f"Takes {prize.name} aboard")
        if taken or state.boarders(prize):
            yield Choice(Grapple(name, prize.name), f"Takes {prize.name} in tow")
    walks_in = prize.dead and (ship.design.tools or not prize.resists)
    able = walks_in or name in stakes.landers
    if able and not taken and not ship.boarding:
        yield Choice(Board(name, prize.name), f"Goes for the prize, with a party of {ship.hands}")
        yield head_for(ship, prize.su, f"Closes on {prize.name}, to board it")
    if tug and not in_tow and not ship.boarding and _tug_is_wanted(stakes, ship, prize):
        # A whole move off, where a slower prize cannot ram it
        beside = toward(replace(ship, su=prize.su), stakes.goal.home)
        yield head_for(ship, beside, f"Comes within reach of {prize.name}, to tow it")


def _tug_is_wanted(stakes: Stakes, tug: Ship, prize: Ship) -> bool:
    """It keeps out of harm's way until nothing is left to hurt it, or there is no more time to wait."""
    if not prize.dead and not stakes.state.boarders(prize):
        return False
    escorts = [each for each in stakes.powered(1 - stakes.goal.side) if each is not prize]
    voyage = abs(tug.su - prize.su) + abs(prize.su - stakes.goal.home)
    if voyage >= tug.design.move * (stakes.rounds_left - SPARE_ROUNDS):
        return True
    return prize.dead and not escorts


def guard(stakes: Stakes, ship: Ship, prize: Ship) -> Iterator[Choice | None]:
    """Ideas for an escort, once the prize is a hulk."""
    if not prize.dead:
        return
    name = ship.name
    holder = stakes.state.ships.get(prize.held_by)
    if holder and holder.side != ship.side and can_tow(stakes.rules, holder, prize):
        yield Choice(Grapple(name, prize.name), f"Breaks {holder.name}'s tow")
    if prize.side != ship.side:
        yield Choice(Board(name, prize.name), f"Takes {prize.name} back")
    if holder is ship and can_tow(stakes.rules, ship, prize):
        yield head_for(ship, _refuge(stakes), f"Tows {prize.name} away from the boarders' home")


def flee(stakes: Stakes, prize: Ship) -> Iterator[Choice | None]:
    """Ideas for the prize itself."""
    if not prize.jumping:
        yield Choice(Plot(prize.name), "Plots a jump, to get away")
    if not prize.jumping or stakes.state.boarders(prize):
        yield head_for(prize, _refuge(stakes), "Runs, to make the tow home a long one")
    yield None


def _refuge(stakes: Stakes) -> int:
    """The row that is farthest from the hunters' home."""
    state = stakes.state
    if stakes.goal.home <= state.scenario.depth / 2:
        return state.scenario.depth
    return LOW_ORBIT if state.ground(stakes.goal.side) else SURFACE
