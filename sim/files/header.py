"""The top-level keys that a scenario of any game has, and its options."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any

from sim.engine.rulebook import Book, Rulebook
from sim.errors import BadInput
from sim.files.forms import Location
from sim.files.named import entries_by_file
from sim.files.terrain import TableKeys
from sim.files.values import LONGEST_NAME, Name, Text, shown, within
from sim.words import find, plain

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

    def rulebook(
        self,
        stock: Book,
        overrides: Mapping[str, object],
        rule_tables: Mapping[str, Callable[[Book, str, object, Location], Book]] = {},
    ) -> Book:
        """Under the file's options, then each house-rule file's, then those of `overrides` that it has.

        `rule_tables` has a reader for each table whose entries are rules. A file's come before its options.
        """
        own_options = list(dotted(self.place.inside("options").table(self.options)))
        files = [(own_options, self.place), *((each.options, each.place) for each in self.place.layers)]
        tables = {key: entries_by_file(self, key, {}) for key in rule_tables}
        for layer in self.place.layers:
            layer.rule_tables.update(rule_tables)  # for questions that have no scenario
        rules = stock
        for options, file in files:
            for key, read in rule_tables.items():
                for name, entry, place in next(tables[key]):
                    rules = read(rules, name, entry, place)
            rules = with_options(rules, options, file)
        return rules.changed(settings_among(overrides, rules))


def settings_among(options: Mapping[str, object], rules: Rulebook) -> dict[str, object]:
    """Those of the options that are a rulebook's settings."""
    known = rules.settings
    return {name: value for name, value in options.items() if name in known or find(name, known)}


def with_options(rules: Book, options: Iterable[tuple[str, object]], file: Location) -> Book:
    """A rulebook under a file's `[options]`. Faults are left in `file`."""
    seen = set()
    for key, value in options:
        try:
            if plain(key) in seen:
                raise BadInput("This option is given twice.")
            seen.add(plain(key))
            fit = isinstance(value, int | float) or (isinstance(value, str) and value.isprintable())
            rules = rules.changed({key[:LONGEST_NAME]: value if fit else shown(value)})
        except BadInput as fault:
            file.inside("options").fault(key, str(fault))
    return rules


def dotted(table: Mapping[str, object], start: str = "") -> Iterator[tuple[str, object]]:
    """TOML reads `ship.speed = 3` as a table inside a table; the rulebook knows it as one name."""
    for key, value in table.items():
        if isinstance(value, dict):
            yield from dotted(value, f"{start}{key.strip()}.")
        else:
            yield start + key.strip(), value
