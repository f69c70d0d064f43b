"""Many games between bots."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

from sim.engine.battle import Scenario
from sim.files import given
from sim.files.outputs import REPORT, SHEET, check_outputs


def run_playtest(
    scenario: Scenario,
    games: int,
    *,
    seed: int | None = None,
    versus: Mapping[str, object] | Scenario | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    report: str | Path | None = None,
    csv: str | Path | None = None,
    timeout: float | None = None,
    force: bool = False,
) -> dict[str, Any]:
    """What `hotlz playtest --json` prints. `versus` is changes by name, or another scenario."""
    # These are slow to import, and the odds do not need them.
    from sim.playtest.batch import Batch
    from sim.playtest.data import facts, write_games
    from sim.playtest.findings import Findings
    from sim.playtest.plan import Arm, make_plan, matchup_of
    from sim.playtest.summary import write_summary

    other = versus if isinstance(versus, Mapping | None) else Arm("Variant", matchup_of(versus))
    batch = Batch(make_plan(matchup_of(scenario), games, given.seed(seed), other), timeout)
    check_outputs({REPORT: report, SHEET: csv}, force=force, way_out="pass force=True")
    batch.run(jobs, scheduler)
    findings = Findings(batch)
    if csv:
        write_games(findings, Path(csv))
    if report:
        write_summary(findings, Path(report))
    return facts(findings)
