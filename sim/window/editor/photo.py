"""The dialog that straightens a photo of a real table, to be drawn over."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from itertools import pairwise
from math import ceil, dist
from pathlib import Path

import pygame
from PIL.Image import Image
from pygame import FRect, Surface

from sim.draw import theme
from sim.draw.pen import Pen
from sim.errors import Refused
from sim.files import values
from sim.files.editing.draft import Draft
from sim.files.editing.review import review
from sim.files.pictures import in_order, straightened, traced
from sim.files.terrain import LARGEST_TABLE
from sim.images import open_picture
from sim.table.terrain import Point
from sim.window.column import Column
from sim.window.editor.proposal import Done, Number, Proposal, Shown, Unready, opening
from sim.window.shell import Shell
from sim.window.ui import Hotspot, Ui
from sim.window.widgets import Button

CORNERS = 4
MARGIN = 30  # round the photo, for a corner that is just out of the shot
SMALL = 720  # pixels across the preview
LOUPE, POWER = 132, 4
GRID = 12
UNITS = {"in": "inches", "cm": "cm"}


def trace(shell: Shell, path: Path, text: str, done: Done) -> None:
    opening(shell, path.name, partial(open_picture, path, str(path)), partial(Tracing, shell, text, done))


class Tracing(Proposal[Image]):
    title, verb = "Trace a photo", "Draw over it"
    width, tall = 1380, 680

    def __init__(self, shell: Shell, text: str, done: Done, photo: Image) -> None:
        super().__init__(shell, text, done)
        self.photo, self.shown = photo, Shown(photo)
        self.small = photo.reduce(ceil(max(photo.size) / (2 * SMALL)))  # quick to send to the worker
        self.corners: list[Point] = []  # in the photo's pixels, as they were clicked
        self.turns = 0
        self._held: int | None = None
        self._flat: tuple[Image, Shown] | None = None
        self.table = table = review(Draft(text), "The scenario").table
        read, unit = values.number(1, LARGEST_TABLE), UNITS[table.unit]
        self.sides = (
            Number("Width", table.width, read, unit),
            Number("Depth", table.depth, read, unit),
        )

    def question(self) -> tuple[list[Point], Point]:
        size = self.sides[0].value(), self.sides[1].value()
        if len(self.corners) < CORNERS:
            raise Unready("Click the table's four corners first.")
        corners = in_order(self.corners)
        return corners[-self.turns :] + corners[: -self.turns], size

    def work(self) -> Callable[[], Image]:
        corners, size = self.question()
        gain = self.small.width / self.photo.width
        return partial(straightened, self.small, [(x * gain, y * gain) for x, y in corners], size, SMALL)

    def take(self, answer: Image) -> str:
        return traced(self.text, self.photo, *self.question())

    def preview(self, column: Column, answer: Image | None) -> None:
        ui, pen, area = column.ui, column.pen, column.rect
        rect = FRect((0, 0), self.photo.size).fit(area.inflate(-2 * MARGIN, -2 * MARGIN))
        gain = rect.width / self.photo.width

        def pointed() -> Point:
            x, y = FRect(ui.mouse, (0, 0)).clamp(area).topleft
            return (x - rect.left) / gain, (y - rect.top) / gain

        def on_screen(corners: list[Point]) -> list[Point]:
            return [(rect.left + x * gain, rect.top + y * gain) for x, y in corners]

        def drag(index: int, _: Point) -> None:
            self.corners[index], self._held = pointed(), index

        pen.box(area, theme.BACKDROP, 8)
        self.shown.draw(pen, rect)
        over = ui.add(Hotspot("photo", area, lambda: self._place(pointed())))
        with suppress(Refused):
            _draw_edges(pen, on_screen(self.question()[0]))
        aim = pointed() if over and len(self.corners) < CORNERS else None
        for index, at in enumerate(on_screen(self.corners)):
            grip = Hotspot(
                f"Corner {index + 1}", FRect(0, 0, 30, 30).move_to(center=at), drag=partial(drag, index)
            )
            if ui.add(grip) or (ui.dragging and self._held == index):
                aim = self.corners[index]
            pen.disc(at, 10, theme.INK, 5)
            pen.disc(at, 9, theme.ON_TARGET, 3)
        self._held = self._held if ui.dragging else None
        if aim:
            self._draw_loupe(ui, area, aim, on_screen([aim])[0], gain)

    def _place(self, at: Point) -> None:
        """Once there are four, a click moves the nearest."""
        if len(self.corners) < CORNERS:
            self.corners.append(at)
        else:
            self.corners[min(range(CORNERS), key=lambda index: dist(self.corners[index], at))] = at

    def _draw_loupe(self, ui: Ui, area: FRect, aim: Point, at: Point, gain: float) -> None:
        pen, side = ui.pen, max(2, round(LOUPE / gain / POWER))
        inward = [
            (LOUPE / 2 + 26) * (1 if here < middle else -1)
            for here, middle in zip(at, area.center, strict=True)
        ]
        rect = FRect(0, 0, LOUPE, LOUPE).move_to(center=(at[0] + inward[0], at[1] + inward[1]))
        part = Surface((side, side), 0, 32)
        part.blit(self.shown.whole, (round(side / 2 - aim[0]), round(side / 2 - aim[1])))
        pen.stamp(pygame.transform.smoothscale(part, pen.pixels(rect).size), rect.center)
        pen.box(rect.inflate(2, 2), None, 3, theme.TEXT, 2)
        for colour, width in (theme.INK, 3), (theme.ON_TARGET, 1):
            for x, y in (1, 0), (0, 1), (-1, 0), (0, -1):
                start, end = ((rect.centerx + x * far, rect.centery + y * far) for far in (5, 22))
                pen.line(start, end, colour, width)

    def settings(self, column: Column, answer: Image | None) -> None:
        if (placed := len(self.corners)) < CORNERS:
            column.title(f"Click corner {placed + 1} of {CORNERS}")
            column.text("The corners of the playing surface, in any order.")
        else:
            column.title("Check the corners")
            column.text("Drag any that is out, and give the table's size.")
        for side in self.sides:
            side.draw(column)
        none = None if placed else "No corner is marked yet."
        column.buttons(
            Button("Turn", self._turn, "R", None if answer else "Mark the corners first.", icon="redo"),
            Button(
                "Whole photo",
                self._whole,
                tip="For a picture that is already straight and cropped",
                share=1.1,
            ),
            Button("Clear", self.corners.clear, why_not=none, share=0.7),
        )
        column.ui.key("Backspace", self.corners.pop if placed else None)
        column.heading("From above", f"a line every {self.table.measure(GRID)}")
        column.pen.box(area := column.take(340), theme.BACKDROP, 8)
        if answer:
            self._draw_flat(column.pen, FRect((0, 0), answer.size).fit(area.inflate(-12, -12)), answer)

    def _draw_flat(self, pen: Pen, rect: FRect, flat: Image) -> None:
        if not self._flat or self._flat[0] is not flat:
            self._flat = flat, Shown(flat)
        self._flat[1].draw(pen, rect)
        (wide, deep), ink = self.question()[1], theme.faded(theme.TEXT, 0.45)
        for x in range(GRID, ceil(wide), GRID):
            pen.box(FRect(rect.left + rect.width * x / wide, rect.top, 1, rect.height), ink)
        for y in range(GRID, ceil(deep), GRID):
            pen.box(FRect(rect.left, rect.bottom - rect.height * y / deep, rect.width, 1), ink)

    def _turn(self) -> None:
        """A quarter clockwise, so that its width becomes its depth."""
        self.turns = (self.turns + 1) % CORNERS
        wide, deep = (side.box for side in self.sides)
        wide.text, deep.text = deep.text, wide.text

    def _whole(self) -> None:
        wide, tall = self.photo.size
        self.corners[:] = (0, 0), (wide, 0), (wide, tall), (0, tall)


def _draw_edges(pen: Pen, corners: list[Point]) -> None:
    edges = list(pairwise(corners + corners[:1]))
    for colour, width in (theme.INK, 4), (theme.ON_TARGET, 2):
        for start, end in edges:
            pen.line(start, end, colour, width)
    (x, y), (to_x, to_y) = edges[0]
    pen.chip("North", ((x + to_x) / 2, (y + to_y) / 2), theme.ON_TARGET, theme.INK, edge=theme.INK)
