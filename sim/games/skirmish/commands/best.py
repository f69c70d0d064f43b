"""`hotlz odds best-lz` and `hotlz odds best-strike`."""

from typing import Any

import click
from rich.table import Column

from sim.files.scenario import load_scenario
from sim.games.skirmish import api
from sim.games.skirmish.commands.headings import where
from sim.games.skirmish.commands.odds import heading_option
from sim.games.skirmish.commands.options import output_options, pilot_options, shot_options, side_option
from sim.games.skirmish.commands.outputs import Outputs
from sim.games.skirmish.lab.best import MARKED, tapes
from sim.games.skirmish.lab.figures import flattened, scored
from sim.games.skirmish.lab.plan import REACH
from sim.games.skirmish.odds.scatter import StrikeOdds
from sim.games.skirmish.results import BestPlaces
from sim.table.terrain import Point, Spot
from sim.terminal import options
from sim.terminal.options import Options
from sim.terminal.printing import heading, show, table
from sim.words import percent

ranking = options.together(
    click.option(
        "--top", type=int, default=MARKED, metavar="N", help=f"How many places to list. {MARKED} if left out."
    ),
    side_option,
    output_options,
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
    reach: float | None, top: int, side: str | None, options: Options, as_json: bool, **files: Any,
) -> None:  # fmt: skip
    """The best landing zones on a table."""
    outputs = Outputs(**files)
    outputs.check(source)
    scenario = load_scenario(source, options)
    found = api.best_lz(
        scenario, stunts=stunts, ld=ld, goal=goal, objective=objective, reach=reach, top=top, side=side
    )
    _report(found, outputs, as_json)


@click.command("best-strike")
@options.scenario
@shot_options
@heading_option
@click.option(
    "--goal", default="hits", metavar="GOAL", help="hits (the default), or out to count those taken out."
)
@ranking
def best_strike(
    source: str, weapon: str | None, targeting: int | None, deviation: int | None, radius: float | None,
    heading: float, goal: str, top: int, side: str | None, options: Options, as_json: bool, **files: Any,
) -> None:  # fmt: skip
    """Where a strike hits most enemies and fewest friends."""
    outputs = Outputs(**files)
    outputs.check(source)
    scenario = load_scenario(source, options)
    found = api.best_strike(
        scenario,
        weapon=weapon,
        targeting=targeting,
        deviation=deviation,
        radius=radius,
        heading=heading,
        goal=goal,
        top=top,
        side=side,
    )
    _report(found, outputs, as_json)


def _report(facts: BestPlaces, outputs: Outputs, as_json: bool) -> None:
    found = facts.survey
    plan = found.plan
    outputs.write(facts, flattened(facts))
    any_hit = [Column(title, justify="right") for title in ("Any enemy", "Any friend") if plan.is_strike]
    rows = (
        (
            str(rank),
            where(plan.state, each.at),
            str(scored(plan, each.score)),
            *(
                (percent(each.odds.any_enemy), percent(each.odds.any_friend))
                if isinstance(each.odds, StrikeOdds)
                else ()
            ),
            ", ".join(map(str, tapes(plan.state.table, each.at))),
        )
        for rank, each in enumerate(found.best, 1)
    )
    show(
        as_json,
        facts,
        heading(f"Best {plan.place}s", f"{plan.state.scenario.name}, {plan.title}, {plan.about}"),
        table(("", "At", Column(plan.aim_of, justify="right"), *any_hit, "By tape"), rows)
        if found.best
        else found.why_none,
        "≈ rests on a grid, and is good to about one point." if plan.approximate and found.best else None,
    )
