"""Tables and JSON on standard output. Every string is shown as it is, and never read as markup."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import SupportsFloat

import click
from rich import box
from rich.bar import Bar
from rich.console import Console, RenderableType
from rich.table import Column, Table
from rich.text import Text

from sim.engine.events import Tone
from sim.table.terrain import Point, Spot
from sim.words import percent

# The terminal's own colours, which read well on both light and dark.
COLOURS: dict[Tone, str] = {
    "good": "green",
    "plain": "cyan",
    "warning": "yellow",
    "away": "magenta",
    "harm": "red",
}
WIDEST = 120
BAR = 24

_CONTROL = re.compile("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """Spells out what a terminal would obey."""
    return _CONTROL.sub(lambda found: ascii(found[0])[1:-1], text)


def words(text: object, style: str = "") -> Text:
    return Text(harmless(str(text)), style)


def heading(title: str, *lines: str) -> Text:
    return Text("\n").join([words(title, "bold"), *(words(line, "dim") for line in lines if line)])


def table(columns: Iterable[str | Column], rows: Iterable[Iterable[RenderableType]]) -> Table:
    made = [Column(each, overflow="fold") if isinstance(each, str) else each for each in columns]
    found = Table(*made, box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, border_style="dim")
    for row in rows:
        found.add_row(*(words(cell) if isinstance(cell, str) else cell for cell in row))
    return found


def chances(title: str, rows: Iterable[tuple[str, SupportsFloat, Tone]]) -> Table:
    """Each chance in figures, and as a bar."""
    columns = Column(title, min_width=34, overflow="fold"), Column("Chance", justify="right"), ""
    return table(columns, ((name, percent(chance), _bar(float(chance), tone)) for name, chance, tone in rows))


def _bar(chance: float, tone: Tone) -> RenderableType:
    if Console().options.ascii_only:
        return words("#" * round(chance * BAR), COLOURS[tone])
    return Bar(1, 0, chance, width=BAR, color=COLOURS[tone])


def coordinates(at: Point | Spot) -> str:
    return ", ".join(f"{round(each, 2) + 0:g}" for each in at[:2])


def show(as_json: bool, facts: Mapping[str, object], *parts: RenderableType | None) -> None:
    """Print the facts for a script, or else the parts for a person."""
    if as_json:
        click.echo(json.dumps(facts, allow_nan=False))
        return
    console = Console(markup=False, emoji=False, highlight=False)
    console.width = min(console.width, WIDEST) if console.is_terminal else WIDEST
    for index, part in enumerate(each for each in parts if each is not None):
        if index:
            console.line()
        console.print(words(part) if isinstance(part, str) else part)
