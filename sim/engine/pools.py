"""Making one check many times over, in a single throw."""

from sim.dice.rolls import Check, Cup, needing
from sim.dice.sources import Faces


def roll_pool(cup: Cup, rule: str, check: Check, times: int) -> tuple[Faces, int]:
    """Every face rolled, and how many of the checks passed. Each check takes its dice in turn."""
    with needing(check):
        faces = cup.roll(rule, times * check.dice, check.sides)
    throws = (faces[each * check.dice : (each + 1) * check.dice] for each in range(times))
    return faces, sum(map(check.passes, throws))
