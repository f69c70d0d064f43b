"""A search for balance in words, as JSON and as a page."""

from pathlib import Path
from typing import Any

from sim.playtest.balance_answer import Answer, Point
from sim.playtest.balancing import USUAL_GAMES
from sim.playtest.pages import write_page
from sim.playtest.plan import told
from sim.words import count, percent

WIDE = 1 / 3  # of the range: an interval that is worth narrowing
SURE = 0.95  # that the range holds the even point
FEW = 3  # values in an interval, of which each is told
MANY_DRAWS = 0.2


def figure(value: float | None) -> str:
    return f"{value:.10g}".replace("-", "−")


def span(answer: Answer) -> str:
    values = answer.question.values
    return f"from {figure(values[0])} to {figure(values[-1])}"


def fared(answer: Answer, point: Point) -> str:
    """How the side that is ahead did, as in "Reds won 62% (55–69%)"."""
    share = point.share
    if share is None:
        return "no game was won"
    sides = answer.question.base.sides
    if share.value >= 0.5:
        return f"{sides[0]} won {percent(share.value, 0)} ({interval(share.low, share.high)})"
    return f"{sides[1]} won {percent(1 - share.value, 0)} ({interval(1 - share.high, 1 - share.low)})"


def interval(low: float, high: float) -> str:
    return f"{100 * low:.0f}–{100 * high:.0f}%"


def headline(answer: Answer) -> str:
    name = answer.question.setting.name
    match answer.kind:
        case "found" if _only_nearest(answer):
            return f"Nearest to even at {name} = {figure(answer.value)}"
        case "found":
            sure = answer.within >= SURE and not _is_wide(answer)
            return f"{'Even' if sure else 'Perhaps even'} at {name} = {figure(answer.value)}"
        case "step":
            return f"The wins jump past even between {figure(answer.low)} and {figure(answer.high)}"
        case "none":
            return f"{'No' if answer.low is None else 'Probably no'} value {span(answer)} evens it"
        case "flat":
            return f"{name} made no clear difference"
        case "unsure":
            return "Too few games to tell"
    return "No game was won"


def _in_interval(answer: Answer) -> list[float]:
    assert answer.low is not None and answer.high is not None
    return [each for each in answer.question.values if answer.low <= each <= answer.high]


def _is_wide(answer: Answer) -> bool:
    values = _in_interval(answer)
    return len(values) > FEW and answer.question.place(values[-1]) - answer.question.place(values[0]) > WIDE


def _only_nearest(answer: Answer) -> bool:
    point = answer.at(answer.value)
    return _between_neighbours(answer) and point is not None and point.uneven


def _between_neighbours(answer: Answer) -> bool:
    """Whether the interval runs from one whole number to the next."""
    if answer.low is None or answer.high is None or not isinstance(answer.question.setting.default, int):
        return False
    return answer.high - answer.low == 1


def sentences(answer: Answer) -> list[str]:
    said = {
        "found": _found,
        "step": _step,
        "none": _none,
        "flat": _flat,
        "unsure": _unsure,
        "undecided": _undecided,
    }[answer.kind](answer)
    if answer.turns_back:
        values, stretch = answer.question.values, answer.curve.stretch
        said.append(
            f"The wins turn back within the range, so this is only for {figure(values[stretch[0]])} to "
            f"{figure(values[stretch[-1]])}. Search the rest by itself for another."
        )
    overall = answer.overall
    if answer.kind != "undecided" and overall.draws > MANY_DRAWS * overall.games:
        said.append(
            f"{percent(overall.draws / overall.games, 0)} of the games were draws, which favour neither."
        )
    if answer.failures:
        seed, value, reason = answer.failures[0]
        said.append(
            f"{count(len(answer.failures), 'game')} failed, and the figures leave failed games out. "
            f"The first was seed {seed}, at {figure(value)}: {reason}"
        )
    if answer.stopped:
        why = f" because {answer.fault}" if answer.fault else ""
        said.append(
            f"The search stopped short{why}, after {answer.games:,} of {answer.question.games:,} games."
        )
    return said


def _favours(answer: Answer) -> str:
    return f"Higher values favour {answer.question.base.sides[0 if answer.curve.rising else 1]}."


def _at(answer: Answer, value: float | None) -> list[str]:
    point = answer.at(value)
    if point is None or not point.games:
        return []
    return [f"At {figure(value)}, {fared(answer, point)} in {count(point.games, 'game')}."]


