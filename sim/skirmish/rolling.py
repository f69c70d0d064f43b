"""A roll against a target, made and logged in one go."""

from sim.dice.rolls import Check, Roll
from sim.engine.events import Event, Tone
from sim.skirmish.state import Play

Verdict = tuple[str, Tone]


def told(
    rule: str, title: str, check: Check, roll: Roll, passed: Verdict, failed: Verdict, side: int, actor: str
) -> Event:
    verdict, tone = passed if roll.passed else failed
    text = f"{roll}, needed {check.target} or {'less' if check.under else 'more'}"
    if sum(roll.faces) == check.always_fails:
        text = f"{roll}, which always fails"
    return Event(rule, title, verdict, text, tone, side=side, actor=actor, roll=roll)


def take_test(
    play: Play, rule: str, title: str, check: Check, passed: Verdict, failed: Verdict, side: int, actor: str
) -> bool:
    roll = play.cup(actor, side).test(rule, check)
    play.emit(told(rule, title, check, roll, passed, failed, side, actor))
    return bool(roll.passed)
