"""Which stands see, reach and touch which."""

from functools import cached_property, lru_cache
from itertools import accumulate

import numpy as np

from sim.massed.field import Field
from sim.massed.state import Massed
from sim.massed.units import Unit
from sim.table.rays import distances
from sim.table.shapes import TOUCH, Floats
from sim.table.terrain import Point

Contact = tuple[tuple[str, int], tuple[str, int]]  # a stand of each side, by unit and number


class Lines:
    """From every stand of the first side, in rows, to every one of the second. Losses do not change it."""

    def __init__(self, state: Massed) -> None:
        self.field: Field = state.field
        self.contact = state.rules.length("massed.contact")
        armies = state.army(0), state.army(1)
        self.stands = [[(unit.name, n) for unit in army for n in range(len(unit.stands))] for army in armies]
        self.first = {
            unit.name: first
            for army in armies
            for unit, first in zip(
                army, accumulate((len(each.stands) for each in army), initial=0), strict=False
            )
        }
        stands = [[stand for unit in army for stand in unit.stands] for army in armies]
        self.points = [np.array([each.at for each in side], float).reshape(-1, 2) for side in stands]
        self.radii = [np.array([each.profile.radius(state.rules) for each in side], float) for side in stands]
        self.apart = distances(*self.points)

    @cached_property
    def seen(self) -> Floats:
        """The distance, or infinity where something is in the way."""
        return np.where(self.field.screens.clear(*self.points), self.apart, np.inf)

    @cached_property
    def touching(self) -> list[Contact]:
        """The nearest first."""
        gaps = self.apart - self.radii[0][:, None] - self.radii[1]
        rows, columns = (gaps <= self.contact + TOUCH).nonzero()
        order = np.argsort(gaps[rows, columns].round(6), kind="stable")
        return [(self.stands[0][rows[each]], self.stands[1][columns[each]]) for each in order]

    def indices(self, unit: Unit) -> list[int]:
        return [self.first[unit.name] + number for number in unit.numbers]


@lru_cache(16)
def _shelf(scenario: object, places: tuple[Point, ...]) -> list[Lines]:
    """Where the lines are kept for as long as no stand moves."""
    return []


def _lines(state: Massed) -> Lines:
    if not (shelf := _shelf(state.scenario, state.places)):
        shelf.append(Lines(state))
    return shelf[0]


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
    units = state.units
    return [
        pair for pair in _lines(state).touching if all(number in units[name].numbers for name, number in pair)
    ]


def engagements(state: Massed) -> dict[str, set[str]]:
    """The enemies that each unit in close combat is fighting."""
    found: dict[str, set[str]] = {}
    for (one, _), (other, _) in contacts(state):
        found.setdefault(one, set()).add(other)
        found.setdefault(other, set()).add(one)
    return found
