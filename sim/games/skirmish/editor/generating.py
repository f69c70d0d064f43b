"""The dialog that makes a table from a seed."""

import secrets
from collections.abc import Callable
from functools import partial

from pygame import FRect

from sim.draw import theme
from sim.games.skirmish.draw.picture import preview
from sim.games.skirmish.files.generating import (
    DENSITY,
    LARGEST,
    SEEDS,
    SMALLEST,
    generated,
    read_seed,
    read_side,
)
from sim.games.skirmish.files.imports.made import Made, as_it_stands
from sim.games.skirmish.rules.state import Skirmish
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.editor.proposal import Done, Number, Proposal, report
from sim.window.shell import Shell
from sim.window.widgets import Button, button, segments

DENSITIES = {0.0: "Open", 0.3: "Light", DENSITY: "Usual", 0.8: "Busy", 1.0: "Crowded"}
Answer = tuple[Made, Skirmish]


def _table(text: str, seed: int, density: float, size: Point, gangs: bool) -> Answer:
    made = generated(text, seed, density, size, gangs)
    return made, Skirmish.of(as_it_stands(made.text)[0])


class Generating(Proposal[Answer]):
    title, verb = "Generate a table", "Use this table"

    def __init__(self, shell: Shell, text: str, done: Done) -> None:
        super().__init__(shell, text, done)
        old = as_it_stands(text)[0]
        self.empty = self.gangs = not old.fighters
        self.density, self.seen = DENSITY, list[str]()
        self.seed = Number("Seed", secrets.randbelow(SEEDS), read_seed)
        self.sides = [
            Number(label, min(LARGEST, max(SMALLEST, side)), read_side, "inches")
            for label, side in (("Width", old.table.width), ("Depth", old.table.depth))
        ]

    def question(self) -> tuple[int, float, Point, bool]:
        return self.seed.value(), self.density, (self.sides[0].value(), self.sides[1].value()), self.gangs

    def work(self) -> Callable[[], Answer]:
        return partial(_table, self.text, *self.question())

    def preview(self, column: Column, answer: Answer | None) -> None:
        column.pen.box(column.rect, theme.BACKDROP, 8)
        if answer:
            preview(column.pen, column.rect.inflate(-8, -8), answer[1])
        if not self.latest.fresh:
            column.pen.chip("Building…", column.rect.center, theme.CREAM, theme.INK, 14)

    def settings(self, column: Column, answer: Answer | None) -> None:
        column.text("Every floor can be reached on foot, and a ship has room to land.")
        room = self.seed.draw(column)
        back = Button(
            "The table before", self._back, "Left", None if self.seen else "This is the first.", icon="left"
        )
        button(column.ui, FRect(room.topleft, (28, 28)), back, bare=True)
        another = Button("Another", self._another, "Right", icon="dice")
        button(column.ui, FRect(room.left + 32, room.top, room.width - 32, 28), another)
        for side in self.sides:
            side.draw(column)
        column.heading("Density", f"{self.density:g}")
        segments(
            column.ui,
            column.take(30, 10),
            "Density",
            DENSITIES,
            self.density,
            partial(setattr, self, "density"),
        )
        if self.empty:
            flip = partial(setattr, self, "gangs", not self.gangs)
            column.toggle("Add two gangs", "Each with a ship on its way down", self.gangs, flip)
        if answer:
            report(column, answer[0].found, answer[0].notes)

    def take(self, answer: Answer) -> str:
        return answer[0].text

    def _another(self) -> None:
        self.seen.append(self.seed.box.text)
        self.seed.box.text = str(secrets.randbelow(SEEDS))

    def _back(self) -> None:
        self.seed.box.text = self.seen.pop()
