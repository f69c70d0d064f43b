"""`hotlz odds best-lz` and `hotlz odds best-strike`."""

from pathlib import Path
from typing import Any, get_args

import click
from rich.table import Column

from sim.errors import BadInput
from sim.files import given
from sim.files.atomic import write_whole
from sim.files.outputs import PICTURE, SHEET, check_outputs
from sim.files.scenario import find_scenario, load_scenario
from sim.games.skirmish.api import landing_trial, strike_trial
from sim.games.skirmish.commands.headings import where
from sim.games.skirmish.commands.options import pilot_options, shot_options
from sim.games.skirmish.lab.best import MARKED, survey, tapes
from sim.games.skirmish.lab.figures import flattened, plan_facts, scored, survey_facts
from sim.games.skirmish.lab.plan import REACH, Goal, Plan, usual_objective
from sim.games.skirmish.rules.landing.piloting import Flight
from sim.games.skirmish.rules.placing import on_top
from sim.table.terrain import Point, Spot
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import heading, show, table
from sim.terminal.writing import write_csv

GOALS: dict[str, Goal] = {goal: goal for goal in get_args(Goal)}
ranking = options.together(
    click.option(
        "--top", type=int, default=MARKED, metavar="N", help=f"How many places to list. {MARKED} if left out."
    ),
    click.option("--png", type=options.FILE, help="Draw the map, with the best places marked."),
    click.option("--csv", type=options.FILE, help="Write the figures for a spreadsheet."),
    options.force,
    options.common,
)


@click.command("best-lz")
@options.scenario
@pilot_options
@click.option(
    "--goal", metavar="GOAL", help="clear (the default), near an objective, or unseen by the enemy."
)
@click.option(
    "--objective", type=options.position, metavar="X,Y", help="What to be near. Implies --goal near."
)
@click.option("--reach", type=options.finite, metavar="R", help=f"How near. {REACH:g} if left out.")
@ranking
def best_lz(
    source: str, ld: int | None, stunts: tuple[str, ...], goal: str | None, objective: Point | Spot | None,
    reach: float | None, options: Options, **output: Any,
) -> None:  # fmt: skip
    """The best landing zones on a table."""
    state, ship = landing_trial(load_scenario(source, options), ld)
    near = objective is not None or reach is not None
    wanted = GOALS[given.named("goal", goal or ("near" if near else "clear"), GOALS)]
    if near and wanted != "near":
        raise BadInput("--objective and --reach go with --goal near.")
    if wanted == "near" and not (objective or state.scenario.objective.zones):
        raise BadInput("The scenario has no zone to be near. Give a point with --objective X,Y.")
    point = on_top(state, objective)[:2] if objective else usual_objective(state.scenario)
    reach = REACH if reach is None else given.number("The reach", reach, 0, 200)
    _report(Plan(state, ship, Flight.of(ship, stunts).stunts, wanted, point, reach), source, **output)


@click.command("best-strike")
@options.scenario
@shot_options
@ranking
def best_strike(
    source: str, weapon: str | None, targeting: int | None, deviation: int | None, radius: float | None,
    options: Options, **output: Any,
) -> None:  # fmt: skip
    """Where a strike hits most enemies and fewest friends."""
    state, shot = strike_trial(load_scenario(source, options), weapon, targeting, deviation, radius)
    _report(Plan(state, shot), source, **output)


def _report(
    plan: Plan, source: str, top: int, png: Path | None, csv: Path | None, force: bool, as_json: bool
) -> None:
    check_outputs({PICTURE: png, SHEET: csv}, [find_scenario(source)], force=force)
    found = survey(plan, given.whole("--top", top, 1, 8))
    facts = survey_facts(found) | plan_facts(plan)
    if png:
        from sim.draw.pictures import encoded_for
        from sim.games.skirmish.draw import lab_map, lab_sheet

        drawn = lab_sheet.map_sheet(lab_map.Scene(plan, "best", survey=found))
        write_whole(png, encoded_for(png, drawn))
    if csv:
        write_csv(csv, flattened(facts))
    rows = (
        (
            str(rank),
            where(plan.state, each.at),
            str(scored(plan, each.score)),
            ", ".join(map(str, tapes(plan.state.table, each.at))),
        )
        for rank, each in enumerate(found.best, 1)
    )
    show(
        as_json,
        facts,
        heading(f"Best {plan.place}s", f"{plan.state.scenario.name}, {plan.title}, {plan.about}"),
        table(("", "At", Column(plan.aim_of, justify="right"), "By tape"), rows)
        if found.best
        else found.why_none,
        "≈ rests on a grid, and is good to about one point." if plan.approximate and found.best else None,
    )
