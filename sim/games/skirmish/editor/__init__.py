"""The editor's part for a skirmish."""

from sim.games.skirmish.editor.panels import Forces

__all__ = ["Forces"]
