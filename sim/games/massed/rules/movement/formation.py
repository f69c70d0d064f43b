"""The ranks that a unit forms."""

import math

import numpy as np

from sim.dice.limits import Amount
from sim.engine.rulebook import rule
from sim.games.massed.rules.settings import Rules
from sim.table.rays import distances
from sim.table.shapes import TOUCH, Floats
from sim.table.terrain import Point

GAP = 1  # between neighbours' edges


def axes(facing: float) -> Floats:
    """Two rows: the way to a unit's right, and the way ahead."""
    sin = math.sin(math.radians(facing))
    cos = math.cos(math.radians(facing))
    return np.array([[cos, -sin], [sin, cos]])


def files_of(stands: int, ranks: int) -> int:
    return math.ceil(stands / max(1, ranks))


def ranked(stands: int, radius: float, centre: Point, facing: float, ranks: int) -> Floats:
    """The places, front rank first and each from the left. Their mean is the centre."""
    files = files_of(stands, ranks)
    places = []
    for rank, first in enumerate(range(0, stands, files)):
        wide = min(files, stands - first)
        places += [(file - (wide - 1) / 2, -rank) for file in range(wide)]
    grid = np.array(places, float) * (2 * radius + GAP)
    return np.asarray((grid - grid.mean(0)) @ axes(facing) + centre)


def reformed(points: Floats, radius: float, centre: Point, facing: float, ranks: int) -> Floats:
    """A place in the ranks for each stand, chosen so that they do not cross on the way."""
    places = ranked(len(points), radius, centre, facing, ranks)
    files = files_of(len(points), ranks)
    across, ahead = (axes(facing) @ points.T).round(3)
    front_first = np.argsort(-ahead, kind="stable").tolist()
    rows = (front_first[first : first + files] for first in range(0, len(points), files))
    found = np.empty_like(places)
    found[[index for row in rows for index in sorted(row, key=across.__getitem__)]] = places
    return found


@rule("massed.coherency")
def stragglers(rules: Rules, points: Floats) -> Amount:
    """How many stands are out of coherency, given a row of x and y for each."""
    if len(points) < 2:
        return 0
    apart = distances(points, points)
    np.fill_diagonal(apart, np.inf)
    return int((apart.min(1) > rules.massed.coherency + TOUCH).sum())
