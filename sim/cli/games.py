"""The commands that open the window, and `report`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from sim.cli import options
from sim.cli.options import Options
from sim.cli.printing import show
from sim.cli.writing import writing
from sim.engine.battle import Scenario
from sim.errors import BadInput
from sim.files.scenario import load_scenario, shipped_scenarios

if TYPE_CHECKING:
    from sim.files.save import Save

save = click.argument("source", metavar="SAVE", type=click.Path(readable=False, path_type=Path))
any_scenario = click.argument("source", metavar="[SCENARIO]", required=False)


def _chosen(source: str | None, options: Options) -> Scenario:
    return load_scenario(source or shipped_scenarios()[0].path, options)


def open_window(
    scenario: Scenario | None = None,
    seed: int | None = None,
    save: "Save | None" = None,
    replay: bool = False,
) -> None:
    from sim.window.app import run

    run(scenario=scenario, seed=seed, save=save, replay=replay)


@click.command()
@click.argument("source", metavar="SCENARIO-or-SAVE")
@options.seed
@options.rule
def play(source: str, seed: int | None, options: Options) -> None:
    """Open a scenario, or go on with a saved game."""
    from sim.files.save import is_save, read_save

    if not is_save(Path(source)):
        scenario = load_scenario(source, options)
        scenario.require_sides()  # refuses a bare table before a window opens
        open_window(scenario=scenario, seed=seed)
    elif seed is not None or options:
        raise BadInput("A saved game keeps its own seed and rules, so leave out --seed and --rule.")
    else:
        open_window(save=read_save(Path(source)))


@click.command()
@save
def replay(source: Path) -> None:
    """Watch a saved game from its start."""
    from sim.files.save import read_save

    open_window(save=read_save(source), replay=True)


@click.command()
@click.argument("lesson", required=False)
def learn(lesson: str | None) -> None:
    """Open a lesson, by its name or its file, or the list of them."""
    from sim.window import app

    app.learn(lesson)


@click.command()
@any_scenario
@options.seed
@options.rule
def demo(source: str | None, seed: int | None, options: Options) -> None:
    """Watch a scenario play itself, in large type."""
    from sim.window import app

    app.demo(_chosen(source, options), seed)


@click.command()
@any_scenario
@options.rule
def lab(source: str | None, options: Options) -> None:
    """Open the scatter lab: exact odds on a table, with no game running."""
    from sim.window import app

    app.lab(_chosen(source, options))


@click.command()
@save
@click.option("-o", "--output", required=True, type=options.FILE, metavar="FILE.html", help="Where to write.")
@options.as_json
def report(source: Path, output: Path, as_json: bool) -> None:
    """Write a saved game's battle report."""
    from sim.files.save import read_save
    from sim.playtest.report import write_report

    history = read_save(source).history
    with writing(output):
        write_report(history, output)
    show(as_json, {"output": str(output)}, f"Wrote {output}")
