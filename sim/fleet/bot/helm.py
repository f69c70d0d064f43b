"""The bot's piloting: what each ship does, in order of urgency."""

from collections.abc import Iterator

from sim.engine.players import Choice
from sim.fleet.boarding import Board, CastOff, Dock, Grapple, cannot_land
from sim.fleet.bot.worth import Temperament, collision_loss, punch, worth
from sim.fleet.orders import Plot
from sim.fleet.piloting import Move, Ram, cannot_tow
from sim.fleet.ships import ATMOSPHERE, SURFACE, Ship
from sim.fleet.state import Fleet
from sim.words import count

SMALL = 2  # the largest class that screens
LOW_ORBIT = 1


def helm(state: Fleet, ship: Ship, temperament: Temperament) -> Iterator[Choice]:
    """Best first. Some may be refused."""
    goal, enemies = state.objective, [each for each in state.fleet(1 - ship.side) if not each.docked]
    prize = state.ships[goal.ship] if goal.kind == "prize" else None
    hunting = prize is not None and goal.side == ship.side
    if prize and hunting:
        yield from _hunt(state, ship, prize)
    if ship.boarding:
        yield Choice(Move(ship.name, ship.su), f"Stays by {ship.boarding} while its party works")
    if hulk := state.tow(ship):
        yield Choice(CastOff(ship.name, hulk.name), f"Leaves {hulk.name}, to get back to the fight")
    near = [each for each in enemies if abs(each.su - ship.su) <= ship.design.move]
    for each in near:
        if state.first == ship.side and _boarder(state, each, ship):
            yield Choice(Ram(ship.name, each.name), f"Rams {each.name} before it can land its boarders")
        elif (
            each.dead
            and not each.held_by
            and ship.crew > each.crew * (not each.off)
            and _wants_hulks(state, ship)
        ):
            yield Choice(Board(ship.name, each.name), f"Boards {each.name}, which is dead in the water")
    for each in sorted(near, key=worth, reverse=True)[:2]:
        if each.powered and not (hunting and each is prize) and _ram_pays(state, ship, each, temperament):
            yield Choice(
                Ram(ship.name, each.name), f"A collision would cost {each.name} more than {ship.name}"
            )
    su, reason = _station(state, ship, [each for each in enemies if each.powered])
    yield Choice(_toward(ship, su), reason)
    yield Choice(Move(ship.name, ship.su), "Holds its station")


def _toward(ship: Ship, su: int) -> Move:
    return Move(ship.name, min(ship.su + ship.design.move, max(ship.su - ship.design.move, su)))


def _boarder(state: Fleet, craft: Ship, ship: Ship) -> bool:
    """Whether it could land on the ship, with a party that could take it."""
    able = craft.design.tools and craft.crew >= ship.crew and craft.powered and not craft.boarding
    return able and not cannot_land(state.rules, craft, ship)


def _wants_hulks(state: Fleet, ship: Ship) -> bool:
    """A ship that is boarding is engaged, which a bombarding one cannot afford."""
    return not (ship.size > SMALL and state.cities(1 - ship.side)) and state.objective.kind != "prize"


def _ram_pays(state: Fleet, ship: Ship, target: Ship, temperament: Temperament) -> bool:
    if ship.design.size > target.design.size and ship.hull:
        return False
    ours = collision_loss(state.rules, ship, target)
    return collision_loss(state.rules, target, ship) > ours * temperament.ram_margin


def _hunt(state: Fleet, ship: Ship, prize: Ship) -> Iterator[Choice]:
    home, tug = state.objective.home, not cannot_tow(state.rules, ship, prize)
    if prize.held_by == ship.name and (prize.docked or tug):
        if prize.docked and not ship.jumping:
            yield Choice(Plot(ship.name), f"Jumps for home with {prize.name} aboard")
        yield Choice(_toward(ship, home), f"Brings {prize.name} home")
    if (
        prize.side != ship.side
        and ship.crew > 1
        and (prize.dead or not cannot_land(state.rules, ship, prize))
    ):
        yield Choice(Board(ship.name, prize.name), f"Goes for the prize, with a party of {ship.crew}")
        if ship.design.tools and not ship.boarding:
            yield Choice(_toward(ship, prize.su), f"Closes on {prize.name}, to board it")
    if tug and not (prize.held_by and not cannot_tow(state.rules, state.ships[prize.held_by], prize)):
        yield Choice(Dock(ship.name, prize.name), f"Takes {prize.name} aboard")
        yield Choice(Grapple(ship.name, prize.name), f"Takes {prize.name} in tow")
        if prize.side == ship.side or state.boarders(prize):
            yield Choice(_toward(ship, prize.su), f"Closes on {prize.name}, to tow it")


def _station(state: Fleet, ship: Ship, enemies: list[Ship]) -> tuple[int, str]:
    """Where it would like to be."""
    goal, depth = state.objective, state.scenario.depth
    if goal.kind == "prize" and goal.ship == ship.name:
        return LOW_ORBIT - 1 if goal.home > depth / 2 else depth, "Runs from the boarders"
    if state.cities(1 - ship.side):
        sites = state.ground(1 - ship.side)
        person = next((each for each in sites if each.kind == "person"), None)
        if person and ship.size == SMALL and ship.su <= LOW_ORBIT:
            return SURFACE, f"Lands to hunt {person.name}"
        if ship.size > SMALL:
            return LOW_ORBIT, "Comes in close to bombard, above the batteries' reach"
    if not enemies or not punch(ship):
        away = depth if not enemies or enemies[0].su < depth / 2 else LOW_ORBIT
        return away if enemies else ship.su, "Has nothing to fire at or with, and keeps clear"
    floor = LOW_ORBIT if state.ground(1 - ship.side) else ATMOSPHERE
    if ship.size <= SMALL and (flagship := _flagship(state, ship)):
        threat = min(enemies, key=lambda each: abs(each.su - flagship.su))
        if threat.size <= SMALL:
            return max(floor, (threat.su + flagship.su) // 2), f"Screens {flagship.name} from {threat.name}"
    mark = max(enemies, key=lambda each: punch(each) / (each.hull + 15) / (4 + abs(each.su - ship.su)))
    return max(floor, mark.su), f"Closes on {mark.name}, {count(abs(mark.su - ship.su), 'SU', 'SU')} away"


def _flagship(state: Fleet, ship: Ship) -> Ship | None:
    large = (each for each in state.fleet(ship.side) if each.size > SMALL and not each.dead)
    return max(large, key=lambda each: each.size, default=None)
