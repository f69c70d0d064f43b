"""Saving a game by name, and writing its report."""

import subprocess
import sys
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Protocol

from sim.draw import theme
from sim.files.folders import SUFFIX, saves_folder
from sim.files.names import file_name
from sim.files.save import Save, write_save
from sim.window.column import Column
from sim.window.shell import Dialog, Message, Shell
from sim.window.ui import Field
from sim.window.widgets import Button, field, opener


class Keeper(Protocol):
    """A game or a campaign in progress."""

    saved: Save | None  # as the player last saved it by name

    def as_save(self) -> Save: ...


def _title(save: Save) -> str:
    turn = f"turn {save.history.state.turn}"
    if save.campaign is None:
        return file_name(f"{save.name[:60]}, {turn}")
    battle = save.campaign.standing.battle[:30]
    where = f"{save.stage.lower()} {battle}" if save.stage else f"{battle}, {turn}"
    return file_name(f"{save.name[:36]}, {'finished' if save.finished else where}")


class SaveAs(Dialog):
    title = "Save the game"

    def __init__(self, shell: Shell, keeper: Keeper) -> None:
        self.shell = shell
        self.keeper = keeper
        self.name = self.typed = Field(_title(keeper.as_save()), longest=80)

    def fill(self, column: Column) -> None:
        path = saves_folder() / f"{file_name(self.name.text)}{SUFFIX}"
        field(column.ui, column.take(34, 8), "Name", self.name, "A name for the save")
        column.text(f"In {path.parent}", theme.MUTED, 12)
        taken = self.name.text.strip() and path.exists()
        label = "Replace the save of that name" if taken else "Save"
        column.buttons(Button(label, partial(self._save, path), "Enter", primary=True))

    def _save(self, path: Path) -> None:
        save = self.keeper.as_save()
        write_save(path, save)
        self.keeper.saved = save
        self.shell.ask(None)
        self.shell.notify(f"Saved as {path.name}")


def save_as(shell: Shell, keeper: Keeper) -> None:
    shell.ask(SaveAs(shell, keeper))


def report(shell: Shell, keeper: Keeper) -> None:
    """Another process draws the pictures, since pygame's fonts and caches belong to this thread."""
    game = keeper.as_save()
    title = "Chronicle" if game.campaign else "Battle report"
    stem = f"{_title(game)}, {datetime.now():%d %b %H.%M.%S}"
    save, page = (saves_folder() / f"{stem}{suffix}" for suffix in (SUFFIX, ".html"))
    write_save(save, game)
    # -P keeps the working folder off the path, where a sim.py would be run in our place.
    process = subprocess.Popen(
        [sys.executable, "-P", "-m", "sim", "report", save, "-o", page],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )

    def cancel() -> None:
        process.kill()
        shell.ask(None)

    def done(complaint: str) -> None:
        if process.returncode == 0:
            shell.ask(Message(title, f"It is in {page}", opener("Open it", page, "Enter")))
        elif complaint:
            shell.ask(Message("The report could not be written", complaint))

    shell.ask(Message(title, "Drawing the pictures…", Button("Cancel", cancel)))
    shell.later(lambda: process.communicate()[1], done)
