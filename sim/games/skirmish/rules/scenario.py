"""A skirmish as its file sets it up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Literal

import shapely

from sim.engine import battle
from sim.errors import BadInput
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.models import Craft, Fighter, Side
from sim.games.skirmish.rules.settings import Rules
from sim.saved import saved
from sim.table.table import Table
from sim.table.terrain import Spot

SAME_LEVEL = 0.5  # inches by which a floor may differ from a zone's level


@saved("zone")
@dataclass(frozen=True, eq=False)
class Zone:
    name: str
    shape: shapely.Polygon | shapely.MultiPolygon
    level: float | None = None  # None is every level

    @lru_cache(1024)  # noqa: B019 (the window asks for every fighter in every frame)
    def holds(self, at: Spot) -> bool:
        on_level = self.level is None or abs(at[2] - self.level) < SAME_LEVEL
        return on_level and self.shape.intersects(shapely.Point(at[:2]))


@saved("objective")
@dataclass(frozen=True)
class Objective:
    kind: Literal["break", "hold", "extract"] = "break"
    zones: tuple[Zone, ...] = ()  # to hold
    side: int = 0  # that must get out
    fighters: int = 0  # how many of them


@saved("scenario")
@dataclass(frozen=True, eq=False, kw_only=True)
class Scenario(battle.Scenario):
    game = "skirmish"
    rules: Rules
    table: Table
    sides: tuple[Side, ...] = ()  # a game needs two; the first goes first
    fighters: tuple[Fighter, ...] = ()
    craft: tuple[Craft, ...] = ()
    objective: Objective = field(default_factory=Objective)
    deployment: Mapping[int, Zone] = field(default_factory=dict)
    support_weapons: Mapping[str, SupportWeapon] = field(default_factory=dict)  # all that it knows of


def skirmish(scenario: battle.Scenario) -> Scenario:
    """The scenario, if it is a skirmish. Raises BadInput for any other game."""
    if not isinstance(scenario, Scenario):
        raise BadInput(
            f"That is for a skirmish, and {scenario.name} is a scenario of the {scenario.game} game."
        )
    return scenario
