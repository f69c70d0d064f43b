"""One landing or one strike on a scenario's table, outside any game."""

from dataclasses import dataclass, replace

from sim.dice.sources import Dice
from sim.engine.battle import Scenario
from sim.engine.game import Outcome
from sim.games.skirmish.game import SKIRMISH
from sim.games.skirmish.rules.kit import SupportWeapon
from sim.games.skirmish.rules.landing.landing import ChooseLZ, Land
from sim.games.skirmish.rules.models import HQ, Craft, Side
from sim.games.skirmish.rules.placing import on_top
from sim.games.skirmish.rules.state import Command, Play, Skirmish
from sim.games.skirmish.rules.strikes.strikes import strike
from sim.table.terrain import Point, Spot


def trial_state(
    scenario: Scenario, ld: int | None = None, targeting: int | None = None
) -> tuple[Skirmish, Craft]:
    """The table with the first side's first ship aloft, and that ship. What the scenario lacks is stock."""
    state = Skirmish.of(scenario)
    first = state.sides[0] if state.sides else Side("First side", None)
    hq = first.hq or HQ.stock(state.rules)
    first = replace(first, hq=hq if targeting is None else replace(hq, targeting=targeting))
    ship = next((each for each in state.fleet(0) if each.kind == "ship"), Craft.stock_ship(state.rules))
    ship = replace(ship, stage="aloft", ld=ship.ld if ld is None else ld)
    return replace(state, sides=(first, *state.sides[1:]), craft={**state.craft, ship.name: ship}), ship


def trial_landing(
    state: Skirmish, ship: Craft, lz: Point | Spot, stunts: tuple[str, ...], dice: Dice
) -> Outcome[Skirmish]:
    """Everything up to the passengers' getting out."""
    return SKIRMISH.apply(replace(state, stack=(ChooseLZ(ship.name),)), Land(lz, stunts), dice)


@dataclass(frozen=True)
class _Strike(Command):
    weapon: SupportWeapon
    aim: Point
    heading: float

    def check(self, state: Skirmish) -> None:
        on_top(state, self.aim)

    def run(self, play: Play) -> None:
        strike(play, self.weapon, self.aim, self.heading)


def trial_strike(
    state: Skirmish, weapon: SupportWeapon, aim: Point, dice: Dice, heading: float = 0
) -> Outcome[Skirmish]:
    """With no comms, travel or ammo roll."""
    return SKIRMISH.apply(state, _Strike(weapon, aim, heading), dice)
