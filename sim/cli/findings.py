"""A playtest's findings, for the terminal."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Column, Table
from rich.text import Text

from sim.engine.rulebook import shown
from sim.playtest import verdicts as say
from sim.playtest.findings import WINS, ArmFindings, Findings
from sim.playtest.matchup import Measure
from sim.playtest.plan import told as changes
from sim.playtest.stats import Estimate
from sim.playtest.sway import Sway
from sim.terminal.printing import COLOURS, heading, table, words
from sim.words import percent

MOST_FAILURES = 10
MOST_CHANGES = 20


def told(findings: Findings, source: str, house: Sequence[str] = ()) -> Iterator[RenderableType]:
    base = findings.base
    yield heading(base.matchup.name, say.extent(findings), changes(base.matchup.changes))
    if names := say.house_rules(base.matchup):
        yield _said("House rules", names)
    yield _said(*say.balance(findings))
    if base.rows:
        yield _measures(findings, base, "95% intervals")
    if base.rows and findings.of_campaign:
        yield from _sways(findings, base)
        yield _said("How to read a sway", say.sway_method(findings, base))
    elif base.rows:
        yield _said(
            "First turn",
            say.first_turn(findings)
            + " That is --first-turn." * (findings.first is not None and not findings.plan.first_turn),
        )
        fired = (
            f"{name} {say.often(times / len(base.rows))}" for name, (times, _) in base.fired.items() if times
        )
        yield _said("Times that each rule fired in a game", ", ".join(fired))
        yield _said("Never fired", ", ".join(base.never_fired) or "None")
    if findings.plan.swept:
        yield _said(*say.sweep(findings))
        yield _sweep(findings)
        if findings.variants[0].planned.source or findings.variants[0].planned.house:
            first = findings.variants[0]
            yield _said(f"What differs in {first.label}", say.what_differs(first, MOST_CHANGES))
    for arm in findings.variants:
        headline, text = say.verdict(findings, arm)
        yield _said(f"{arm.label}: {headline}", text)
        for warning in say.warnings(findings, arm):
            yield words(warning, COLOURS["warning"])
        if not findings.plan.swept:
            yield _said("What differs from the baseline", say.what_differs(arm, MOST_CHANGES))
        if arm.differences and not findings.plan.swept:
            yield _measures(findings, arm, "* beyond luck; (least detectable)")
            yield from _sways(findings, arm)
    for arm in (each for each in findings.arms if each.failures):
        lines = [f"Seed {seed}: {reason}" for seed, reason in arm.failures[:MOST_FAILURES]]
        more = ["The rest are in --csv and --json."] * (len(arm.failures) > MOST_FAILURES)
        yield _said(f"{arm.label}: failed, and left out of every figure", "\n".join(lines + more))
    shown_arm = findings.variants[0] if findings.variants else base
    yield words(f"Watch a {findings.game}: {say.replay_arm(findings, shown_arm, source, house)}", "dim")


def _said(headline: str, text: str) -> Group:
    return Group(words(headline, "bold"), words(text))


def _cell(arm: ArmFindings, measure: Measure) -> Text:
    unit = measure.unit
    if difference := arm.differences.get(measure):
        shift = words(
            say.shift(difference, unit) + " *" * difference.real, COLOURS["warning"] * difference.real
        )
        return shift + words(f" ({say.reach(difference, unit)})", "dim")
    if found := arm.estimates.get(measure):
        return words(say.figure(found.value, unit)) + words(f" ({say.interval(found, unit)})", "dim")
    return words("–")


def _measures(findings: Findings, arm: ArmFindings, key: str) -> Table:
    lines = (line for group in findings.lines.values() for line in group)
    return table(
        (Column(words(each), overflow="fold") for each in (key, *findings.sides)),
        (
            (line[0].label + " (both sides)" * (len(line) == 1), *(_cell(arm, each) for each in line))
            for line in lines
        ),
    )


def _sways(findings: Findings, arm: ArmFindings) -> Iterator[Table]:
    def score(found: Estimate) -> Text:
        return words(percent(found.value, 0)) + words(f" of {found.occasions}", "dim")

    def size(sway: Sway) -> Text:
        interval = words(f" ({say.sway_interval(sway)})\n", "dim")
        verdict = words(say.sway_verdict(sway), COLOURS["warning"] * sway.real)
        return words(say.sway_size(sway)) + interval + verdict

    titles = ("The result of", "Sways", f"{findings.sides[0]} after a win", "After a loss", "Sway")
    if arm.sways:
        yield table(
            (Column(words(each), overflow="fold") for each in titles),
            (
                (each.battle, say.swayed(each), score(each.after_win), score(each.after_loss), size(each))
                for each in arm.sways
            ),
        )


def _sweep(findings: Findings) -> Table:
    """Wins, and the measures that moved; a star marks what is beyond luck."""
    measures = list(
        dict.fromkeys(
            (*findings.plan.asked, *WINS, *(each for arm in findings.variants for each in arm.real))
        )
    )[:5]

    def cell(arm: ArmFindings, measure: Measure) -> str:
        found, by = arm.estimates.get(measure), arm.differences.get(measure)
        return say.figure(found.value, measure.unit) + " *" * bool(by and by.real) if found else "–"

    titles = (findings.plan.swept, *(say.named(findings, each) for each in measures))
    return table(
        (Column(words(each), overflow="fold") for each in titles),
        (
            (shown(value) + " (baseline)" * (not arm), *(cell(findings.arms[arm], each) for each in measures))
            for value, arm in findings.plan.points
        ),
    )
