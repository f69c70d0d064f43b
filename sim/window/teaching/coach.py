"""What the coach's card says at each point of a lesson, and what it is about."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from string import ascii_uppercase

from sim.catalogue import box_of
from sim.engine.events import Event
from sim.lessons.course import Course
from sim.lessons.cues import BLANK
from sim.lessons.lesson import Step
from sim.table.terrain import Point
from sim.window.playback import along
from sim.window.teaching.bubble import GREEN, RED, Speech
from sim.window.widgets import Button

LONGEST_FIGURE = 6  # letters of a choice that can share a row with others


def asking(course: Course, step: Step, choose: Callable[[str], object], onward: Button) -> Speech:
    """A question stays open until it is answered rightly, or the answer is asked for."""
    answer = course.answer_to(step)
    if course.answered:
        label = "Right" if course.marks[course.index] else "That is the one"
        return Speech(label, f"Answer: {answer}", course.text(step.because), [[onward]], GREEN)
    labels = list(dict.fromkeys((*step.choices, answer)))
    # A digit is only ever the key of that same number, since any other would read as a die.
    digits = all(len(each) == 1 and each.isdigit() for each in labels)
    choices = [
        Button(
            label,
            partial(choose, label),
            label if digits else letter,
            "You have tried that one." if label in course.wrong else None,
        )
        for letter, label in zip(ascii_uppercase, labels, strict=False)
    ]
    short = all(len(each) <= LONGEST_FIGURE for each in labels) and (digits or len(labels) <= 4)
    rows = [choices] if short else [[each] for each in choices]
    # The dice are shown if the question speaks of them.
    held = course.pause if step.before and f"{{{step.before.text}." in step.say else None
    roll = held.roll if held else None
    speech = Speech("Predict", course.text(step.say), "", rows, roll=roll)
    if not course.wrong:
        return speech
    give_up = Button("Show me", partial(choose, answer))
    return speech._replace(
        label="Not quite: try again", aside=course.text(step.hint), buttons=[*rows, [give_up]]
    )


def judging(course: Course, earlier: Sequence[bool], buttons: Sequence[Sequence[Button]]) -> Speech:
    """The verdict on a try at the practice. `earlier` has the marks of the tries before it."""
    step = course.step
    marks = list(course.marks.values())
    score = f"You got {sum(marks)} of {len(marks)} right first time." if marks else ""
    if marks and earlier:
        score += f" In all: {sum(earlier) + sum(marks)} of {len(earlier) + len(marks)}."
    label = course.text(step.verdict) if step else "Practice"
    text = course.text(step.say) if step else "That try is over."
    return Speech(label, text, score, buttons, GREEN if all(marks) else RED)


def names_in(course: Course) -> list[str]:
    """Of all that a step could point at."""
    state = course.history.state
    return box_of(state.scenario).teaching().pointable(state)


def subjects(course: Course, step: Step) -> list[str | Point]:
    """All that a step points at, names or tells of, which its card must leave in sight."""
    told = f"{step.say} {step.because if course.answered else ''}"
    words = course.text(told)
    names = names_in(course)
    named = [name for name in names if re.search(rf"(?<!\w){re.escape(name)}(?!\w)", words, re.IGNORECASE)]
    events = [blank.rpartition(".")[0] for blank in BLANK.findall(told)]
    points = [course.text(each) if isinstance(each, str) else each for each in step.points]
    return [*points, *named, *events]


def scatter_paths(events: Sequence[Event]) -> Iterator[Point]:
    """Points along the arrow from each aim to where its scatter ended."""
    for event in events:
        if (aim := getattr(event, "aim", None)) and (end := getattr(event, "end", None)):
            yield from (along([aim[:2], end[:2]], share)[:2] for share in (0.25, 0.5, 0.75))
