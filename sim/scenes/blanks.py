"""Fills a caption's blanks. To those of a lesson it adds the caption's own event, and any model's numbers."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, fields

from sim.engine.battle import Battle
from sim.engine.events import Event
from sim.errors import BadInput
from sim.files.forms import key_of
from sim.lessons.cues import BLANK, FACTS, blank_fault, filled
from sim.words import find, listed


@dataclass(frozen=True)
class Blanks:
    state: Battle
    events: Sequence[Event]  # the nearest first
    own: Event | None = None
    refusal: str | None = None

    def fill(self, text: str) -> str:
        return BLANK.sub(lambda blank: self._value(blank[1].strip()), text)

    def _value(self, blank: str) -> str:
        rules = self.state.rules
        details = _details(self.own) if self.own else {}
        if self.refusal:
            details["refusal"] = self.refusal
        whose = blank.rpartition(".")[0]
        models = models_of(self.state)
        if key_of(blank) not in details and find(blank, rules.settings):
            return _written(filled(f"{{{blank}}}", rules, []))
        if not whose:
            return _chosen(blank, details)
        if name := find(whose, models):
            return _chosen(blank, _numbers(models[name]))
        if value := filled(f"{{{blank}}}", rules, self.events):
            return _written(value)
        raise BadInput(blank_fault(blank, rules) or f"Nothing that happens here fills {{{blank}}}.")


def _chosen(blank: str, details: Mapping[str, object]) -> str:
    key = key_of(blank.rpartition(".")[2])
    if key in details:
        return _written(details[key])
    if details:
        raise BadInput(f"Nothing fills {{{blank}}}. The details here are {listed(sorted(details))}.")
    raise BadInput(f"Nothing fills {{{blank}}}. It is no setting, and this step has no `on`.")


def _details(event: Event) -> dict[str, object]:
    """Its numbers, each modifier of its roll by name, and what a lesson can ask of it."""
    details = _numbers(event)
    if event.roll:
        details |= {key_of(name): amount for name, amount in event.roll.modifiers}
    return details | {name: value for name, fact in FACTS.items() if (value := fact(event)) is not None}


def models_of(state: Battle) -> dict[str, object]:
    """Every game keeps its models in tables by name."""
    tables = (getattr(state, field.name) for field in fields(state))
    models = (each for table in tables if isinstance(table, Mapping) for each in table.values())
    return {each.name: each for each in models if hasattr(each, "name")}


def _numbers(thing: object) -> dict[str, object]:
    values = {name: getattr(thing, name) for name in dir(thing) if not name.startswith("_")}
    return {name: value for name, value in values.items() if type(value) in (int, float)}


def _written(value: object) -> str:
    text = f"{round(value, 1):,.10g}" if isinstance(value, int | float) else str(value)
    return f"−{text[1:]}" if text.startswith("-") else text
