"""The referee's hand: move or change any unit, at any decision."""

from dataclasses import dataclass, replace
from typing import Any, get_args

from sim.engine.events import Event
from sim.engine.rolling import on
from sim.errors import Refused
from sim.games.massed.rules.fighting.suppression import in_use
from sim.games.massed.rules.movement.formation import reformed
from sim.games.massed.rules.placing import misplaced
from sim.games.massed.rules.state import Command, Massed, Play, change
from sim.games.massed.rules.turn.morale import made_to_fall_back
from sim.games.massed.rules.units import Order, Unit
from sim.saved import saved
from sim.table.terrain import Point
from sim.words import listed

EVERY_ORDER: tuple[Order, ...] = get_args(Order)
MOST_COUNTERS = 20
YES_OR_NO = ("pinned", "acted", "broken")


def _unit(state: Massed, name: str) -> Unit:
    if state.result:
        raise Refused("The game is over.")
    return state.unit(name)


@saved("massed.place")
@dataclass(frozen=True)
class Place(Command):
    """Put a unit, in its ranks, anywhere that it fits."""

    unit: str
    to: Point

    def placed(self, state: Massed) -> Unit:
        unit = _unit(state, self.unit)
        return unit.at(reformed(unit.points, unit.radii(state.rules).max(), self.to, unit.facing, unit.ranks))

    def check(self, state: Massed) -> None:
        others = [each for each in state.on_table if each.name != self.unit]
        if reason := misplaced(state.table, state.rules, self.placed(state), others):
            raise Refused(reason)

    def run(self, play: Play) -> None:
        unit = change(play, self.unit, stands=self.placed(play.state).stands)
        text = f"Puts {unit.name} at {self.to[0]:.1f}, {self.to[1]:.1f}"
        play.emit(on(unit, Event("referee", "Referee", "Moves", text, "away")))


def adjustable(state: Massed, unit: Unit) -> dict[str, tuple[int, int, int]]:
    """What `Change` can set on a unit: each with its value, least and most."""
    suppression = {"counters": (unit.counters, 0, MOST_COUNTERS), "pinned": (unit.may_act is False, 0, 1)}
    return {
        "stands": (unit.models, 1, len(unit.stands)),
        "order": (EVERY_ORDER.index(unit.order), 0, len(EVERY_ORDER) - 1),
        **(suppression if in_use(state.rules) else {}),
        "acted": (state.phase in unit.done, 0, 1),
        "broken": (unit.broken, 0, 1),
    }


def worded(what: str, value: int) -> str:
    return (
        EVERY_ORDER[value] if what == "order" else ("no", "yes")[value] if what in YES_OR_NO else str(value)
    )


@saved("massed.change")
@dataclass(frozen=True)
class Change(Command):
    unit: str
    what: str
    value: int

    def check(self, state: Massed) -> None:
        known = adjustable(state, unit := _unit(state, self.unit))
        if self.what not in known:
            raise Refused(f"The referee can change {listed(known)} on {self.unit}.")
        _, least, most = known[self.what]
        if not least <= self.value <= most:
            raise Refused(f"{self.unit}'s {self.what} runs from {least} to {most}.")
        if self.what == "stands" and self.value > unit.models:
            others = [each for each in state.on_table if each is not unit]
            if reason := misplaced(
                state.table, state.rules, replace(unit, **self._changes(state, unit)), others
            ):
                raise Refused(f"A stand comes back where it fell, and cannot. {reason}")

    def run(self, play: Play) -> None:
        unit = change(play, self.unit, **self._changes(play.state, play.state.units[self.unit]))
        text = f"Sets {unit.name}'s {self.what} to {worded(self.what, self.value)}"
        play.emit(on(unit, Event("referee", "Referee", "Changes", text, "away")))

    def _changes(self, state: Massed, unit: Unit) -> dict[str, Any]:
        value, steady = self.value, {"shaken": 0, "broken": False}
        match self.what:
            case "stands":
                kept = sorted(range(len(unit.stands)), key=lambda number: unit.stands[number].lost)[:value]
                return {
                    "stands": tuple(replace(each, lost=n not in kept) for n, each in enumerate(unit.stands))
                }
            case "order" if EVERY_ORDER[value] == "fall back":
                return made_to_fall_back(state)
            case "order":
                return {"order": EVERY_ORDER[value], **steady}
            case "broken":
                return (
                    {"broken": True, **made_to_fall_back(state)} if value else {"order": "advance", **steady}
                )
            case "pinned":
                return {"may_act": False if value else None}
            case "acted":
                return {
                    "done": (*(each for each in unit.done if each != state.phase), *[state.phase] * value)
                }
        return {"counters": value}
