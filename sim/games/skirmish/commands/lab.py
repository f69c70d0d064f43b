"""`hotlz lab`."""

import click

from sim.files.scenario import chosen_or_first
from sim.games.skirmish.rules.scenario import skirmish
from sim.terminal import options
from sim.terminal.options import Options


@click.command()
@options.any_scenario
@options.rule
def lab(source: str | None, options: Options) -> None:
    """Open the scatter lab: exact odds on a table, with no game running."""
    from sim.window import launch

    launch.lab(skirmish(chosen_or_first(source, options)))
