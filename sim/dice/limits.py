"""How large a house rule's numbers may be. Each is far above what the stock rules give."""

from dataclasses import dataclass
from typing import Annotated

MOST_DICE = 200  # in one roll
MOST_SIDES = 1000
MOST_ROLLS = 1000  # in one use of a rule
MOST_WAYS = 2_000_000  # that a rule's dice can fall, for exact odds; eight d6 have 1.7 million
MOST_HANDFULS = 250_000  # that one roll can show in any order, for exact odds; 28 d6 have 237,000
LARGEST = 1_000_000_000


@dataclass(frozen=True)
class Bounds:
    low: int
    high: int


COUNT = Bounds(0, MOST_DICE)
ANY = Bounds(-LARGEST, LARGEST)

# A plain int in a rule's result is taken for a count of dice. These are for the numbers that are not.
Amount = Annotated[int, Bounds(0, LARGEST)]
Score = Annotated[int, ANY]
