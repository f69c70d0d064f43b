"""Findings in plain words, the same in the terminal, the window and the report."""

import shlex
from collections.abc import Iterable, Sequence

from sim.engine.rulebook import shown
from sim.files.house import typed_as
from sim.playtest.findings import WINS, ArmFindings, Findings
from sim.playtest.matchup import Matchup, Measure, Unit
from sim.playtest.plan import NO_FIRST
from sim.playtest.stats import Difference, Estimate, Sample, estimate
from sim.words import count, listed, percent

MOST_NAMED = 3
METHOD = (
    "The arms are played on the same seeds. All the measures are judged together, so a change that does "
    "nothing is wrongly said to do something in about one run in twenty."
)


def figure(value: float, unit: Unit) -> str:
    if unit == "share":
        return percent(value)
    if unit == "inches":
        return f"{value:.1f}″"
    return f"{value:,.0f}" if abs(value) >= 1000 else f"{value:.2f}"


def tick(value: float, unit: Unit) -> str:
    """For a plot's axis."""
    if unit == "share":
        return f"{100 * value:g}%"
    return f"{value:g}″" if unit == "inches" else f"{value:g}"


def amount(size: float, unit: Unit) -> str:
    return f"{100 * size:.1f} points" if unit == "share" else figure(size, unit)


def interval(found: Estimate, unit: Unit) -> str:
    return f"{figure(found.low, unit).rstrip('%″')}–{figure(found.high, unit)}"


def shift(difference: Difference, unit: Unit) -> str:
    return f"{figure(difference.before, unit)} → {figure(difference.after, unit)}"


def reach(difference: Difference, unit: Unit) -> str:
    return amount(difference.detectable, unit) if difference.detectable else "too few to say"


def named(findings: Findings, measure: Measure) -> str:
    if measure.side is None:
        return measure.label
    return f"{measure.label} ({findings.sides[measure.side]})"


def often(times: float) -> str:
    """Times a game, never rounded to nothing."""
    if times < 0.01:
        return "<0.01"
    return f"{times:.1f}" if times >= 1 else f"{times:.2f}"


def titles(matchup: Matchup, rules: Iterable[str]) -> str:
    return ", ".join(matchup.rules.rules[name].title for name in rules)


def extent(findings: Findings) -> str:
    """How many games were played, in words."""
    plan = findings.plan
    arms = findings.arms
    told = count(sum(len(arm.rows) for arm in arms), "game")
    if len(arms) > 1:
        told += f" in {len(arms)} arms"
    told += f", from seed {plan.seeds[0]}"
    failed = sum(len(arm.failures) for arm in arms)
    if failed:
        told += f"; {failed} more failed"
    if findings.stopped:
        told += f"; stopped short of {len(plan.seeds) * len(arms)}"
    if findings.fault:
        told += f" because {findings.fault}"
    return told


def house_rules(matchup: Matchup) -> str:
    """The names of the house-rule files in force, and then of the rules that are swapped."""
    return ", ".join([*(each.name for each in matchup.house), *sorted(matchup.rules.functions)])


def balance(findings: Findings) -> tuple[str, str]:
    """A headline on the baseline, and what stands behind it."""
    base = findings.base
    first, second = (base.samples[each].totals for each in WINS)
    share = estimate(Sample(first, first + second), "share")
    if not share:
        return ("Every game was drawn" if base.rows else "No game was finished"), ""
    side = 0 if share.value >= 0.5 else 1
    low, high = (1 - share.high, 1 - share.low) if side else (share.low, share.high)
    name = findings.sides[side]
    decided = count(share.occasions, "decided game")
    text = f"{name} won {base.outcomes[side]} of {decided}. "
    text += f"Over very many, they would win between {percent(low, 0)} and {percent(high, 0)}."
    return (f"{name} have the edge" if low > 0.5 else "Neither side has a clear edge"), text


