"""The way down from orbit, and back."""

from dataclasses import dataclass
from fractions import Fraction

from sim.dice.rolls import Check, modifiers
from sim.engine.events import Event
from sim.engine.rolling import Who, Wording, log, take_test
from sim.engine.rulebook import rule
from sim.games.skirmish.rules.events.support import Pinged
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Return
from sim.games.skirmish.rules.models import Craft
from sim.games.skirmish.rules.placing import nearest_walk
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.rules.state import Play, Skirmish, Step, change, change_battery
from sim.games.skirmish.rules.strikes.pods import DropPod
from sim.games.skirmish.rules.strikes.strikes import Strike
from sim.saved import saved
from sim.table.arriving import way_on
from sim.table.terrain import bearing_to

LONGEST_TRIP = 200  # rolls; a swapped rule might never arrive
OUTWARD = Wording("travel.roll", "{} travel", ("Arrives", "good"), ("Not yet", "plain"))
HOMEWARD = OUTWARD._replace(passed=("Home", "good"))


@rule("travel.roll")
def travel_check(rules: Rules, speed: int, roll: int) -> Check:
    """The first roll of a trip is 1."""
    return Check(2, rules.travel.time, modifiers(("speed", roll * max(1, speed))))


def travel_odds(rules: Rules, speed: int, made: int = 0) -> list[Fraction]:
    """The chance of having arrived by each roll to come, ending at 1."""
    arrived, still_away = [], Fraction(1)
    for roll in range(made + 1, made + LONGEST_TRIP):
        still_away *= 1 - travel_check(rules, speed, roll).chance
        arrived.append(1 - still_away)
        if not still_away:
            break
    return arrived


def speed_of(state: Skirmish, craft: Craft) -> int:
    if craft.kind != "ship":
        return state.hq(craft.side).speed
    return craft.speed + ("push-it" in craft.skills) * state.rules.push_it.speed


def _arrives(play: Play, name: str, speed: int, roll: int, wording: Wording = OUTWARD) -> bool:
    check = travel_check(play.state.rules, speed, roll)
    return take_test(play, Who(name, play.state.side), wording, check, name[0].upper() + name[1:])


@saved("craft-travels")
@dataclass(frozen=True)
class CraftTravels(Step):
    craft: str

    def run(self, play: Play) -> None:
        craft = play.state.craft[self.craft]
        home, speed = craft.stage == "homebound", speed_of(play.state, craft)
        if not _arrives(play, craft.name, speed, craft.rolls + 1, HOMEWARD if home else OUTWARD):
            change(play, craft.name, rolls=craft.rolls + 1)
            return
        change(play, craft.name, stage="docked" if home else "aloft", rolls=0)
        for fighter in play.state.aboard(craft.name) if home else ():
            change(play, fighter.name, place="hq", craft="")


@saved("shot-travels")
@dataclass(frozen=True)
class ShotTravels(Step):
    weapon: str

    def run(self, play: Play) -> None:
        battery = play.state.battery(play.state.side, self.weapon)
        if _arrives(play, battery.name, battery.weapon.speed or 1, battery.rolls + 1):
            play.then(Strike(battery.name, battery.aim))
        else:
            change_battery(play, battery.name, rolls=battery.rolls + 1)


@saved("walk-on")
@dataclass(frozen=True)
class WalkOn(Step):
    fighter: str

    def run(self, play: Play) -> None:
        state = play.state
        fighter = state.fighters[self.fighter]
        if fighter.place != "edge":
            return
        start = way_on(state.table, state.body(fighter), state.rules.move.step)
        if start is None or (route := nearest_walk(state, fighter, start)) is None:
            text = "There is no way in at the table's edge"
            log(play, fighter, Event("landing.crash", fighter.name, "Waits", text, "away"))
            return
        spot = route.spots[-1]
        facing = bearing_to(spot, (state.table.width / 2, state.table.depth / 2))
        change(play, fighter.name, place="table", at=spot, facing=facing)
        text = "Comes in from beyond the edge"
        log(play, fighter, Pinged("landing.crash", fighter.name, "Walks on", text, at=spot, radius=1.5))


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
    fleet, hq = state.fleet(state.side), state.sides[state.side].hq
    return [
        *(CraftTravels(each.name) for each in fleet if each.stage in ("inbound", "homebound")),
        *(ShotTravels(each.name) for each in (hq.batteries if hq else ()) if each.in_flight),
        *(Return(each.name) for each in fleet if each.stage == "overshot"),
        Descend(),
    ]
