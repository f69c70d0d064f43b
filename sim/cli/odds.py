"""`hotlz odds`, whose commands are the games' own."""

import click

from sim.catalogue import boxes


@click.group()
def odds() -> None:
    """Give the exact odds of a landing, a strike, and more."""


for box in boxes():
    if commands := box.commands():
        for command in commands.odds:
            odds.add_command(command)
