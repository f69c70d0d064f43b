"""Lessons as clubs write them."""

import random
import re
from pathlib import Path

import pytest

from sim.errors import BrokenFile
from sim.lessons.course import Course
from sim.lessons.reading import LESSONS, load_lesson

PAGE = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text("utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", PAGE, re.DOTALL)[1]
VALUES = (
    *(
        '""',
        '"x"',
        '"{}"',
        '"{.sum}"',
        '"|"',
        '"{landing.check.height}"',
        '"landing.crash"',
        '"\\u0000"',
        '"/"',
    ),
    *(
        "0",
        "-1",
        "1e999",
        "nan",
        "9" * 30,
        "true",
        "1979-05-27",
        "[]",
        "[[]]",
        "[1]",
        "[-5, 900]",
        '["a", 1]',
    ),
    *("{}", "[{}]", "{ a = { b = 1 } }", "[{ end = 20 }]", '[{ unload = "Ada" }]', "[{ land = 1 }]"),
    *('[{ move = "Nobody", to = [1, 1] }]', '[{ strike = "lance" }]', '[{ call = "Kite", at = 3 }]'),
)


def told(path):
    course, said = Course(load_lesson(path)), []
    while course.step:
        said.append(course.text(course.step.say))
        course.next()
    return said


def saved(tmp_path, text):
    (tmp_path / "mine.toml").write_bytes(text.encode())
    return tmp_path / "mine.toml"


@pytest.mark.parametrize(
    "retype",
    [
        str,
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: re.sub(r"(?m)^(\[*\w+)", lambda key: key[1].upper(), text),
        lambda text: text.replace("landing.", "Landing."),
    ],
)
def test_the_example_in_the_docs_however_it_is_typed(tmp_path, retype):
    assert told(saved(tmp_path, retype(EXAMPLE))) == [
        "Land Kite on this roof.",
        "The check is 7 against Ld 8. How many dice of scatter?",
        "It missed by 1″, and is still on the roof.",
    ]


def mutated(text, rng):
    lines = text.splitlines()
    for _ in range(rng.randint(1, 2)):
        row = rng.choice([row for row, line in enumerate(lines) if line])
        line, cut = lines[row], rng.randrange(len(lines[row]))
        revalued = f"{line.partition(' = ')[0]} = {rng.choice(VALUES)}"
        lines[row] = rng.choice(["", rng.choice(lines), line[:cut] + line[cut + 1 :], *[revalued] * 3])
    return "\n".join(lines)


def test_a_mutated_lesson_can_be_finished_or_is_clearly_refused(tmp_path):
    rng, refused = random.Random(5), 0
    for _ in range(120):
        path = saved(tmp_path, text := mutated(EXAMPLE, rng))
        try:
            assert all(told(path)), text
        except BrokenFile as broken:
            refused += 1
            assert broken.faults and all(fault.startswith(str(path)) for fault in broken.faults), text
    assert 50 < refused < 115


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (
            'until = "landing.stay"',
            'until = "landing.sty"',
            "step 9: until: No rule is called 'landing.sty'. Did you",
        ),
        ("{scatter.direction.faces}", "{scatter.direction.face}", "step 6: say: .*face} is neither"),
        ("[5, 4]", "[5, 7]", "step 3: dice: landing.check:"),
        ("land = [18, 14]", "land = [10, 23]", "step 3: example: .* Pump house is 1″ away"),
        ("land = [18, 14]", "lnad = [18, 14]", "step 3: example 1: lnad: Unknown key. Did you mean land"),
        ("[0, 1, 2, 3, 4, 5]", "[0, 1]", "step 5: answer: It comes to '3'"),
        ('point = "Unload all"', 'choices = ["a"]', "step 9: answer: This key is missing"),
        ('terrain = "yard"', 'terrain = "yard."', "lesson: terrain: No shipped table.* Did you mean yard"),
        ('point = "Swift"', 'point = "Swfit"', "step 6: point: No model.*Swfit.* Did you mean Swift"),
        ('point = "Unload all"', 'point = ["Ada", "Unlod all"]', "step 9: point: .* Did you mean Unload all"),
        ("{landing.check.needs}:", "{landing.check.needs:", "step 5: say: A { or } has no partner"),
        ("To land:", "{landing.check.sum}", "lesson: recap: .* tells of an event"),
        ('show = ["map"]', 'show = ["mop"]', "step 2: show: No panel is called .mop.* has .*map"),
        ("show = []", "practice_after = 3", "lesson: practice_after: .* only 2 tasks"),
        (
            'until = "landing.check"',
            'until = "landing.check"\nbearing = 3',
            "practice 1: bearing: .*fresh dice",
        ),
        ('point = "Unload all"', 'verdict = "Good"', r"step 9: verdict: .*\[\[practice"),
        ('until = "landing.check"', 'until = "landing.crash"', "practice 1: example: .* not bring about"),
        ("format = 1", "format = 2", "newer"),
    ],
)
def test_a_broken_file_names_the_step_and_the_fault(tmp_path, old, new, fault):
    (tmp_path / "mine.toml").write_text(
        (LESSONS / "1-landing.toml").read_text("utf-8").replace(old, new), "utf-8"
    )
    with pytest.raises(BrokenFile, match=fault):
        load_lesson(tmp_path / "mine.toml")


def test_a_lesson_that_names_no_panels_shows_them_all():
    course = Course(load_lesson(Path(__file__).parents[1] / "files/fixtures/released/lessons/pods.toml"))
    assert not course.untaught and not course.lesson.practice


@pytest.mark.parametrize(("lesson", "name"), [("10-suppression", "Jackal"), ("12-fleet", "Edict")])
def test_the_other_games_check_what_a_step_points_at(tmp_path, lesson, name):
    text = (LESSONS / f"{lesson}.toml").read_text("utf-8").replace(f'point = "{name}"', f'point = "{name}e"')
    (tmp_path / "mine.toml").write_text(text, "utf-8")
    with pytest.raises(BrokenFile, match=f"point: .* Did you mean {name}"):
        load_lesson(tmp_path / "mine.toml")
