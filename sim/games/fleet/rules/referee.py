"""The referee's hand: move or change any model, at any decision."""

from dataclasses import dataclass
from typing import NamedTuple

from sim.engine.rolling import on
from sim.errors import Refused
from sim.frozen import replace
from sim.games.fleet.rules.events import Changed, Repositioned
from sim.games.fleet.rules.ships import FRAME, SYSTEMS, Ship, Site
from sim.games.fleet.rules.state import Command, Fleet, Play, check_exposed, check_on_map, check_present, put
from sim.games.fleet.rules.ties import train, untangle
from sim.saved import saved
from sim.words import listed

BREAKABLE = (*SYSTEMS, FRAME)
FLAGS = (*BREAKABLE, "powered down", "acted")


class Ruling(Command):
    """A command of the referee's, and not of a side's."""


@saved("fleet.place")
@dataclass(frozen=True)
class Reposition(Ruling):
    ship: str
    to: int

    def check_rules(self, state: Fleet) -> None:
        ship = state.ship(self.ship)
        check_on_map(state, self.to)
        check_exposed(ship)
        if ship.held_by or state.clamped(ship):
            raise Refused(f"{ship.name} goes where {ship.held_by or ship.boarding} goes.")

    def run(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        put(play, *(replace(each, su=self.to) for each in train(play.state, ship)))
        play.emit(on(ship, Repositioned("referee")))


class Dial(NamedTuple):
    """Something that the referee can set, from 0 up. A flag is 0 or 1."""

    value: int
    most: int = 1


def adjustable(model: Ship | Site) -> dict[str, Dial]:
    """What `Change` can set on a model."""
    if isinstance(model, Site):
        return {"strength": Dial(model.strength, model.full - model.saved)}
    dials = {each: Dial(each in model.damaged) for each in BREAKABLE}
    dials["powered down"] = Dial(model.off)
    dials["acted"] = Dial(model.piloted or model.fired)
    dials["hull"] = Dial(model.hull, model.design.hull)
    dials["crew"] = Dial(model.crew, model.design.crew)
    if model.design.wings:
        dials["wings"] = Dial(model.wings, model.design.wings)
    return dials


@saved("fleet.change")
@dataclass(frozen=True)
class Change(Ruling):
    model: str
    what: str
    value: int

    def check_rules(self, state: Fleet) -> None:
        model = state.model(self.model)
        dials = adjustable(model)
        if self.what not in dials:
            raise Refused(f"The referee can change {listed(dials)} on {self.model}.")
        most = dials[self.what].most
        if not 0 <= self.value <= most:
            raise Refused(f"{self.model}'s {self.what} runs from 0 to {most}.")
        if isinstance(model, Ship):
            check_present(model)

    def run(self, play: Play) -> None:
        model = play.state.model(self.model)
        put(play, self._changed(model) if isinstance(model, Ship) else replace(model, strength=self.value))
        untangle(play)
        play.emit(on(model, Changed("referee", what=self.what, value=self.value)))

    def _changed(self, ship: Ship) -> Ship:
        yes = bool(self.value)
        match self.what:
            case "hull":
                fighters = ship.fighters_at(self.value)
                return replace(ship, hull=self.value, fighters=fighters, wingmen=ship.wingmen[: fighters - 1])
            case "crew":
                return replace(ship, crew=self.value)
            case "wings":
                return replace(ship, wings=self.value)
            case "acted":
                return replace(ship, piloted=yes, fired=yes, rammed=False)
            case "powered down":
                return replace(ship, off=yes, waking=False)
        others = tuple(each for each in ship.damaged if each != self.what)
        return replace(ship, damaged=(*others, self.what) if yes else others)
