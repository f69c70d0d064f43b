import sys

import click

from sim.errors import BadInput
from sim.files.scenario import load_scenario


@click.group()
def main() -> None:
    """Hot LZ."""


@main.command()
@click.argument("scenario")
def check(scenario: str) -> None:
    """List every fault in a scenario."""
    try:
        found = load_scenario(scenario)
    except BadInput as fault:
        click.echo(str(fault), err=True)
        sys.exit(2)
    click.echo(f"{found.name}: no faults; {len(found.table.pieces)} pieces.")
