"""The exact odds of suppression, outside any game."""

from dataclasses import dataclass

from sim.engine import battle
from sim.errors import BadInput
from sim.files import given
from sim.games.massed.rules.fighting.suppression import Target, penalty, pressure
from sim.games.massed.rules.scenario import Scenario
from sim.games.massed.rules.units import STOCK_RULES
from sim.table.table import Table

BARE = Scenario(name="Bare table", table=Table(120, 120), rules=STOCK_RULES)
MOST = 10_000  # models, dice, counters or firers


@dataclass(frozen=True)
class SuppressionOdds:
    """What one attack does to its target, casualties aside."""

    needed: int | None  # dice for a counter, or None when suppression is off
    counted: float  # what the attack's dice are worth toward it
    gained: bool
    counters: int  # afterwards
    may_act: float
    recovers: float  # the chance of having no counter after this turn's end phase
    morale_modifier: int
    keeps: float  # the share of its move and its dice


def suppression_odds(
    scenario: battle.Scenario = BARE,
    *,
    models: int,
    attack_dice: int,
    counters: int = 0,
    fresh: int = 0,
    firers: int = 0,
    armoured: bool = False,
    save_modifier: int = 0,
    morale: int = 4,
) -> SuppressionOdds:
    """What one unit's attack does to a target of that many models, under a massed battle's rules."""
    if not isinstance(scenario, Scenario):
        raise BadInput("The odds of suppression take a massed battle's scenario, or none.")
    rules = scenario.rules
    target = Target(
        models=given.whole("The number of models", models, 1, MOST),
        armoured=bool(armoured),
        counters=given.whole("The number of counters", counters, 0, MOST),
        firers=given.whole("The number of firers", firers, 0, MOST),
        morale=given.whole("Morale", morale, 1, 6),
        fresh=given.whole("The number of fresh counters", fresh, 0, int(counters)),
    )
    dice = given.whole("The number of attack dice", attack_dice, 0, MOST)
    found = pressure(rules, target, [(dice, given.whole("The save modifier", save_modifier, -6, 6))])
    return SuppressionOdds(
        needed=found.needed,
        counted=found.counted,
        gained=found.gained,
        counters=found.counters,
        may_act=float(found.may_act),
        recovers=float(found.recovers),
        morale_modifier=sum(each.value for each in penalty(rules, found.counters)),
        keeps=float(found.keeps),
    )
