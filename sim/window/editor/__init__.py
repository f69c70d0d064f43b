"""The scenario editor. A game that it can edit has a module here, with a `Forces`."""

from importlib.util import find_spec

from sim.files.editing import no_terrain


def why_not(game: str) -> str | None:
    return None if find_spec(f"{__name__}.{game}") else no_terrain(game)
