"""Making one check many times over, in a single throw."""

from sim.dice.rolls import Check, Cup
from sim.dice.sources import Faces


def roll_pool(cup: Cup, rule: str, check: Check, times: int) -> tuple[Faces, int]:
    """Every face rolled, and how many of the checks passed. Each check takes its dice in turn."""
    faces = cup.roll(rule, times * check.dice, check.sides, needs=check)
    throws = (faces[each * check.dice : (each + 1) * check.dice] for each in range(times))
    return faces, sum(map(check.passes, throws))