def first_turn(findings: Findings) -> str:
    if findings.first is None:
        return NO_FIRST
    name = findings.sides[findings.first]
    found = findings.first_turn
    if not found:
        return (
            f"{name} went first in every game, so their wins mix the first turn with forces and ground. "
            "To measure the first turn alone, swap who goes first."
        )
    scores = f"{name} score {percent(found.after, 0)} going first and {percent(found.before, 0)} going second"
    if not found.real:
        return f"What going first is worth cannot be told from luck: {scores}. {_could_see(found)}"
    worth = f"{'is worth' if found.change > 0 else 'costs'} {amount(abs(found.change), 'share')}"
    return f"Going first {worth}, give or take {100 * found.luck:.1f}: {scores}."


def verdict(findings: Findings, arm: ArmFindings) -> tuple[str, str]:
    """A headline on an arm against the baseline, and what stands behind it."""
    if not arm.differences:
        return "Nothing to compare", "No seed was finished in both arms."
    wins = [(each, arm.differences[each]) for each in WINS]
    gainer, gain = max(wins, key=lambda item: (item[1].real, item[1].change))
    scores = f"{findings.sides[gainer.side or 0]} go from {percent(gain.before)} to {percent(gain.after)}"
    text = f"Wins differ by {'more' if gain.real else 'no more'} than luck: {scores}. {_could_see(gain)}"
    others = [each for each in arm.real if each not in WINS]
    if others:
        shifts = [f"{named(findings, each)} {shift(arm.differences[each], each.unit)}" for each in others]
        text += f" Beyond luck: {_some(shifts)}."
    elif all(findings.base.results.get(row.seed, row) == row for row in arm.rows):
        return "Every game went the same way", f"The change never came into play. {_could_see(gain)}"
    else:
        text += f" None of the {len(arm.differences) - len(WINS)} other measures differs by more than luck."
    return _headline(gain.real, bool(arm.real)), text


def sweep(findings: Findings) -> tuple[str, str]:
    """A headline on a whole sweep, and what stands behind it."""
    arms = {shown(value): findings.arms[index] for value, index in findings.plan.points if index}
    swept = findings.plan.swept
    usual = shown(findings.plan.base.settings[swept].default)
    tipped = [value for value, arm in arms.items() if set(WINS) & set(arm.real)]
    moved = [named(findings, each) for arm in arms.values() for each in arm.real if each not in WINS]
    where = f"more than luck at {listed(tipped)}" if tipped else "no more than luck"
    text = f"Against {swept} = {usual}, wins differ by {where}."
    found = [arm.differences[WINS[0]] for arm in arms.values() if arm.differences]
    if found:
        text += " " + _could_see(max(found, key=lambda each: each.detectable or 1))
    if moved:
        text += f" Beyond luck at one value or more: {_some(list(dict.fromkeys(moved)))}."
    else:
        text += " No other measure is beyond luck."
    return _headline(bool(tipped), bool(moved)), text


def _headline(wins: bool, play: bool) -> str:
    if wins:
        return "It changes who wins"
    return "It changes play, but not clearly who wins" if play else "No difference beyond luck"


def _some(names: list[str]) -> str:
    if len(names) > MOST_NAMED:
        names = [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} more"]
    return "; ".join(names)


def _could_see(difference: Difference) -> str:
    if not difference.detectable:
        return "There were too few games to count on seeing any difference."
    return f"This run could have seen a difference of {amount(difference.detectable, 'share')} or more."


def replay_command(matchup: Matchup, source: str, seed: object = "SEED", house: Sequence[str] = ()) -> str:
    """`house` is the house-rule files as they were typed. Without it, they go by their names alone."""
    from_files = {rule for each in matchup.house for rule in each.swaps}
    if not from_files.issuperset(matchup.rules.functions):
        return f"sim.Game(scenario, {seed}), in Python with the house rules, and bot() until it ends"
    command = ["hotlz", "playtest", source]
    for file in house or map(typed_as, matchup.house):
        command += ["--house", file]
    for name, value in matchup.changes.items():
        command += ["--rule", f"{name}={value}"]
    return shlex.join([*command, "--replay", str(seed)])
