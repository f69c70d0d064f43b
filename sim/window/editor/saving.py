"""Saving, and asking before any work or any file is lost."""

from functools import partial
from pathlib import Path

from sim.draw import theme
from sim.files.folders import own_scenarios
from sim.files.names import file_name
from sim.window.browse import choose_to_save
from sim.window.editor.work import Work
from sim.window.shell import Message
from sim.window.ui import Action
from sim.window.widgets import Button
from sim.words import count

SUFFIX = ".toml"


def folder_of(work: Work) -> Path:
    document = work.document
    return document.path.parent if document.path and not document.shipped else own_scenarios()


def save(work: Work, then: Action | None = None) -> None:
    """A shipped scenario is saved as a copy."""
    document = work.document
    if document.path is None or document.shipped:
        save_as(work, then)
    elif document.changed_outside:
        text = f"{document.path} is not as it was when the editor last read it. Saving would replace that."
        replace = Button("Replace it", partial(_write, work, then, document.path))
        copy = Button("Save a copy", partial(save_as, work, then), "Enter", primary=True)
        work.shell.ask(Message("The file has changed", text, replace, copy))
    else:
        _write(work, then, document.path)


def save_as(work: Work, then: Action | None = None) -> None:
    path = work.document.path
    name = path.stem if path else file_name(work.scenario.name)
    choose_to_save(
        work.shell, "Save the scenario", folder_of(work), name, SUFFIX, partial(_write, work, then)
    )


def _write(work: Work, then: Action | None, path: Path) -> None:
    work.reread(work.document.save(work.draft.text, path))
    work.shell.ask(None)
    if faults := len(work.review.faults):
        work.shell.notify(f"Saved as {path.name}, with {count(faults, 'fault')} to mend", theme.OBSTRUCTED)
    else:
        work.shell.notify(f"Saved as {path.name}")
    if then:
        then()


def before_leaving(work: Work, leave: Action) -> None:
    def discard() -> None:
        work.shell.ask(None)
        leave()
        work.document.drop_spare()

    if not work.unsaved:
        leave()
        return
    choices = (
        Button("Discard the changes", discard),
        Button("Keep editing", partial(work.shell.ask, None)),
        Button("Save", partial(save, work, leave), "Enter", primary=True),
    )
    work.shell.ask(
        Message("Save your changes?", f"{work.scenario.name} has changes that are not saved.", *choices)
    )
