"""Whether a unit can stand somewhere, for a scenario's file and for the referee."""

from collections.abc import Sequence

import numpy as np
import shapely

from sim.errors import Refused
from sim.games.massed.rules.field import field_of
from sim.games.massed.rules.fighting.sight import gaps
from sim.games.massed.rules.movement.formation import stragglers
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.units import Unit
from sim.table.shapes import TOUCH
from sim.table.table import Table
from sim.words import centimetres


def check_place(table: Table, rules: Rules, unit: Unit, others: Sequence[Unit]) -> None:
    """Refuse a unit that is off the table, in terrain, on other stands or out of coherency."""
    field = field_of(table, rules)
    for stand, radius in zip(unit.alive, unit.radii(rules), strict=True):
        where = f"A stand of {unit.name}, at [{stand.at[0]:.4g}, {stand.at[1]:.4g}],"
        if not table.holds(stand.at):
            raise Refused(f"{where} is off the table.")
        if shapely.intersects_xy(field.walls(radius), *stand.at):
            piece = min(field.solids, key=lambda each: each.shape.distance(shapely.Point(stand.at)))
            raise Refused(f"{where} is in {piece.name}.")
    for other in (unit, *others):
        overlapping = gaps(rules, unit, other) < -TOUCH
        if other is unit and np.triu(overlapping, 1).any():
            raise Refused(f"Two stands of {unit.name} overlap.")
        if other is not unit and overlapping.any():
            raise Refused(f"{unit.name} overlaps {other.name}.")
    if stragglers(rules, unit.points):
        most = centimetres(rules.massed.coherency)
        raise Refused(f"Each stand of {unit.name} must be within {most} of another.")
