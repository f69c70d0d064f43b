"""The files that commands write."""

from collections.abc import Iterable
from pathlib import Path

from sim.engine.battle import Battle
from sim.files.atomic import write_whole
from sim.files.spreadsheet import csv_bytes
from sim.skirmish.odds import ScatterOdds
from sim.skirmish.state import Skirmish

PIXELS = 1680


def write_picture(path: Path, state: Battle, odds: ScatterOdds | None = None) -> None:
    from sim.draw.pictures import encoded_for, picture_of
    from sim.draw.skirmish.picture import picture

    drawn = picture(state, PIXELS, odds) if isinstance(state, Skirmish) else picture_of(state, PIXELS)
    write_whole(path, encoded_for(path, drawn))


def write_csv(path: Path, rows: Iterable[tuple[str, object, object]]) -> None:
    write_whole(path, csv_bytes([("figure", "name", "value"), *rows]))
