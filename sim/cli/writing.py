"""The files that commands write."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import click

from sim.errors import BadInput
from sim.files.spreadsheet import csv_bytes
from sim.skirmish.odds import ScatterOdds
from sim.skirmish.state import Skirmish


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


def write_picture(path: Path, state: Skirmish, odds: ScatterOdds | None = None) -> None:
    from sim.draw.skirmish.picture import save_picture

    with writing(path):
        save_picture(state, path, odds)


def write_csv(path: Path, rows: Iterable[tuple[str, object, object]]) -> None:
    with writing(path):
        path.write_bytes(csv_bytes([("figure", "name", "value"), *rows]))
