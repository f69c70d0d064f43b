"""`hotlz balance`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click
from rich.console import RenderableType
from rich.table import Column

from sim.cli.batches import INTERRUPTED, Changes, fail, named, progress
from sim.errors import BadInput
from sim.files import given
from sim.files.house import read_options
from sim.files.outputs import REPORT, check_outputs
from sim.files.scenario import find_scenario, load_scenario
from sim.terminal import options
from sim.terminal.printing import heading, show, table, words
from sim.words import count, percent

if TYPE_CHECKING:
    from sim.playtest.balance_answer import Answer


@click.command()
@options.scenario
@click.option("--vary", required=True, multiple=True, metavar="NAME=LOW..HIGH", help="The number to find.")
@click.option("--games", default=400, show_default=True, metavar="N", help="The most games, in all.")
@click.option("--seed", type=int, metavar="N", help="The first game's. Drawn at random if left out.")
@options.house()
@named("--rule", "rules", about="Change something else, in every game. Repeatable.")
@click.option("--jobs", type=int, metavar="N", help="Processes. By default, one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this dask.distributed cluster.")
@click.option("--timeout", type=float, metavar="SECONDS", help="For one command of a game. 30 by default.")
@click.option("--report", type=options.FILE, metavar="FILE.html", help="Write a report with a plot.")
@options.force
@options.as_json
def balance(
    source: str,
    vary: tuple[str, ...],
    games: int,
    seed: int | None,
    house: tuple[str, ...],
    rules: Changes,
    jobs: int | None,
    scheduler: str | None,
    timeout: float | None,
    report: Path | None,
    force: bool,
    as_json: bool,
) -> None:
    """Find the value of a number that evens the wins.

    NAME is any number that `hotlz playtest SCENARIO --list` gives, such as objective.fighters or Shrike.ld.
    """
    from sim.playtest.balance_answer import Answer
    from sim.playtest.balance_report import facts, write_balance
    from sim.playtest.balancing import Search, ask
    from sim.playtest.plan import matchup_of, read

    if len(vary) > 1:
        raise BadInput("Only one number can be varied at a time. Set the others with --rule.")
    name, equals, span = vary[0].rpartition("=")  # a model's name may hold an =
    if not equals:
        raise BadInput(f"--vary takes NAME=LOW..HIGH, like objective.fighters=3..7, not '{vary[0]}'.")
    base = matchup_of(load_scenario(source, read_options({}, house)))
    changes = read(base, rules)
    question = ask(base.changed(changes), name, span, games, given.seed(seed))
    if question.setting.name in changes:
        raise BadInput(f"{question.setting.name} cannot be both set and varied.")
    check_outputs({REPORT: report}, [find_scenario(source)], force=force)
    search = Search(question, timeout)
    with progress(search) as tick:
        search.run(jobs, scheduler, tick)
    answer = Answer(question, search.results, search.cancelled, search.fault)
    try:  # The games took minutes: a full disk may not lose them all.
        if report:
            write_balance(answer, report)
    finally:
        show(as_json, facts(answer), *_told(answer))
    if answer.fault:
        fail(f"The search stopped short because {answer.fault}.")
    if answer.stopped:
        raise SystemExit(INTERRUPTED)
    if not answer.games:
        fail("Every game failed.")


def _told(answer: "Answer") -> list[RenderableType]:
    """The points come first, so that the answer is what stays on the screen."""
    from sim.playtest.balance_report import figure, headline, interval, sentences, span

    question = answer.question
    name = question.setting.name
    sides = question.base.sides
    rows = []
    for point in answer.points:
        share = point.share
        found = (percent(share.value, 0), interval(share.low, share.high)) if share else ("–", "–")
        cells = (figure(point.value), point.games, *point.wins, point.draws, *found)
        rows.append([words(cell, "bold green" if point.value == answer.value else "") for cell in cells])
    titles = (name, "Games", *sides, "Draws", f"Share for {sides[0]}", "95% interval")
    extent = f"{count(answer.games, 'game')} from seed {question.seed}, with {name} {span(answer)}"
    return [
        heading(question.base.name, f"{extent}. At present it is {figure(answer.usual)}."),
        table((Column(words(title), justify="right", overflow="fold") for title in titles), rows),
        words(headline(answer), "bold") + words("".join(f"\n{each}" for each in sentences(answer))),
    ]
