"""The one value that a game is played under: its switches, its numbers and its rule functions."""

import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property, wraps
from inspect import signature
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Concatenate, ParamSpec, Self, TypeVar, cast

from sim.engine.house_rules import run_house_rule
from sim.errors import BadInput
from sim.lengths import converted
from sim.words import find, listed, suggest

Value = int | float | str
P = ParamSpec("P")
R = TypeVar("R")
Book = TypeVar("Book", bound="Rulebook")
SWAPPABLE: dict[str, Callable[..., Any]] = {}  # every function marked `@rule`, by its rule's name
_THOUSANDS = re.compile(r"[1-9]\d{0,2}(,\d{3})+")


@dataclass(frozen=True)
class Rule:
    name: str
    title: str
    standing: str
    text: str  # names of settings in braces stand for their values
    book: str = ""  # the file that it is in
    chapter: str = ""


@dataclass(frozen=True)
class Setting:
    """A switch, which has choices, or a number, which has bounds."""

    name: str
    rule: str
    about: str
    default: Value
    choices: tuple[str, ...] = ()
    low: float = 0
    high: float = 0
    named: Mapping[str, int] = field(default_factory=dict)  # words that stand for numbers
    unit: str = ""  # "in" or "cm", if it is a length
    never: tuple[int, ...] = ()  # numbers within its bounds that mean nothing

    def read(self, given: object) -> Value:
        """The value that a file or a command line means, or the reason why it means none."""
        text = str(given).strip()
        return self._choice(text) if self.choices else self._number(text)

    def _choice(self, text: str) -> str:
        word = {"true": "on", "yes": "on", "false": "off", "no": "off"}.get(text.lower(), text)
        if choice := find(text, self.choices) or find(word, self.choices) or find(f"d{text}", self.choices):
            return choice
        raise BadInput(f"{self.name} is {listed(self.choices, 'or')}, not '{text}'.")

    def _number(self, text: str) -> float:
        if name := find(text, self.named) or find(f"{text} orbit", self.named):
            return self.named[name]
        whole = isinstance(self.default, int)
        length = converted(text, self.unit) if self.unit else None
        digits = text.replace(",", "") if whole and _THOUSANDS.fullmatch(text) else text
        try:
            number = float(digits.replace("−", "-")) if length is None else length
        except ValueError:
            number = float("nan")
        allowed = self.low <= number <= self.high and number not in self.never
        if allowed and (number.is_integer() or not whole):
            return int(number) if whole else number
        kind = "a whole number" if whole else "a number"
        but = f" other than {listed(map(str, self.never))}" if self.never else ""
        wanted = [f"{kind} from {self.low:.10g} to {self.high:.10g}{but}", *self.named]
        raise BadInput(f"{self.name} is {listed(wanted, 'or')}, not '{text}'.")


def _entries(book: Path) -> dict[str, Any]:
    """The rules of a book, which is a file or a folder of files."""
    entries: dict[str, Any] = {}
    for path in sorted(book.glob("*.toml")) if book.is_dir() else [book]:
        entries |= tomllib.loads(path.read_text("utf-8"))
    return entries


def _with_loans(book: Path) -> dict[str, Any]:
    """A rule that is `from` another book has that one's settings, less any that it does `without`."""
    entries = _entries(book)
    lenders = {each["from"] for each in entries.values() if "from" in each}
    books = {name: _entries(book.with_name(name)) for name in lenders}
    for name, entry in entries.items():
        if "from" in entry:
            lent = books[entry["from"]][name]
            kept = {key: given for key, given in lent["set"].items() if key not in entry.get("without", ())}
            entries[name] = lent | entry | {"set": kept, "chapter": entry.get("chapter")}
    return entries


def _setting(name: str, rule: str, given: Mapping[str, Any]) -> Setting:
    """From its entry in a file of assets/rules. A switch's first choice is its default."""
    if "choices" in given:
        return Setting(name, rule, given["about"], given["choices"][0], tuple(given["choices"]))
    low, high = given["range"]
    return Setting(
        name,
        rule,
        given["about"],
        given["default"],
        low=low,
        high=high,
        named=given.get("named", {}),
        unit=given.get("unit", ""),
        never=tuple(given.get("never", ())),
    )


