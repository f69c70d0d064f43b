"""Writing a file so that it is either wholly the old one or wholly the new."""

import glob
import os
import secrets
import shutil
import time
from contextlib import suppress
from pathlib import Path

from sim.errors import BadInput

ABANDONED = 60  # seconds, after which a part-written file is a killed process's and not a busy one's
# Windows refuses to replace a file while a virus scanner, an indexer or a sync client has it open. An
# OSError's `winerror` is then ERROR_ACCESS_DENIED, ERROR_SHARING_VIOLATION or ERROR_LOCK_VIOLATION.
IN_USE = 5, 32, 33
PAUSES = 0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8  # seconds before each further try


def write_whole(path: Path, data: bytes, make_folder: bool = False) -> None:
    """Write a file, keeping the mode of any old one. On BadInput the old file is as it was."""
    target = Path(os.path.realpath(path))  # so that a link stays a link
    stem = f".{target.name[:40]}."
    part = target.parent / f"{stem}{secrets.token_hex(4)}.part"
    try:
        if target.exists() and not target.is_file():
            raise BadInput(f"{path} cannot be written: it is a folder or a device, not a file.")
        if make_folder:
            make_folder_for(target)
        with part.open("xb") as file:
            with suppress(OSError):  # there may be no old file, and some drives have no modes
                shutil.copymode(target, part)
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        _replace(part, target)
    except FileNotFoundError:
        raise BadInput(f"{path} cannot be written: there is no folder {target.parent}.") from None
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None
    finally:
        with suppress(OSError):
            if part.exists():
                part.chmod(0o600)  # Windows does not delete a read-only file
                part.unlink()
            for litter in target.parent.glob(f"{glob.escape(stem)}????????.part"):
                if time.time() - litter.stat().st_mtime > ABANDONED:
                    litter.unlink()


def make_folder_for(path: Path) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise BadInput(f"{path} cannot be written: {error.strerror}.") from None


def _replace(part: Path, target: Path) -> None:
    for pause in PAUSES:
        try:
            part.replace(target)
            return
        except PermissionError as error:
            if getattr(error, "winerror", None) not in IN_USE:
                raise
        time.sleep(pause)
    part.replace(target)
