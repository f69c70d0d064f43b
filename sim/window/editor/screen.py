"""The editor's screen: the palette and forces, the table, and the inspector."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from pygame import FRect

from sim.catalogue import GAMES, box_of, boxes
from sim.draw import theme
from sim.draw.icons import draw_icon
from sim.engine.battle import Scenario
from sim.errors import Refused
from sim.files.editing.document import Document, left_over, opened
from sim.files.kinds import MAPS, ROSTERS, WORKBOOKS
from sim.files.terrain import PICTURES
from sim.window.bars import PAD, TOP, draw_hints, panels, undo_buttons
from sim.window.browse import choose_to_open
from sim.window.column import Column, scrolling
from sim.window.editor import actions, photo, saving
from sim.window.editor.bars import draw_strip, draw_top
from sim.window.editor.help import Help
from sim.window.editor.inspector import fill_faults, fill_inspector, selection_buttons
from sim.window.editor.options import Options
from sim.window.editor.shelf import fill_palette
from sim.window.editor.table import EditorTable
from sim.window.editor.work import Work, checked
from sim.window.shell import Message, Screen, Shell
from sim.window.ui import Action, Ui
from sim.window.widgets import Button, segments
from sim.words import count

RIGHT = 392
STRIP = 40
TABS = {"terrain": "Terrain", "forces": "Forces", "kit": "Kit"}
IMPORTED = (*ROSTERS, *MAPS, *WORKBOOKS)
ARROWS = {"Up": 0, "Right": 90, "Down": 180, "Left": 270}


class Ways(NamedTuple):
    """Out of the editor. From the first two, the way home leads back to it."""

    play: Callable[[Scenario], object]
    lab: Callable[[Scenario], object]
    menu: Callable[[Path | None], object]  # given the file, if it is saved and can be played


def blank(game: str) -> Document:
    return Document(GAMES[game].editor().blank)


class EditorScreen(Screen):
    def __init__(self, shell: Shell, path: Path | None, game: str, ways: Ways) -> None:
        self.shell, self.ways, self.tab = shell, ways, "terrain"
        self.begin(opened(path) if path else blank(game))
        self._imports = Path.cwd()  # where the last roster, map or photo came from

    def begin(self, document: Document, text: str | None = None) -> None:
        self.work = Work(self.shell, document, text)
        self.table = EditorTable(self.work)
        self.shell.ask(None)

    def offer_left_over(self) -> None:
        if not (found := left_over()):
            return

        def drop() -> None:
            found[0].drop_spare()
            self.shell.ask(None)

        text = f"The editor last closed with changes to {found[0].path or 'a new table'} that were not saved."
        back = Button("Bring them back", partial(self.begin, *found), "Enter", primary=True)
        self.shell.ask(Message("Unsaved work", text, Button("Throw them away", drop), back))

    def leave(self, then: Action) -> None:
        self.shell.ui.blur()
        saving.before_leaving(self.work, then)

    def open_file(self, path: Path) -> None:
        """A roster, a map or a photo comes into the scenario. Another scenario takes its place."""
        work, suffix = self.work, path.suffix.lower()
        if suffix in PICTURES:
            self._imports = path.parent
            photo.trace(self.shell, path, work.draft.text, work.rewrite)
        elif suffix in IMPORTED:
            if reason := self._why_no_imports():
                raise Refused(reason)
            self._imports = path.parent
            work.forces.bring_in(path)
        else:
            checked(path)  # refuse a broken one before asking anything
            self.leave(lambda: self.begin(opened(path)))

    def ruled(self) -> Options:
        return Options(self.work)

    def tick(self, seconds: float) -> bool:
        return self.work.view.tick(seconds)

    def draw(self, ui: Ui) -> None:
        work, whole, gesture = self.work, ui.pen.area, self.table.gesture
        left, middle, right = panels(whole, right=RIGHT)
        strip = FRect(middle.topleft, (middle.width, STRIP))
        self._take_keys(ui)
        self.table.draw(FRect(strip.bottomleft, (strip.width, left.height - STRIP)))
        looks = (
            *(work.review, work.selection, work.tool, work.snap, work.view.cut, self.tab, dict(ui.scrolled)),
            *(id(self.table.survey.value), self.table.show_survey, work.document.text, bool(work.future)),
            ui.focus and ui.focus.looks,
        )
        top = FRect(0, 0, whole.width, TOP)
        for rect, draw in (
            (left, self._draw_left),
            (right, self._draw_right),
            (strip, self._draw_strip),
            (top, self._draw_top),
        ):
            ui.still(f"editor {draw.__name__}", rect, looks, partial(draw, ui, rect), hovers=not gesture)
        if gesture:  # nothing may change under a drag
            ui.keys = {"Esc": self.table.cancel}
        work.view.keys(ui)
        draw_hints(ui, self._hint())

    def _hint(self) -> str:
        work = self.work
        if work.tool:
            return work.tool.hint
        if work.chosen:
            return "Drag it, or its grips, or type its measurements. Click again for what lies beneath."
        if work.things:
            return "Click something to change it, or take a piece from the palette."
        return "Take a piece from the palette and click the table; or trace, import or generate one."

    def _take_keys(self, ui: Ui) -> None:
        work, tool = self.work, self.work.tool
        if self.table.gesture:
            ui.key("Esc", self.table.cancel, "cancel")
        elif tool:
            ui.key("Esc", partial(work.take_up, None), "put it down")
            ui.key("Enter", tool.finish)
            ui.key("Backspace", tool.step_back)
        elif work.selection:
            ui.key("Esc", work.select, "deselect")
            ui.key("Backspace", partial(actions.remove, work) if work.chosen else None)
            for key, bearing in ARROWS.items() if work.chosen else ():
                ui.key(key, partial(actions.nudge, work, bearing))
            ui.key("Arrows", None, "nudge" if work.chosen else "")
        ui.key("Ctrl Shift Z", work.redo)
        if not work.forces.climbs:
            ui.key("Tab", lambda: None)  # there are no levels to cut away

    def _draw_left(self, ui: Ui, rect: FRect) -> None:
        work, inner = self.work, rect.inflate(-2 * PAD, -20)
        ui.pen.box(rect, theme.PANEL)
        segments(
            ui, FRect(inner.topleft, (inner.width, 32)), "Show", TABS, self.tab, partial(setattr, self, "tab")
        )
        with scrolling(
            ui,
            self.tab,
            FRect(inner.left, inner.top + 38, inner.width, inner.height - 38 - 64 * work.forces.climbs),
        ) as column:
            if self.tab == "terrain":
                fill_palette(column, work)
                self._fill_starts(column)
            elif self.tab == "forces":
                work.forces.fill_sides(column)
                if not self._why_no_imports():
                    roster = partial(self._browse, "Import a roster", ROSTERS)
                    column.buttons(
                        Button(
                            "Import a roster",
                            roster,
                            icon="page",
                            tip="From a spreadsheet, or YakTribe's XML",
                        )
                    )
            else:
                work.forces.fill_kit(column)
        if work.forces.climbs:
            work.view.draw_levels(Column(ui, inner.move_to(top=inner.bottom - 60)))

    def _why_no_imports(self) -> str | None:
        if self.work.forces.imports:
            return None
        return f"That is not for a {box_of(self.work.scenario).title.lower()}."

    def _fill_starts(self, column: Column) -> None:
        refusal = self._why_no_imports()
        trace = partial(self._browse, "Trace a photo", PICTURES)
        bring_in = partial(self._browse, "Import a map", MAPS)
        column.heading("Start from", "or drop a file here")
        column.buttons(
            Button("Trace a photo", trace, tip="A photo of your own table, to draw over"),
            Button("Import a map", bring_in, why_not=refusal, tip="A Universal VTT map"),
        )
        tip = "From a seed, and always playable"
        column.buttons(Button("Generate a table", self.work.forces.generate, why_not=refusal, tip=tip))

    def _browse(self, title: str, suffixes: tuple[str, ...]) -> None:
        choose_to_open(self.shell, title, self._imports, suffixes, self.open_file)

    def _draw_right(self, ui: Ui, rect: FRect) -> None:
        work, pen, inner = self.work, ui.pen, rect.inflate(-2 * PAD, -20)
        pen.box(rect, theme.PANEL)
        faults, buttons = len(work.review.faults), selection_buttons(work)
        foot = min(200, 30 + 62 * faults) if faults else 30
        room = FRect(inner.topleft, (inner.width, inner.height - foot - 46 * bool(buttons)))
        with scrolling(ui, "inspector", room) as column:
            fill_inspector(column, work)
        column = Column(ui, inner.move_to(top=room.bottom + 8 * bool(buttons)))
        if buttons:
            column.buttons(*buttons)
        if faults:
            column.heading(count(faults, "fault"), "click one to go to it", theme.HIT)
            with scrolling(
                ui, "faults", FRect(inner.left, column.y, inner.width, inner.bottom - column.y + 4)
            ) as rows:
                fill_faults(rows, work)
        else:
            line, unready = column.take(30).move(0, 3), self._unplayable()
            ink = theme.OBSTRUCTED if unready else theme.ON_TARGET
            draw_icon(pen, "flag" if unready else "tick", (line.left + 8, line.centery), 14, ink)
            words = "No faults. " + (
                unready.partition(". ")[0].rstrip(".") + "." if unready else "Ready to play."
            )
            pen.text(words, (line.left + 24, line.centery), 13, theme.SOFT, room=line.width - 24)

    def _draw_strip(self, ui: Ui, rect: FRect) -> None:
        draw_strip(self.table, ui, rect)

    def _unusable(self) -> str | None:
        faults = len(self.work.review.faults)
        return f"Mend the {count(faults, 'fault')} first.".replace(" 1 ", " ") if faults else None

    def _unplayable(self) -> str | None:
        lone = "A game needs two sides. Add them under Forces." if len(self.work.scenario.sides) < 2 else ""
        return self._unusable() or lone or self.work.forces.unready()

    def _try(self, way: Callable[[Scenario], object]) -> None:
        if reason := self._unusable():  # from what was still being typed
            raise Refused(reason)
        way(self.work.scenario)

    def _close(self) -> None:
        self.ways.menu(None if self.work.unsaved or self._unplayable() else self.work.document.path)

    def _new(self) -> None:
        choices = [
            Button(box.title, partial(self.leave, partial(self.begin, blank(box.name))))
            for box in boxes()
            if box.editable
        ]
        self.shell.ask(Message("A new scenario", "For which game?", *choices))

    def _lab_buttons(self) -> list[Button]:
        if not box_of(self.work.scenario).screens().lab:
            return []
        open_lab = partial(self._try, self.ways.lab)
        return [Button("Scatter lab", open_lab, "F6", self._unusable(), icon="crosshair")]

    def _draw_top(self, ui: Ui, rect: FRect) -> None:
        work = self.work
        files = [
            Button("New", self._new, "Ctrl N"),
            Button("Open", self._open, "Ctrl O"),
            Button("Save", partial(saving.save, work), "Ctrl S"),
            Button("Save as", partial(saving.save_as, work), "Ctrl Shift S"),
        ]
        history = undo_buttons(work.undo, bool(work.past), work.redo, bool(work.future))
        play = Button(
            "Play", partial(self._try, self.ways.play), "F5", self._unplayable(), primary=True, icon="play"
        )
        leaving = [
            Button("Help", partial(self.shell.ask, Help(work.forces.survey_words)), "F1", icon="help"),
            Button("Main menu", partial(self.leave, self._close), icon="menu"),
        ]
        draw_top(ui, work, [files, history, [*self._lab_buttons(), play], leaving])

    def _open(self) -> None:
        folder = saving.folder_of(self.work)
        choose_to_open(self.shell, "Open a scenario", folder, [saving.SUFFIX], self.open_file)
