"""The dialogs that bring a roster or a map into a scenario."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from itertools import pairwise
from pathlib import Path

from PIL.Image import Image
from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.files.atomic import write_whole
from sim.files.kinds import MAPS
from sim.files.pictures import staging
from sim.games.skirmish.files.imports import vtt
from sim.games.skirmish.files.imports.made import Made, as_it_stands, title
from sim.games.skirmish.files.imports.roster import SIDES, Gang, side_for, with_roster
from sim.games.skirmish.files.imports.sheet import FIGURES, Sheet, read_sheet
from sim.games.skirmish.files.imports.stores import Unknown
from sim.games.skirmish.files.kit import USUAL_PROFILE
from sim.games.skirmish.rules.models import Fighter
from sim.images import open_picture
from sim.window.column import Column, scrolling
from sim.window.editor.proposal import Done, Number, Proposal, Shown, opening, report
from sim.window.shell import Shell
from sim.window.widgets import segments
from sim.words import count, find

INKS = {"Wall": theme.ON_TARGET, "Door": theme.OBSTRUCTED, "Object": theme.OVERSHOOT}
FIGURE = 29  # the width of one in the list of fighters


def bring_in(shell: Shell, path: Path, text: str, done: Done) -> None:
    if path.suffix.lower() in MAPS:
        opening(
            shell, path.name, partial(_read_map, path), lambda found: MapDialog(shell, text, done, *found)
        )
    else:
        opening(shell, path.name, partial(read_sheet, path), partial(RosterDialog, shell, text, done))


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


class RosterDialog(Proposal[Gang]):
    width, tall, verb = 1160, 540, "Add the gang"

    def __init__(self, shell: Shell, text: str, done: Done, sheet: Sheet) -> None:
        super().__init__(shell, text, done)
        self.title, self.sheet, self.old = f"Import {sheet.path.name}", sheet, as_it_stands(text)[0]
        self.sides = [each.name for each in self.old.sides]
        if len(self.sides) < SIDES and not find(own := title(sheet.path.stem), self.sides):
            self.sides.append(own)
        self.side, self.replace = side_for(self.old, sheet), False
        self.meant: dict[tuple[str, str], str] = {}

    def question(self) -> tuple[str, bool, dict[tuple[str, str], str]]:
        return self.side, self.replace, {key: name for key, name in self.meant.items() if name}

    def work(self) -> Callable[[], Gang]:
        return partial(with_roster, self.sheet, self.text, *self.question())

    def preview(self, column: Column, answer: Gang | None) -> None:
        head, pen = column.take(22, 2), column.pen
        for index, key in enumerate(FIGURES):
            at = head.right - 10 - FIGURE * (len(FIGURES) - index), head.centery
            pen.text("Ld" if key == "ld" else key.upper(), at, 11.5, theme.MUTED, bold=True, anchor="center")
        pen.text("FIGHTER", (head.left + 40, head.centery), 11.5, theme.MUTED, bold=True)
        rect = FRect(head.left, column.y, head.width - 8, column.rect.bottom - column.y)
        with scrolling(column.ui, "fighters", rect) as rows:
            for fighter in answer.fighters if answer else ():
                self._draw_fighter(rows, fighter)
            for recruit in () if answer else self.sheet.recruits:
                rows.item(recruit.name, recruit.type, dim=True, inset=40)

    def _draw_fighter(self, column: Column, fighter: Fighter) -> None:
        rect, pen = column.take(42, 4), column.pen
        pen.box(rect, theme.CARD, 6)
        draw_icon(pen, fighter.role, (rect.left + 20, rect.centery), 16, theme.SIDES[fighter.side])
        left, start = rect.left + 40, rect.right - 2 - FIGURE * len(FIGURES)
        kit = [fighter.role, ", ".join(each.name for each in fighter.weapons)]
        kit += [f"saves on {fighter.save}+"] if fighter.save else []
        pen.text(fighter.name, (left, rect.top + 13), 13.5, bold=True, room=start - left - 20)
        pen.text(" · ".join(kit), (left, rect.top + 30), 12, theme.MUTED, room=start - left - 20)
        figures = asdict(fighter.profile)
        for index, key in enumerate(FIGURES):
            pen.text(f"{figures[key]:g}", (start + FIGURE * index, rect.centery), 13.5, anchor="center")

    def settings(self, column: Column, answer: Gang | None) -> None:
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
        if answer:
            if answer.unknown:
                column.heading("Not in the kit", colour=theme.OBSTRUCTED)
            for unknown in answer.unknown:
                self._draw_unknown(column, unknown)
            report(column, answer.made.found, answer.asides)

    def _choose_side(self, side: str) -> None:
        """A gang is replaced only if that was asked for while its own side was chosen."""
        self.replace = self.replace and side == self.side
        self.side = side

    def _draw_unknown(self, column: Column, unknown: Unknown) -> None:
        alone = "" if unknown.near else f" {unknown.otherwise}."
        column.text(f"{unknown.who}: no {unknown.what} is called “{unknown.word}”.{alone}", size=13)
        if alone:
            return
        usual = USUAL_PROFILE if unknown.what == "profile" else ""
        choices = {"": usual or unknown.otherwise} | {name: name for name in unknown.near if name != usual}
        choose = partial(self.meant.__setitem__, unknown.key)
        segments(
            column.ui, column.take(28, 10), unknown.word, choices, self.meant.get(unknown.key, ""), choose
        )

    def take(self, answer: Gang) -> str:
        return answer.made.text
