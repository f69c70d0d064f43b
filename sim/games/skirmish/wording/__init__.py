"""The words of a skirmish's log."""

from sim.games.skirmish.wording import fighting, ground, postgame, shooting, support  # noqa: F401 (they register their words)
from sim.games.skirmish.wording.lines import line_for

__all__ = ["line_for"]
