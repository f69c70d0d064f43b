"""The lines that read alike in every game. Each game's `wording` builds on them."""

from typing import NamedTuple

from sim.engine.battle import Battle
from sim.engine.events import Event, GameOver, Line, Tested, Tone

Verdict = tuple[str, Tone]


class TestWords(NamedTuple):
    """How a test reads. Braces in the title stand for its subject."""

    title: str
    passed: Verdict
    failed: Verdict


def usual_line(event: Event, state: Battle) -> Line:
    """The line for an event that a game has no words of its own for. Most such are not logged."""
    if isinstance(event, GameOver) and state.result:
        verdict = "Draw" if event.winner is None else f"{state.sides[event.winner].name} win"
        return Line("Game over", verdict, state.result.reason, "good")
    return Line()


def line_of_test(event: Tested, words: TestWords) -> Line:
    roll, check = event.roll, event.check
    assert roll
    verdict, tone = words.passed if roll.passed else words.failed
    text = f"{roll}, needed {check.target} or {'less' if check.under else 'more'}"
    if sum(roll.faces) == check.always_fails:
        text = f"{roll}, which always fails"
    elif sum(roll.faces) == check.always_passes and roll.total < check.target:
        text = f"{roll}, but a {check.always_passes} always passes"
    return Line(words.title.format(event.subject or event.actor), verdict, text, tone)
