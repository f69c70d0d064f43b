"""The autosaves on disk. Each sitting at a game has a file of its own, so none can overwrite another."""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from sim.errors import BadInput
from sim.files.folders import SUFFIX, data_folder
from sim.files.names import file_name
from sim.files.save import Save, describe, write_save

FINISHED_KEPT = 10

_NAME = re.compile(r"autosave( .+ [0-9a-f]{8})?")
Stamp = tuple[int, int, int]


def autosaves() -> list[Path]:
    """The paths of the autosaves, newest first."""
    found = (path for path in data_folder().glob(f"autosave*{SUFFIX}") if _NAME.fullmatch(path.stem))
    return newest_first(list(found))


def newest_first(paths: list[Path]) -> list[Path]:
    """The paths, newest first, without any that another window has just removed."""
    stamps = {path: stamp for path in paths if (stamp := _stamp(path))}
    return sorted(stamps, key=stamps.__getitem__, reverse=True)


class AutosaveFile:
    """Where one sitting is kept. Make it before reading `opened`, the file that the game comes from."""

    def __init__(self, opened: Path | None = None) -> None:
        self.opened = opened
        self.path: Path | None = None
        self._earlier: tuple[Path, Stamp | None] | None = None
        if opened and opened.resolve() in [each.resolve() for each in autosaves()]:
            self._earlier = opened, _stamp(opened)

    def write(self, save: Save) -> None:
        if self.path is None:
            name = file_name(save.name)
            self.path = data_folder() / f"autosave {name} {secrets.token_hex(4)}{SUFFIX}"
        write_save(self.path, save)
        self._remove_earlier()
        if save.finished:
            _prune()

    def _remove_earlier(self) -> None:
        """The last sitting's file is now out of date, unless another window is still writing to it."""
        if self._earlier:
            path, stamp = self._earlier
            with suppress(OSError):
                if _stamp(path) == stamp:
                    path.unlink(missing_ok=True)
                self._earlier = None


def _prune() -> None:
    """Remove the oldest finished games. One that is unfinished or cannot be read is never removed."""
    finished = 0
    for path in autosaves():
        with suppress(BadInput, OSError):
            if describe(path).finished:
                finished += 1
                if finished > FINISHED_KEPT:
                    path.unlink()


def _stamp(path: Path) -> Stamp | None:
    """A value that changes whenever the file is written; None if the file is not there."""
    try:
        status = path.lstat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size, status.st_ino
