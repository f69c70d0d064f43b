"""A fleet action as its file sets it up."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from sim.engine import battle
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import DESIGNS, Design, Ship, Side, Site
from sim.saved import saved

DEPTH = 9
DEEPEST = 16


@saved("fleet.objective")
@dataclass(frozen=True)
class Objective:
    kind: Literal["battle", "evacuate", "prize"] = "battle"
    side: int = 0  # that must do it
    people: int = 0
    ship: str = ""
    home: int = 0  # the SU that the prize must reach


@saved("fleet.scenario")
@dataclass(frozen=True, eq=False, kw_only=True)
class Scenario(battle.Scenario):
    game = "fleet"
    rules: Rules
    sides: tuple[Side, ...] = ()
    planet: str = ""
    depth: int = DEPTH  # the farthest SU
    battles: int = 1
    followed: bool = False  # by another fleet action of its campaign, so that it ends with its first battle
    ships: tuple[Ship, ...] = ()
    sites: tuple[Site, ...] = ()
    wing: Design = DESIGNS["wing"]  # what carriers launch
    designs: Mapping[str, Design] = field(default_factory=DESIGNS.copy)  # all that it knows of
    objective: Objective = field(default_factory=Objective)  # of the last battle
