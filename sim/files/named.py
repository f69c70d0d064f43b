"""Tables of named entries, such as weapons, and the keys that refer to them."""

from collections.abc import Iterator, Mapping

from sim.files import values
from sim.files.forms import Form, Location
from sim.words import find, plain

MOST_ENTRIES = 200
Entries = Iterator[tuple[str, object, Location]]


def entries_of(file: Form, key: str, known: Mapping[str, object]) -> Entries:
    """The name, keys and place of each entry in a table: the file's own, and then each house-rule file's.

    So a name may come again. Add each entry to `known` as it comes, and let the next one change it.
    """
    for entries in entries_by_file(file, key, known):
        yield from entries


def entries_by_file(file: Form, key: str, known: Mapping[str, object]) -> Iterator[Entries]:
    """As `entries_of`, but those of each file apart."""
    yield entries_in(getattr(file, key), file.place, key, known)
    for layer in file.place.layers:
        layer.asked.add(key)
        yield entries_in(layer.tables.get(key), layer.place, key, known)


def entries_in(table: object, place: Location, key: str, known: Mapping[str, object]) -> Entries:
    """Those of one table of one file."""
    entries = place.inside(key).table(table)
    seen = set()
    if len(entries) > MOST_ENTRIES:
        place.fault(key, f"There are {len(entries):,}, and the limit is {MOST_ENTRIES}.")
        return
    for typed, entry in entries.items():
        try:
            name = values.name(typed)
            if plain(name) in seen:
                raise ValueError(f"{name} is given twice.")
        except ValueError as fault:
            place.fault(key, str(fault))
            continue
        seen.add(plain(name))
        yield find(name, known) or name, entry, place.inside(f"{key} ({name})")


def look_up(form: Form, key: str, what: str, given: str, known: Mapping[str, object]) -> str | None:
    """The known name that is meant, or None once the fault is reported."""
    if (found := find(given, known)) is None:
        form.fault(key, values.unknown(what, given, known))
    return found
