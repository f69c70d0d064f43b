"""The top-level keys that a scenario of any game has, and its options."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any

from sim.engine.rulebook import Book
from sim.errors import BadInput
from sim.files.terrain import TableKeys
from sim.files.values import LONGEST_NAME, Name, Text, shown, within
from sim.words import plain

FORMAT = 1
LAST = 1000


class Header(TableKeys):
    format: Annotated[int, within(1, FORMAT)] = FORMAT
    game: Name = None
    name: Name = None
    summary: Text = ""
    briefing: Text = ""
    order: Annotated[int, within(0, LAST)] = LAST
    options: Any = None

    def rulebook(self, stock: Book, overrides: Mapping[str, object]) -> Book:
        place = self.place.inside("options")
        rules = stock
        seen = set()
        for key, value in _dotted(place.table(self.options)):
            try:
                if plain(key) in seen:
                    raise BadInput("This option is given twice.")
                seen.add(plain(key))
                fit = isinstance(value, int | float) or (isinstance(value, str) and value.isprintable())
                rules = rules.changed({key[:LONGEST_NAME]: value if fit else shown(value)})
            except BadInput as fault:
                place.fault(key, str(fault))
        return rules.changed(overrides)


def _dotted(table: Mapping[str, object], start: str = "") -> Iterator[tuple[str, object]]:
    """TOML reads `ship.speed = 3` as a table inside a table; the rulebook knows it as one name."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _dotted(value, f"{start}{key.strip()}.")
        else:
            yield start + key.strip(), value
