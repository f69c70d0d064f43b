"""A gang while it is edited. Every change is written to its file at once, so there is nothing to lose."""

from pathlib import Path

from sim.draw import theme
from sim.files.atomic import write_whole
from sim.files.editing.document import Document, opened
from sim.files.editing.draft import Draft
from sim.files.editing.review import Fault, Traced
from sim.files.editing.statements import Address
from sim.games.skirmish.files.gangs import Gang, free_path, gang_of
from sim.games.skirmish.rules.models import Craft, Fighter
from sim.window.editor.editing import Editing
from sim.window.shell import Shell


class GangWork(Editing):
    what = "gang"

    def __init__(self, shell: Shell, path: Path) -> None:
        super().__init__(shell)
        self.path = path
        self._document = opened(path)
        self._draft = Draft(self._document.text, str(path))
        self.gang, self._faults = self._read(self._draft)

    @property
    def draft(self) -> Draft:
        return self._draft

    @property
    def faults(self) -> tuple[Fault, ...]:
        return self._faults

    @property
    def models(self) -> dict[Address, Fighter | Craft]:
        models: dict[Address, Fighter | Craft] = {}
        for index, ship in enumerate(self.gang.ships):
            models["ship", index] = ship
        for index, fighter in enumerate(self.gang.fighters):
            models["fighter", index] = fighter
        return models

    def name_at(self, address: Address) -> str | None:
        model = self.models.get(address)
        return model.name if model else None

    def _read(self, draft: Draft) -> tuple[Gang, tuple[Fault, ...]]:
        place = Traced(str(self.path))
        return gang_of(draft.tables, place, draft.text, self.path), tuple(place.found)

    def take(self, draft: Draft) -> None:
        gang, faults = self._read(draft)
        forked = self._document.changed_outside
        path = free_path(self.path.stem) if forked else self.path
        data = draft.text.encode()
        write_whole(path, data, make_folder=True)
        if forked:
            said = f"{self.path.name} was changed by another program, so your work goes on in {path.name}."
            self.shell.notify(said, theme.OBSTRUCTED)
        self.path = path
        self._document = Document(draft.text, path, data)
        self._draft = draft
        self.gang = gang
        self._faults = faults
