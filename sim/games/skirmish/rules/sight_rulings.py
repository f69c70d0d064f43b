"""The referee's word on what a fighter sees, which stands in place of the drawing for one shot."""

from dataclasses import dataclass
from typing import Literal

from sim.saved import saved
from sim.table.terrain import Spot

Ruled = Literal["none", "partial", "full", "unseen"]  # the target's cover, or that it cannot be seen


@saved("sight-ruling")
@dataclass(frozen=True)
class SightRuling:
    """It lapses when the shooter fires, when either model moves, and when the turn ends."""

    shooter: str
    target: str
    cover: Ruled
    eye: Spot  # where the two stood
    at: Spot
    turn: int
    shots: int  # that the shooter had fired this turn
