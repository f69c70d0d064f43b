"""Changing a scenario's text, and leaving the rest of it as it was written."""

from sim.games import GAMES


def no_terrain(game: str) -> str:
    return f"A {GAMES[game].lower()} has no terrain for the editor. Copy its file, and change that as text."
