"""The dialogs of the screen for a room."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from sim.draw import theme
from sim.engine.history import Entry
from sim.window.column import Column
from sim.window.play.match import Match
from sim.window.play.what_if import WhatIf
from sim.window.shell import Dialog, Shell
from sim.window.widgets import Button, keycap

KEYS = {
    "Page Down": "the next step (or →, or a click)",
    "Page Up": "the step before (or ←)",
    "Space": "play or pause",
    "N": "the next scene",
    "R": "again, from the start",
    "L": "loop",
    "W": "what if?",
    "T": "take over, and play on from here",
    "A": "change the speed",
    "F11": "fill the screen",
}


class Keys(Dialog):
    title = "Showing"

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    def fill(self, column: Column) -> None:
        shell = self.shell
        close = partial(shell.ask, None)
        for key, what in KEYS.items():
            row = column.take(24, 2)
            keycap(column.pen, key, row.midleft)
            column.pen.text(what, (row.left + 110, row.centery), 14, theme.SOFT)
        column.y += 8
        column.buttons(
            Button(shell.home, shell.go_home),
            Button("Quit", shell.quit),
            Button("Resume", close, "Enter", primary=True),
        )
        # A presenter's clicker can send Esc, and has only these to get back with.
        column.ui.key("Page Down", close)
        column.ui.key("Page Up", close)


class WhatIfShown(WhatIf):
    """Its outcome can be played to the room, but never made real."""

    def __init__(
        self,
        shell: Shell,
        match: Match[Any],
        entry: int,
        beat: int,
        play: Callable[[Sequence[Entry[Any]]], object],
    ) -> None:
        super().__init__(shell, match, entry, beat)
        self.play = play

    def _buttons(self) -> list[list[Button]]:
        first, *rest = super()._buttons()
        why_not = self.might.refusal or (None if self.differs else "Nothing has been changed yet.")
        return [[*first, Button("Play it", partial(self.play, self.imagined), "Space", why_not)], *rest]
