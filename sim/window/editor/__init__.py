"""The scenario editor. A game that it can edit has a module here, with a `Forces`."""

from importlib.util import find_spec

from sim.games import GAMES


def why_not(game: str) -> str | None:
    if find_spec(f"{__name__}.{game}"):
        return None
    return f"A {GAMES[game].lower()} has no terrain for the editor. Copy its file, and change that as text."
