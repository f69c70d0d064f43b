"""Which stands see, reach and touch which."""

from itertools import accumulate

import numpy as np

from sim.games.massed.rules.field import Field
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.state import Massed
from sim.games.massed.rules.units import Unit
from sim.table.kept import kept
from sim.table.rays import distances
from sim.table.shapes import TOUCH, Floats
from sim.table.terrain import Point

Contact = tuple[tuple[str, int], tuple[str, int]]  # a stand of each side, by unit and number
Layout = tuple[tuple[str, int, tuple[Point, ...]], ...]  # each unit's name, side and places


def seen_between(field: Field, starts: Floats, ends: Floats) -> Floats:
    """The distances, or infinity where something is in the way."""
    return np.where(field.screens.clear(starts, ends), distances(starts, ends), np.inf)


class Lines:
    """The lines of sight from every stand to every enemy stand. Losses do not change them."""

    def __init__(self, field: Field, layout: Layout) -> None:
        self.first: dict[str, int] = {}
        places: tuple[list[Point], list[Point]] = [], []
        for name, side, stands in layout:
            self.first[name] = len(places[side])
            places[side].extend(stands)
        starts, ends = (np.array(each, float).reshape(-1, 2) for each in places)
        self.seen = seen_between(field, starts, ends)

    def _indices(self, unit: Unit) -> list[int]:
        first = self.first[unit.name]
        return [first + number for number in unit.numbers]

    def between(self, unit: Unit, targets: list[Unit]) -> Floats:
        seen = self.seen.T if unit.side else self.seen
        columns = [index for each in targets for index in self._indices(each)]
        return seen.take(self._indices(unit), 0).take(columns, 1)


@kept(16)
def _lines_of(field: Field, layout: Layout) -> Lines:
    return Lines(field, layout)


def _lines(state: Massed) -> Lines:
    """They are kept for as long as no stand moves."""
    return _lines_of(state.field, tuple((each.name, each.side, each.places) for each in state.units.values()))


def ranges(state: Massed, unit: Unit, *targets: Unit) -> Floats:
    """The distance from each stand of a unit, in rows, to each of its targets': infinite if out of sight."""
    return state.known("lines", lambda: _lines(state)).between(unit, list(targets))


def nearest_seen(state: Massed, unit: Unit, targets: list[Unit]) -> Floats:
    """The distance from each stand of a unit, in rows, to the nearest that it sees of each target."""
    if not targets:
        return np.empty((unit.models, 0))
    firsts = list(accumulate((each.models for each in targets), initial=0))[:-1]
    return np.minimum.reduceat(ranges(state, unit, *targets), firsts, 1)


def in_contact(state: Massed, unit: Unit, target: Unit) -> int:
    """How many of a unit's stands are in close combat with a target."""
    nearest = gaps(state.rules, unit, target).min(1)
    return int((nearest <= state.rules.massed.contact + TOUCH).sum())


def contacts(state: Massed) -> list[Contact]:
    """Each pair of enemy stands that are in close combat, the nearest first."""
    rules = state.rules
    found = []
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
    """The gap from the edge of each stand of one unit, in rows, to that of each of another."""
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
