"""Rules that a scenario or a house-rule file adds to its game's rulebook, or rewrites there."""

from collections.abc import Iterable
from dataclasses import replace

from sim.engine.rulebook import Book, Rule, Rulebook, Setting

OWN = "own"  # the `book` of such a rule


def own_rules(rules: Rulebook) -> tuple[list[Rule], list[Setting]]:
    """Those rules, and their settings."""
    own = {name: each for name, each in rules.rules.items() if each.book == OWN}
    return list(own.values()), [each for each in rules.settings.values() if each.rule in own]


def with_own_rules(rules: Book, own: Iterable[Rule], settings: Iterable[Setting]) -> Book:
    """A new rule goes at the end of its chapter. A setting that the rulebook has already stays as it is."""
    every = {**rules.rules, **{each.name: each for each in own}}
    chapter_ends = {each.chapter: place for place, each in enumerate(rules.rules.values())}
    places = {name: place for place, name in enumerate(rules.rules)}

    def place(rule: Rule) -> int:
        return places.get(rule.name, chapter_ends.get(rule.chapter, len(places)))

    new = {each.name: each for each in settings if each.name not in rules.settings}
    return replace(
        rules,
        rules={each.name: each for each in sorted(every.values(), key=place)},
        settings={**rules.settings, **new},
        values={**rules.values, **{name: each.default for name, each in new.items()}},
    )


def is_taken(rules: Rulebook, name: str) -> bool:
    """Whether a new rule of that name, or its settings, would clash with something in the rulebook."""
    return name in rules.rules or hasattr(rules, name.replace("-", "_"))
