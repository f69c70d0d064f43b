"""Which lessons have been finished on this computer."""

from contextlib import suppress
from pathlib import Path

from sim.files.atomic import write_whole
from sim.files.folders import data_folder


def _path() -> Path:
    return data_folder() / "lessons-finished.txt"


def finished_lessons() -> list[str]:
    with suppress(OSError):
        return _path().read_text("utf-8", errors="replace").splitlines()
    return []


def note_finished(lesson: str) -> None:
    if lesson not in (known := finished_lessons()):
        write_whole(_path(), "".join(f"{each}\n" for each in (*known, lesson)).encode(errors="replace"), True)
