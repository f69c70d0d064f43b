"""Takes a cell such as "2 x Stub gun w/ dum-dums, Shotgun (bolt shells)" apart."""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

_OUTSIDE_BRACKETS = r"(?![^()\[\]]*[)\]])"
_LINES = re.compile(rf"[;|\n•]{_OUTSIDE_BRACKETS}")
_COMMAS = re.compile(rf",{_OUTSIDE_BRACKETS}")
_JOINS = re.compile(rf"(?:\b[wc]/(?:w\b)?|[/+&]|\b(?:and|with|plus)\b|\bw\. ){_OUTSIDE_BRACKETS}", re.I)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_COST = re.compile(r"\d+ ?(?:c|cr|creds?|credits?|pts?|points?|¢)?\.?|free", re.I)
_BEFORE = re.compile(r"([1-9])(?: ?[x×] ?| )(.+)", re.I)
_AFTER = re.compile(r"(.+?) ?(?:[x×] ?([1-9])|\((?:[x×] ?([1-9])|([2-4]))\))", re.I)
_PAIR = re.compile(r"(?:two|twin|dual|(?:a )?(?:pair|brace) of) (?!handed)(.+)", re.I)

Known = Callable[[str], object]


class Phrase(NamedTuple):
    name: str
    many: int = 1
    extras: tuple[str, ...] = ()  # what follows it in brackets


def entries(cell: str) -> list[str]:
    """The parts of a list that has only commas, semicolons or lines between them."""
    parts = [_tidy(part) for line in _LINES.split(cell) for part in _COMMAS.split(line)]
    return [part for part in parts if part]


def phrases(cell: str, known: Known) -> Iterator[Phrase]:
    """A name that is `known` is never taken apart, whatever it holds."""
    for line in _LINES.split(cell):
        for entry in [line] if known(line) else entries(line):
            for part in [entry] if known(entry) else _JOINS.split(entry):
                if words := _tidy(part):
                    yield Phrase(words) if known(words) else _phrase(words, known)


def _tidy(words: str) -> str:
    words = " ".join(words.split()).strip(" .'\"*-")
    if words.count("[") != words.count("]") or (words.startswith("[") and words.endswith("]")):
        words = words.strip("[]'\" ")
    return words


def _phrase(words: str, known: Known) -> Phrase:
    name, many = _counted(words)
    bare = _tidy(_BRACKETS.sub(" ", name))
    if known(name) or not bare:
        return Phrase(name, many)
    inside = [entry for text in _BRACKETS.findall(name) for entry in entries(text)]
    extras = [_tidy(part) for entry in inside for part in _JOINS.split(entry)]
    if many == 1:
        bare, many = _counted(bare)
    return Phrase(bare, many, tuple(each for each in extras if each and not _COST.fullmatch(each)))


def _counted(words: str) -> tuple[str, int]:
    if found := _BEFORE.fullmatch(words):
        return found[2], int(found[1])
    if found := _AFTER.fullmatch(words):
        return found[1], int(found[2] or found[3] or found[4])
    if found := _PAIR.fullmatch(words):
        return found[1], 2
    return words, 1
