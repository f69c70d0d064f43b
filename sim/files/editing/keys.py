"""Between what is typed in a box and what is written in a file."""

import re
from collections.abc import Iterator
from typing import Any

from sim.errors import Refused
from sim.files.editing.draft import Draft
from sim.files.editing.statements import Address
from sim.files.forms import Form, Location
from sim.lengths import Metric
from sim.table.table import Unit
from sim.words import plain


def read(form: type[Form], key: str, given: object) -> Any:
    """The value as the reader takes it, or `Refused` with the reader's reason."""
    place = Location("")
    value = getattr(form.read({key: given}, place), key)
    if place.faults:
        raise Refused(place.faults[0].removeprefix(f"{key}: "))
    return value


def figure(text: str, unit: Unit = "in") -> str:
    """A number as people type it: 2,5 is 2.5. A length that is typed with a unit will be read in `unit`."""
    text = re.sub(r"^([+-]?\d*),(\d{1,2})(?![\d,.])", r"\1.\2", text.strip())
    return Metric(text) if unit == "cm" else text


def figures(text: str) -> list[str]:
    return re.split(r"[\s,;/]+", text.strip())


def as_text(value: object) -> str:
    if isinstance(value, list | tuple):
        return ", ".join(map(as_text, value))
    if isinstance(value, float):
        return f"{round(value, 3) + 0:g}"  # adding 0 turns -0.0 into 0.0
    return "" if value is None else str(value)


def option_address(draft: Draft, name: str) -> Address:
    """Where an option is written, or else where it would be. Its dots may be in a key or between keys."""

    def search(table: object, address: tuple[str, ...]) -> Iterator[Address]:
        if isinstance(table, dict):
            for key, value in table.items():
                yield from search(value, (*address, key))
        elif plain(".".join(key.strip() for key in address)) == plain(name):
            yield "options", *address

    return next(search(draft.get(("options",)), ()), ("options", *name.split(".")))
