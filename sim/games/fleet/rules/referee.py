"""The referee's hand: move or change any model, at any decision."""

from dataclasses import dataclass

from sim.engine.rolling import on
from sim.games.fleet.rules.events import Turning
from sim.games.fleet.rules.harm import untangle
from sim.games.fleet.rules.piloting import train
from sim.games.fleet.rules.ships import FRAME, SURFACE, SYSTEMS, Ship, Site, level
from sim.games.fleet.rules.state import Command, Fleet, Play, absent, put
from sim.saved import saved
from sim.words import listed

FLAGS = (*SYSTEMS, FRAME, "powered down", "acted")


class Ruling(Command):
    pass


@saved("fleet.place")
@dataclass(frozen=True)
class Place(Ruling):
    ship: str
    to: int

    def why_not(self, state: Fleet) -> str | None:
        ship = state.ship(self.ship)
        if not SURFACE <= self.to <= state.scenario.depth:
            return f"The map runs from the surface to {state.scenario.depth} SU."
        leader = ship.held_by or (ship.boarding if state.clamped(ship) else "")
        return absent(ship) or (f"{ship.name} goes where {leader} goes." if leader else None)

    def run(self, play: Play) -> None:
        ship = play.state.ships[self.ship]
        put(play, *(each.but(su=self.to) for each in train(play.state, ship)))
        play.emit(
            on(ship, Turning("referee", "Referee", "Moves", f"Puts {ship.name} at {level(self.to)}", "away"))
        )


def adjustable(model: Ship | Site) -> dict[str, tuple[int, int, int]]:
    """What `Change` can set on a model: each with its value, least and most. A flag is 0 or 1."""
    if isinstance(model, Site):
        return {"strength": (model.strength, 0, model.full - model.saved)}
    design = model.design
    return {
        **{each: (each in model.damaged, 0, 1) for each in (*SYSTEMS, FRAME)},
        "powered down": (model.off, 0, 1),
        "acted": (model.piloted or model.fired, 0, 1),
        "hull": (model.hull, 0, design.hull),
        "crew": (model.crew, 0, design.crew),
        **({"wings": (model.wings, 0, design.wings)} if design.wings else {}),
    }


@saved("fleet.change")
@dataclass(frozen=True)
class Change(Ruling):
    model: str
    what: str
    value: int

    def why_not(self, state: Fleet) -> str | None:
        model = state.model(self.model)
        if self.what not in (known := adjustable(model)):
            return f"The referee can change {listed(known)} on {self.model}."
        _, least, most = known[self.what]
        if not least <= self.value <= most:
            return f"{self.model}'s {self.what} runs from {least} to {most}."
        return absent(model) if isinstance(model, Ship) and model.stage != "present" else None

    def run(self, play: Play) -> None:
        model = play.state.model(self.model)
        put(play, self._changed(model) if isinstance(model, Ship) else model.but(strength=self.value))
        untangle(play)
        value = ("no", "yes")[self.value] if self.what in FLAGS else self.value
        what = f"{self.what} damaged" if self.what in (*SYSTEMS, FRAME) else self.what
        play.emit(
            on(model, Turning("referee", "Referee", "Changes", f"{model.name}, {what}: {value}", "away"))
        )

    def _changed(self, ship: Ship) -> Ship:
        what, value, yes = self.what, self.value, bool(self.value)
        if what == "hull":
            fighters = min(ship.design.fighters, value // ship.fighter_hull + 1)
            return ship.but(hull=value, fighters=fighters, wingmen=ship.wingmen[: fighters - 1])
        if what == "acted":
            return ship.but(piloted=yes, fired=yes, rammed=False)
        if what == "powered down":
            return ship.but(off=yes, waking=False)
        if what in FLAGS:
            return ship.but(damaged=(*(each for each in ship.damaged if each != what), *[what] * yes))
        return ship.but(**{what: value})
