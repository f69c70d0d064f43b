"""A massed battle as its file sets it up."""

from dataclasses import dataclass

from sim.engine import battle
from sim.games.massed.rules.settings import Rules
from sim.games.massed.rules.units import Side, Unit
from sim.saved import saved
from sim.table.table import Table
from sim.table.terrain import Point


@saved("massed.objective")
@dataclass(frozen=True)
class Objective:
    name: str
    at: Point
    points: int = 1  # each turn


@saved("massed.scenario")
@dataclass(frozen=True, eq=False, kw_only=True)
class Scenario(battle.Scenario):
    game = "massed"
    rules: Rules
    table: Table
    sides: tuple[Side, ...] = ()
    units: tuple[Unit, ...] = ()
    objectives: tuple[Objective, ...] = ()
