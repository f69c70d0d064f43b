"""Who did the harm in a game, for its last panel and its report."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import singledispatch

from sim.engine.battle import Tally
from sim.engine.events import Event


@singledispatch
def is_wounding_hit(event: Event) -> bool:
    """Whether the event's actor wounded its target. A game that counts such hits registers its event."""
    return False


def wounding_hits(events: Iterable[Event], tallies: Sequence[Tally], side: int) -> dict[str, int]:
    """How often each of a side's models and support weapons wounded an enemy, the most first."""
    enemies = {each.name for each in tallies[1 - side].roster}
    hits = (each for each in events if is_wounding_hit(each) and each.target in enemies)
    return dict(Counter(hit.actor for hit in hits if hit.actor and hit.actor not in enemies).most_common())
