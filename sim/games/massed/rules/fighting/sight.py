"""Which stands see, reach and touch which."""

from functools import lru_cache
from itertools import accumulate

import numpy as np

from sim.games.massed.rules.field import Field
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Unit
from sim.table.rays import distances
from sim.table.shapes import TOUCH, Floats
from sim.table.terrain import Point

Contact = tuple[tuple[str, int], tuple[str, int]]  # a stand of each side, by unit and number


def seen_between(field: Field, starts: Floats, ends: Floats) -> Floats:
    """The distances, or infinity where something is in the way."""
    return np.where(field.screens.clear(starts, ends), distances(starts, ends), np.inf)


class Lines:
    """From every stand of the first side, in rows, to every one of the second. Losses do not change it."""

    def __init__(self, state: Massed) -> None:
        self.first: dict[str, int] = {}
        places: tuple[list[Point], list[Point]] = [], []
        for unit in state.units.values():
            self.first[unit.name] = len(places[unit.side])
            places[unit.side].extend(each.at for each in unit.stands)
        self.seen = seen_between(state.field, *(np.array(each, float).reshape(-1, 2) for each in places))

    def indices(self, unit: Unit) -> list[int]:
        first = self.first[unit.name]
        return [first + number for number in unit.numbers]


@lru_cache(16)
def _shelf(scenario: object, places: tuple[Point, ...]) -> list[Lines]:
    """Where the lines are kept for as long as no stand moves."""
    return []


def _lines(state: Massed) -> Lines:
    def find() -> Lines:
        places = tuple([stand.at for unit in state.units.values() for stand in unit.stands])
        if not (shelf := _shelf(state.scenario, places)):
            shelf.append(Lines(state))
        return shelf[0]

    return state.known("lines", find)


def ranges(state: Massed, unit: Unit, target: Unit) -> Floats:
    """From each stand of a unit, in rows, to each of an enemy's: infinite where it is out of sight."""
    lines = _lines(state)
    seen = lines.seen.T if unit.side else lines.seen
    return seen.take(lines.indices(unit), 0).take(lines.indices(target), 1)


def nearest_seen(state: Massed, unit: Unit, targets: list[Unit]) -> Floats:
    """From each stand of a unit, in rows, to the nearest that it sees of each target."""
    lines = _lines(state)
    seen = (lines.seen.T if unit.side else lines.seen).take(lines.indices(unit), 0)
    columns = [index for each in targets for index in lines.indices(each)]
    firsts = list(accumulate((each.models for each in targets), initial=0))[:-1]
    return np.minimum.reduceat(seen.take(columns, 1), firsts, 1) if targets else seen[:, :0]


def contacts(state: Massed) -> list[Contact]:
    """The nearest first."""
    rules, found = state.rules, []
    reach = rules.massed.contact + TOUCH
    near = reach + 2 * max(rules.massed.stand_radius, rules.massed.vehicle_radius)
    enemies = [(each, *each.bounds) for each in state.deployed(1)]
    for unit in state.deployed(0):
        west, south, east, north = unit.bounds
        for foe, left, bottom, right, top in enemies:
            if bottom - near > north or top + near < south or left - near > east or right + near < west:
                continue
            between = gaps(rules, unit, foe).round(6)
            for one, other in np.argwhere(between <= reach).tolist():
                found.append(
                    (between[one, other], ((unit.name, unit.numbers[one]), (foe.name, foe.numbers[other])))
                )
    return [pair for _, pair in sorted(found)]


def gaps(rules: Rules, unit: Unit, other: Unit) -> Floats:
    """From the edge of each stand of one unit, in rows, to that of each of another."""
    return np.asarray(distances(unit.points, other.points) - unit.radii(rules)[:, None] - other.radii(rules))


def engagements(state: Massed) -> dict[str, set[str]]:
    """The enemies that each unit in close combat is fighting."""

    def find() -> dict[str, set[str]]:
        found: dict[str, set[str]] = {}
        for (one, _), (other, _) in contacts(state):
            found.setdefault(one, set()).add(other)
            found.setdefault(other, set()).add(one)
        return found

    return state.known("engagements", find)
