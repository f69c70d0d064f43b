"""The editor's part for a skirmish."""

from sim.games.skirmish.editor.gangs import Forces

__all__ = ["Forces"]
