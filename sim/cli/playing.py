"""The commands that open the window, and `report`."""

import os
from functools import partial
from pathlib import Path

import click

from sim.campaign.finding import names_campaign
from sim.engine.battle import Scenario
from sim.errors import BadInput
from sim.files.autosaves import AutosaveFile
from sim.files.folders import SUFFIX, saves_folder
from sim.files.house import resumed_with
from sim.files.outputs import REPORT, check_outputs
from sim.files.save import Save, is_save, read_save
from sim.files.scenario import find_scenario, load_scenario
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import show
from sim.words import find


def _saved(name: str) -> Path:
    """A file, or else the save that the window gave that name."""
    saves = {each.stem: each for each in saves_folder().glob(f"*{SUFFIX}")}
    known = None if os.path.isfile(name) else find(name.removesuffix(SUFFIX), saves)  # noqa: PTH113
    return saves[known] if known else Path(name)


save = click.argument("source", metavar="SAVE", type=_saved)


def _is_scenario(name: str) -> bool:
    try:
        return not is_save(find_scenario(name))
    except BadInput:
        return False


def _refuse_scene(name: str | None) -> None:
    from sim.scenes.reading import names_scene

    if name and os.path.isfile(name) and names_scene(name):  # noqa: PTH113
        raise BadInput(f"{name} is a scene. `hotlz demo` shows it.")


def refuse_gangs(source: str) -> None:
    if not is_save(source):
        find_scenario(source)  # a name that is misspelt is the likelier fault
    raise BadInput("--gang is for the start of a campaign.")


def open_window(
    scenario: Scenario | None = None,
    seed: int | None = None,
    save: Save | None = None,
    replay: bool = False,
    file: AutosaveFile | None = None,
) -> None:
    from sim.window.launch import run

    run(scenario=scenario, seed=seed, save=save, replay=replay, file=file)


@click.command()
@click.argument("source", metavar="SCENARIO-or-SAVE")
@options.seed
@options.rule
@options.gang
@click.option(
    "--stock-rules", is_flag=True, help="Go on with a save without the rules that were swapped in it."
)
def play(source: str, seed: int | None, options: Options, gangs: tuple[str, ...], stock_rules: bool) -> None:
    """Open a scenario or a campaign, or go on with a saved game."""
    if names_campaign(source, to_play=True):
        from sim.cli.campaigns import new_campaign

        open_window(save=new_campaign(source, seed, options, gangs))
    elif gangs:
        refuse_gangs(source)
    elif not is_save(path := _saved(source)) or _is_scenario(source):
        _refuse_scene(source)
        scenario = load_scenario(source, options)
        scenario.require_sides()  # refuses a bare table before a window opens
        open_window(scenario=scenario, seed=seed)
    elif seed is not None or options:
        raise BadInput("A saved game keeps its own seed and rules, so leave out --seed and --rule.")
    else:
        file = AutosaveFile(path)
        open_window(save=_resumed(path, options, stock_rules), file=file)


def _resumed(path: Path, options: Options, stock_rules: bool) -> Save:
    saved = read_save(path, partial(resumed_with, options=options))
    if saved.campaign:
        from sim.cli.campaigns import resumed_campaign

        return resumed_campaign(path, saved, options, stock_rules)
    if stock_rules:
        saved.history.use_stock_rules()
    if not saved.history.state.result and (why_not := saved.history.why_not_play()):
        files = [each.file for each in saved.history.start.scenario.house if each.swaps]
        again = " ".join(f"--house {name}" for name in files)
        ways = f"{again} to play on with them, or --stock-rules" if files else "--stock-rules"
        raise BadInput(f"{path}: {why_not} Add {ways} to play on without them.")
    return saved


@click.command()
@save
def replay(source: Path) -> None:
    """Watch a saved game from its start."""
    if names_campaign(source):
        raise BadInput(f"{source} is a campaign, not a saved game. `hotlz play` starts it.")
    if _is_scenario(str(source)):
        raise BadInput(f"{source} is a scenario, not a saved game. `hotlz demo` has it play itself.")
    file = AutosaveFile(source)
    open_window(save=read_save(source), replay=True, file=file)


@click.command()
@click.argument("lesson", required=False)
def learn(lesson: str | None) -> None:
    """Open a lesson, by its name or its file, or the list of them."""
    from sim.window import launch

    _refuse_scene(lesson)
    launch.learn(lesson)


@click.command()
@save
@click.option("-o", "--output", required=True, type=options.FILE, metavar="FILE.html", help="Where to write.")
@options.force
@options.as_json
def report(source: Path, output: Path, force: bool, as_json: bool) -> None:
    """Write a saved game's battle report, or a saved campaign's chronicle."""
    from sim.playtest.chronicle import write_chronicle
    from sim.playtest.report import house_names, write_report

    if names_campaign(source) or (_is_scenario(str(source)) and source.suffix != SUFFIX):
        raise BadInput(
            f"{source} is not a saved game, so there is nothing to tell yet. Play it and save it, or have "
            "the bots do so: `hotlz playtest` with --replay SEED --save FILE."
        )
    check_outputs({REPORT: output}, [source], force=force)
    saved = read_save(source)
    if saved.campaign:
        write_chronicle(saved, output)
        house = [each.name for each in saved.campaign.plan.house]
    else:
        write_report(saved.history, output)
        house = house_names(saved.history)
    show(as_json, {"output": str(output), "house": house}, f"Wrote {output}")


@click.command()
@options.any_scenario
def edit(source: str | None) -> None:
    """Open a scenario in the editor, or start a new table."""
    from sim.window import launch

    launch.edit(find_scenario(source) if source else None)
