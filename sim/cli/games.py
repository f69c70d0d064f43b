"""The commands that open the window, and `report`."""

import os
from pathlib import Path

import click

from sim.cli import options
from sim.cli.options import Options
from sim.cli.printing import show
from sim.cli.writing import writing
from sim.engine.battle import Scenario
from sim.errors import BadInput
from sim.files.folders import SUFFIX, saves_folder
from sim.files.save import Save, is_save, read_save
from sim.files.scenario import find_scenario, load_scenario, shipped_scenarios
from sim.words import find


def _saved(name: str) -> Path:
    """A file, or else the save that the window gave that name."""
    saves = {each.stem: each for each in saves_folder().glob(f"*{SUFFIX}")}
    known = None if os.path.isfile(name) else find(name.removesuffix(SUFFIX), saves)  # noqa: PTH113
    return saves[known] if known else Path(name)


save = click.argument("source", metavar="SAVE", type=_saved)
any_scenario = click.argument("source", metavar="[SCENARIO]", required=False)


def _is_scenario(name: str) -> bool:
    try:
        return not is_save(find_scenario(name))
    except BadInput:
        return False


def _chosen(source: str | None, options: Options) -> Scenario:
    return load_scenario(source or shipped_scenarios()[0].path, options)


def open_window(
    scenario: Scenario | None = None,
    seed: int | None = None,
    save: Save | None = None,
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
    if not is_save(path := _saved(source)) or _is_scenario(source):
        scenario = load_scenario(source, options)
        scenario.require_sides()  # refuses a bare table before a window opens
        open_window(scenario=scenario, seed=seed)
    elif seed is not None or options:
        raise BadInput("A saved game keeps its own seed and rules, so leave out --seed and --rule.")
    else:
        open_window(save=read_save(path))


@click.command()
@save
def replay(source: Path) -> None:
    """Watch a saved game from its start."""
    if _is_scenario(str(source)):
        raise BadInput(f"{source} is a scenario, not a saved game. `hotlz demo` has it play itself.")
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
