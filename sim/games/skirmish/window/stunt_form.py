"""The form that makes or changes a stunt, which the lab and the editor share."""

import re
from collections.abc import Mapping
from functools import partial
from typing import Any

from sim.draw import theme
from sim.errors import Refused
from sim.files.forms import Location
from sim.files.values import LONGEST_NAME, LONGEST_TEXT
from sim.games.skirmish.files.stunts import EFFECTS, own_text, with_stunt
from sim.games.skirmish.rules.kit import STOCK_RULES
from sim.games.skirmish.rules.landing.stunts import Stunt, setting_of, stunts_of
from sim.games.skirmish.rules.settings import Rules
from sim.window.column import Column, chips
from sim.window.shell import Dialog, Shell
from sim.window.ui import Field
from sim.window.widgets import Button, field, stepper
from sim.words import find, plain, signed

NUMBERS = {"modifier": "Landing check", "deviation": "Deviation dice", "to_hit": "Shots at the ship"}
SWITCHES = {"lifts_off": "Lifts off at once", "precise": "Precise", "under_cover": "Lands under cover"}
NEW = "\n"  # which no stunt can be called


class Stunts:
    """Where the form keeps what it makes."""

    kept_in = ""  # a sentence that tells the player so

    @property
    def rules(self) -> Rules:
        raise NotImplementedError

    def has_entry(self, name: str) -> bool:
        """Whether there is anything for `remove` to take away."""
        raise NotImplementedError

    def write(self, name: str, keys: Mapping[str, object]) -> None:
        """Set those keys of `[stunt.NAME]`."""
        raise NotImplementedError

    def remove(self, name: str) -> None:
        raise NotImplementedError


def stunt_chips(column: Column, shell: Shell, stunts: Stunts) -> None:
    """A chip for each stunt, and one for a new one. Each opens the form."""
    labels: dict[str, str] = {
        name: each.title + (" •" if stunts.has_entry(name) else "")
        for name, each in stunts_of(stunts.rules).items()
    }

    def open_form(name: str) -> None:
        shell.ask(StuntDialog(shell, stunts, None if name == NEW else name))

    chips(column, "Stunts", {**labels, NEW: "+ new"}, [], open_form)


class PickStunt(Dialog):
    title = "Change which stunt?"

    def __init__(self, shell: Shell, stunts: Stunts) -> None:
        self.shell = shell
        self.stunts = stunts

    def fill(self, column: Column) -> None:
        stunt_chips(column, self.shell, self.stunts)


class StuntDialog(Dialog):
    """With no name, it makes a new stunt."""

    def __init__(self, shell: Shell, stunts: Stunts, name: str | None = None) -> None:
        self.shell = shell
        self.stunts = stunts
        known = stunts_of(stunts.rules)
        self.stunt = known[name] if name else None
        self.title = f"Change {self.stunt.title}" if self.stunt else "A new stunt"
        self.before: dict[str, Any] = {"title": "", "text": "", **Stunt._field_defaults}
        if self.stunt:
            self.before |= self.stunt._asdict()
            self.before["text"] = own_text(stunts.rules.rules[self.stunt.name])
        self.effects = {key: self.before[key] for key in EFFECTS}
        self.heading = self.typed = Field(self.before["title"], longest=LONGEST_NAME)
        self.text = Field(self.before["text"], longest=LONGEST_TEXT)

    def fill(self, column: Column) -> None:
        field(
            column.ui, column.labelled("Title", room=60), "Stunt's title", self.heading, "What it is called"
        )
        field(column.ui, column.labelled("Text", room=60), "Stunt's text", self.text, "What the pilot does")
        column.heading("Effects", "the check is rolled low")
        for key, label in NUMBERS.items():
            self._number(column, key, label)
        for key, label in SWITCHES.items():
            on = self.effects[key]
            column.toggle(label, EFFECTS[key].about, on, partial(self.effects.update, {key: not on}))
        column.y += 4
        column.text(self.stunts.kept_in, theme.MUTED, 12)
        buttons = [Button("Keep it" if self.stunt else "Add it", self._keep, "Enter", primary=True)]
        if self.stunt and self.stunts.has_entry(self.stunt.name):
            label = "Back to stock" if self.stunt.name in STOCK_RULES.rules else "Remove"
            buttons.insert(0, Button(label, partial(self._remove, self.stunt.name)))
        column.buttons(*buttons)

    def _number(self, column: Column, key: str, label: str) -> None:
        value = self.effects[key]
        low: float = -EFFECTS[key].most
        high: float = EFFECTS[key].most
        if self.stunt and (setting := self.stunts.rules.settings.get(setting_of(self.stunt.name, key))):
            low = setting.low
            high = setting.high

        def arrow(verb: str, to: int, limit: str) -> Button:
            why_not = None if low <= to <= high else f"That is the {limit} it can be."
            return Button(f"{verb} {label}", partial(self.effects.update, {key: to}), why_not=why_not)

        rect = column.labelled(label, EFFECTS[key].about, room=column.rect.width - 140)
        less = arrow("Lower", value - 1, "least")
        more = arrow("Raise", value + 1, "most")
        stepper(column.ui, rect, signed(value), less, more, wide=1.6, size=15)

    def _keep(self) -> None:
        title = " ".join(self.heading.text.split())
        name = self.stunt.name if self.stunt else plain(re.sub(r"[\W_]+", " ", title))
        if not (title and name):
            raise Refused("Give it a title, with a letter or a digit in it.")
        if not self.stunt and find(name, stunts_of(self.stunts.rules)):
            raise Refused(f"There is already a stunt called {name}.")
        now = {"title": title, "text": self.text.text.strip(), **self.effects}
        keys = {key: value for key, value in now.items() if value != self.before[key]}
        # The file's own reader judges it, before anything is written.
        place = Location("")
        with_stunt(self.stunts.rules, name, keys, place)
        if place.faults:
            raise Refused(place.faults[0])
        if keys:
            self.stunts.write(name, keys)
        self.shell.ask(None)

    def _remove(self, name: str) -> None:
        self.stunts.remove(name)
        self.shell.ask(None)
