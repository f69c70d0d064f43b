"""Takes a cell such as "2 x Stub gun w/ dum-dums, Shotgun (bolt shells)" apart."""

import re
from collections.abc import Callable, Collection, Iterator
from typing import NamedTuple

from sim.words import plain

_OUTSIDE_BRACKETS = r"(?![^()\[\]]*[)\]])"
_LINES = re.compile(rf"[;|\n•]{_OUTSIDE_BRACKETS}")
_COMMAS = re.compile(rf",{_OUTSIDE_BRACKETS}")
_JOINS = re.compile(rf"(?:\b[wc]/(?:w\b)?|[/+&]|\b(?:and|with|plus)\b|\bw\. ){_OUTSIDE_BRACKETS}", re.I)
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
_COST = re.compile(r"\d+ ?(?:c|cr|creds?|credits?|pts?|points?|¢)?\.?|free", re.I)
_BEFORE = re.compile(r"([1-9])(?: ?[x×] ?| )(.+)", re.I)
_AFTER = re.compile(r"(.+?) ?(?:[x×] ?([1-9])|\((?:[x×] ?([1-9])|([2-4]))\))", re.I)
_PAIR = re.compile(r"(?:two|twin|dual|(?:a )?(?:pair|brace) of) (?!handed)(.+)", re.I)
# The armoury lists some like weapons under one heading, which rosters copy. It means the first of them.
_ALTERNATIVES = re.compile(
    r"\b(?:(club)(?:, maul,? or |/maul/)bludgeon|(club)(?: or |/)maul|(chain)(?: or |/)flail"
    r"|(massive axe)(?:, sword,? or |/sword/)club)\b",
    re.I,
)
_KINDS = ("grenade", "grenades", "missile", "missiles")

Known = Callable[[str], object]


class Phrase(NamedTuple):
    name: str
    many: int = 1
    extras: tuple[str, ...] = ()  # what follows it in brackets


def entries(cell: str) -> list[str]:
    """The parts of a list that has only commas, semicolons or lines between them."""
    parts = [_tidy(part) for line in _LINES.split(cell) for part in _COMMAS.split(line)]
    return [part for part in parts if part]


def phrases(cell: str, known: Known, names: Collection[str]) -> Iterator[Phrase]:
    """One of the kit's own `names` is never split, whatever it holds. `known` allows for other spellings."""
    whole = set(map(plain, names))
    for line in _LINES.split(_ALTERNATIVES.sub(r"\1\2\3\4", cell)):
        for entry in [line] if plain(line) in whole else entries(line):
            for part in [entry] if plain(entry) in whole else _JOINS.split(entry):
                words = _tidy(part)
                if not words:
                    continue
                phrase = Phrase(words) if known(words) else _phrase(words, known)
                if phrase.name.casefold() in _KINDS and phrase.extras:  # as in "Grenades (frag, krak)"
                    yield from (Phrase(f"{each} {phrase.name}") for each in phrase.extras)
                else:
                    yield phrase


def _tidy(words: str) -> str:
    words = " ".join(words.split()).strip(" .'\"*-")
    if words.count("[") != words.count("]") or (words.startswith("[") and words.endswith("]")):
        words = words.strip("[]'\" ")
    return words


def _phrase(words: str, known: Known) -> Phrase:
    name, many = _counted(words)
    head, *tail = re.split(r" [-–] |: ", name, maxsplit=1)
    if tail and known(head) and not known(name):  # as in "Lasgun - hotshot pack"
        name = f"{head} ({tail[0]})"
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
