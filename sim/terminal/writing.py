"""The files that commands write."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from sim.files.atomic import write_whole
from sim.files.spreadsheet import csv_bytes

if TYPE_CHECKING:
    from pygame import Surface

PIXELS = 1680


def write_picture(path: Path, picture: "Surface") -> None:
    from sim.draw.pictures import encoded_for  # only a command that draws loads pygame

    write_whole(path, encoded_for(path, picture))


def write_csv(path: Path, rows: Iterable[tuple[str, object, object]]) -> None:
    write_whole(path, csv_bytes([("figure", "name", "value"), *rows]))
