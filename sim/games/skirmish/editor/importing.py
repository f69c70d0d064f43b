"""The dialogs that bring a roster or a map into a scenario."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path

from PIL.Image import Image
from pygame import FRect

from sim.draw import theme
from sim.files.atomic import write_whole
from sim.files.kinds import MAPS
from sim.files.pictures import staging
from sim.games.skirmish.files.imports import vtt
from sim.games.skirmish.files.imports.gang import Imported
from sim.games.skirmish.files.imports.made import Made, as_it_stands, title
from sim.games.skirmish.files.imports.recruits import Roster
from sim.games.skirmish.files.imports.roster import SIDES, side_for, with_roster
from sim.games.skirmish.files.imports.sheet import read_roster
from sim.games.skirmish.window.importing import RosterProposal
from sim.images import open_picture
from sim.window.column import Column
from sim.window.editor.proposal import Done, Number, Proposal, Shown, opening, report
from sim.window.shell import Shell
from sim.window.widgets import segments
from sim.words import count, find

INKS = {"Wall": theme.ON_TARGET, "Door": theme.OBSTRUCTED, "Object": theme.OVERSHOOT}


def bring_in(shell: Shell, path: Path, text: str, done: Done) -> None:
    if path.suffix.lower() in MAPS:
        opening(
            shell, path.name, partial(_read_map, path), lambda found: MapDialog(shell, text, done, *found)
        )
    else:
        opening(shell, path.name, partial(read_roster, path), partial(RosterDialog, shell, text, done))


def _read_map(path: Path) -> tuple[vtt.Map, Image | None]:
    found = vtt.read_map(path)
    return found, open_picture(found.picture, path.name) if found.picture else None


class MapDialog(Proposal[Made]):
    verb = "Use this map"

    def __init__(self, shell: Shell, text: str, done: Done, found: vtt.Map, picture: Image | None) -> None:
        super().__init__(shell, text, done)
        self.title, self.found = f"Import {found.path.name}", found
        self.picture = picture and Shown(picture)
        self.kept = staging(found.picture).as_posix() if picture else ""
        self.scale = Number("One cell is", vtt.SCALE, vtt.read_scale, "inches")
        self.top = Number("Wall height", vtt.WALL_HEIGHT, vtt.read_height, "inches")

    def question(self) -> tuple[float, float]:
        return self.scale.value(), self.top.value()

    def work(self) -> Callable[[], Made]:
        return partial(vtt.with_map, self.found, self.text, self.kept, *self.question())

    def preview(self, column: Column, answer: Made | None) -> None:
        pen, (wide, deep) = column.pen, self.found.size
        pen.box(column.rect, theme.BACKDROP, 8)
        rect = FRect(0, 0, wide, deep).fit(column.rect.inflate(-20, -20))
        column.ui.still("map", rect, self.found, partial(self._draw_map, column, rect), hovers=False)

    def _draw_map(self, column: Column, rect: FRect) -> None:
        pen, cell = column.pen, rect.width / self.found.size[0]
        pen.box(rect, theme.CARD)
        if self.picture:
            self.picture.draw(pen, rect)
        with pen.clipped(rect):
            for kind, lines in self.found.lines.items():
                for line in lines:
                    spots = [(rect.left + x * cell, rect.bottom - y * cell) for x, y in line]
                    for start, end in pairwise(spots):
                        if seen := rect.inflate(8, 8).clipline(start, end):
                            pen.line(seen[0], seen[1], INKS[kind], 3)

    def settings(self, column: Column, answer: Made | None) -> None:
        wide, deep = self.found.size
        column.text(f"The map is {wide:g} by {deep:g} cells. A fighter's base is about an inch across.")
        self.scale.draw(column)
        self.top.draw(column)
        column.y += 6
        for kind, words in ("Wall", "Walls"), ("Door", "Closed doors"), ("Object", "Outlines of objects"):
            if self.found.lines[kind]:
                column.figure(words, "", INKS[kind], "block sight and movement")
        if answer:
            report(column, answer.found, answer.notes)

    def take(self, answer: Made) -> str:
        if self.kept:
            write_whole(Path(self.kept), self.found.picture, make_folder=True)
        return answer.text


class RosterDialog(RosterProposal):
    verb = "Add the gang"

    def __init__(self, shell: Shell, text: str, done: Done, roster: Roster) -> None:
        super().__init__(shell, text, done, roster)
        self.old = as_it_stands(text)[0]
        self.sides = [each.name for each in self.old.sides]
        if len(self.sides) < SIDES and not find(own := title(roster.path.stem), self.sides):
            self.sides.append(own)
        self.side, self.replace = side_for(self.old, roster), False

    def question(self) -> tuple[str, bool, dict[str, str]]:
        return self.side, self.replace, dict(self.meant)

    def work(self) -> Callable[[], Imported]:
        return partial(with_roster, self.roster, self.text, *self.question())

    def settings(self, column: Column, answer: Imported | None) -> None:
        column.heading("Side")
        sides = {
            name: name + (" (new)" if index >= len(self.old.sides) else "")
            for index, name in enumerate(self.sides)
        }
        segments(column.ui, column.take(30), "Side", sides, self.side, self._choose_side)
        if there := sum(each.side == self.sides.index(self.side) for each in self.old.fighters):
            flip = partial(setattr, self, "replace", not self.replace)
            column.toggle(
                f"Replace its {count(there, 'fighter')}",
                "The new gang takes their places and seats",
                self.replace,
                flip,
            )
        super().settings(column, answer)

    def _choose_side(self, side: str) -> None:
        """A gang is replaced only if that was asked for while its own side was chosen."""
        self.replace = self.replace and side == self.side
        self.side = side
