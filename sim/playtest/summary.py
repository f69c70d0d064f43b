"""A playtest's report: one HTML file with its verdicts, figures, plots and maps."""

from pathlib import Path

from sim.playtest import verdicts
from sim.playtest.findings import DRAWS, WINS, Findings
from sim.playtest.pages import embedded, write_page
from sim.playtest.plan import told


def write_summary(findings: Findings, path: Path, source: str = "SCENARIO") -> None:
    """`source` is what to type for the scenario, in the commands that replay its games."""
    backdrop = findings.plan.base.backdrop()
    write_page(
        "playtest.html",
        path,
        {"told": told},
        findings=findings,
        plan=findings.plan,
        say=verdicts,
        source=source,
        wins=WINS,
        draws=DRAWS,
        backdrop=embedded(backdrop.jpeg),
        view=backdrop.view,
    )
