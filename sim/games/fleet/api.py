"""The exact odds of a ram, outside any game."""

from dataclasses import dataclass

from sim.engine import battle
from sim.errors import BadInput
from sim.files import given
from sim.games.fleet.odds import collision_odds
from sim.games.fleet.rules.scenario import Scenario
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import DESIGNS, STOCK_RULES, Ship

BARE = Scenario(name="Open space", rules=STOCK_RULES)
CLASSES = {design.size: design for design in DESIGNS.values() if design.fighters == 1}


@dataclass(frozen=True)
class Rammed:
    """What a ram does to one of the two ships."""

    damage_dice: int
    critical_rolls: int  # besides the one for 0 hull
    explodes: float
    zero_hull: float


@dataclass(frozen=True)
class RamOdds:
    rammer: Rammed
    target: Rammed


def ram_odds(scenario: battle.Scenario = BARE, *, class_: int, target_class: int) -> RamOdds:
    """What a ram that connects does to two undamaged starships, under a fleet action's rules."""
    if not isinstance(scenario, Scenario):
        raise BadInput("The odds of a ram take a fleet action's scenario, or none.")
    rammer = _ship(scenario, "The rammer's class", class_, side=0)
    target = _ship(scenario, "The target's class", target_class, side=1)
    return RamOdds(_rammed(scenario.rules, rammer, target), _rammed(scenario.rules, target, rammer))


def _ship(scenario: Scenario, what: str, size: int, side: int) -> Ship:
    stock = CLASSES[given.whole(what, size, min(CLASSES), max(CLASSES))]
    design = scenario.designs[stock.name]
    return Ship.new(design.name, side=side, design=design, su=1)


def _rammed(rules: Rules, ship: Ship, other: Ship) -> Rammed:
    found = collision_odds(rules, ship, other)
    return Rammed(
        damage_dice=found.dice,
        critical_rolls=found.rolls,
        explodes=float(found.harm.destroyed),
        zero_hull=float(found.harm.zero_hull),
    )
