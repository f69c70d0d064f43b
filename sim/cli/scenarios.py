"""The commands that look at a scenario: `scenarios`, `check`, `render` and `sight`."""

from pathlib import Path

import click
from rich.table import Column

from sim.cli import options
from sim.cli.options import Options
from sim.cli.printing import COLOURS, heading, show, table, where, words
from sim.cli.writing import write_picture
from sim.errors import BadInput, BrokenFile
from sim.files.outputs import PICTURE, check_outputs
from sim.files.scenario import find_scenario, load_scenario, own_listings, shipped_scenarios
from sim.games import game_of
from sim.skirmish.placing import on_top
from sim.skirmish.seeing import cover, view
from sim.skirmish.state import Skirmish, fighter_body
from sim.table.standing import footing, overlap
from sim.table.terrain import Body, Point, Spot, gap
from sim.words import count, inches, listed


@click.command()
@options.as_json
def scenarios(as_json: bool) -> None:
    """List the shipped scenarios, and your own."""
    found, own = shipped_scenarios(), own_listings()
    listing = table(
        (Column("Id", no_wrap=True, style="bold"), "Game", "Name"),
        ((each.id, each.game, each.name + " (your own)" * (each in own)) for each in (*found, *own)),
    )
    facts = {
        key: [each._asdict() | {"path": str(each.path)} for each in them]
        for key, them in (("scenarios", found), ("own", own))
    }
    show(as_json, facts, listing, words(f"To start one: hotlz play {found[0].id}", "dim"))


@click.command()
@options.scenario
@options.common
def check(source: str, options: Options, as_json: bool) -> None:
    """List every fault in a scenario."""
    try:
        scenario = load_scenario(source, options)
        if (board := getattr(scenario, "table", None)) and board.picture:
            from sim.images import open_picture

            open_picture(Path(board.picture), f"{source}: table: picture: {Path(board.picture).name}")
    except BrokenFile as broken:
        show(as_json, {"ok": False, "faults": broken.faults})
        raise
    game = game_of(scenario)
    state, pieces = game.state.of(scenario), len(board.pieces) if board else 0
    sides = [(side.name, game.tally(state, index).forces) for index, side in enumerate(state.sides)]
    playable = len(sides) == 2
    size = ""
    if board:
        levels = count(len(board.levels), "level")
        size = f", {board.width:g} by {board.depth:g}, {count(pieces, 'piece')} on {levels}"
    show(
        as_json,
        {"ok": True, "faults": [], "name": scenario.name, "pieces": pieces, "playable": playable},
        heading(f"{scenario.name}: no faults", game.title + size),
        table(("Side", "Forces"), sides) if sides else None,
        None if playable else "It can be looked at, but a game needs two sides.",
    )


@click.command()
@options.scenario
@click.option("-o", "--output", required=True, type=options.FILE, metavar="FILE.png", help="Where to write.")
@options.force
@options.common
def render(source: str, output: Path, force: bool, options: Options, as_json: bool) -> None:
    """Draw a scenario's table."""
    check_outputs({PICTURE: output}, [find_scenario(source)], force=force)
    scenario = load_scenario(source, options)
    write_picture(output, game_of(scenario).state.of(scenario))
    show(as_json, {"output": str(output)}, f"Wrote {output}")


@click.command()
@options.scenario
@click.option(
    "--from", "start", required=True, type=options.position, metavar="X,Y,Z", help="The viewer's feet."
)
@click.option("--to", "end", required=True, type=options.position, metavar="X,Y,Z", help="The target's feet.")
@options.common
def sight(source: str, start: Point | Spot, end: Point | Spot, options: Options, as_json: bool) -> None:
    """Say whether two fighters see each other, and in what cover."""
    state = Skirmish.of(load_scenario(source, options))
    viewer, target = _standing(state, "--from", start), _standing(state, "--to", end)
    seen, shelter, apart = view(state, viewer, target), cover(state, viewer, target), gap(viewer, target)
    verdict = words("Yes", COLOURS["good"]) if seen.visible else words("No", COLOURS["harm"])
    row = verdict, (shelter or "").capitalize(), inches(apart), seen.blocked_by or ""
    show(
        as_json,
        {"visible": seen.visible, "cover": shelter, "range": apart, "blocked_by": seen.blocked_by},
        heading(f"From {where(state, viewer.at)} to {where(state, target.at)}", state.scenario.name),
        table(("Visible", "Target's cover", "Range", "In the way"), [row]),
    )


def _standing(state: Skirmish, option: str, at: Point | Spot) -> Body:
    body = fighter_body(state.rules, at if len(at) == 3 else on_top(state, at))
    hulls = listed(each.name for each in state.hulls() if overlap(body, each))
    if fault := footing(state.table, body, state.rules.length("move.step")) or (
        hulls and f"is inside {hulls}"
    ):
        raise BadInput(f"The fighter at {option} {fault}.")
    return body
