"""The names by which a save knows the things that it holds. Nothing else is ever built from a file."""

from collections.abc import Callable
from typing import TypeVar

T = TypeVar("T")
KINDS: dict[str, type] = {}
TAGS: dict[type, str] = {}


def saved(tag: str) -> Callable[[type[T]], type[T]]:
    """Let a save hold a dataclass, under that tag.

    The tag and the field names are the file format. The class may be renamed or moved, and may gain a field
    with a default. Any other change needs a step in `sim.files.saves.migrations`.
    """

    def mark(kind: type[T]) -> type[T]:
        if tag in KINDS:
            raise ValueError(f"{KINDS[tag]} and {kind} have the same tag, '{tag}'.")
        KINDS[tag] = kind
        TAGS[kind] = tag
        return kind

    return mark
