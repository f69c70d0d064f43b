"""Keeping the game on disk as it is played, and saying so when that fails."""

from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.draw.pen import Pen
from sim.files.autosaves import AutosaveFile
from sim.files.save import Save
from sim.window.play.saving import Keeper, save_as
from sim.window.shell import Message, Shell
from sim.window.ui import Action
from sim.window.widgets import Button


def _same(one: Save, other: Save) -> bool:
    return (
        one.history.entries is other.history.entries
        and one.pending is other.pending
        and one.players == other.players
        and one.real_dice == other.real_dice
        and one.finished == other.finished
    )


class Autosave:
    """Writes off the frame loop, one at a time, and skips to the newest."""

    def __init__(self, shell: Shell, keeper: Keeper, file: AutosaveFile) -> None:
        self.shell = shell
        self.keeper = keeper
        self.file = file
        self.fault = ""  # why the last write failed
        self._written = keeper.as_save()  # a game that is only looked at needs no file
        self._writing = False
        self._warned = False

    def update(self) -> None:
        if not self._writing and not _same(save := self.keeper.as_save(), self._written):
            self._start(save)

    def write(self) -> None:
        """Though nothing has been played yet."""
        self._start(self.keeper.as_save())

    def leave(self, go: Action) -> None:
        """Go once the game is on disk, or else ask first."""
        self.update()
        self.shell.finish_files()
        # Another window may have continued this game, and removed the file.
        if self.fault or (self.file.path and not self.file.path.exists()):
            self.write()
            self.shell.finish_files()
        if not self.fault or (self.keeper.saved and _same(self.keeper.saved, self._written)):
            go()
            return
        save = Button("Save", partial(save_as, self.shell, self.keeper))
        again = Button("Try again", partial(self.leave, go), "Enter", primary=True)
        self.shell.ask(Message("The game is not saved", self.fault, Button("Leave anyway", go), save, again))

    def draw_fault(self, pen: Pen, table: FRect) -> None:
        if self.fault:
            strip = FRect(table.left, table.top, table.width, 28)
            pen.box(strip, theme.mix(theme.BACKDROP, theme.HIT, 0.45))
            text = f"Not autosaved. {self.fault.removeprefix(f'{self.file.path} cannot be written: ')}"
            pen.text(text, (strip.left + 16, strip.centery), 13.5, bold=True, room=strip.width - 32)

    def _start(self, save: Save) -> None:
        self._writing = True
        self._written = save
        self.shell.later(partial(self._write, save), self._done)

    def _write(self, save: Save) -> str:
        try:
            self.file.write(save)
        except Exception as fault:  # whatever it was, the player must hear of it, and later writes go on
            return str(fault) or type(fault).__name__
        return ""

    def _done(self, fault: str) -> None:
        self._writing = False
        self.shell.stale |= fault != self.fault
        self.fault = fault
        if fault and not self._warned:
            self._warned = True
            text = f"{fault}\nIt is tried again after each command. A red strip shows while it fails."
            self.shell.ask(Message("The game cannot be autosaved", text))
        self.update()