def _found(answer: Answer) -> list[str]:
    low, high = answer.low, answer.high
    said = [f"With 95% confidence, the even point is between {figure(low)} and {figure(high)}."]
    if answer.within < SURE:
        said = [
            f"The even point is likely between {figure(low)} and {figure(high)}, but may be past the range."
        ]
    few = _in_interval(answer)
    if len(few) <= FEW:
        said += [sentence for each in few for sentence in _at(answer, each)]
    elif answer.usual != answer.value and few[0] <= answer.usual <= few[-1]:
        said.append(f"The present value, {figure(answer.usual)}, is within that, so it may need no change.")
    said.append(_favours(answer))
    if _is_wide(answer):
        said.append(f"That is a wide interval: about {4 * answer.games:,} games would halve it.")
    return said


def _step(answer: Answer) -> list[str]:
    said = ["Neither is even.", *_at(answer, answer.low), *_at(answer, answer.high)]
    if _between_neighbours(answer):
        return [*said, f"Take {figure(answer.nearest)}, which comes nearer, and balance on a finer number."]
    return [*said, "No value between the two was tried, so search there."]


def _none(answer: Answer) -> list[str]:
    values = answer.question.values
    said = _at(answer, answer.nearest)
    if not answer.curve.matters or answer.nearest not in (values[0], values[-1]):
        return [*said, f"Over the whole range, {fared(answer, answer.overall)}."]
    setting = answer.question.setting
    if answer.nearest in (setting.low, setting.high):
        return [*said, "That is the nearest, and the number can go no further. Try another."]
    way = "lower" if answer.nearest == values[0] else "higher"
    return [*said, f"That is the nearest. Try {way} values."]


def _flat(answer: Answer) -> list[str]:
    lower, upper = answer.halves
    halves = (
        f"In the lower half of the range {fared(answer, lower)}, and in the upper {fared(answer, upper)}."
    )
    if answer.value is None:
        return [
            halves,
            f"Over all the games {fared(answer, answer.overall)}. Try a wider range, or another number.",
        ]
    return [halves, f"Neither side is clearly ahead, so {figure(answer.value)} will do as well as any."]


def _unsure(answer: Answer) -> list[str]:
    said = [f"In {count(answer.games, 'game')}, the values did not clearly differ."]
    if answer.value is not None:
        said.append(
            f"The best guess is {figure(answer.value)}, but it could be anywhere from {figure(answer.low)} "
            f"to {figure(answer.high)}."
        )
    return [*said, f"Try {max(USUAL_GAMES, 4 * answer.games):,} games."]


def _undecided(answer: Answer) -> list[str]:
    if not answer.games:
        return ["No game was finished."]
    return [f"Every game was a draw, in {count(answer.games, 'game')}, so there are no wins to even."]


def facts(answer: Answer) -> dict[str, Any]:
    question = answer.question
    base = question.base
    return {
        "scenario": base.name,
        "name": question.setting.name,
        "value": answer.value,
        "low": answer.low,
        "high": answer.high,
        "nearest": answer.nearest,
        "games": answer.games,
        "outcome": answer.kind,
        "turns_back": answer.turns_back,
        "verdict": " ".join([f"{headline(answer)}.", *sentences(answer)]),
        "side": base.sides[0],
        "points": [_point_facts(answer, point) for point in answer.points],
        "failed": [{"seed": seed, "value": value, "reason": why} for seed, value, why in answer.failures],
        "seed": question.seed,
        "changes": dict(base.changes),
        "house": [each.name for each in base.house],
        "stopped": answer.stopped,
        "stopped_by": answer.fault or None,
    }


def _point_facts(answer: Answer, point: Point) -> dict[str, Any]:
    share = point.share
    return {
        "value": point.value,
        "games": point.games,
        "wins": dict(zip(answer.question.base.sides, point.wins, strict=True)),
        "draws": point.draws,
        "share": share and share.value,
        "low": share and share.low,
        "high": share and share.high,
    }


def write_balance(answer: Answer, path: Path) -> None:
    write_page(
        "balance.html",
        path,
        {"told": told, "figure": figure},
        answer=answer,
        question=answer.question,
        headline=headline(answer),
        sentences=sentences(answer),
        span=span(answer),
        interval=interval,
    )
