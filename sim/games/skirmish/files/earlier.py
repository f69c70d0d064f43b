"""The earlier versions of a gang in the library. None is ever overwritten or deleted."""

import secrets
from datetime import datetime
from pathlib import Path

from sim.files.atomic import write_whole
from sim.files.text import read_bytes
from sim.games.skirmish.files.gangs import Shelved, earlier_folder, shelved_in


def earlier_versions(path: Path) -> list[Shelved]:
    """Newest first."""
    return shelved_in(earlier_folder(path))[::-1]


def kept_on(version: Shelved) -> datetime:
    return datetime.fromtimestamp(version.path.stat().st_mtime).astimezone()


def keep_version(path: Path, data: bytes) -> None:
    """Add a version of the gang at that path, unless it is the newest already."""
    versions = earlier_versions(path)
    if versions and read_bytes(versions[0].path) == data:
        return
    numbers = (each.path.stem.partition(" ")[0] for each in versions)
    number = 1 + max((int(each) for each in numbers if each.isdecimal()), default=0)
    # The letters keep two windows from writing one file.
    write_whole(earlier_folder(path) / f"{number:05} {secrets.token_hex(2)}.toml", data, make_folder=True)


def supersede(path: Path, data: bytes) -> None:
    """Write a gang's file, once what it holds now is safely among its earlier versions."""
    keep_version(path, read_bytes(path))
    write_whole(path, data)


def bring_back(path: Path, version: Shelved) -> None:
    supersede(path, read_bytes(version.path))
