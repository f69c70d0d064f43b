"""The files that an odds command was asked to write."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sim.files.outputs import DRAWING, PICTURE, SHEET, check_outputs
from sim.files.scenario import find_scenario
from sim.games.skirmish.results import Pictured
from sim.terminal.writing import write_csv


@dataclass(frozen=True)
class Outputs:
    png: Path | None
    svg: Path | None
    light: bool
    csv: Path | None
    force: bool

    def check(self, source: str) -> None:
        paths = {PICTURE: self.png, DRAWING: self.svg, SHEET: self.csv}
        check_outputs(paths, [find_scenario(source)], force=self.force)

    def write(self, found: Pictured, rows: Iterable[tuple[str, object, object]]) -> None:
        found.write({PICTURE: self.png, DRAWING: self.svg}, self.light)
        if self.csv:
            write_csv(self.csv, rows)
