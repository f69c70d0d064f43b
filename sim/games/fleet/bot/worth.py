"""What the bot thinks ships and attacks are worth. The chances are the rules' own; the rest are estimates."""

from dataclasses import dataclass, field
from functools import lru_cache
from math import sqrt
from typing import NamedTuple

from sim.dice.exact import chance_that, chances, sums
from sim.games.fleet.odds import chart_odds
from sim.games.fleet.rules.gunnery import (
    Combatant,
    combatant,
    damage_roll,
    gunnery_check,
    scaled_damage,
    span,
)
from sim.games.fleet.rules.harm import roll_system
from sim.games.fleet.rules.piloting import collision_dice, collision_rolls, ram_check
from sim.games.fleet.rules.scenario import DEEPEST
from sim.games.fleet.rules.settings import Rules
from sim.games.fleet.rules.ships import DESIGNS, FRAME, SURFACE, SYSTEMS, Crew, Design, Quality, Ship

MEAN_D6 = 3.5
YARDSTICK = Ship.new("", 0, DESIGNS["frigate"], su=2)  # the target by which all guns are compared
HULL_AT_ZERO = 12  # what fighting on at 0 hull is worth, in hull points
RAMMING = 8  # what a ram that was sure to put a ship out would add to a ship's punch
CARRIER_PUNCH = 1.2
VITAL = ("engines", "weapons")
ROWS = range(SURFACE, DEEPEST + 1)
ByRow = dict[int, float]


class Temperament(NamedTuple):
    ram_margin: float  # how many times its own loss a ram must cost the enemy
    caution: float  # how much the harm that it risks counts, beside the harm that it does
    gives_up: float  # the share of the enemy's strength below which the battle is lost


TEMPERAMENTS = {
    "cautious": Temperament(ram_margin=6, caution=2.5, gives_up=0.25),
    "steady": Temperament(ram_margin=3, caution=1, gives_up=0.15),
    "reckless": Temperament(ram_margin=1, caution=0.25, gives_up=0),
}


@lru_cache(64)
def knockout(rules: Rules, shaken: bool, larger: bool) -> float:
    """The chance that one critical roll destroys a ship, or costs it its engines or its weapons."""
    results = chart_odds(rules, shaken, larger)
    systems = chances(lambda cup: roll_system(rules, cup))
    vital = chance_that(systems, lambda number: SYSTEMS[number - 1] in VITAL)
    return float(results.get("explodes", 0) + results.get("system", 0) * vital)


@dataclass(eq=False)
class Rating:
    """The figures that like ships share, wherever they are and whatever hull they have left."""

    rules: Rules
    model: Combatant  # at the planet
    blow: float  # the mean damage of a hit, or 0 if it cannot fire
    ram_chance: float
    hits_at_zero: float  # that it can be expected to take once its hull has gone
    punch: float  # the hull points that it takes off the yardstick in a round
    menace: float  # the same, with the threat of a ram
    _chances: dict["Rating", dict[int, ByRow]] = field(default_factory=dict)

    def hit_chances(self, target: "Rating", su: int) -> ByRow:
        """Its chance to hit the target when one of them is at that SU, by the row that the other is in."""
        if target not in self._chances:
            self._chances[target] = _by_rows(_by_range(self.rules, self.model, target.model))
        return self._chances[target][su]


def rating(rules: Rules, ship: Ship) -> Rating:
    return _rating(
        rules, ship.design, ship.fighters, ship.damaged, ship.quality, ship.wounded, ship.wings > 0
    )


@lru_cache(4096)
def _rating(
    rules: Rules,
    design: Design,
    fighters: int,
    damaged: tuple[str, ...],
    quality: Quality,
    wounded: bool,
    carrier: bool,
) -> Rating:
    ship = Ship(
        name="", side=0, design=design, su=0, station=0, hull=0, crew=1, fighters=fighters, damaged=damaged
    )
    model = combatant(rules, ship)
    yardstick = combatant(rules, YARDSTICK)
    blow = mean_damage(rules, model, yardstick) if design.dice and "weapons" not in damaged else 0
    punch = blow * hit_chance(rules, model, yardstick)
    if carrier:
        punch += CARRIER_PUNCH
    # A chart that can never put a ship out still has to give its hull a finite worth.
    hits_at_zero = 1 / max(knockout(rules, FRAME in damaged, False), 0.1)
    menace = punch + RAMMING * knockout(rules, False, True)
    ram_chance = float(ram_check(rules, Crew(design.size, quality, wounded)).chance)
    return Rating(rules, model, blow, ram_chance, hits_at_zero, punch, menace)


@lru_cache(4096)
def mean_damage(rules: Rules, firer: Combatant, target: Combatant) -> float:
    dice, added = damage_roll(rules, firer)
    bonus = sum(each.value for each in added)
    return sum(
        float(chance) * scaled_damage(rules, firer, target, max(0, total + bonus))
        for total, chance in sums(dice).items()
    )


@lru_cache(16384)
def hit_chance(rules: Rules, firer: Combatant, target: Combatant) -> float:
    """For a ship's guns."""
    return float(gunnery_check(rules, firer, target).chance)


@lru_cache(4096)
def _by_range(rules: Rules, firer: Combatant, target: Combatant) -> tuple[float, ...]:
    """The chance to hit at each range, as far as guns reach."""
    return tuple(hit_chance(rules, firer, target._replace(su=su)) for su in range(rules.gunnery.range + 1))


@lru_cache(256)
def _by_rows(by_range: tuple[float, ...]) -> dict[int, ByRow]:
    """The same chances, between any two rows."""
    at_range = dict(enumerate(by_range))
    return {one: {other: at_range.get(span(one, other), 0) for other in ROWS} for one in ROWS}


def fighting_worth(punch: float, hull: int) -> float:
    """Guns times staying power add up across a fleet by their square root."""
    return sqrt(punch * (hull + HULL_AT_ZERO))


@lru_cache(16384)
def collision_share(rules: Rules, size: int, hull: int, shaken: bool, other_size: int) -> float:
    """The share of its worth that a collision can be expected to cost a ship of that class and hull."""
    comes_through = (1 - knockout(rules, shaken, size > other_size)) ** collision_rolls(
        rules, size, other_size
    )
    at_zero_hull = 1 - knockout(rules, shaken, False)
    left = 0.0
    for points, chance in sums(collision_dice(rules, size, other_size)).items():
        kept = fighting_worth(1, max(0, hull - points)) / fighting_worth(1, hull)
        left += float(chance) * (kept if points < hull else kept * at_zero_hull)
    return 1 - comes_through * left
