"""Many games between bots."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from sim.api.scenarios import HouseFiles, listed_files
from sim.api.skirmish import Game
from sim.engine.battle import Scenario
from sim.engine.options import Option
from sim.errors import BadInput
from sim.files import given
from sim.files.house import read_options
from sim.files.outputs import REPORT, SHEET, check_outputs


def run_playtest(
    scenario: Scenario | str | Path,
    games: int,
    *,
    seed: int | None = None,
    versus: Mapping[str, object] | Scenario | str | Path | None = None,
    measure: str | None = None,
    players: Sequence[Callable[[Game], Option] | None] | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    report: str | Path | None = None,
    csv: str | Path | None = None,
    timeout: float | None = None,
    force: bool = False,
    gang: str | Path | Sequence[str | Path] = (),
    rules: Mapping[str, object] | None = None,
    house: HouseFiles = (),
) -> dict[str, Any]:
    """What `hotlz playtest --json` prints. `versus` is changes by name, another scenario, or a file.

    `scenario` may be a campaign's name, file or save. Only that takes `gang`, `rules` and `house`.
    """
    # These are slow to import, and the odds do not need them.
    from sim.api.policies import played_by
    from sim.campaign.finding import find_campaign
    from sim.playtest.batch import Batch
    from sim.playtest.campaigns import is_of_a_campaign, load_campaigns
    from sim.playtest.data import facts, write_games
    from sim.playtest.findings import Findings
    from sim.playtest.matchup import Matchup
    from sim.playtest.plan import Arm, make_plan, matchup_of, read
    from sim.playtest.summary import write_summary
    from sim.playtest.versus import arm_from, find_version

    base: Matchup
    inputs = []
    if isinstance(scenario, str | Path) and is_of_a_campaign(scenario):
        if players is not None:
            raise BadInput("A campaign is played by the games' own bots, so leave out players.")
        gangs = [str(each) for each in (gang if isinstance(gang, list | tuple) else [gang])]
        base = load_campaigns(scenario, read_options({}, listed_files(house)), gangs)
        base = base.changed(read(base, rules or {}))
        inputs.append(find_campaign(scenario))
    elif gang or rules or house:
        raise BadInput("gang, rules and house are for a campaign. A scenario gets its rules from sim.load.")
    else:
        base = matchup_of(scenario)
    other: Mapping[str, object] | Arm | None
    if isinstance(versus, str | Path):
        inputs.append(find_version(versus))
        other = arm_from(base, [versus])
    else:
        other = versus if isinstance(versus, Mapping | None) else Arm("Variant", matchup_of(versus))
    plan = make_plan(base, games, given.seed(seed), other, measure=measure)
    batch = Batch(plan if players is None else played_by(plan, players), timeout)
    check_outputs({REPORT: report, SHEET: csv}, inputs, force=force, way_out="pass force=True")
    batch.run(jobs, scheduler)
    findings = Findings(batch)
    if csv:
        write_games(findings, Path(csv))
    if report:
        write_summary(findings, Path(report))
    return facts(findings)
