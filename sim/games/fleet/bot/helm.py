"""The bot's piloting: what each ship does, in order of urgency."""

from collections.abc import Iterator

from sim.engine.players import Choice
from sim.games.fleet.bot.worth import SMALL, Temperament, collision_share, menace, priority, worth
from sim.games.fleet.rules.boarding import Board, CastOff, Dock, Grapple, small_enough_to_land
from sim.games.fleet.rules.orders import Plot
from sim.games.fleet.rules.piloting import Move, Ram, can_tow, toward, within_move
from sim.games.fleet.rules.ships import ATMOSPHERE, SURFACE, Ship
from sim.games.fleet.rules.state import Fleet

LOW_ORBIT = 1
HOLD = None
NEAR = 4  # SU at which an enemy draws a ship half as much as one alongside


class Helm:
    """The deciding side's view of the battle."""

    def __init__(self, state: Fleet, temperament: Temperament) -> None:
        goal = state.objective
        self.state = state
        self.temperament = temperament
        self.enemies = [each for each in state.fleet(1 - state.side) if not each.docked]
        dangers = [(menace(each), each) for each in self.enemies]
        self.threats = [(priority(danger, each.hull), each) for danger, each in dangers if danger]
        self.prize = state.ships[goal.ship] if goal.ship and goal.side == state.side else None
        self.bombarding = bool(state.sites and state.cities(1 - state.side))

    def order(self, ship: Ship) -> Choice | None:
        """The ship's most urgent idea that the rules allow, or None to hold its station."""
        for idea in self._ideas(ship):
            if idea is HOLD or not idea.command.refusal(self.state):
                return idea
        return HOLD

    def _ideas(self, ship: Ship) -> Iterator[Choice | None]:
        state = self.state
        name = ship.name
        if self.prize:
            yield from self._hunt(ship, self.prize)
        if ship.boarding:
            yield HOLD
        if hulk := state.tow(ship):
            yield Choice(CastOff(name, hulk.name), f"Leaves {hulk.name}, to get back to the fight")
        if self.bombarding and ship.size == SMALL and ship.su <= LOW_ORBIT:
            for person in (each for each in state.ground(1 - ship.side) if each.kind == "person"):
                yield _toward(ship, SURFACE, f"Lands to hunt {person.name}")
        near = [each for each in self.enemies if within_move(ship, each.su)]
        for each in near:
            if each.hands >= ship.hands and each.design.tools and self._must_ram(ship, each):
                yield Choice(Ram(name, each.name), f"Rams {each.name} before it can land its boarders")
            elif ship.design.tools and each.dead and self._would_board(ship, each):
                yield Choice(Board(name, each.name), f"Boards {each.name}, which is dead in the water")
        target = max(near, key=lambda each: each.hull, default=None)
        if target and target is not self.prize and self._ram_pays(ship, target):
            yield Choice(Ram(name, target.name), f"A collision would cost {target.name} more than {name}")
        su, reason = self._station(ship)
        yield _toward(ship, su, reason)

    def _must_ram(self, ship: Ship, craft: Ship) -> bool:
        """Whether it has the initiative over a craft that could land on it."""
        ready = self.state.first == ship.side and craft.design.size < ship.design.size and not craft.boarding
        return ready and craft.powered and small_enough_to_land(self.state.rules, craft, ship)

    def _would_board(self, ship: Ship, hulk: Ship) -> bool:
        """Only a hulk with a crew is worth taking, and only when there is nothing more pressing."""
        state = self.state
        if state.objective.ship or state.cities(ship.side):
            return False
        if self.bombarding and ship.size > SMALL:  # a ship that is boarding is engaged
            return False
        if not hulk.crew or state.captors(hulk):
            return False
        return hulk.off or ship.hands > hulk.hands

    def _ram_pays(self, ship: Ship, target: Ship) -> bool:
        if ship.hull > target.hull:
            return False
        rules = self.state.rules
        ours = worth(ship) * collision_share(rules, ship, target)
        theirs = worth(target) * collision_share(rules, target, ship)
        return theirs > ours * self.temperament.ram_margin

    def _hunt(self, ship: Ship, prize: Ship) -> Iterator[Choice | None]:
        """Ideas for taking the prize, and for bringing it home."""
        state = self.state
        name = ship.name
        tug = can_tow(state.rules, ship, prize)
        if prize.held_by == name and (prize.docked or tug):
            if prize.docked and not ship.jumping:
                yield Choice(Plot(name), f"Jumps for home with {prize.name} aboard")
            yield _toward(ship, state.objective.home, f"Brings {prize.name} home")
        if prize.dead:
            able = ship.design.tools or not prize.resists
        else:
            able = ship.design.tools and small_enough_to_land(state.rules, ship, prize)
        if prize.side != ship.side and able and not ship.boarding:
            yield Choice(Board(name, prize.name), f"Goes for the prize, with a party of {ship.hands}")
            yield _toward(ship, prize.su, f"Closes on {prize.name}, to board it")
        holder = state.ships.get(prize.held_by)
        in_tow = holder and holder.side == ship.side and can_tow(state.rules, holder, prize)
        if tug and not in_tow:
            yield Choice(Dock(name, prize.name), f"Takes {prize.name} aboard")
            yield Choice(Grapple(name, prize.name), f"Takes {prize.name} in tow")
            if prize.side == ship.side or state.boarders(prize):
                yield _toward(ship, prize.su, f"Closes on {prize.name}, to tow it")

    def _station(self, ship: Ship) -> tuple[int, str]:
        """Where it would like to be, and why."""
        state = self.state
        goal = state.objective
        depth = state.scenario.depth
        small = ship.design.size <= SMALL
        if goal.ship == ship.name:
            return ATMOSPHERE if goal.home > depth / 2 else depth, "Runs from the boarders"
        if self.bombarding and not small:
            return LOW_ORBIT, "Comes in close to bombard, above the batteries' reach"
        if not self.threats:
            return ship.su, ""
        _, mark = max(self.threats, key=lambda each: each[0] / (NEAR + abs(each[1].su - ship.su)))
        if "weapons" in ship.damaged:
            return depth if mark.su < depth / 2 else LOW_ORBIT, "Cannot fire, and keeps clear"
        floor = LOW_ORBIT if state.sites and state.ground(1 - ship.side) else ATMOSPHERE
        if small and mark.design.size <= SMALL:
            flagship = max(state.fleet(ship.side), key=lambda each: each.design.size)
            if flagship.size > SMALL:
                return max(floor, (mark.su + flagship.su) // 2), f"Screens {flagship.name} from {mark.name}"
        return max(floor, mark.su), f"Closes on {mark.name}"


def _toward(ship: Ship, su: int, reason: str) -> Choice | None:
    to = toward(ship, su)
    return HOLD if to == ship.su else Choice(Move(ship.name, to), reason)
