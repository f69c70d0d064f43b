"""A scenario's own stunts, and its changes to the stock ones."""

from collections.abc import Mapping

from sim.files.editing.draft import Draft
from sim.files.editing.keys import option_address
from sim.games.skirmish.files.stunts import EFFECTS
from sim.games.skirmish.rules.landing.stunts import setting_of
from sim.games.skirmish.rules.scenario import skirmish
from sim.games.skirmish.rules.settings import Rules
from sim.games.skirmish.window.stunt_form import Stunts, stunt_chips
from sim.window.column import Column
from sim.window.editor.work import Work


class ScenarioStunts(Stunts):
    kept_in = "It is written into this scenario."

    def __init__(self, work: Work) -> None:
        self.work = work

    @property
    def rules(self) -> Rules:
        return skirmish(self.work.scenario).rules

    def has_entry(self, name: str) -> bool:
        return self.work.draft.get(("stunt", name)) is not None

    def write(self, name: str, keys: Mapping[str, object]) -> None:
        draft = _without_options(self.work.draft, name, [key for key in keys if key in EFFECTS])
        self.work.edit(draft.change(("stunt", name), keys))

    def remove(self, name: str) -> None:
        self.work.edit(_without_options(self.work.draft, name, list(EFFECTS)).remove(("stunt", name)))


def _without_options(draft: Draft, stunt: str, keys: list[str]) -> Draft:
    """A line under `[options]` would overrule the stunt's own key, or outlive the stunt."""
    return draft.remove(*(option_address(draft, setting_of(stunt, key)) for key in keys))


def fill_list(column: Column, work: Work) -> None:
    column.heading("Stunts")
    stunt_chips(column, work.shell, ScenarioStunts(work))
