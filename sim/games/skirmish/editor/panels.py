"""The skirmish's part of the editor: its gangs, with the panels and dialogs that change them."""

from pathlib import Path

from sim.files.editing.statements import Address
from sim.games.skirmish.editor import importing, kit, lists, pages, stunts
from sim.games.skirmish.editor.gangs import Gangs
from sim.games.skirmish.editor.generating import Generating
from sim.window.column import Column
from sim.window.editor.hooks import SurveyWords
from sim.window.editor.palette import Stock, common

PIPE = {"kind": "pipe", "width": 0.8, "base": 2, "top": 2.8, "walkable": False}


class Forces(Gangs):
    blank = (
        'format = 1\nname = "My table"\n\n[table]\nwidth = 48\ndepth = 48\n\n'
        '[[side]]\nname = "Raiders"\n\n[[side]]\nname = "Wardens"\n'
    )
    palette = (
        *common("Block", "Ruin", "Tank", "Walkway", "Wall", "Barricade", "Ladder", "Canopy", "Outline"),
        *common("Container", "Pad"),
        Stock("Pipe", "line", (6, 0), PIPE, "It runs above a fighter's head."),
        *common("Road", "Paving", "Rubble", "Sludge"),
    )
    imports = True
    survey_words = SurveyWords(
        name="Clear LZs",
        none="There is no clear LZ",
        tip="Where the first drop ship has room to land",
        key_help="show the clear LZs",
    )

    def fill_sides(self, column: Column) -> None:
        lists.fill_sides(column, self)

    def fill_kit(self, column: Column) -> None:
        stunts.fill_list(column, self.work)
        kit.fill_list(column, self.work)

    def fill_objective(self, column: Column) -> None:
        pages.fill_objective(column, self)

    def inspect(self, column: Column, address: Address) -> bool:
        return pages.inspect(column, self, address) or kit.inspect(column, self.work, address)

    def bring_in(self, path: Path) -> None:
        importing.bring_in(self.work.shell, path, self.work.draft.text, self.work.rewrite)

    def generate(self) -> None:
        self.work.shell.ask(Generating(self.work.shell, self.work.draft.text, self.work.rewrite))
