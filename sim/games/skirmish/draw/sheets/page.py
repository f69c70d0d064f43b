"""What a figure is to show."""

from dataclasses import dataclass

from sim.games.skirmish.draw.lab_map import Scene
from sim.games.skirmish.lab.stunts import Ranked


@dataclass(frozen=True, eq=False)
class Page:
    """One scene is a map, two are a comparison, and one with a ranking is the stunt table."""

    scenes: tuple[Scene, ...]
    names: tuple[str, ...] = ()  # of the scenes' set-ups
    ranking: tuple[Ranked, ...] = ()
