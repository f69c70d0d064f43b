"""The files that commands write."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from sim.engine.battle import Battle
from sim.errors import BadInput
from sim.files.atomic import write_whole
from sim.files.spreadsheet import csv_bytes
from sim.skirmish.odds import ScatterOdds
from sim.skirmish.state import Skirmish

PIXELS = 1680


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Turns a failure to write into a refusal, and spares the file that the command has read."""
    with suppress(OSError):
        if path.samefile(click.get_current_context().params["source"]):
            raise BadInput(f"{path}: That is the file being read. Give the output another name.")
    try:
        yield
    except OSError as error:
        raise BadInput(f"{path}: The file cannot be written: {error.strerror or error}.") from None


def write_picture(path: Path, state: Battle, odds: ScatterOdds | None = None) -> None:
    from sim.draw.pictures import encoded_for, picture_of
    from sim.draw.skirmish.picture import picture

    drawn = picture(state, PIXELS, odds) if isinstance(state, Skirmish) else picture_of(state, PIXELS)
    write_whole(path, encoded_for(path, drawn))


def write_csv(path: Path, rows: Iterable[tuple[str, object, object]]) -> None:
    write_whole(path, csv_bytes([("figure", "name", "value"), *rows]))
