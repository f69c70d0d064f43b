"""Every shipped lesson can be finished, whatever else the learner gets up to."""

import random

import pytest

from sim.errors import BrokenFile
from sim.lessons.course import Course
from sim.lessons.cues import BLANK
from sim.lessons.reading import LESSONS, load_lesson, shipped_lessons
from sim.skirmish.landing import Land
from sim.skirmish.turn import Done
from tests.games import random_command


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
        assert not step.choices or course.text(step.answer)


def finish(course):
    for _ in range(2 * len(course.lesson.steps)):
        assert_truthful(course)
        course.next()
    assert course.step is None


def test_its_examples_finish_it(lesson):
    course = Course(lesson)
    while step := course.step:
        if not step.example:
            course.next()
        for command in step.example:
            if course.step is step:
                give(course, command)
                let_the_opponent_play(course)
        assert course.step is not step and not course.astray
    assert len(course.finished) == sum(bool(step.example) for step in lesson.steps)


@pytest.mark.parametrize("seed", range(3))
def test_other_actions_and_undo_never_jam_it(lesson, seed):
    rng = random.Random(seed)
    for stop in range(len(lesson.steps)):
        course = Course(lesson)
        while course.index < stop:
            course.next()
        for _ in range(rng.randint(1, 4)):
            history, roll = course.history, rng.random()
            if roll < 0.2 and history.can_undo:
                history.undo()
                course.follow()
            elif roll < 0.3:
                course.back()
            elif not history.state.result and not history.state.side:
                give(course, random_command(history.state, rng))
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


def test_its_numbers_follow_the_learners_own_landing():
    course = Course(load_lesson("landing"))
    give(course, Land((16, 12), ("hot-and-heavy",)))
    course.next()
    assert "comes to 11" in course.text(course.step.say)
    assert course.text(course.step.answer) == "5"


def test_a_landing_that_does_not_overshoot_is_not_told_as_one():
    course = Course(load_lesson("overshoot"))
    give(course, Land((14, 14)))
    give(course, Land((14, 20)))
    assert course.astray and course.step.until
    course.try_again()
    assert not course.astray and len(course.history.entries) == 1


def test_dawdling_is_not_astray():
    course = Course(load_lesson("calling"))
    give(course, Done())
    assert not course.astray


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            'until = "landing.stay"',
            'until = "landing.sty"',
            "step 9: until: No rule is called 'landing.sty'. Did you",
        ),
        ("{landing.check.faces}", "{landing.check.face}", "step 5: say: {landing.check.face} is neither"),
        ("[5, 4]", "[5, 7]", "step 3: dice: landing.check:"),
        ("land = [18, 14]", "land = [10, 23]", "step 3: example: .* Pump house is 1″ away"),
        ("land = [18, 14]", "lnad = [18, 14]", "step 3: example 1: lnad: Unknown key. Did you mean land"),
        ("[0, 1, 2, 3, 4, 5]", "[0, 1]", "step 5: answer: It comes to '3'"),
        ('point = "Unload all"', 'choices = ["a"]', "step 9: answer: This key is missing"),
        ('terrain = "yard"', 'terrain = "nowhere.toml"', "lesson: terrain: .*nowhere.toml: No such file"),
        ("format = 1", "format = 2", "newer"),
    ],
)
def test_a_broken_file_names_the_step_and_the_fault(tmp_path, old, new, fault):
    (tmp_path / "mine.toml").write_text(
        (LESSONS / "1-landing.toml").read_text("utf-8").replace(old, new), "utf-8"
    )
    with pytest.raises(BrokenFile, match=fault):
        load_lesson(tmp_path / "mine.toml")
