"""What each ship is worth to the mission, as the deciding side sees the battle."""

from functools import cached_property
from typing import NamedTuple

from sim.games.fleet.bot.worth import Rating, collision_share, fighting_worth, hit_chance, mean_damage, rating
from sim.games.fleet.rules.boarding import small_enough_to_land
from sim.games.fleet.rules.gunnery import combatant, span
from sim.games.fleet.rules.ships import SURFACE, Ship, Site
from sim.games.fleet.rules.state import Fleet
from sim.games.fleet.rules.victory import lives_to_spare, tugs, weight

MISSION = 60  # what the objective is worth, where a fresh cruiser is worth about 30
WORTH_PER_CLASS = 4  # when the battle is about to be decided by total class
ENDGAME = 4  # the rounds over which class comes to count for more than guns
SHARE_TO_SPARE = 0.2  # of the people in cities that no objective names


class Piece(NamedTuple):
    """A ship, with what the bot makes of it."""

    ship: Ship
    rating: Rating
    worth: float
    fragility: float  # the worth that each point of damage takes from it

    def loss_to(self, blow: float) -> float:
        """The worth that one hit of that much damage takes from it."""
        return self.worth * blow / (self.ship.hull + self.rating.hits_at_zero * blow) if blow else 0

    def share_lost(self, other: Ship) -> float:
        """In a collision with the other."""
        ship = self.ship
        return collision_share(self.rating.rules, ship.size, ship.hull, ship.shaken, other.size)


class Stakes:
    def __init__(self, state: Fleet, earlier: "Stakes | None" = None) -> None:
        """`earlier` saves work: in a plain battle, an unchanged ship keeps its worth for a round."""
        self.state = state
        self.rules = state.rules
        self.goal = state.objective
        self.rounds_left = state.last_round - state.turn  # after this one
        self.on_class = 0.0
        if self.goal.kind == "battle" and state.last_battle:
            self.on_class = max(0, 1 - self.rounds_left / ENDGAME)
        self._pieces: dict[str, Piece] = {}
        if earlier and self.goal.kind == "battle" and self._same_round(earlier.state):
            self._pieces = earlier._pieces

    def _same_round(self, other: Fleet) -> bool:
        state = self.state
        return other.scenario is state.scenario and (other.battle, other.began, other.turn) == (
            state.battle,
            state.began,
            state.turn,
        )

    def piece(self, ship: Ship) -> Piece:
        known = self._pieces.get(ship.name)
        if not known or known.ship is not ship:
            known = self._weigh(ship)
            self._pieces[ship.name] = known
        return known

    def _weigh(self, ship: Ship) -> Piece:
        rated = rating(self.rules, ship)
        worth = 0.0
        if not ship.dead:
            worth = fighting_worth(rated.menace, ship.hull)
            worth += self.on_class * (WORTH_PER_CLASS * ship.size - worth)
        if self.goal.kind != "battle":
            worth = self._in_mission(ship, worth)
        return Piece(ship, rated, worth, worth / (ship.hull + rated.hits_at_zero))

    @cached_property
    def enemies(self) -> list[Piece]:
        """Those that can do harm, or are worth harming."""
        pieces = [self.piece(each) for each in self.state.fleet(1 - self.state.side) if not each.docked]
        return [each for each in pieces if each.worth or not each.ship.dead]

    @cached_property
    def threats(self) -> list[Piece]:
        """The enemies that are free to fire or to ram."""
        return [each for each in self.enemies if not each.ship.dead and not each.ship.boarding]

    @cached_property
    def pressed(self) -> bool:
        """Whether the deciding side would lose if nothing more happened."""
        state = self.state
        if self.goal.kind == "battle":
            return weight(state, state.side) < weight(state, 1 - state.side)
        return self.goal.kind == "evacuate" and self.goal.side != state.side

    def powered(self, side: int) -> list[Ship]:
        return [each for each in self.state.fleet(side) if not each.dead]

    def _in_mission(self, ship: Ship, worth: float) -> float:
        """Its worth with an objective at stake, given what it is worth in a fight."""
        goal = self.goal
        if ship.name == goal.ship:
            return self._as_prize(ship, worth)
        if ship.dead:
            return 0
        if goal.kind == "evacuate":  # any ship can bombard, or keep one from it
            return worth + MISSION / self._numbers[ship.side]
        for needed in self.tugs, self.landers:
            if ship.name in needed:
                worth += MISSION / len(needed)
        return worth

    def _as_prize(self, prize: Ship, worth: float) -> float:
        if self.state.side != self.goal.side:
            return MISSION if prize.side == self.goal.side else worth
        # With no one left to land on it, the only hope is a hit on its engines.
        return worth if prize.powered and not self.landers else 0

    @cached_property
    def _numbers(self) -> list[int]:
        return [len(self.powered(side)) for side in (0, 1)]

    @cached_property
    def tugs(self) -> list[str]:
        return [each.name for each in tugs(self.state)] if self.goal.ship else []

    @cached_property
    def landers(self) -> list[str]:
        """The ships that are boarding the prize or could land on it, until it is taken."""
        prize = self.state.ships[self.goal.ship]
        if prize.side == self.goal.side:
            return []
        able = (each for each in self.powered(self.goal.side) if each.design.tools)
        ships = [each for each in able if small_enough_to_land(self.rules, each, prize)]
        return list({each.name: each for each in (*ships, *self.state.boarders(prize))})

    def bombardment(self, piece: Piece, su: int) -> float:
        """What the ship's best shot at a city would be worth, from that SU."""
        if not self.state.sites or not piece.rating.blow or span(su, SURFACE) > self.rules.gunnery.range:
            return 0
        cities = self.state.cities(1 - piece.ship.side)
        return max((self.slaughter(piece, su, city) for city in cities), default=0)

    def slaughter(self, piece: Piece, su: int, city: Site) -> float:
        """What a shot at that city is worth."""
        target = combatant(self.rules, city)
        killed = min(city.strength, mean_damage(self.rules, piece.rating.model, target))
        chance = hit_chance(self.rules, piece.rating.model._replace(su=su), target)
        return MISSION * chance * min(1, killed / (self._to_spare[city.side] + 1))

    @cached_property
    def _to_spare(self) -> list[float]:
        """How many more of each side's people may die."""
        spare = [SHARE_TO_SPARE * sum(city.full for city in self.state.cities(side)) for side in (0, 1)]
        if self.goal.kind == "evacuate":
            spare[self.goal.side] = max(0, lives_to_spare(self.state))
        return spare
