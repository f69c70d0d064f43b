"""A scenario while it is edited: what the reader makes of its text, and the view of its table."""

from dataclasses import replace
from math import inf
from pathlib import Path

from sim.catalogue import box_of
from sim.draw import theme
from sim.draw.terrain.levels import PER_INCH
from sim.engine.battle import Scenario
from sim.errors import Refused
from sim.files.editing.document import Document, opened
from sim.files.editing.draft import Draft
from sim.files.editing.review import Fault, Review, review
from sim.files.editing.statements import Address
from sim.files.editing.things import Thing, scenery
from sim.table.table import Table, Unit
from sim.table.terrain import Point
from sim.window.editor.editing import Editing, Step
from sim.window.editor.hooks import Hooks, Tool
from sim.window.shell import Shell
from sim.window.viewport import Viewport

SNAPS = {"in": {0.05: "Off", 0.25: "¼″", 0.5: "½″", 1: "1″"}, "cm": {0.1: "Off", 1: "1 cm", 5: "5 cm"}}


def checked(path: Path) -> Document:
    """A file that the editor can open, faults and all."""
    document = opened(path)
    box_of(review(Draft(document.text, str(path)), document.label).scenario).editor()
    return document


class Work(Editing):
    def __init__(self, shell: Shell, document: Document, text: str | None = None) -> None:
        super().__init__(shell)
        self.document = document
        self.review = review(Draft(document.text if text is None else text, document.label), document.label)
        self.view = Viewport(self.table)
        self.snap = 0.5 if self.table.unit == "in" else 1.0
        self.tool: Tool | None = None
        self.things: list[Thing] = []
        self.forces: Hooks = box_of(self.scenario).editor()(self)
        self._show(self.review)

    @property
    def draft(self) -> Draft:
        return self.review.draft

    @property
    def faults(self) -> tuple[Fault, ...]:
        return self.review.faults

    @property
    def unit(self) -> Unit:
        return self.table.unit

    @property
    def scenario(self) -> Scenario:
        return self.review.scenario

    @property
    def table(self) -> Table:
        return self.review.table

    @property
    def inch(self) -> float:
        """In the table's unit."""
        return PER_INCH[self.table.unit]

    @property
    def unsaved(self) -> bool:
        return self.draft.text != self.document.text

    @property
    def chosen(self) -> list[Thing]:
        return [self.at[address] for address in self.selection if address in self.at]

    def name_at(self, address: Address) -> str | None:
        return self.at[address].name if address in self.at else None

    def take_up(self, tool: Tool | None) -> None:
        self.tool = tool

    def prompt(self, tool: Tool) -> None:
        """Take up a tool that the player did not ask for by name."""
        self.tool = tool
        self.shell.notify(f"{tool.name}\n{tool.hint}", theme.ACCENT)

    def reveal(self, address: Address) -> None:
        self.tool = None
        self.select(address)
        for thing in (each for each in self.chosen if not each.shape.is_empty):
            self.view.bring_into_view((thing.shape.centroid.x, thing.shape.centroid.y))
            self.view.cut = self.view.cut if thing.base <= self.view.cut else inf

    def snapped(self, point: Point) -> Point:
        x, y = (round(round(each / self.snap) * self.snap, 4) for each in point)
        return x, y

    def take(self, draft: Draft) -> None:
        new = review(draft, self.document.label, self.review)
        if new.scenario.game != self.scenario.game:
            raise Refused(f"That would make it a {new.scenario.game} game, which it is not.")
        self._show(new)
        self.document.keep_spare(draft.text)

    def rewrite(self, text: str) -> None:
        self.tool = None
        self.edit(Draft(text), ())

    def _travel(self, source: list[Step], other: list[Step]) -> None:
        if source:
            self.tool = None
        super()._travel(source, other)

    def reread(self, text: str) -> None:
        self.take(Draft(text))

    def _show(self, new: Review) -> None:
        old, self.review = self.view, new
        if new.table is not old.camera.table:
            self.view = Viewport(new.table)
            self.view.camera = replace(old.camera, table=new.table).panned((0, 0))
            self.view.levels, self.view.cut = sorted({*self.view.levels, old.cut}), old.cut
        self.things = [*scenery(new.draft, self.things), *self.forces.things()]
        self.at = {each.address: each for each in self.things}
