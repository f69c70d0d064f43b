"""The editor's part for a skirmish."""

from sim.window.editor.skirmish.gangs import Forces

__all__ = ["Forces"]
