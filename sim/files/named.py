"""Tables of named entries, such as weapons, and the keys that refer to them."""

from collections.abc import Iterator, Mapping

from sim.files import values
from sim.files.forms import Form, Location
from sim.words import find, plain

MOST_ENTRIES = 200


def entries_of(file: Form, key: str, known: Mapping[str, object]) -> Iterator[tuple[str, object, Location]]:
    entries = file.place.inside(key).table(getattr(file, key))
    seen = set()
    if len(entries) > MOST_ENTRIES:
        file.fault(key, f"There are {len(entries):,}, and the limit is {MOST_ENTRIES}.")
        return
    for typed, entry in entries.items():
        try:
            name = values.name(typed)
            if plain(name) in seen:
                raise ValueError(f"{name} is given twice.")
        except ValueError as fault:
            file.fault(key, str(fault))
            continue
        seen.add(plain(name))
        yield find(name, known) or name, entry, file.place.inside(f"{key} ({name})")


def look_up(form: Form, key: str, what: str, given: str, known: Mapping[str, object]) -> str | None:
    """The known name that is meant, or None once the fault is reported."""
    if (found := find(given, known)) is None:
        form.fault(key, values.unknown(what, given, known))
    return found
