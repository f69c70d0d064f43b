"""The library of gangs in the window, and the editor of one."""

from sim.games.skirmish.editor.library.screen import LibraryScreen

__all__ = ["LibraryScreen"]
