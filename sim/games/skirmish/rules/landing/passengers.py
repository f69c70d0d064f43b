"""Getting out of a craft, getting aboard, and lifting off."""

from dataclasses import dataclass

from sim.engine.events import Event
from sim.engine.rolling import log
from sim.errors import Refused
from sim.games.skirmish.rules.events.ground import Moved
from sim.games.skirmish.rules.events.support import Extracted, TookOff
from sim.games.skirmish.rules.landing.hatches import from_hull, walk_from, way_out, within_reach
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.games.skirmish.rules.placing import check_spot
from sim.games.skirmish.rules.state import Command, Play, Skirmish, Step, change
from sim.saved import saved
from sim.table.terrain import Spot, apart, bearing_to
from sim.words import count, inches, listed


@saved("passengers")
@dataclass(frozen=True)
class Passengers(Step):
    """Just after a landing: who gets out? With `leaving`, the ship then lifts off."""

    craft: str
    leaving: bool = False

    def waits(self, state: Skirmish) -> bool:
        craft = state.craft[self.craft]
        # Those who have just got out are no reason to keep the ship waiting.
        stranded = (each for each in state.deployed(craft.side) if self.leaving and not each.reinforcement)
        boarders = (Board(each.name, craft.name) for each in stranded)
        return craft.stage == "landed" and (
            bool(state.aboard(craft.name)) or any(each.refusal(state) is None for each in boarders)
        )

    def run(self, play: Play) -> None:
        if self.leaving and play.state.craft[self.craft].stage == "landed":
            lift_off(play, self.craft, "touch-and-go")


def _open_craft(state: Skirmish, name: str, doing: str) -> Craft:
    craft = state.own_craft(name)
    if craft.stage != "landed":
        raise Refused(f"{name} is not standing on the table.")
    if not (isinstance(state.decision, Passengers) and state.decision.craft == name):
        state.require_phase(doing, "movement")
    return craft


def _path(state: Skirmish, craft: Craft, fighter: Fighter, spot: Spot) -> tuple[Spot, ...]:
    """The walk from a hull to a spot, or `Refused`."""
    if (route := walk_from(state, craft, fighter, spot)) is None:
        walk = inches(fighter.profile.m)
        raise Refused(
            f"{fighter.name} walks {walk}, and no way between {craft.name} and there is that short."
        )
    return route.spots


def _get_out(play: Play, craft: Craft, name: str, spot: Spot, *entry: str) -> None:
    path = _path(play.state, craft, play.state.fighters[name], spot)
    facing = bearing_to(craft.at, spot) if apart(craft.at, spot) else 0
    change(play, name, place="table", craft="", at=spot, facing=facing)
    title, verdict, text = entry or ("", "", "")
    log(play, play.state.fighters[name], Moved("landing.stay", title, verdict, text, path=path))


@saved("disembark")
@dataclass(frozen=True)
class Disembark(Command):
    """With no spot, the fighter takes the handiest."""

    fighter: str
    to: Spot | None = None

    def plan(self, state: Skirmish) -> tuple[Craft, Spot]:
        fighter = state.own_fighter(self.fighter)
        if fighter.place != "aboard":
            raise Refused(f"{fighter.name} is not aboard a craft.")
        craft = _open_craft(state, fighter.craft, "getting out")
        reach = inches(state.rules.landing.reach)
        if fighter.action == "boarded":
            raise Refused(f"{fighter.name} has only just boarded.")
        if (spot := self.to or way_out(state, craft, fighter)) is None:
            raise Refused(f"There is no free spot within {reach} of {craft.name} to walk to.")
        if not within_reach(state, craft, fighter, spot):
            raise Refused(f"Passengers get out within {reach} of the hull.")
        check_spot(state, fighter, spot)
        _path(state, craft, fighter, spot)
        return craft, spot

    def check(self, state: Skirmish) -> None:
        self.plan(state)

    def run(self, play: Play) -> None:
        craft, spot = self.plan(play.state)
        text = f"Leaves {craft.name}, and may act this turn"
        _get_out(play, craft, self.fighter, spot, self.fighter, "Gets out", text)


@saved("unload")
@dataclass(frozen=True)
class Unload(Command):
    """Everyone who can gets out, on the handiest spots."""

    craft: str

    def check(self, state: Skirmish) -> None:
        _open_craft(state, self.craft, "getting out")
        reasons = [Disembark(each.name).refusal(state) for each in state.aboard(self.craft)]
        if None not in reasons:
            raise Refused(reasons[0] if reasons else f"No one is aboard {self.craft}.")

    def run(self, play: Play) -> None:
        craft, out = play.state.craft[self.craft], []
        for fighter in play.state.aboard(craft.name):
            if Disembark(fighter.name).refusal(play.state) is None:
                _get_out(play, craft, fighter.name, Disembark(fighter.name).plan(play.state)[1])
                out.append(fighter.name)
        text = f"{listed(out)} may act this turn"
        log(play, craft, Event("landing.stay", craft.name, f"{len(out)} out", text))


@saved("board")
@dataclass(frozen=True)
class Board(Command):
    fighter: str
    ship: str

    def check(self, state: Skirmish) -> None:
        fighter, ship = state.own_fighter(self.fighter), _open_craft(state, self.ship, "boarding")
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
        fighter, ship = play.state.fighters[self.fighter], play.state.craft[self.ship]
        path = _path(play.state, ship, fighter, fighter.at)[::-1]
        change(play, fighter.name, pinned=False, hidden=False, overwatch=False)
        change(play, fighter.name, place="aboard", craft=ship.name, action="boarded")
        text = f"Climbs into {ship.name}"
        log(play, fighter, Moved("landing.stay", fighter.name, "Boards", text, path=path))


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
    ship = play.state.craft[name]
    rescued = [each.name for each in play.state.aboard(name) if not each.reinforcement]
    change(play, name, stage="homebound", rolls=0)
    text = "Heads home, and can be called again from there"
    log(play, ship, TookOff(rule, name, "Lifts off", text, "away", at=ship.at))
    for fighter in rescued:
        change(play, fighter, place="extracted", craft="")
    if rescued:
        verdict, text = f"{count(len(rescued), 'fighter')} out", f"{listed(rescued)} got away"
        log(play, ship, Extracted("extraction", "Extraction", verdict, text, "good"))
