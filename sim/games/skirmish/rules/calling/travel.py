"""The way down from orbit, and back."""

from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import nextafter

from sim.dice.rolls import Check, modifiers
from sim.engine.rolling import Who, log, roll_test
from sim.engine.rulebook import rule
from sim.frozen import replace
from sim.games.skirmish.rules.events.support import Appeared, KeptOff
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Return
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import nearest_walk
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import (
    Play,
    Skirmish,
    Step,
    put,
    put_battery,
)
from sim.games.skirmish.rules.strikes.pods import DropPod
from sim.games.skirmish.rules.strikes.strikes import Strike
from sim.saved import saved
from sim.table.arriving import way_on
from sim.table.terrain import bearing_to

LONGEST_TRIP = 200  # rolls; a swapped rule might never arrive


@rule("travel.roll")
def travel_check(rules: Rules, speed: int, roll: int) -> Check:
    """Each roll of a trip adds Speed once more. The first roll is number 1."""
    return Check(2, rules.travel.time, modifiers(("speed", roll * max(1, speed))))


def travel_odds(rules: Rules, speed: int, made: int = 0) -> list[Fraction]:
    """The chance of having arrived by each roll to come, ending at 1."""
    arrived = []
    still_away = Fraction(1)
    for roll in range(made + 1, made + LONGEST_TRIP):
        still_away *= 1 - travel_check(rules, speed, roll).chance
        arrived.append(1 - still_away)
        if not still_away:
            break
    return arrived


def arrival_chances(rules: Rules, speed: int) -> list[float]:
    """`travel_odds` as floats. Only the last is 1, though a long trip comes nearer than a float can tell."""
    return [
        1.0 if chance == 1 else min(float(chance), nextafter(1, 0)) for chance in travel_odds(rules, speed)
    ]


def from_orbit(state: Skirmish, side: int) -> Rules:
    """The rules as that side travels by them, since its HQ ship may have an orbit of its own."""
    hq = state.sides[side].hq
    return _with_time(state.rules, hq.orbit) if hq and hq.orbit else state.rules


@lru_cache(8)
def _with_time(rules: Rules, time: int) -> Rules:
    return rules.changed({"travel.time": time})


def speed_of(state: Skirmish, craft: Craft) -> int:
    if craft.kind != "ship":
        return state.hq(craft.side).speed
    if "push-it" in craft.skills:
        return craft.speed + state.rules.push_it.speed
    return craft.speed


def _arrives(play: Play, name: str, speed: int, roll: int, homeward: bool = False) -> bool:
    """Make one travel roll."""
    check = travel_check(from_orbit(play.state, play.state.side), speed, roll)
    traveller = Who(name, play.state.side)
    subject = name[0].upper() + name[1:]
    return roll_test(play, traveller, "travel.roll", check, "homeward" if homeward else "outward", subject)


@saved("craft-travels")
@dataclass(frozen=True)
class CraftTravels(Step):
    craft: str

    def run(self, play: Play) -> None:
        craft = play.state.craft[self.craft]
        homeward = craft.stage == "homebound"
        roll = craft.rolls + 1
        if not _arrives(play, craft.name, speed_of(play.state, craft), roll, homeward):
            put(play, replace(craft, rolls=roll))
        elif homeward:
            put(play, replace(craft, stage="docked", rolls=0))
            for fighter in play.state.aboard(craft.name):
                put(play, replace(fighter, place="hq", craft=""))
        else:
            put(play, replace(craft, stage="aloft", rolls=0))


@saved("shot-travels")
@dataclass(frozen=True)
class ShotTravels(Step):
    weapon: str

    def run(self, play: Play) -> None:
        battery = play.state.battery(play.state.side, self.weapon)
        if _arrives(play, battery.name, battery.weapon.speed or 1, battery.rolls + 1):
            play.then(Strike(battery.name, battery.aim, battery.heading))
        else:
            put_battery(play, replace(battery, rolls=battery.rolls + 1))


@saved("walk-on")
@dataclass(frozen=True)
class WalkOn(Step):
    """A fighter who came down beyond the edge comes onto the table."""

    fighter: str

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        if fighter.place != "edge":
            return
        start = way_on(state.table, state.body(fighter), state.rules.move.step)
        route = nearest_walk(state, fighter, start) if start else None
        if route is None:
            log(play, fighter, KeptOff("landing.crash", why="no way in"))
            return
        spot = route.spots[-1]
        facing = bearing_to(spot, (state.table.width / 2, state.table.depth / 2))
        put(play, replace(fighter, place="table", at=spot, facing=facing))
        log(play, fighter, Appeared("landing.crash", at=spot, how="walked on"))


@saved("descend")
@dataclass(frozen=True)
class Descend(Step):
    """Everything that has arrived comes down."""

    def run(self, play: Play) -> None:
        aloft = [each for each in play.state.fleet(play.state.side) if each.stage == "aloft"]
        play.then(
            *(ChooseLZ(each.name) if each.kind == "ship" else DropPod(each.name, each.aim) for each in aloft)
        )


def arrivals(state: Skirmish) -> list[Step]:
    """The steps that open a side's turn: travel rolls, returns after an overshoot, and then landings."""
    fleet = state.fleet(state.side)
    hq = state.sides[state.side].hq
    batteries = hq.batteries if hq else ()
    return [
        *(CraftTravels(each.name) for each in fleet if each.stage in ("inbound", "homebound")),
        *(ShotTravels(each.name) for each in batteries if each.in_flight),
        *(Return(each.name) for each in fleet if each.stage == "overshot"),
        Descend(),
    ]
