"""Findings in plain words, the same in the terminal, the window and the report."""

import shlex
from collections.abc import Iterable, Sequence
from math import ceil, floor, inf
from pathlib import Path

from sim.engine.rulebook import shown
from sim.files.house import typed_as
from sim.playtest.campaigns import Campaigns
from sim.playtest.findings import WINS, ArmFindings, Findings
from sim.playtest.matchup import Matchup, Measure, Unit
from sim.playtest.plan import MOST_GAMES, NO_FIRST
from sim.playtest.stats import EVEN, FEWEST_DECIDED, MATTERS, Difference, Estimate
from sim.playtest.sway import Sway
from sim.words import count, listed, percent, signed

MOST_NAMED = 3
TOO_FEW = "Too few games to tell"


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
    """A mean's is rounded outwards, so that a short interval never reads as certainty."""
    low = found.low
    high = found.high
    if unit != "share":
        scale = 10 if unit == "inches" else 1 if high >= 1000 else 100
        low = floor(low * scale) / scale
        high = ceil(high * scale) / scale
    return f"{figure(low, unit).rstrip('%″')}–{figure(high, unit)}"


def shift(difference: Difference, unit: Unit) -> str:
    return f"{figure(difference.before, unit)} → {figure(difference.after, unit)}"


def reach(difference: Difference, unit: Unit) -> str:
    if not difference.detectable:
        return "too few to say"
    least = max(difference.detectable, 0.1 if unit == "inches" else 0.01 if unit == "count" else 0.001)
    return amount(least, unit)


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
    told = count(sum(len(arm.rows) for arm in arms), findings.game)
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


def method(findings: Findings) -> str:
    judged = "All the measures are judged together"
    if findings.plan.measure:
        judged = f"The verdict is on {findings.plan.measure} alone"
    return (
        f"The arms are played on the same seeds. {judged}, so a change that does nothing is wrongly said to "
        "do something in at most about one run in twenty."
    )


def balance(findings: Findings) -> tuple[str, str]:
    """A headline on the baseline, and what stands behind it."""
    found = findings.balance
    game = findings.game
    if not found:
        return (f"Every {game} was drawn" if findings.base.rows else f"No {game} was finished"), ""
    share = found.share
    name = findings.sides[found.side]
    text = f"{name} won {findings.base.outcomes[found.side]} of {count(share.occasions, f'decided {game}')}."
    if share.occasions >= FEWEST_DECIDED:
        ends = f"{percent(share.low, 0)} and {percent(share.high, 0)}"
        text += f" Over very many, they would win between {ends}."
    band = f"{percent(EVEN[0], 0)} to {percent(EVEN[1], 0)}"
    headline = f"{name} have the edge"
    if found.state == "even":
        headline = "The sides are even"
        text += f" That is within {band}."
    elif found.state == "unknown":
        headline = f"{TOO_FEW} who has the edge"
        text += f" About {found.needed:,} {game}s are needed to settle it."
    for each in findings.plan.asked:  # with nothing to compare, the answer is its interval
        asked = findings.base.estimates.get(each)
        if asked and not findings.variants:
            text += f" {named(findings, each)}: {interval(asked, each.unit)}."
    return headline, text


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
        return f"What going first is worth cannot be told from luck: {scores}. {_could_see(found, 'share')}"
    worth = f"{'is worth' if found.change > 0 else 'costs'} {amount(abs(found.change), 'share')}"
    return f"Going first {worth}, give or take {100 * found.luck:.1f}: {scores}."


def swayed(sway: Sway) -> str:
    """What a battle's result is set against."""
    if sway.on == "campaign":
        return "The campaign"
    return f"{sway.on.capitalize()}: {listed(sway.later, 'or')}"


def sway_size(sway: Sway) -> str:
    points = round(100 * sway.size)
    return signed(points) if points else "0"


def sway_interval(sway: Sway) -> str:
    return f"{signed(floor(100 * sway.low))} to {signed(ceil(100 * sway.high))}"


def sway_verdict(sway: Sway) -> str:
    if sway.real:
        return "The winner does better" if sway.size > 0 else "The winner does worse"
    return TOO_FEW if sway.too_few else "No sway beyond luck"


