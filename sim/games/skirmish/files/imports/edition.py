"""Tells a roster of the later edition, whose figures mean something else, from one of the first."""

from collections.abc import Iterable

from sim.words import listed, plain

LATER = (
    "so this roster is for the later edition of the game. "
    "Hot LZ plays the first, where a higher number is better, as in WS 3."
)
_LATER_FIGURES = {
    "Cool": {"cl", "cool"},
    "Willpower": {"wil", "will", "wp", "willpower"},
    "Intelligence": {"int", "intel", "intelligence"},
}


def later_edition(headings: Iterable[str]) -> str | None:
    """The reason to refuse a roster with these headings. One is too few: "Int" may mean Initiative."""
    given = set(map(plain, headings))
    found = [figure for figure, spellings in _LATER_FIGURES.items() if spellings & given]
    if len(found) < 2:
        return None
    return f"The fighters have {listed(found)}, {LATER}"
