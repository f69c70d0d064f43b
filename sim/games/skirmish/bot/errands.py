"""What a ship is coming down for, and so what it is worth to be on each waypoint, and to be lost there."""

from functools import cached_property
from math import ceil

import numpy as np

from sim.games.skirmish.bot.drops import ground_worth
from sim.games.skirmish.bot.flak import Damage
from sim.games.skirmish.bot.objective import evacuees, must_leave
from sim.games.skirmish.bot.outlook import Outlook
from sim.games.skirmish.bot.worth import PIN, hit_worth
from sim.games.skirmish.rules.calling.calls import waiting
from sim.games.skirmish.rules.calling.travel import from_orbit, speed_of, travel_odds
from sim.games.skirmish.rules.kit import Blow
from sim.games.skirmish.rules.landing.crash import eject_check
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.movement.pace import allowance
from sim.games.skirmish.rules.state import Skirmish
from sim.table.shapes import Floats

# A fighter taken out is worth 1.
GAME = 6
EMPTY_SHIP = 0.2
WEAR = 0.5  # a ship that must fly again is worth this much less with all but no hull left
LEAST_FEAR = 0.5  # of losing a ship, before the bot's caution is added


def back_in_time(state: Skirmish, ship: Craft, turns: int) -> float:
    """The chance that a ship which lifts off, and is called as soon as it docks, is back in so many turns."""
    arrived = [0, *map(float, travel_odds(from_orbit(state, ship.side), speed_of(state, ship)))]
    one_way = np.diff(arrived, prepend=0)
    return float(np.convolve(one_way, one_way)[: max(0, turns) + 1].sum())


class Errand:
    """A landing that brings fighters down. Each array has an item for each waypoint."""

    def __init__(self, state: Skirmish, outlook: Outlook, ship: Craft) -> None:
        self.state = state
        self.outlook = outlook
        self.ship = ship
        self.riders = state.aboard(ship.name)
        self.fear = LEAST_FEAR + outlook.temperament.caution

    @cached_property
    def load(self) -> int:
        """The fighters whom a bad landing sets back."""
        return max(1, len(self.riders))

    @cached_property
    def staying(self) -> Floats:
        """The worth of coming down and staying, apart from the fire at the ship."""
        return self.load * ground_worth(self.state, self.outlook, self.ship)

    @cached_property
    def turns_down(self) -> Floats:
        """The enemy turns that the ship would sit through."""
        return np.ones(len(self.staying))

    @cached_property
    def leaving(self) -> Floats:
        """The worth of coming down and lifting off at once."""
        if not self.next_wave:
            return self.staying
        _, run = allowance(self.state, self.next_wave[0])
        return self.staying + len(self.next_wave) * self.outlook.temperament.haste * run

    @cached_property
    def next_wave(self) -> list[Fighter]:
        """Those whom it would fetch next, if there is time."""
        if not back_in_time(self.state, self.ship, self.outlook.turns_left):
            return []
        return waiting(self.state, self.ship.side)[: self.ship.seats]

    @property
    def flies_again(self) -> bool:
        return bool(self.next_wave)

    @property
    def why_leave(self) -> str:
        return "for the next wave" if self.next_wave else "before the enemy's turn"

    @cached_property
    def ship_worth(self) -> float:
        if self.ship.must_survive:
            return GAME
        in_time = back_in_time(self.state, self.ship, self.outlook.turns_left - 1)
        return EMPTY_SHIP + len(self.next_wave) * in_time / 2  # they would have half a game at most

    @cached_property
    def crash_harm(self) -> float:
        """What a crash does to the passengers."""
        rules = self.state.rules
        if rules.crash_damage == "ship":
            return 0
        hit = float(1 - eject_check(rules, self.ship.ejector_save).chance)
        return sum(
            PIN + hit * hit_worth(self.state, each, Blow(rules.crash.strength)) for each in self.riders
        )

    @property
    def crash_cost(self) -> float:
        wrecked = 0 if self.state.rules.crash_damage == "aboard" else self.ship_worth
        return self.fear * (wrecked + self.crash_harm)

    def cost(self, on_the_way_in: Damage, in_all: Damage) -> Floats:
        """Of the enemy's fire. A ship that is shot down on the way in has its passengers still aboard."""
        wear = WEAR if self.flies_again else 0
        shares = np.linspace(0, wear, len(in_all))
        shares[-1] = 1
        return np.asarray(
            self.fear * (self.ship_worth * (shares @ in_all) + self.crash_harm * on_the_way_in[-1])
        )


class PickUp(Errand):
    """A landing to fly fighters out."""

    def __init__(self, state: Skirmish, outlook: Outlook, ship: Craft) -> None:
        super().__init__(state, outlook, ship)
        self.party = evacuees(state)
        self.needed = min(must_leave(state), ship.seats)
        self.load = min(self.needed, len(self.party))

    @cached_property
    def turns_down(self) -> Floats:
        """Fighters run for it in the turn when it lands, and again in the turn when it lifts off."""
        turns = []
        for fighter in self.party:
            _, run = allowance(self.state, fighter)
            walks = self.outlook.chart.costs(fighter.at) - self._reach
            turns.append(np.ceil(walks / max(1, run)) - (0 if fighter.pinned else 1))
        return np.asarray(np.sort(turns, axis=0)[self.load - 1].clip(1))

    @cached_property
    def staying(self) -> Floats:
        too_late = self.turns_down > self.outlook.turns_left
        return np.asarray(self.load * ground_worth(self.state, self.outlook, self.ship) - GAME * too_late)

    @cached_property
    def leaving(self) -> Floats:
        """Only those who are beside the hull can board, and it cannot wait for the rest."""
        chart = self.outlook.chart
        beside = np.sum([chart.costs(each.at) <= self._reach for each in self.party], axis=0)
        trips = ceil(must_leave(self.state) / self.ship.seats)
        enough = beside >= must_leave(self.state) - (trips - 1) * self.ship.seats
        left_behind = (self.needed - beside) / self.needed
        return np.asarray(np.where(enough, -left_behind, -GAME))

    @property
    def _reach(self) -> float:
        """How far from the middle of the ship a fighter may stand to board it."""
        return self.ship.radius + self.state.rules.landing.reach + self.outlook.chart.body.radius

    @property
    def flies_again(self) -> bool:
        return self.needed < must_leave(self.state)

    @property
    def why_leave(self) -> str:
        return "with those who are waiting"

    @cached_property
    def ship_worth(self) -> float:
        return GAME


def errand_of(state: Skirmish, outlook: Outlook, ship: Craft) -> Errand:
    if must_leave(state) > 0 and evacuees(state) and ship.seats:
        return PickUp(state, outlook, ship)
    return Errand(state, outlook, ship)
