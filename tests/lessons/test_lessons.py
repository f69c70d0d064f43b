"""Every shipped lesson can be finished, whatever else the learner gets up to."""

import random

import pytest

from sim.catalogue import bot_for
from sim.engine.players import TEMPERAMENTS
from sim.games.skirmish.rules.landing.landing import Land
from sim.games.skirmish.rules.movement.movement import Move
from sim.games.skirmish.rules.turn.turn import Done
from sim.lessons.course import Course
from sim.lessons.cues import BLANK
from sim.lessons.reading import load_lesson, shipped_lessons
from tests.games.skirmish.games import random_command

RANDOM = {"skirmish": random_command}  # a game with no entry here strays by its bots and examples alone


@pytest.fixture(scope="module", params=shipped_lessons())
def lesson(request):
    return load_lesson(request.param)


def give(course, command):
    course.history.play(command, dice=course.dice())
    course.follow()


def let_the_opponent_play(course):
    while course.step and course.step.until and not course.astray:
        state = course.history.state
        if state.result or not state.side:
            return
        course.history.play(course.opponent.decide(state).command, human=False, dice=course.dice())
        course.follow()


def assert_truthful(course):
    """A step is only ever shown if every event that it speaks of is in the game as it now stands."""
    step, played = course.step, course.history.events
    assert all(any(event is each for each in played) for event in course.events)
    for task, _ in course.finished:
        assert course.lesson.steps[task].done_by(played)
    if step:
        assert course.text(step.say) and not BLANK.search(course.text(step.say))
        assert all(cue.first(played) for cue in (*step.only_if, *filter(None, [step.before])))
        assert not step.choices or course.answer_to(step)


def other_action(course, rng):
    """A random legal command, one from any of the lesson's examples, or a bot's."""
    state, scenario = course.history.state, course.lesson.scenario
    legal = [each for step in course.lesson.steps for each in step.example if each.refusal(state) is None]
    if scenario.game in RANDOM and rng.random() < 0.8:
        return RANDOM[scenario.game](state, rng)
    if legal and rng.random() < 0.6:
        return rng.choice(legal)
    return bot_for(scenario, rng.choice(list(TEMPERAMENTS))).decide(state).command


def finish(course):
    for _ in range(2 * len(course.lesson.steps)):
        assert_truthful(course)
        course.next()
    assert course.step is None


def test_its_examples_finish_it(lesson):
    course = Course(lesson)
    while step := course.step:
        assert_truthful(course)
        if not step.example:
            course.next()
            assert course.step is not step
            continue
        let_the_opponent_play(course)
        for command in step.example:
            if course.step is step and command.refusal(course.history.state) is None:  # as Skip does
                give(course, command)
                let_the_opponent_play(course)
        assert course.step is not step and not course.astray
    assert len(course.finished) == sum(bool(step.example) for step in lesson.steps)


def test_other_actions_and_undo_never_jam_it(lesson):
    rng = random.Random(lesson.id)
    for stop in range(len(lesson.steps)):
        course = Course(lesson)
        while course.index < stop:
            course.next()
        for deed in "act", rng.choice(["act", "back"]), "undo", "act":
            history = course.history
            if deed == "undo" and history.can_undo:
                history.undo()
                course.follow()
            elif deed == "back":
                course.back()
            elif not history.state.result and not history.state.side:
                give(course, other_action(course, rng))
                let_the_opponent_play(course)
            assert_truthful(course)
        finish(course)


def test_back_leads_to_the_very_start(lesson):
    course = Course(lesson)
    finish(course)
    for _ in lesson.steps:
        course.back()
        assert_truthful(course)
    assert (course.index, len(course.history.entries)) == (0, 1)


def looks_rigged(faces, sides):
    """Whether a handful of dice has a pattern, or a sum, that a newcomer would take for a rule."""
    repeats = any(
        all(face == faces[nth % step] for nth, face in enumerate(faces))
        for step in range(1, len(faces) // 2 + 1)
    )
    spread = (len(faces) * (sides**2 - 1) / 12) ** 0.5
    return repeats or abs(sum(faces) - len(faces) * (sides + 1) / 2) > 2 * spread


@pytest.mark.parametrize("faces", [(1,) * 7, (4, 4, 4), (3, 4) * 3, (1, 2, 1, 1, 2, 2, 1)])
def test_rigged_dice_are_known_when_seen(faces):
    assert looks_rigged(faces, 6)


def test_its_dice_look_like_real_rolls(lesson):
    course = Course(lesson)
    finish(course)
    for ask, faces in (
        each for entry in course.history.entries for beat in entry.beats for each in beat.rolls
    ):
        assert ask.dice < 3 or not looks_rigged(faces, ask.sides), (ask.rule, faces)


def test_its_practice_comes_to_a_verdict_on_any_dice(lesson):
    first, rolls = Course(lesson).practice(0), set()
    for seed in (0, 1, 112) if lesson.practice[0].example else ():  # on the last, a volley breaks its target
        course = Course(first.lesson, seed, first.history.start)
        while not course.step.verdict:
            assert not course.astray
            assert not course.step.choices or course.answer_to(course.step) in course.step.choices
            course.next()
        rolls.add(tuple(event.roll.faces for event in course.history.events if event.roll))
    assert len(rolls) > 1 or lesson.id == "game"
    assert any(step.verdict for step in lesson.practice)


def test_the_lessons_keep_their_numbers():
    released = (
        "landing overshoot calling ground mishaps stunts strike pods game suppression splitting fleet prize"
    )
    assert list(shipped_lessons())[:13] == released.split()


def test_its_numbers_follow_the_learners_own_landing():
    course = Course(load_lesson("landing"))
    give(course, Land((16, 12), ("hot-and-heavy",)))
    course.next()
    assert "is 11 against" in course.text(course.step.say)
    assert course.text(course.step.answer) == "5"


def test_a_landing_that_does_not_overshoot_is_not_told_as_one():
    course = Course(load_lesson("overshoot"))
    give(course, Land((14, 14)))
    assert course.astray and course.step.until
    course.try_again()
    assert not course.astray and len(course.history.entries) == 1


def test_dawdling_is_not_astray():
    course = Course(load_lesson("calling"))
    give(course, Done())
    assert not course.astray


def test_doing_the_first_half_of_a_task_is_not_astray():
    course = Course(load_lesson("ground"))
    give(course, Move("Ada", (5.5, 6.9, 2)))
    give(course, Done())
    assert not course.astray
    course.next()
    assert len(course.finished) == 2 and len(course.history.entries) == 4
