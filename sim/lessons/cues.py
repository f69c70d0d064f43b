"""How a lesson speaks of events, so that it can only tell of what happened."""

import re
from collections.abc import Callable, Sequence
from dataclasses import fields
from typing import NamedTuple

from sim.engine.events import Event
from sim.engine.rulebook import Rulebook, shown
from sim.saved import TAGS
from sim.table.spread import scaled_words
from sim.table.terrain import Spot
from sim.words import degrees, find, inches, listed, plain, suggest

BLANK = re.compile(r"\{([^{}]+)\}")
FACTS: dict[str, Callable[[Event], object]] = {
    "faces": lambda event: event.roll and listed(map(str, event.roll.faces)),
    "sum": lambda event: event.roll and sum(event.roll.faces),
    "added": lambda event: event.roll and event.roll.total - sum(event.roll.faces),
    "total": lambda event: event.roll and event.roll.total,
    "needs": lambda event: event.roll and event.roll.target,
    "dice": lambda event: getattr(event, "dice", None),
    "distance": lambda event: (
        scaled_words(event.distance, getattr(event, "unit", "in")) if hasattr(event, "distance") else None
    ),
    "bearing": lambda event: degrees(event.bearing) if hasattr(event, "bearing") else None,
    "height": lambda event: inches(spot[2]) if (spot := place_of(event)) and len(spot) > 2 else None,
    "actor": lambda event: event.actor or None,
    "target": lambda event: event.target or None,
    "verdict": lambda event: event.line.verdict.lower(),
    "text": lambda event: event.line.text,
}


class Pick(NamedTuple):
    """One of a cue's alternatives."""

    rule: str
    facts: tuple[str, ...] = ()
    words: str = ""  # of the log's line: how a lesson written for 0.1.0 narrows a cue

    def fits(self, event: Event) -> bool:
        if event.rule != self.rule or not event.line.title:
            return False
        if self.words:
            return self.words in plain(f"{event.line.title} {event.line.verdict} {event.line.text}")
        return facts_of(event).issuperset(self.facts)


def facts_of(event: Event) -> set[str]:
    """What a cue can ask of an event. docs/lessons.md has an example of each sort of fact."""
    facts = {TAGS[type(event)]}
    for field in fields(event):
        value = getattr(event, field.name)
        if isinstance(value, bool):
            facts.add(field.name if value else f"not {field.name}")
        elif isinstance(value, int):
            facts.add(f"{field.name} {value}")
        elif isinstance(value, str) and value:
            facts.add(value)
        elif type(value) is tuple:
            for each in value:
                if isinstance(each, tuple) and all(isinstance(word, str) for word in each):
                    facts.add(" ".join(each))
    if event.roll and event.roll.passed is not None:
        facts.add("passed" if event.roll.passed else "failed")
    return set(map(plain, facts))


def _pick(text: str) -> Pick:
    rule, _, words = text.partition(":")
    if words:
        return Pick(plain(rule), words=plain(words))
    rule, _, facts = rule.partition("=")
    return Pick(plain(rule), tuple(plain(fact) for fact in facts.split("+") if fact.strip()))


class Cue(NamedTuple):
    """Picks out an event: "orbital.blast=sheltered" is one under that rule that has that fact.

    + joins facts that must all hold, and | goes between alternatives.
    """

    text: str

    @property
    def picks(self) -> list[Pick]:
        return [_pick(each) for each in self.text.split("|")]

    def fits(self, event: Event) -> bool:
        return any(pick.fits(event) for pick in self.picks)

    def first(self, events: Sequence[Event]) -> Event | None:
        return next(filter(self.fits, events), None)

    def fault(self, rules: Rulebook) -> str | None:
        unknown = next((pick.rule for pick in self.picks if pick.rule not in rules.rules), None)
        return None if unknown is None else f"No rule is called '{unknown}'. {suggest(unknown, rules.rules)}"


def place_of(event: Event) -> Spot | None:
    path = getattr(event, "path", None)
    spots = (getattr(event, name, None) for name in ("at", "aim", "end"))
    return next(filter(None, spots), path[-1] if path else None)


def filled(text: str, rules: Rulebook, events: Sequence[Event]) -> str | None:
    """With its blanks filled from settings and events; None if something that it tells of did not happen."""
    values = [_value(blank, rules, events) for blank in BLANK.findall(text)]
    if None in values:
        return None
    return BLANK.sub(lambda _: str(values.pop(0)), text)


def _value(blank: str, rules: Rulebook, events: Sequence[Event]) -> object:
    if setting := find(blank, rules.settings):
        return shown(rules.values[setting])
    cue, _, fact = blank.rpartition(".")
    event = Cue(cue).first(events)
    return FACTS[plain(fact)](event) if event else None


def blank_fault(blank: str, rules: Rulebook) -> str | None:
    cue, _, fact = blank.rpartition(".")
    if find(blank, rules.settings):
        return None
    if plain(fact) not in FACTS:
        near = suggest(blank, rules.settings) or suggest(fact, FACTS)
        return f"{{{blank}}} is neither a setting nor a fact about an event. {near}"
    return Cue(cue).fault(rules)