@dataclass(frozen=True, eq=False)
class Rulebook:
    """Each setting is also an attribute: "landing.crash-on" is `landing.crash_on`.

    A game's subclass, in its `rules/settings.py`, gives mypy their names and types.
    """

    rules: Mapping[str, Rule]
    settings: Mapping[str, Setting]
    values: Mapping[str, Value]
    functions: Mapping[str, Callable[..., Any]] = field(default_factory=dict)

    def __post_init__(self) -> None:
        for name, value in self.values.items():
            group, attribute = self.attribute_of(name)
            holder = vars(self).setdefault(group, SimpleNamespace()) if group else self
            vars(holder)[attribute] = value

    def attribute_of(self, name: str) -> tuple[str, str]:
        """The group, if any, and the attribute that hold a setting. A group's own switch is its `switch`."""
        group, _, attribute = name.replace("-", "_").rpartition(".")
        if not group and name in self._groups:
            return attribute, "switch"
        return group, attribute

    @cached_property
    def _groups(self) -> set[str]:
        return {name.partition(".")[0] for name in self.values if "." in name}

    @classmethod
    def read(cls, *paths: Path) -> Self:
        rules: dict[str, Rule] = {}
        settings: dict[str, Setting] = {}
        for path in paths:
            chapter = ""
            for name, entry in _with_loans(path).items():
                chapter = entry.get("chapter") or chapter
                text = " ".join(entry["text"].split())
                rules[name] = Rule(name, entry["title"], entry["standing"], text, path.stem, chapter)
                for key, given in entry.get("set", {}).items():
                    settings[key] = _setting(key, name, given)
        return cls(rules, settings, {name: setting.default for name, setting in settings.items()})

    def changed(self, options: Mapping[str, object]) -> Self:
        """This rulebook with some switches and numbers set by name."""
        values = dict(self.values)
        for given, value in options.items():
            name = given if given in self.settings else find(given, self.settings)
            if name is None:
                raise BadInput(
                    f"No switch or number is called '{given}'. {suggest(given, self.settings)}".strip()
                )
            values[name] = self.settings[name].read(value)
        return replace(self, values=values) if values != self.values else self

    def swapped(self, name: str, function: Callable[..., Any]) -> Self:
        """This rulebook with a house rule in place of the function marked `@rule(name)`."""
        if name not in self.rules:
            raise BadInput(f"No rule is called '{name}'. {suggest(name, self.rules)}".strip())
        return replace(self, functions={**self.functions, name: function})

    def explain(self, name: str) -> str:
        """A rule's text, with this rulebook's values in it."""
        return self.filled(self.rules[name].text)

    def filled(self, text: str) -> str:
        """A text with each setting's name in braces replaced by its value."""
        return re.sub(r"\{(.+?)\}", lambda found: shown(self.values[found[1]]), text)


def shown(value: Value) -> str:
    if isinstance(value, str):
        return value
    return (f"{value:g}" if abs(value) < 1e6 else f"{value:.0f}").replace("-", "−")


def rule(name: str) -> Callable[[Callable[Concatenate[Book, P], R]], Callable[Concatenate[Book, P], R]]:
    """Mark a pure function as a rule that a rulebook may swap. Play, odds and bots all call it.

    A house rule's result is held to the function's return annotation. A plain int there is a count of dice;
    `sim.dice.limits` has the annotations for other numbers.
    """

    def mark(function: Callable[Concatenate[Book, P], R]) -> Callable[Concatenate[Book, P], R]:
        parameters = signature(function)

        @wraps(function)
        def ruled(rules: Book, /, *args: P.args, **kwargs: P.kwargs) -> R:
            if name not in rules.functions:
                return function(rules, *args, **kwargs)
            # A house rule gets every argument, in order, however this call was written.
            given = parameters.bind(rules, *args, **kwargs)
            given.apply_defaults()
            return cast(R, run_house_rule(name, rules.functions[name], function, given.args))

        if name in SWAPPABLE:
            raise ValueError(f"Two functions are marked as the rule {name}.")
        SWAPPABLE[name] = ruled
        return ruled

    return mark
