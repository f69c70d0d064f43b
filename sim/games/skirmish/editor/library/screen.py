"""The library: every gang, the player's own and the shipped, with its cards."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from pygame import FRect

from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.errors import Refused
from sim.files.folders import own_gangs
from sim.files.text import read_text
from sim.files.values import LONGEST_NAME
from sim.games.skirmish.editor.library.cards import fill_cards, float_full_card
from sim.games.skirmish.editor.library.earlier import Earlier
from sim.games.skirmish.editor.library.editor import NO_FIGHTERS, GangScreen
from sim.games.skirmish.files import gangs
from sim.games.skirmish.files.earlier import earlier_versions
from sim.games.skirmish.files.gangs import Shelved
from sim.lessons.glossary import names_in
from sim.window.bars import PAD, draw_bar, draw_hints, panels
from sim.window.column import Column, scrolling
from sim.window.editor.bars import draw_buttons
from sim.window.shell import Dialog, Screen, Shell
from sim.window.ui import Field, Ui
from sim.window.widgets import Button, field, opener
from sim.words import count

LEFT = 290
BUTTONS = 540  # the room for the chosen gang's


class LibraryScreen(Screen):
    """`fight` is given the file of the gang to fight with. `chosen` is the one to show first."""

    def __init__(self, shell: Shell, fight: Callable[[Path], object], chosen: Path | None = None) -> None:
        self.shell = shell
        self.fight = fight
        self._reread(chosen)

    def _reread(self, chosen: Path | None) -> None:
        self.shelves = gangs.library()
        self.removed = gangs.removed_gangs()
        self._choose(next((each for each in self.shelves if each.path == chosen), self.shelves[0]))

    def _choose(self, shelved: Shelved) -> None:
        self.chosen = shelved
        self.has_earlier = bool(earlier_versions(shelved.path))
        self.shell.ui.scrolled.pop("cards", None)

    def _step(self, by: int) -> None:
        if self.chosen in self.shelves:
            self._choose(self.shelves[(self.shelves.index(self.chosen) + by) % len(self.shelves)])

    def edit(self, path: Path) -> None:
        """A shipped gang is copied first."""
        if gangs.is_shipped(path):
            path = gangs.add_gang(gangs.load_gang(path).name, read_text(path))
        self.shell.show(GangScreen(self.shell, path, self.fight, self._come_back))

    def _come_back(self, path: Path) -> None:
        self._reread(path)
        self.shell.show(self)

    def _copy(self) -> None:
        self._reread(gangs.add_gang(self.chosen.name, read_text(self.chosen.path)))

    def _remove(self) -> None:
        name = self.chosen.name
        gangs.remove_gang(self.chosen.path)
        self._reread(None)
        self.shell.notify(f"{name} is now under Removed, and can be brought back.")

    def _restore(self) -> None:
        self._reread(gangs.restore_gang(self.chosen.path))

    def _show_earlier(self) -> None:
        self.shell.ask(Earlier(self.shell, self.chosen, partial(self._reread, self.chosen.path)))

    def names(self) -> frozenset[str]:
        return frozenset([*names_in(self.chosen), *(each.name for each in self.shelves)])

    def draw(self, ui: Ui) -> None:
        ui.pen.box(ui.pen.area, theme.BACKDROP)
        left, middle, _ = panels(ui.pen.area, LEFT, 0)
        self._draw_list(ui, left)
        self._draw_gang(ui, middle.inflate(-2 * PAD - 6, -24))
        draw_bar(ui.pen, "Gangs")
        folder = (
            [opener("Open the folder", own_gangs())._replace(icon="folder")] if own_gangs().is_dir() else []
        )
        draw_buttons(ui, [[*folder, Button(self.shell.home, self.shell.go_home, "Esc", icon="menu")]])
        ui.key("Up", partial(self._step, -1))
        ui.key("Down", partial(self._step, 1))
        ui.key("Arrows", None, "choose a gang")
        draw_hints(ui, "Point at a fighter's card for the figures of his weapons and skills.")
        if self.chosen.gang and not self.shell.dialog:
            float_full_card(ui, self.chosen.gang)

    def _draw_list(self, ui: Ui, rect: FRect) -> None:
        ui.pen.box(rect, theme.PANEL)
        panel = Column(ui, rect.inflate(-2 * PAD, -20))
        panel.buttons(Button("New gang", lambda: self.shell.ask(Founding(self)), "Ctrl N", icon="plus"))
        own = [each for each in self.shelves if not each.shipped]
        with scrolling(ui, "gangs", panel.rest()) as column:
            self._fill_shelf(column, "Yours", own)
            if not own:
                column.text(
                    "Start a new gang, copy a shipped one, or drop a roster on the window.", theme.MUTED, 12.5
                )
            self._fill_shelf(column, "Shipped", [each for each in self.shelves if each.shipped])
            if self.removed:
                self._fill_shelf(column, "Removed", self.removed)

    def _fill_shelf(self, column: Column, heading: str, shelves: Sequence[Shelved]) -> None:
        column.heading(heading)
        for each in shelves:
            if each.gang:
                detail = count(len(each.gang.fighters), "fighter")
                icon, ink = "flag", theme.side_ink(0)
            else:
                detail = count(len(each.faults), "fault")
                icon, ink = "warning", theme.HIT
            if sum(other.name == each.name for other in shelves) > 1:
                detail += f" · {each.path.name}"
            choose = partial(self._choose, each)
            at, _ = column.item(
                each.name, detail, choose, selected=each is self.chosen, dim=shelves is self.removed, inset=38
            )
            draw_icon(column.pen, icon, at, 16, ink)

    def _buttons(self) -> list[Button]:
        chosen = self.chosen
        if chosen in self.removed:
            return [Button("Bring it back", self._restore, "Enter", primary=True, icon="undo")]
        unread = None if chosen.gang else "Mend the gang's faults first."
        empty = NO_FIGHTERS if chosen.gang and not chosen.gang.fighters else None
        edit = partial(self.edit, chosen.path)
        fight = Button(
            "Fight",
            partial(self.fight, chosen.path),
            "Enter",
            unread or empty,
            primary=True,
            icon="sword",
            share=1.6,
        )
        if chosen.shipped:
            return [
                Button("Copy", self._copy),
                Button("Edit a copy", edit, "E", icon="pencil", share=2),
                fight,
            ]
        none_yet = None if self.has_earlier else "A version is kept each time that a post-game is written in."
        return [
            Button("Remove", self._remove),
            Button("Earlier", self._show_earlier, why_not=none_yet, tip="The gang before each post-game"),
            Button("Copy", self._copy, why_not=unread),
            Button("Edit", edit, "E", icon="pencil"),
            fight,
        ]

    def _draw_gang(self, ui: Ui, rect: FRect) -> None:
        chosen = self.chosen
        head = Column(ui, FRect(rect.topleft, (rect.width - BUTTONS - 20, 0)))
        head.title(chosen.name)
        if chosen.gang and chosen.gang.summary:
            lines = ui.pen.wrap(chosen.gang.summary, head.rect.width, 13.5)
            head.text(" ".join(lines[:3]))
        Column(ui, FRect(rect.right - BUTTONS, rect.top, BUTTONS, 0)).buttons(*self._buttons())
        top = max(head.y, rect.top + 46)
        with scrolling(ui, "cards", FRect(rect.left, top, rect.width, rect.bottom - top)) as column:
            if chosen.gang:
                fill_cards(column, chosen.gang)
            else:
                column.heading(count(len(chosen.faults), "fault"), colour=theme.HIT)
                column.text(str(chosen.path), theme.MUTED, 12.5)
                for fault in chosen.faults:
                    column.text(fault.removeprefix(f"{chosen.path}: "))


class Founding(Dialog):
    title = "A new gang"

    def __init__(self, library: LibraryScreen) -> None:
        self.library = library
        self.name = self.typed = Field(longest=LONGEST_NAME)

    def fill(self, column: Column) -> None:
        field(column.ui, column.take(34, 10), "Name", self.name, "Its name")
        column.buttons(Button("Start it", self._start, "Enter", primary=True))

    def _start(self) -> None:
        name = " ".join(self.name.text.split())
        if not name:
            self.library.shell.ui.focus = self.name
            raise Refused("Give it a name.")
        self.library.edit(gangs.add_gang(name))
