"""Reads a file's tables one at a time, so that a fault in one key hides no other."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from difflib import get_close_matches
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, ValidationError

from sim.errors import BrokenFile
from sim.files.values import LONGEST_NAME, name, shown
from sim.words import plain, suggest

MOST_FAULTS = 500


@dataclass(frozen=True)
class Location:
    """Somewhere in a file. All the places in a file share one list of faults."""

    where: str
    faults: list[str] = field(default_factory=list)
    layers: tuple["Layer", ...] = ()  # the house-rule files that lie over this file
    # Sees each table's form, keys and place before they are read, and returns the keys to read.
    amend: Callable[[type["Form"], dict[str, Any], str], dict[str, Any]] | None = None

    def inside(self, part: str) -> Self:
        return replace(self, where=f"{self.where}: {part}")

    def fault(self, key: str, sentence: str) -> None:
        key = key if key.isprintable() and len(key) <= LONGEST_NAME else shown(key)
        self.faults.append(": ".join(filter(None, (self.where, key, sentence.strip()))))
        if len(self.faults) >= MOST_FAULTS:
            raise BrokenFile([*self.faults, f"Checking stopped after {MOST_FAULTS} faults."])

    def refuse_faults(self) -> None:
        if self.faults:
            raise BrokenFile(self.faults)

    def table(self, given: object) -> dict[str, Any]:
        """The keys of a table that may be left out. Anything but a table is a fault."""
        if given is not None and not isinstance(given, dict):
            self.fault("", f"This should be one table of keys under a [header], not {shown(given)}.")
        return given if isinstance(given, dict) else {}


@dataclass(frozen=True)
class Layer:
    """What a house-rule file holds for one game."""

    tables: Mapping[str, Any]  # of named entries
    place: Location
    options: Sequence[tuple[str, object]] = ()
    asked: set[str] = field(default_factory=set)  # the tables that the game's reader has looked for
    rule_tables: dict[str, Callable[..., Any]] = field(default_factory=dict)  # see `Header.rulebook`


def key_of(given: str) -> str:
    """A typed key in the spelling that forms use."""
    return plain(given).replace("-", "_")


class Form(BaseModel):
    """The keys of one table. A key at fault is reported and takes its default, and reading goes on."""

    model_config = ConfigDict(frozen=True, defer_build=True)

    _place: Location
    _spoilt: set[str]  # keys at fault, about which no more need be said

    @classmethod
    def read(cls, given: object, place: Location) -> Self:
        keys: dict[str, Any] = {}
        spoilt = set() if isinstance(given, dict | None) else set(cls.model_fields)
        for typed, value in place.table(given).items():
            key = key_of(typed)
            if key in keys:
                place.fault(key, "This key is given twice.")
            elif key in cls.model_fields:
                keys[key] = value
            else:
                place.fault(typed, f"Unknown key. {suggest(key[:LONGEST_NAME], cls.model_fields)}")
                spoilt.update(get_close_matches(key[:LONGEST_NAME], cls.model_fields, n=1))
        if place.amend:
            keys = place.amend(cls, keys, place.where)
        spoilt -= keys.keys()
        try:
            form = cls.model_validate(keys)
        except ValidationError as error:
            for each in error.errors():
                key = str(each["loc"][0])
                spoilt.add(key)
                place.fault(key, str(each["ctx"]["error"]))
            form = cls.model_validate({key: keys[key] for key in keys.keys() - spoilt})
        form._place = place
        form._spoilt = spoilt
        return form

    @classmethod
    def each(cls, given: object, place: Location, key: str, most: int) -> Iterator[Self]:
        """The entries of a `[[key]]` list, each placed by its number and name."""
        if given is None or given is False:
            return
        entries = [given] if isinstance(given, dict) else given
        if not isinstance(entries, list):
            place.fault(key, f"This should be a list of tables, not {shown(given)}.")
        elif len(entries) > most:
            place.fault(key, f"There are {len(entries):,}, and the limit is {most:,}.")
        else:
            for number, entry in enumerate(entries, 1):
                yield cls.read(entry, place.inside(f"{key} {number}{_called(entry)}"))

    @property
    def place(self) -> Location:
        return self._place

    def fault(self, key: str, sentence: str) -> None:
        if key not in self._spoilt:
            self._place.fault(key, sentence)

    def spoilt(self, *keys: str) -> bool:
        """Whether any of these keys has had a fault reported."""
        return not self._spoilt.isdisjoint(keys)

    def has(self, key: str) -> bool:
        """Whether the writer gave a key, well or badly."""
        return key in self.model_fields_set or key in self._spoilt

    def need(self, *keys: str) -> None:
        for key in keys:
            if not self.has(key):
                self.fault(key, "This key is missing.")

    def given(self, *keys: str) -> dict[str, Any]:
        """The good values that were written for these keys, or for any key."""
        return {key: getattr(self, key) for key in self.model_fields_set if key in keys or not keys}


def _called(entry: object) -> str:
    """An entry's name in brackets, to follow its number in a fault; or nothing."""
    try:
        keys = entry if isinstance(entry, dict) else {}
        return next((f" ({name(value)})" for key, value in keys.items() if key_of(key) == "name"), "")
    except ValueError:
        return ""
