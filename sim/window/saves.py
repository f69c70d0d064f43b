"""Going back to a saved game."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from pygame import FRect

from sim.draw import theme
from sim.errors import BadInput
from sim.files.autosaves import FINISHED_KEPT, AutosaveFile, autosaves, newest_first
from sim.files.folders import SUFFIX, saves_folder
from sim.files.save import Save, Summary, describe, read_save
from sim.files.saves.picture import with_picture_shared
from sim.window.column import Column
from sim.window.shell import Dialog, Message, Shell
from sim.window.ui import Action
from sim.window.widgets import Button, button, split


def about(summary: Summary) -> str:
    stage = f"Turn {summary.turn} of {summary.turns}"
    if summary.finished:
        stage = "Finished"
    elif summary.battle:
        stage = f"{summary.stage} {summary.battle}" if summary.stage else f"{summary.battle} · {stage}"
    return f"{stage} · {summary.saved:%d %b, %H:%M}"


def _summary(path: Path) -> Summary | str:
    try:
        return describe(path)
    except BadInput as fault:
        return str(fault).removeprefix(f"{path}: ")


def last_game() -> tuple[Path, Summary] | None:
    """The newest autosave that can be read."""
    for path in autosaves():
        if isinstance(summary := _summary(path), Summary):
            return path, summary
    return None


class Saves(Dialog):
    title, width = "Load a game", 640

    def __init__(self, shell: Shell, discarded: Action) -> None:
        self.shell = shell
        self.discarded = discarded
        self.paths = newest_first(list(saves_folder().glob(f"*{SUFFIX}")))
        self.autosaves = autosaves()
        self.summaries: dict[Path, Summary | str] = {}

    def fill(self, column: Column) -> None:
        for path in self.paths:
            summary = self._read(column, path)
            detail = summary if isinstance(summary, str) else f"{summary.name} · {about(summary)}"
            column.item(
                path.stem, detail, partial(self.shell.open_file, path), dim=isinstance(summary, str), inset=14
            )
        column.text(
            f"{'Saves are' if self.paths else 'There are no saves yet'} in {saves_folder()}", theme.MUTED, 12
        )
        if self.autosaves:
            column.heading("Autosaves", f"every unfinished game, and the last {FINISHED_KEPT} finished")
        for path in self.autosaves:
            self._draw_autosave(column, path)

    def _read(self, column: Column, path: Path) -> Summary | str:
        """Only those scrolled into view are read."""
        if path not in self.summaries and column.y < column.pen.area.bottom:
            self.summaries[path] = _summary(path)
        return self.summaries.get(path, "…")

    def _draw_autosave(self, column: Column, path: Path) -> None:
        summary = self._read(column, path)
        if isinstance(summary, str):
            name = path.stem
            detail = summary
        else:
            name = summary.name
            detail = about(summary)
        left, right = split(column.take(0, 0), [12, 1])
        row = Column(column.ui, left)
        row.item(name, detail, partial(self.shell.open_file, path), dim=isinstance(summary, str), inset=14)
        ask = partial(self._ask_to_discard, path, f"{name}\n{detail}")
        discard = Button(f"Discard {path.stem}", ask, icon="close", tip="Discard this autosave")
        button(column.ui, FRect(right.left, right.top + 6, right.width, 32), discard, bare=True)
        column.y = row.y

    def _ask_to_discard(self, path: Path, detail: str) -> None:
        keep = Button("Keep it", partial(self.shell.ask, self), "Enter", primary=True)
        discard = Button("Discard it", partial(self._discard, path))
        self.shell.ask(Message("Discard this autosave for good?", detail, discard, keep))

    def _discard(self, path: Path) -> None:
        try:
            path.unlink(missing_ok=True)
        except OSError as error:
            raise BadInput(f"{path.name} cannot be removed: {error.strerror}.") from None
        self.discarded()
        self.shell.ask(Saves(self.shell, self.discarded))


def ask_about_picture(
    shell: Shell, opened: Path, picture: str, resume: Callable[[Save, AutosaveFile], object]
) -> None:
    def carry() -> None:
        file = AutosaveFile(opened)
        resume(read_save(opened, with_picture_shared), file)

    text = (
        f"This older save lays {picture} on its table.\n"
        "If it is carried, anyone who gets this game's saves or reports from you can see it."
    )
    leave_out = Button("Leave it out", lambda: shell.ask(None), "Enter")
    shell.ask(Message("Carry this picture in the save?", text, leave_out, Button("Carry it", carry)))
