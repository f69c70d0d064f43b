"""A playtest's report: one HTML file with its verdicts, figures, plots and maps."""

from pathlib import Path

from sim.playtest import verdicts
from sim.playtest.findings import DRAWS, WINS, Findings
from sim.playtest.pages import embedded, write_page
from sim.playtest.plan import told
from sim.table.table import Table


def write_summary(findings: Findings, path: Path, source: str = "SCENARIO") -> None:
    """`source` is what to type for the scenario, in the commands that replay its games."""
    tables = dict.fromkeys(arm.matchup.table for arm in (findings.base, *findings.variants[-1:]))
    backdrops = [_backdrop(table) for table in tables if table]
    write_page(
        "playtest.html",
        path,
        {"told": told},
        findings=findings,
        plan=findings.plan,
        say=verdicts,
        source=Path(source).name,  # a report is for sharing
        wins=WINS,
        draws=DRAWS,
        backdrops=list(dict.fromkeys(backdrops)),  # the baseline's, and then any other table's
    )


def _backdrop(table: Table) -> tuple[str, tuple[float, ...]]:
    """The maps' picture; then its left, top, width and height, from the table's top left."""
    from sim.draw.pictures import POINTS, RULER, encoded, fitted, framed
    from sim.draw.terrain import draw_terrain

    drawn = framed(table, POINTS, draw_terrain)
    return embedded(encoded(drawn)), tuple(each / fitted(table) for each in (-RULER, -RULER, *drawn.size))
