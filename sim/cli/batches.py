"""What the commands that play many games share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress

from sim.terminal.options import F
from sim.terminal.printing import harmless
from sim.words import plain

if TYPE_CHECKING:
    from sim.playtest.batch import Batch

FAILED = 1
INTERRUPTED = 130  # as a shell reports Ctrl-C
Changes = dict[str, str]


def read_changes(context: click.Context, option: click.Parameter, pairs: tuple[str, ...]) -> Changes:
    found: Changes = {}
    for name, equals, value in (pair.rpartition("=") for pair in pairs):  # a model's name may hold an =
        if not equals:
            raise click.BadParameter(f"{value!r} is not NAME=VALUE. --list gives the names.")
        if plain(name) in map(plain, found):
            raise click.BadParameter(
                f"{name} is given twice. To try several values, use --sweep in a playtest."
            )
        found[name] = value
    return found


def named(*names: str, about: str, metavar: str = "NAME=VALUE") -> Callable[[F], F]:
    return click.option(*names, multiple=True, metavar=metavar, callback=read_changes, help=about)


def fail(reason: str) -> None:
    click.echo(harmless(reason), err=True)
    raise SystemExit(FAILED)


@contextmanager
def progress(batch: "Batch") -> Iterator[Callable[[], None]]:
    console, columns = Console(stderr=True), (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Playing (Ctrl-C keeps what is finished)", total=batch.total)
        yield lambda: bar.update(task, completed=batch.done)
