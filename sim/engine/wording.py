"""The lines that read alike in every game. Each game's `wording` builds on them."""

from typing import NamedTuple

from sim.dice.rolls import Check
from sim.engine.battle import Battle
from sim.engine.events import Event, GameOver, Line, Tested, Tone
from sim.engine.refereeing import SettingChanged
from sim.engine.rulebook import shown
from sim.words import listed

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
    if isinstance(event, SettingChanged):
        text = f"Sets {event.setting} to {shown(event.value)}, from {shown(event.was)}"
        return Line("Referee", "Changes a rule", text, "away")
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


def needed(check: Check) -> str:
    """What the dice themselves must show, once the modifiers are counted: "Needs 5 or more"."""
    totals = range(check.dice, check.dice * check.sides + 1)
    passing = [total for total in totals if check.passes((total,))]
    if not passing:
        return "No roll can pass"
    if len(passing) == len(totals):
        return "Any roll passes"
    if len(passing) == 1 or passing[-1] - passing[0] >= len(passing):
        return f"Needs {listed(map(str, passing), 'or')}"
    if passing[-1] == totals[-1]:
        return f"Needs {passing[0]} or more"
    if passing[0] == totals[0]:
        return f"Needs {passing[-1]} or less"
    return f"Needs {passing[0]} to {passing[-1]}"
