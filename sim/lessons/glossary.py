"""The glossary: what each word of a game means, and where such words stand in a text."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, fields, is_dataclass
from functools import cache, cached_property, lru_cache
from typing import NamedTuple

from sim.engine.rulebook import Rule, Rulebook
from sim.shipped import ASSETS

LONGEST = 4  # words in a form
DEEPEST = 5  # records within records that are searched for names
_WORD = re.compile(r"[^\W_]+")


def spelling(words: str) -> str:
    """Without case, hyphens or a final s, so that "Pot-shots" is "pot shot"."""
    spelt = re.sub(r"[\s-]+", " ", words.strip().casefold())
    return spelt.removesuffix("s") if len(spelt) > 3 else spelt


@dataclass(frozen=True, eq=False)
class Term:
    """assets/rules/glossary/1-dice.toml says what each field is."""

    title: str
    rules: list[str]
    text: str
    forms: Iterable[str] = ()
    labels: Iterable[str] = ()
    asked: Iterable[str] = ()
    pattern: str = ""
    reading: str = ""
    everyday: bool = False

    @cached_property
    def spellings(self) -> frozenset[str]:
        return frozenset(map(spelling, (self.title, *self.forms, *self.labels, *self.asked)))

    def is_called(self, words: str) -> bool:
        return spelling(words) in self.spellings or bool(self.pattern and re.fullmatch(self.pattern, words))


class Meaning(NamedTuple):
    """A term as one game has it."""

    term: Term
    book: Rulebook

    @property
    def rule(self) -> Rule:
        return next(self.book.rules[name] for name in self.term.rules if name in self.book.rules)

    @property
    def text(self) -> str:
        return self.book.filled(self.term.text)

    def of(self, words: str) -> tuple[str, str]:
        """A title and a text for the term as it was written, so that 5+ is not explained by 4+."""
        if self.term.reading and (found := re.fullmatch(self.term.pattern, words)):
            return words, found.expand(self.term.reading)
        return self.term.title, self.text


class Mention(NamedTuple):
    start: int
    end: int
    meaning: Meaning


@cache
def every_term() -> tuple[Term, ...]:
    paths = sorted((ASSETS / "rules" / "glossary").glob("*.toml"))
    files = (tomllib.loads(path.read_text("utf-8")) for path in paths)
    terms = (Term(title, **entry) for file in files for title, entry in file.items())
    return tuple(sorted(terms, key=lambda term: (term.title[0].isalpha(), term.title.casefold())))


@cache
def _everyday() -> dict[str, list[str]]:
    return tomllib.loads((ASSETS / "rules" / "everyday.toml").read_text("utf-8"))


def is_everyday_button(name: str) -> bool:
    """Whether a button's word only looks like a term, as Save does."""
    return name in _everyday()["buttons"]


def is_heading_row(labels: Iterable[str]) -> bool:
    """Whether lone letters among these labels stand for terms, as on a fighter's card."""
    return any(label in _everyday()["headings"] for label in labels)


def meanings(book: Rulebook) -> list[Meaning]:
    """One game's glossary, in alphabetical order."""
    return [Meaning(term, book) for term in every_term() if not book.rules.keys().isdisjoint(term.rules)]


def names_in(record: object, depth: int = DEEPEST) -> Iterator[str]:
    """The names that people gave to a record and to all that it holds, such as a scenario's fighters."""
    if isinstance(name := getattr(record, "name", None), str) and not name.islower():
        yield name
    parts: Iterable[object] = ()
    if is_dataclass(record) and not isinstance(record, Rulebook):
        parts = (getattr(record, each.name) for each in fields(record))
    elif isinstance(record, Mapping):
        parts = record.values()
    elif isinstance(record, tuple | list):
        parts = record
    for part in parts if depth else ():
        yield from names_in(part, depth - 1)


class Glossary:
    """Finds terms in texts. Where two books have a word, the first one's meaning stands."""

    def __init__(self, books: Iterable[Rulebook], names: Iterable[str] = ()) -> None:
        self._forms: dict[str, Meaning | None] = dict.fromkeys(map(spelling, _everyday()["phrases"]))
        self._labels: dict[str, Meaning] = {}
        self._patterns: dict[str, Meaning] = {}
        for meaning in (each for book in books for each in meanings(book)):
            term = meaning.term
            for form in term.forms if term.everyday else (term.title, *term.forms):
                self._forms.setdefault(spelling(form), meaning)
            for label in (*term.labels, term.title) if term.everyday else term.labels:
                self._labels.setdefault(label, meaning)
                self._labels.setdefault(label.upper(), meaning)
            if term.pattern:
                self._patterns.setdefault(term.pattern, meaning)
        self._names = {each for name in names if name for each in (name, name.upper())}
        self.mentions = lru_cache(512)(self._mentions)

    def _mentions(self, text: str) -> list[Mention]:
        """The terms in a text, from left to right, leaving out any that is part of a name."""
        if text in self._labels:
            found = [Mention(0, len(text), self._labels[text])]
        else:
            found = list(self._in_words(text))
            for pattern, meaning in self._patterns.items():
                spans = (each.span() for each in re.finditer(pattern, text))
                found += [Mention(*span, meaning) for span in spans if not _within(span, found)]
        named = [
            each.span()
            for name in self._names
            if name in text
            for each in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text)
        ]
        return sorted((each for each in found if not _within(each[:2], named)), key=lambda each: each.start)

    def _in_words(self, text: str) -> Iterator[Mention]:
        """The longest form wins, so "armour class" is neither "armour" nor "class"."""
        words = list(_WORD.finditer(text))
        reached = 0
        for index, first in enumerate(words):
            for last in reversed(words[index : index + LONGEST]):
                spelt = spelling(text[first.start() : last.end()])
                if first.start() >= reached and spelt in self._forms:
                    reached = last.end()
                    if meaning := self._forms[spelt]:
                        yield Mention(first.start(), reached, meaning)


def _within(span: tuple[int, int], others: Iterable[tuple[int, int] | Mention]) -> bool:
    return any(other[0] <= span[0] and span[1] <= other[1] for other in others)
