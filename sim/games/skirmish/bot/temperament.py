"""The weights that set one bot apart from another. A fighter taken out is worth 1."""

from typing import NamedTuple


class Temperament(NamedTuple):
    caution: float  # how much the enemy's fire, and a bad landing, count against a spot
    haste: float  # the worth of an inch toward the objective
    fury: float  # how much winning a fight counts, where losing it counts 1
    friendly_fire: float  # the greatest chance of hitting one of its own that it accepts in a strike


TEMPERAMENTS = {
    "cautious": Temperament(caution=1.0, haste=0.016, fury=0.6, friendly_fire=0.015),
    "steady": Temperament(caution=0.45, haste=0.02, fury=1.0, friendly_fire=0.07),
    "reckless": Temperament(caution=0.1, haste=0.045, fury=2.0, friendly_fire=0.15),
}