def sway_method(findings: Findings, arm: ArmFindings) -> str:
    """How to read an arm's sways, and what they leave out."""
    if not arm.sways:
        return "No battle was won at times by each side, so there is nothing to compare."
    name = findings.sides[0]
    text = (
        f"A sway is how much more {name} score later when they won a battle than when they lost it, in "
        "points, with a draw as half a win. It is only observed, so it includes whatever made the "
        "earlier win, such as a force that was already stronger, and a sway on the campaign includes the "
        "battle's own worth. To measure one consequence alone, use --versus with a copy of the campaign "
        "that lacks it. The sways are judged together, so an interval must clear 0 with room to spare."
    )
    if any(len(each.later) > 1 for each in arm.sways):
        text += " Where the road forks, a sway also includes how the later battles differ."
    short = [each.needed for each in arm.sways if each.too_few]
    if short:
        text += f" To see a sway of {100 * MATTERS:g} points takes about {min(short):,} campaigns or more."
    assert isinstance(arm.matchup, Campaigns)
    told = {each.battle for each in arm.sways}
    untold = [each.name for each in arm.matchup.plan.battles if each.name not in told]
    if untold:
        text += f" Left out, since one side or both never won there: {listed(untold)}."
    return text


def verdict(findings: Findings, arm: ArmFindings) -> tuple[str, str]:
    """A headline on an arm against the baseline, and what stands behind it."""
    if not arm.pairs:
        return "Nothing to compare", "No seed was finished in both arms."
    judged = {each: arm.differences[each] for each in findings.judged if each in arm.differences}
    if not judged:
        return "Nothing to compare", f"One arm or both had no occasion for {findings.plan.measure}."
    leader = max(judged, key=lambda each: judged[each].clearness)
    found = judged[leader]
    could_see = _could_see(found, leader.unit, [*judged.values()])
    if not arm.parted:
        return "Every game went the same way", f"The change never came into play. {could_see}"
    beyond = "more" if found.real else "no more"
    if findings.plan.asked:
        text = f"{named(findings, leader)}: {shift(found, leader.unit)}, which is {beyond} than luck."
        return _headline(findings, [arm]), f"{text} {could_see} This measure was judged alone."
    scores = f"{findings.sides[leader.side or 0]} go from {percent(found.before)} to {percent(found.after)}"
    text = f"Wins differ by {beyond} than luck: {scores}. {could_see}"
    others = [each for each in arm.real if each not in WINS]
    if others:
        shifts = [f"{named(findings, each)} {shift(arm.differences[each], each.unit)}" for each in others]
        text += f" Beyond luck: {_some(shifts)}."
    else:
        text += f" None of the {len(arm.differences) - len(WINS)} other measures differs by more than luck."
    return _headline(findings, [arm]), text


def sweep(findings: Findings) -> tuple[str, str]:
    """A headline on a whole sweep, and what stands behind it."""
    plan = findings.plan
    arms = {shown(value): findings.arms[index] for value, index in plan.points if index}
    usual = plan.base.settings.get(plan.swept)
    baseline = f"{plan.swept} = {shown(usual.default)}" if usual else "the baseline"
    tipped = [value for value, arm in arms.items() if set(findings.judged) & set(arm.real)]
    where = f"more than luck at {listed(tipped)}" if tipped else "no more than luck"
    subject = f"{plan.measure}, judged alone, differs" if plan.measure else "wins differ"
    text = f"Against {baseline}, {subject} by {where}."
    found = _judged(findings, findings.variants)
    if found:
        weakest = max(found, key=lambda each: each.detectable or inf)
        text += " " + _could_see(weakest, findings.judged[0].unit, found)
    moved = [named(findings, each) for arm in arms.values() for each in arm.real if each not in WINS]
    if moved and not plan.measure:
        text += f" Beyond luck at one value or more: {_some(list(dict.fromkeys(moved)))}."
    elif not plan.measure:
        text += " No other measure is beyond luck."
    return _headline(findings, findings.variants), text


