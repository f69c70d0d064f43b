"""`hotlz playtest`."""

import os
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sim.campaign.finding import find_campaign
from sim.cli.batches import INTERRUPTED, Changes, fail, named, progress, read_changes
from sim.cli.playing import open_window, refuse_gangs
from sim.errors import BadInput
from sim.files import given
from sim.files.house import find_house, read_options
from sim.files.outputs import REPORT, SAVE, SHEET, check_outputs
from sim.files.scenario import find_scenario, load_scenario
from sim.terminal import options
from sim.terminal.printing import show, table, words
from sim.words import listed

if TYPE_CHECKING:
    from sim.playtest.matchup import Matchup


def _versus(
    context: click.Context, option: click.Parameter, typed: tuple[str, ...]
) -> tuple[list[str], Changes]:
    """The files, and the changes by name."""
    from sim.playtest.versus import find_version

    # Unlike Path's method, this one does not raise on a name that no file could have.
    files = [each for each in typed if "=" not in each or os.path.isfile(each)]  # noqa: PTH113
    for each in files:
        try:
            find_version(each)
        except BadInput as fault:
            raise BadInput(f"{fault} --versus takes a file, or NAME=VALUE.") from None
    return files, read_changes(context, option, tuple(each for each in typed if each not in files))


@click.command()
@options.scenario
@click.option("--games", default=200, show_default=True, metavar="N", help="Games in each arm.")
@click.option("--seed", type=int, metavar="N", help="The first game's. Drawn at random if left out.")
@options.gang
@options.house()
@named("--rule", "rules", about="Change the baseline, and so every arm. Repeatable.")
@click.option(
    "--versus",
    multiple=True,
    metavar="NAME=VALUE|FILE",
    callback=_versus,
    help="Compare with this change, scenario, campaign or house-rule file. Several make one arm.",
)
@click.option("--measure", metavar="NAME", help="The one measure that the question is about, judged alone.")
@named("--sweep", about="Compare with each of 5..10, 0..3:0.5 or a,b,c.", metavar="NAME=VALUES")
@click.option("--first-turn", is_flag=True, help="Play each seed again, with the other side going first.")
@click.option("--jobs", type=int, metavar="N", help="Processes. By default, one for each core.")
@click.option("--scheduler", metavar="ADDRESS", help="Play on this dask.distributed cluster.")
@click.option("--timeout", type=float, metavar="SECONDS", help="For one command of a game. 30 by default.")
@click.option("--report", type=options.FILE, metavar="FILE.html", help="Write a report with plots and maps.")
@click.option("--csv", type=options.FILE, help="Write a row for each game.")
@click.option("--replay", type=int, metavar="SEED", help="Open that one game in the window instead.")
@click.option("--save", type=options.FILE, help="With --replay, write the game and open no window.")
@click.option("--list", "listing", is_flag=True, help="List what --rule, --versus and --sweep can change.")
@options.force
@options.as_json
def playtest(
    source: str,
    games: int,
    seed: int | None,
    gangs: tuple[str, ...],
    house: tuple[str, ...],
    rules: Changes,
    versus: tuple[list[str], Changes],
    measure: str | None,
    sweep: Changes,
    first_turn: bool,
    jobs: int | None,
    scheduler: str | None,
    timeout: float | None,
    report: Path | None,
    csv: Path | None,
    replay: int | None,
    save: Path | None,
    listing: bool,
    force: bool,
    as_json: bool,
) -> None:
    """Have bots play many games, and tell a change from luck.

    NAME is a switch or number (pilot.ld), a path into the scenario (Shrike.ld), or a side's stunt policy
    ("Dust Runners.stunts", which is always, never or bot).

    SCENARIO may be a campaign or its save, and then each game is a whole campaign. A NAME holds in all of
    its battles, and BATTLE:NAME in one.
    """
    from sim.cli.findings import told
    from sim.playtest.batch import Batch
    from sim.playtest.campaigns import is_of_a_campaign, load_campaigns
    from sim.playtest.data import facts, write_games
    from sim.playtest.findings import Findings
    from sim.playtest.plan import make_plan, matchup_of, read
    from sim.playtest.summary import write_summary
    from sim.playtest.versus import arm_from, find_version

    base: Matchup
    if is_of_a_campaign(source):
        base = load_campaigns(source, read_options({}, house), gangs)
        inputs = [find_campaign(source)]
    else:
        if gangs:
            refuse_gangs(source)
        base = matchup_of(load_scenario(source, read_options({}, house)))
        inputs = [find_scenario(source)]
    base = base.changed(read(base, rules))
    if len(sweep) > 1:
        raise BadInput("Only one thing can be swept at a time.")
    if save and replay is None:
        raise BadInput("--save writes one game, so it needs --replay SEED.")
    files, changes = versus
    inputs += [*map(find_house, house), *map(find_version, files)]
    check_outputs({REPORT: report, SHEET: csv, SAVE: save}, inputs, force=force)
    other = arm_from(base, files, changes) if files else None
    if listing:
        return _list(other.matchup if other else base, as_json)
    if replay is not None:
        return _replay(other.matchup if other else base.changed(read(base, changes)), replay, save, as_json)
    swept = next(iter(sweep.items()), None)
    plan = make_plan(base, games, given.seed(seed), other or changes, swept, first_turn, measure)
    batch = Batch(plan, timeout)
    with progress(batch) as tick:
        batch.run(jobs, scheduler, tick)
    findings = Findings(batch)
    try:  # The games took minutes: neither a closed pipe nor a full disk may lose them all.
        if csv:
            write_games(findings, csv)
        if report:
            write_summary(findings, report, source)
    finally:
        show(as_json, facts(findings), *told(findings, source, house))
    if findings.fault:
        fail(f"The playtest stopped short because {findings.fault}.")
    if findings.stopped:
        raise SystemExit(INTERRUPTED)
    for arm in findings.arms:
        if not arm.rows:
            fail(f"{arm.label}: every game failed.")
    return None


def _list(matchup: "Matchup", as_json: bool) -> None:
    from sim.playtest.campaigns import Campaigns

    settings = tuple(matchup.settings.values())
    note = None
    if isinstance(matchup, Campaigns) and not as_json:
        settings = matchup.listed
        note = words(f"For one battle alone, write BATTLE:NAME. The battles are {listed(matchup.by_battle)}.")
    show(
        as_json,
        {"settings": [{"name": each.name, "value": each.default, "about": each.about} for each in settings]},
        table(
            ("Name", "Now", "What it sets"), ((each.name, str(each.default), each.about) for each in settings)
        ),
        note,
    )


def _replay(matchup: "Matchup", seed: int, path: Path | None, as_json: bool) -> None:
    from sim.files.save import write_save

    game = matchup.play(seed)
    if path:
        write_save(path, game)
        show(as_json, {"output": str(path)}, f"Wrote {path}")
    else:
        open_window(save=game, replay=True)
