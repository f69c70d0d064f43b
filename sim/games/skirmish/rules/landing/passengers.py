"""Getting out of a craft, getting aboard, and lifting off."""

from dataclasses import dataclass
from typing import Literal

from sim.engine.rolling import log
from sim.errors import Refused
from sim.frozen import replace
from sim.games.skirmish.rules.events.support import Extracted, TookOff, Unloaded, UsedHatch
from sim.games.skirmish.rules.landing.hatches import from_hull, walk_from, way_out, within_reach
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import check_spot
from sim.games.skirmish.rules.state import (
    Command,
    Play,
    Skirmish,
    Step,
    put,
)
from sim.saved import saved
from sim.table.kept import planned_once
from sim.table.terrain import Spot, apart, bearing_to
from sim.words import inches


@saved("passengers")
@dataclass(frozen=True)
class Passengers(Step):
    """Just after a landing: who gets out? With `leaving`, the ship then lifts off."""

    craft: str
    leaving: bool = False
    stunt: str = "touch-and-go"  # the one that lets it leave; older saves knew no other

    def waits(self, state: Skirmish) -> bool:
        craft = state.craft[self.craft]
        if craft.stage != "landed":
            return False
        if state.aboard(craft.name):
            return True
        # Those who have just got out are no reason to keep the ship waiting.
        stranded = (each for each in state.deployed(craft.side) if not each.reinforcement)
        return self.leaving and any(Board(each.name, craft.name).refusal(state) is None for each in stranded)

    def run(self, play: Play) -> None:
        if self.leaving and play.state.craft[self.craft].stage == "landed":
            lift_off(play, self.craft, self.stunt)


def _open_craft(state: Skirmish, name: str, doing: str) -> Craft:
    """A craft whose hatches may be used now: just after it lands, or in the movement phase."""
    craft = state.own_craft(name)
    if craft.stage != "landed":
        raise Refused(f"{name} is not standing on the table.")
    if not (isinstance(state.decision, Passengers) and state.decision.craft == name):
        state.require_phase(doing, "movement")
    return craft


def _path(state: Skirmish, craft: Craft, fighter: Fighter, spot: Spot) -> tuple[Spot, ...]:
    """The walk from a hull to a spot, or `Refused`."""
    route = walk_from(state, craft, fighter, spot)
    if route is None:
        walk = inches(fighter.profile.m)
        raise Refused(
            f"{fighter.name} walks {walk}, and no way between {craft.name} and there is that short."
        )
    return route.spots


@saved("disembark")
@dataclass(frozen=True)
class Disembark(Command):
    """With no spot, the fighter takes the handiest."""

    fighter: str
    to: Spot | None = None

    @planned_once
    def plan(self, state: Skirmish) -> tuple[Craft, Spot]:
        fighter = state.own_fighter(self.fighter)
        if fighter.place != "aboard":
            raise Refused(f"{fighter.name} is not aboard a craft.")
        craft = _open_craft(state, fighter.craft, "getting out")
        reach = inches(state.rules.landing.reach)
        if fighter.action == "boarded":
            raise Refused(f"{fighter.name} has only just boarded.")
        spot = self.to or way_out(state, craft, fighter)
        if spot is None:
            raise Refused(f"There is no free spot within {reach} of {craft.name} to walk to.")
        if not within_reach(state, craft, fighter, spot):
            raise Refused(f"Passengers get out within {reach} of the hull.")
        check_spot(state, fighter, spot)
        _path(state, craft, fighter, spot)
        return craft, spot

    def check(self, state: Skirmish) -> None:
        self.plan(state)

    def run(self, play: Play) -> None:
        _get_out(play, self, "got out")


def _get_out(play: Play, order: Disembark, way: Literal["got out", "unloaded"]) -> None:
    craft, spot = order.plan(play.state)
    fighter = play.state.fighters[order.fighter]
    path = _path(play.state, craft, fighter, spot)
    facing = bearing_to(craft.at, spot) if apart(craft.at, spot) else 0
    put(play, replace(fighter, place="table", craft="", at=spot, facing=facing))
    log(play, fighter, UsedHatch("landing.stay", path=path, craft=craft.name, way=way))


@saved("unload")
@dataclass(frozen=True)
class Unload(Command):
    """Everyone who can gets out, on the handiest spots."""

    craft: str

    def check(self, state: Skirmish) -> None:
        _open_craft(state, self.craft, "getting out")
        reasons = [Disembark(each.name).refusal(state) for each in state.aboard(self.craft)]
        if not reasons:
            raise Refused(f"No one is aboard {self.craft}.")
        if None not in reasons:
            raise Refused(reasons[0])

    def run(self, play: Play) -> None:
        craft = play.state.craft[self.craft]
        out = []
        for fighter in play.state.aboard(craft.name):
            order = Disembark(fighter.name)
            if order.refusal(play.state) is None:
                _get_out(play, order, "unloaded")
                out.append(fighter.name)
        log(play, craft, Unloaded("landing.stay", fighters=tuple(out)))


@saved("board")
@dataclass(frozen=True)
class Board(Command):
    fighter: str
    ship: str

    def check(self, state: Skirmish) -> None:
        fighter = state.own_fighter(self.fighter)
        ship = _open_craft(state, self.ship, "boarding")
        if ship.kind != "ship":
            raise Refused(f"{ship.name} cannot fly.")
        if not fighter.able or state.engaged(fighter):
            raise Refused(f"{fighter.name} cannot board while off the table, down, broken or fighting.")
        if not within_reach(state, ship, fighter, fighter.at):
            away = from_hull(state, ship, fighter, fighter.at)
            reach = state.rules.landing.reach
            raise Refused(
                f"{fighter.name} is {inches(away)} from {ship.name}, and must be within {inches(reach)}."
            )
        _path(state, ship, fighter, fighter.at)
        if len(state.aboard(ship.name)) >= ship.seats:
            raise Refused(f"{ship.name} is full.")

    def run(self, play: Play) -> None:
        fighter = play.state.fighters[self.fighter]
        ship = play.state.craft[self.ship]
        path = _path(play.state, ship, fighter, fighter.at)[::-1]
        fighter = replace(fighter, pinned=False, hidden=False, overwatch=False)
        put(play, replace(fighter, place="aboard", craft=ship.name, action="boarded"))
        log(play, fighter, UsedHatch("landing.stay", path=path, craft=ship.name, way="boarded"))


@saved("take-off")
@dataclass(frozen=True)
class TakeOff(Command):
    ship: str

    def check(self, state: Skirmish) -> None:
        state.require_phase("lifting off", "movement")
        ship = _open_craft(state, self.ship, "lifting off")
        if ship.kind != "ship":
            raise Refused(f"{ship.name} cannot fly.")
        if ship.just_landed:
            raise Refused(f"{ship.name} must sit through the enemy's turn before it can leave.")

    def run(self, play: Play) -> None:
        lift_off(play, self.ship, "landing.stay")


def lift_off(play: Play, name: str, rule: str) -> None:
    """A ship heads home. Those aboard who began the game on the table are out safely."""
    ship = play.state.craft[name]
    put(play, replace(ship, stage="homebound", rolls=0))
    log(play, ship, TookOff(rule, at=ship.at))
    rescued = [each for each in play.state.aboard(name) if not each.reinforcement]
    for fighter in rescued:
        put(play, replace(fighter, place="extracted", craft=""))
    if rescued:
        log(play, ship, Extracted("extraction", fighters=tuple(each.name for each in rescued)))
