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

    def drawn(self, *formats: str, light: bool = False) -> list[bytes]:
        """The figure as a file of each format: png, jpg or svg."""
        from sim.games.skirmish.draw.sheets.layouts import drawn

        return drawn(self, formats, light)
