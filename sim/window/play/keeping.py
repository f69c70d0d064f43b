"""Saving, autosaving and reporting, all off the frame loop."""

import subprocess
import sys
import webbrowser
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from sim.draw import theme
from sim.errors import BadInput
from sim.files.folders import SUFFIX, autosave_path, saves_folder
from sim.files.names import file_name
from sim.files.save import Save, describe, write_save
from sim.window.column import Column
from sim.window.play.match import Match
from sim.window.shell import Dialog, Message, Shell
from sim.window.ui import Field
from sim.window.widgets import Button, field


def _title(match: Match[Any]) -> str:
    return file_name(f"{match.state.scenario.name[:60]}, turn {match.history.state.turn}")


class Autosave:
    """Writes one at a time, and skips to the newest."""

    def __init__(self, shell: Shell, match: Match[Any], continued: bool) -> None:
        self.shell, self.match = shell, match
        self._owns_file = continued
        self._writing = self._behind = self._warned = False

    def __call__(self) -> None:
        self._behind = self._writing
        if not self._writing:
            self._writing = True
            self.shell.later(self._write, self._written)

    def _write(self) -> BadInput | None:
        try:
            if not self._owns_file:
                _set_aside(autosave_path())
                self._owns_file = True
            write_save(autosave_path(), Save(self.match.history, tuple(self.match.players)))
        except BadInput as fault:
            return fault
        return None

    def _written(self, fault: BadInput | None) -> None:
        self._writing = False
        if fault and not self._warned:
            self._warned = True
            self.shell.ask(Message("The game cannot be autosaved", str(fault)))
        if self._behind:
            self()


def _set_aside(path: Path) -> None:
    """Keep another game's unfinished autosave among the saves."""
    try:
        old = describe(path)
        if not old.finished:
            saves_folder().mkdir(parents=True, exist_ok=True)
            path.replace(
                saves_folder() / f"{file_name(old.name)}, autosave of {old.saved:%d %b %H.%M.%S}{SUFFIX}"
            )
    except BadInput:
        pass  # there is none, or none worth keeping
    except OSError as fault:
        raise BadInput(f"{path}: {fault.strerror}.") from None


class SaveAs(Dialog):
    title = "Save the game"

    def __init__(self, shell: Shell, match: Match[Any]) -> None:
        self.shell, self.match, self.name = shell, match, Field(_title(match), longest=80)

    def fill(self, column: Column) -> None:
        path = saves_folder() / f"{file_name(self.name.text)}{SUFFIX}"
        field(column.ui, column.take(34, 8), "Name", self.name, "A name for the save")
        column.text(f"In {path.parent}", theme.MUTED, 12)
        taken = self.name.text.strip() and path.exists()
        column.buttons(
            Button(
                "Replace the save of that name" if taken else "Save",
                partial(self._save, path),
                "Enter",
                primary=True,
            )
        )

    def _save(self, path: Path) -> None:
        write_save(path, Save(self.match.history, tuple(self.match.players)))
        self.shell.ask(None)
        self.shell.notify(f"Saved as {path.name}")


def save_as(shell: Shell, match: Match[Any]) -> None:
    shell.ask(dialog := SaveAs(shell, match))
    shell.ui.focus = dialog.name


def report(shell: Shell, match: Match[Any]) -> None:
    """Another process draws the pictures, since pygame's fonts and caches belong to this thread."""
    stem = f"{_title(match)}, {datetime.now():%d %b %H.%M.%S}"
    save, page = (saves_folder() / f"{stem}{suffix}" for suffix in (SUFFIX, ".html"))
    write_save(save, Save(match.history, tuple(match.players)))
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
            shell.ask(
                Message(
                    "Battle report",
                    f"It is in {page}",
                    Button(
                        "Open it", partial(webbrowser.open, page.absolute().as_uri()), "Enter", primary=True
                    ),
                )
            )
        elif complaint:
            shell.ask(Message("The report could not be written", complaint))

    shell.ask(Message("Battle report", "Drawing each turn…", Button("Cancel", cancel)))
    shell.later(lambda: process.communicate()[1], done)
