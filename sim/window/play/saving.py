"""Saving a game by name, and writing its report."""

import subprocess
import sys
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from sim.draw import theme
from sim.files.folders import SUFFIX, saves_folder
from sim.files.names import file_name
from sim.files.save import write_save
from sim.window.column import Column
from sim.window.play.match import Match
from sim.window.shell import Dialog, Message, Shell
from sim.window.ui import Field
from sim.window.widgets import Button, field, opener


def _title(match: Match[Any]) -> str:
    return file_name(f"{match.state.scenario.name[:60]}, turn {match.history.state.turn}")


class SaveAs(Dialog):
    title = "Save the game"

    def __init__(self, shell: Shell, match: Match[Any]) -> None:
        self.shell = shell
        self.match = match
        self.name = self.typed = Field(_title(match), longest=80)

    def fill(self, column: Column) -> None:
        path = saves_folder() / f"{file_name(self.name.text)}{SUFFIX}"
        field(column.ui, column.take(34, 8), "Name", self.name, "A name for the save")
        column.text(f"In {path.parent}", theme.MUTED, 12)
        taken = self.name.text.strip() and path.exists()
        label = "Replace the save of that name" if taken else "Save"
        column.buttons(Button(label, partial(self._save, path), "Enter", primary=True))

    def _save(self, path: Path) -> None:
        save = self.match.as_save()
        write_save(path, save)
        self.match.saved = save
        self.shell.ask(None)
        self.shell.notify(f"Saved as {path.name}")


def save_as(shell: Shell, match: Match[Any]) -> None:
    shell.ask(SaveAs(shell, match))


def report(shell: Shell, match: Match[Any]) -> None:
    """Another process draws the pictures, since pygame's fonts and caches belong to this thread."""
    stem = f"{_title(match)}, {datetime.now():%d %b %H.%M.%S}"
    save, page = (saves_folder() / f"{stem}{suffix}" for suffix in (SUFFIX, ".html"))
    write_save(save, match.as_save())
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
            shell.ask(Message("Battle report", f"It is in {page}", opener("Open it", page, "Enter")))
        elif complaint:
            shell.ask(Message("The report could not be written", complaint))

    shell.ask(Message("Battle report", "Drawing each turn…", Button("Cancel", cancel)))
    shell.later(lambda: process.communicate()[1], done)
