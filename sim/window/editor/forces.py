"""The class from which each game's part of the editor is made."""

from sim.window.editor.hooks import Hooks
from sim.window.editor.work import Work


class Forces(Hooks):
    """A game's hooks, with the work that they read and change."""

    def __init__(self, work: Work) -> None:
        self.work = work
