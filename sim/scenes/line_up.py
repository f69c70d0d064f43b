"""The scenes that a presenter has lined up, kept on this computer between runs."""

from collections.abc import Sequence
from pathlib import Path

from sim.errors import BadInput
from sim.files.atomic import write_whole
from sim.files.folders import data_folder
from sim.files.text import read_text

MOST_LINED_UP = 100


def _path() -> Path:
    return data_folder() / "line-up.txt"


def kept_line_up() -> list[str]:
    """Each is a shipped scene's id, or the path of a scene's file."""
    if not _path().exists():
        return []
    lines = (line.strip() for line in read_text(_path()).splitlines())
    return at_most([line for line in lines if line])


def keep_line_up(scenes: Sequence[str]) -> None:
    text = "".join(f"{each}\n" for each in at_most(scenes))
    write_whole(_path(), text.encode(errors="replace"), make_folder=True)


def at_most(scenes: Sequence[str]) -> list[str]:
    if len(scenes) > MOST_LINED_UP:
        raise BadInput(f"A line-up holds {MOST_LINED_UP} scenes at most, and this has {len(scenes):,}.")
    return list(scenes)