def _judged(findings: Findings, arms: Sequence[ArmFindings]) -> list[Difference]:
    return [arm.differences[each] for arm in arms for each in findings.judged if each in arm.differences]


def _headline(findings: Findings, arms: Sequence[ArmFindings]) -> str:
    found = _judged(findings, arms)
    label = findings.judged[0].label.lower()
    if any(each.real for each in found):
        return "It changes who wins" if findings.judged[0] in WINS else f"It makes a difference to {label}"
    if any(map(findings.differs, arms)):
        return "It changes play, but not clearly who wins"
    return TOO_FEW if not found or any(each.too_few for each in found) else "No difference beyond luck"


def _some(names: list[str], most: int = MOST_NAMED) -> str:
    if len(names) > most:
        names = [*names[:most], f"{len(names) - most} more"]
    return "; ".join(names)


def _could_see(difference: Difference, unit: Unit, among: Sequence[Difference] = ()) -> str:
    """`among` is all that the verdict is about, if there are several."""
    if not difference.detectable:
        text = "There were too few games to count on seeing any difference."
    else:
        kind = "difference"
        if unit == "share" and difference.detectable > 1 - difference.before:
            kind = "fall"
        elif unit == "share" and difference.detectable > difference.before:
            kind = "rise"
        text = f"This run could have seen a {kind} of {reach(difference, unit)} or more."
    short = [each for each in among or [difference] if each.too_few]
    if difference.real or not short:
        return text
    most = max(short, key=lambda each: each.needed)
    size = f"{100 * most.matters:g} points" if unit == "share" else figure(most.matters, unit)
    needed = f"About {most.needed:,}" if most.needed <= MOST_GAMES else f"More than {MOST_GAMES:,}"
    return f"{text} {needed} games in each arm are needed to see a difference of {size}."


def what_differs(arm: ArmFindings, most: int) -> str:
    texts = [each.text for each in arm.planned.changes]
    return f"{_some(texts, most)}." if texts else "Nothing that bears on play."


def warnings(findings: Findings, arm: ArmFindings) -> list[str]:
    """Where the change hardly came into play, so that the games say little about it."""
    found = []
    games = count(len(arm.rows), "game")
    for rule, before, after in findings.hardly_fired(arm):
        title = {**findings.base.matchup.rules.rules, **arm.matchup.rules.rules}[rule].title
        found.append(
            f"The changed rule hardly fired: {title} ({rule}) fired {count(after.times, 'time')} in {games}, "
            f"and {count(before.times, 'time')} in the baseline. This run says little about what it does."
        )
    if not found and arm.parted < MATTERS * arm.pairs:
        found.append(
            f"The change hardly came into play: {arm.parted} of {count(arm.pairs, 'game')} went "
            "any differently. This run says little about what it does."
        )
    return found


def replay_arm(findings: Findings, arm: ArmFindings, source: str, house: Sequence[str] | None = None) -> str:
    """With no `house`, it is for sharing, and files go by their names alone."""
    planned = arm.planned
    if not planned.source and arm.matchup.scenario.source != findings.plan.base.scenario.source:
        source = "OTHER_SCENARIO"
    if house is None:
        return replay_command(arm.matchup, Path(planned.source or source).name)
    return replay_command(arm.matchup, planned.source or source, house=[*house, *planned.house])


def replay_command(
    matchup: Matchup, source: str, seed: object = "SEED", house: Sequence[str] | None = None
) -> str:
    """`house` is the house-rule files as they were typed. Without it, they go by their names alone."""
    from_files = {rule for each in matchup.house for rule in each.swaps}
    if not from_files.issuperset(matchup.rules.functions):
        return f"sim.Game(scenario, {seed}), in Python with the house rules, and bot() until it ends"
    command = ["hotlz", "playtest", source]
    for file in house or map(typed_as, matchup.house):
        command += ["--house", file]
    if isinstance(matchup, Campaigns):
        for gang in matchup.gangs:
            command += ["--gang", Path(gang).name if house is None else gang]
    for name, value in matchup.changes.items():
        command += ["--rule", f"{name}={value}"]
    return shlex.join([*command, "--replay", str(seed)])
