"""`hotlz sight`."""

import click

from sim.errors import BadInput
from sim.files.scenario import load_scenario
from sim.games.skirmish.commands.headings import where
from sim.games.skirmish.rules.placing import on_top
from sim.games.skirmish.rules.state import Skirmish, fighter_body
from sim.games.skirmish.rules.turn.seeing import cover, view
from sim.table.standing import footing, overlap
from sim.table.terrain import Body, Point, Spot, gap
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import COLOURS, heading, show, table, words
from sim.words import inches, listed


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
    viewer = _standing(state, "--from", start)
    target = _standing(state, "--to", end)
    seen = view(state, viewer, target)
    shelter = cover(state, viewer, target)
    apart = gap(viewer, target)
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
    if fault := footing(state.table, body, state.rules.move.step) or (hulls and f"is inside {hulls}"):
        raise BadInput(f"The fighter at {option} {fault}.")
    return body
