"""Writing the page on show as a figure, a spreadsheet and JSON."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path

from sim.draw import theme
from sim.files.atomic import make_folder_for, write_whole
from sim.files.folders import data_folder
from sim.files.names import file_name
from sim.files.outputs import DRAWING, FIGURES, PICTURE, SHEET, Kind, check_outputs
from sim.files.spreadsheet import csv_bytes
from sim.games.skirmish.draw.sheets.drawing import drawn
from sim.games.skirmish.draw.sheets.page import Page
from sim.games.skirmish.lab.figures import Facts, flattened
from sim.window.column import Column
from sim.window.shell import Dialog, Message, Shell
from sim.window.ui import Field
from sim.window.widgets import Button, field, opener

KINDS = PICTURE, DRAWING, SHEET, FIGURES


def exports_folder() -> Path:
    return data_folder() / "exports"


class ExportPage(Dialog):
    title = "Export this page"
    width = 600

    def __init__(self, shell: Shell, name: str, page: Callable[[], tuple[Page, Facts]]) -> None:
        self.shell = shell
        self.page = page
        self.name = self.typed = Field(file_name(name), longest=80)
        self.light = False

    def fill(self, column: Column) -> None:
        name = file_name(self.name.text)
        paths = {kind: exports_folder() / f"{name}{kind.suffixes[0]}" for kind in KINDS}
        field(column.ui, column.take(34, 8), "Name", self.name, "A name for the files")
        column.choice("Figure", {False: "Dark", True: "Light"}, self.light, partial(setattr, self, "light"))
        column.text(
            "The figure as a picture (PNG) and as vectors (SVG), "
            "and its numbers for a spreadsheet (CSV) and a script (JSON)."
        )
        column.text(f"In {exports_folder()}", theme.MUTED, 12)
        replaces = any(path.exists() for path in paths.values())
        label = "Replace the files of that name" if replaces else "Export"
        column.buttons(Button(label, partial(self._export, paths), "Enter", primary=True))

    def _export(self, paths: dict[Kind, Path]) -> None:
        page, facts = self.page()

        def write(pictures: list[bytes]) -> None:
            make_folder_for(paths[PICTURE])
            check_outputs(paths, way_out="move that file away")
            rows = [("figure", "name", "value"), *flattened(facts)]
            text = json.dumps(facts, indent=1, ensure_ascii=False, allow_nan=False)
            for path, data in zip(paths.values(), (*pictures, csv_bytes(rows), text.encode()), strict=True):
                write_whole(path, data)

        def done(_: None) -> None:
            show = opener("Open the folder", exports_folder())
            close = Button("Done", lambda: self.shell.ask(None), "Enter", primary=True)
            names = "\n".join(path.name for path in paths.values())
            self.shell.ask(Message("Exported", f"{names}\nIn {exports_folder()}", show, close))

        self.shell.ask(None)
        self.shell.notify("Drawing the figure…")
        self.shell.work_out(
            partial(drawn, page, ("png", "svg"), self.light),
            lambda pictures: self.shell.later(partial(write, pictures), done),
        )
