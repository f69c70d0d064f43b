"""Which models a scattered marker covers together, exactly.

The rims of the places from which it reaches each model cut a circle of scatter into arcs. All of one arc
covers the same models, so one point stands for it.
"""

from math import tau
from typing import NamedTuple

import numpy as np

from sim.table.blasts import Danger, covered_from, danger_shares, rims
from sim.table.kept import kept
from sim.table.scatter import half_angles, seen_from, tidy
from sim.table.shapes import Array, Floats
from sim.table.spread import Spread
from sim.table.table import Table
from sim.table.terrain import Point, Spot

# Of the way along an arc. Its middle is often just where it touches a rim without crossing.
OFF_CENTRE = 2**0.5 - 1


class Cover(NamedTuple):
    """Places where a marker may rest. Each is a column, and each model a row."""

    wholly: Array
    at_all: Array
    inches: Array  # that the dice come to for each place
    share: Floats  # of the scatters of that distance


@kept(1)
def cover(table: Table, dangers: tuple[Danger, ...], aim: Spot, spread: Spread) -> Cover:
    """The aim itself and every miss that stays on the table. There must be some dangers."""
    if spread.directions:
        x, y, _ = spread.ends(aim)
        inches = np.repeat(spread.radii, spread.directions)
        share = np.full(len(x), 1 / spread.directions)
    else:
        x, y, inches, share = _arcs(table, dangers, spread.centre(aim), spread.radii)
    held = (x >= 0) & (x <= table.width) & (y >= 0) & (y <= table.depth)
    wholly, at_all = covered_from(table, dangers, np.append(aim[0], x[held]), np.append(aim[1], y[held]))
    return Cover(wholly, at_all, np.append(0, inches[held]), np.append(1, share[held]))


def by_distance(found: Cover, values: Array, spread: Spread) -> Floats:
    """Rows of a value at each place, averaged over each whole number of inches."""
    means = np.zeros((len(values), len(spread.distances)))
    inches, first = np.unique(found.inches, return_index=True)
    means[:, inches] = np.add.reduceat(values * found.share, first, axis=1)
    return tidy(means)


def shares_by_distance(
    table: Table, dangers: tuple[Danger, ...], aim: Spot, spread: Spread
) -> tuple[Floats, Floats]:
    """For each model and each inch of scatter, how often a marker covers the whole base, and any of it."""
    if spread.directions or dangers[0].length:
        found = cover(table, dangers, aim, spread)
        return by_distance(found, found.wholly, spread), by_distance(found, found.at_all, spread)
    # Discs taken one at a time need no arcs, and this is the quicker way.
    inches = np.append(0, spread.radii)
    shares = np.zeros((2, len(dangers), len(spread.distances)))
    shares[:, :, inches] = danger_shares(table, dangers, aim, inches, spread.centre(aim))
    return shares[0], shares[1]


def _arcs(
    table: Table, dangers: tuple[Danger, ...], centre: Point, radii: Array
) -> tuple[Floats, Floats, Array, Floats]:
    """A point on each arc, the radius of its circle, and its share of that circle."""
    discs, lines = rims(table, dangers)
    cuts = [
        (np.arange(len(radii)), np.zeros(len(radii))),
        *_disc_cuts(discs, centre, radii),
        *_line_cuts(lines, centre, radii),
    ]
    circle = np.concatenate([circle for circle, _ in cuts])
    angle = np.concatenate([angle for _, angle in cuts]) % tau
    order = np.lexsort((angle, circle))
    circle = circle[order]
    angle = angle[order]
    last_of_circle = np.diff(circle, append=len(radii)) > 0
    arc = np.where(last_of_circle, tau, np.roll(angle, -1)) - angle
    real = arc > 1e-12
    radius = radii[circle[real]]
    on_arc = (angle + OFF_CENTRE * arc)[real]
    return centre[0] + radius * np.cos(on_arc), centre[1] + radius * np.sin(on_arc), radius, arc[real] / tau


def _disc_cuts(discs: Floats, centre: Point, radii: Array) -> list[tuple[Array, Floats]]:
    """The circles that enter a disc and their angles there; then the same for leaving."""
    x = discs[0] - centre[0]
    y = discs[1] - centre[1]
    reach = discs[2]
    away = np.hypot(x, y)
    crosses = (np.abs(away - reach)[:, None] < radii) & (radii < (away + reach)[:, None])
    disc, circle = np.nonzero(crosses)
    half = half_angles(away[disc], radii[circle], reach[disc])
    middle = np.arctan2(y, x)[disc]
    return [(circle, middle - half), (circle, middle + half)]


def _line_cuts(lines: Floats, centre: Point, radii: Array) -> list[tuple[Array, Floats]]:
    """The circles that cross a straight edge and their angles there, for each of the two crossings."""
    off, start, end = seen_from(centre, lines)
    nearest = np.hypot(off, np.clip(0, start, end))
    furthest = np.hypot(off, np.maximum(-start, end))
    edge, circle = np.nonzero((nearest[:, None] - 1e-9 <= radii) & (radii <= furthest[:, None] + 1e-9))
    half = np.sqrt(np.maximum(radii[circle] ** 2 - off[edge] ** 2, 0))
    heading = np.arctan2(lines[3], lines[2])[edge]
    cuts = []
    for along in -half, half:
        on_edge = (start[edge] - 1e-6 <= along) & (along <= end[edge] + 1e-6)
        cuts.append((circle[on_edge], (heading - np.arctan2(off[edge], along))[on_edge]))
    return cuts
