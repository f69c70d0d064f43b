"""`hotlz demo`: scenes that show a rule, or a game between two bots."""

from pathlib import Path

import click
from rich.table import Column

from sim.errors import BadInput
from sim.files.atomic import write_whole
from sim.files.outputs import ANIMATION, check_outputs
from sim.files.scenario import chosen_or_first
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import show, table, words


@click.command()
@options.any_scenario
@click.option("--list", "listing", is_flag=True, help="List the scenes, and the rules that each shows.")
@click.option(
    "--show", "names", multiple=True, metavar="ID", help="Play a scene: its id, a rule or a file. Repeatable."
)
@click.option("--keep", is_flag=True, help="Keep the scenes of --show as your line-up.")
@click.option("--line-up", is_flag=True, help="Play the line-up that you have kept.")
@click.option("--loop", is_flag=True, help="Start again at the end, until the window is closed.")
@click.option("--record", type=options.FILE, metavar="FILE.gif", help="Write the scene as an animation.")
@options.force
@options.seed
@options.common
def demo(
    source: str | None,
    listing: bool,
    names: tuple[str, ...],
    keep: bool,
    line_up: bool,
    loop: bool,
    record: Path | None,
    force: bool,
    seed: int | None,
    options: Options,
    as_json: bool,
) -> None:
    """Show a rule in a short scene, or watch a scenario play itself."""
    from sim.scenes.line_up import at_most, keep_line_up, kept_line_up
    from sim.scenes.reading import load_scene, names_scene

    if source and names_scene(source):
        names = (source, *names)
        source = None
    if (listing or names or line_up) and (source or seed is not None or options or options.house):
        raise BadInput(
            "A scene has its own table, dice and rules. Leave out SCENARIO, --seed, --rule and --house."
        )
    if listing:
        if names or line_up or record or keep or loop:
            raise BadInput("--list only lists the scenes. Leave it out to play or record one.")
        _list(as_json)
        return
    if (keep or record) and not names:
        raise BadInput("Name a scene with --show. `hotlz demo --list` lists them.")
    if as_json and not record:
        raise BadInput("--json goes with --list or --record.")
    kept = kept_line_up() if line_up else []
    if line_up and not kept:
        raise BadInput("No line-up is kept. Make one under Show me in the window, or with --show and --keep.")
    if record and len([*kept, *names]) > 1:
        raise BadInput("--record writes one scene, so name only one.")
    scenes = [load_scene(name) for name in at_most([*kept, *names])]
    if record:
        check_outputs({ANIMATION: record}, [scenes[0].file], force=force)
    if keep:
        keep_line_up([each.id for each in scenes])
    if record:
        from sim.window.showing.recording import gif_of

        write_whole(record, gif_of(scenes[0]))
        show(as_json, {"output": str(record)}, f"Wrote {record}")
        return
    from sim.window import launch

    if scenes:
        launch.show(scenes, loop)
    else:
        launch.demo(chosen_or_first(source, options), seed, loop)


def _list(as_json: bool) -> None:
    from sim.scenes.programme import billings

    scenes = billings()
    rows = ((each.id, each.game, each.title, ", ".join(each.rules)) for each in scenes)
    show(
        as_json,
        {"scenes": [each._asdict() for each in scenes]},
        table((Column("Id", no_wrap=True, style="bold"), "Game", "Title", "Rules"), rows),
        words(f"To play one: hotlz demo --show {scenes[0].id}", "dim"),
    )
