"""The referee's hand: move or change any unit, at any decision."""

from dataclasses import dataclass
from typing import NamedTuple, get_args

from sim.engine.rolling import on
from sim.errors import Refused, refusal
from sim.frozen import replace
from sim.games.massed.rules.events import Changed, Placed
from sim.games.massed.rules.fighting.suppression import in_use
from sim.games.massed.rules.movement.formation import reformed
from sim.games.massed.rules.placing import check_place
from sim.games.massed.rules.state import Command, Massed, Play, having_gone, put
from sim.games.massed.rules.turn.morale import made_to_fall_back, steadied
from sim.games.massed.rules.units import Order, Unit
from sim.saved import saved
from sim.table.terrain import Point
from sim.words import listed

EVERY_ORDER: tuple[Order, ...] = get_args(Order)
MOST_COUNTERS = 20


def _unit(state: Massed, name: str) -> Unit:
    if state.result:
        raise Refused("The game is over.")
    return state.unit(name)


@saved("massed.place")
@dataclass(frozen=True)
class PlaceUnit(Command):
    """Put a unit, in its ranks, anywhere that it fits."""

    unit: str
    to: Point

    def placed(self, state: Massed) -> Unit:
        unit = _unit(state, self.unit)
        return unit.at(reformed(unit.points, unit.radii(state.rules).max(), self.to, unit.facing, unit.ranks))

    def check(self, state: Massed) -> None:
        others = [each for each in state.on_table if each.name != self.unit]
        check_place(state.table, state.rules, self.placed(state), others)

    def run(self, play: Play) -> None:
        unit = self.placed(play.state)
        put(play, unit)
        play.emit(on(unit, Placed("referee", to=self.to)))


class Dial(NamedTuple):
    value: int
    least: int
    most: int


def adjustable(state: Massed, unit: Unit) -> dict[str, Dial]:
    """What `Change` can set on a unit."""
    dials = {
        "stands": Dial(unit.models, 1, len(unit.stands)),
        "order": Dial(EVERY_ORDER.index(unit.order), 0, len(EVERY_ORDER) - 1),
    }
    if in_use(state.rules):
        dials["counters"] = Dial(unit.counters, 0, MOST_COUNTERS)
        dials["pinned"] = Dial(unit.may_act is False, 0, 1)
    dials["acted"] = Dial(state.phase in unit.done, 0, 1)
    dials["broken"] = Dial(unit.broken, 0, 1)
    return dials


@saved("massed.change")
@dataclass(frozen=True)
class Change(Command):
    unit: str
    what: str
    value: int

    def check(self, state: Massed) -> None:
        unit = _unit(state, self.unit)
        known = adjustable(state, unit)
        if self.what not in known:
            raise Refused(f"The referee can change {listed(known)} on {self.unit}.")
        _, least, most = known[self.what]
        if not least <= self.value <= most:
            raise Refused(f"{self.unit}'s {self.what} runs from {least} to {most}.")
        if self.what == "stands" and self.value > unit.models:
            others = [each for each in state.on_table if each is not unit]
            if reason := refusal(check_place, state.table, state.rules, self._applied(state), others):
                raise Refused(f"A stand comes back where it fell, and cannot. {reason}")

    def run(self, play: Play) -> None:
        unit = self._applied(play.state)
        put(play, unit)
        play.emit(on(unit, Changed("referee", what=self.what, value=self.value)))

    def _applied(self, state: Massed) -> Unit:
        """The unit as it would be afterwards."""
        unit = state.units[self.unit]
        match self.what:
            case "stands":
                standing_first = sorted(range(len(unit.stands)), key=lambda number: unit.stands[number].lost)
                kept = standing_first[: self.value]
                stands = (replace(each, lost=number not in kept) for number, each in enumerate(unit.stands))
                return replace(unit, stands=tuple(stands))
            case "order" if EVERY_ORDER[self.value] == "fall back":
                return made_to_fall_back(state, unit)
            case "order":
                return replace(steadied(unit), order=EVERY_ORDER[self.value])
            case "broken" if self.value:
                return replace(made_to_fall_back(state, unit), broken=True)
            case "broken":
                return steadied(unit)
            case "pinned":
                return replace(unit, may_act=False if self.value else None)
            case "acted" if self.value:
                return having_gone(state, unit)
            case "acted":
                return replace(unit, done=tuple(each for each in unit.done if each != state.phase))
        return replace(unit, counters=self.value, fresh=min(unit.fresh, self.value))
