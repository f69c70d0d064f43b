"""`hotlz odds`, whose commands are the games' own."""

from collections.abc import Iterator

import click

from sim.catalogue import boxes
from sim.terminal.commands import LazyGroup


class Odds(LazyGroup):
    def every_command(self) -> Iterator[click.Command]:
        for box in boxes():
            if commands := box.commands():
                yield from commands.odds


@click.group(cls=Odds)
def odds() -> None:
    """Give the exact odds of a landing, a strike, and more."""
