"""The command that opens the editor."""

import click


@click.command()
@click.argument("source", metavar="[SCENARIO]", required=False)
def edit(source: str | None) -> None:
    """Open a scenario in the editor, or start a new table."""
    from sim.files.scenario import find_scenario
    from sim.window import app

    app.edit(find_scenario(source) if source else None)
