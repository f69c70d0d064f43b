"""What users stored with the release of format 1 still opens, whole.

The code of commit 6de0a83 wrote the saves, the progress file, the list of tags and every account in
fixtures/released. The lessons are that commit's own, and the scenarios hold what its shipped ones used
beyond the other fixtures. Never write any of them again: mend the reader, or add a migration.
"""

import re
import shutil
from pathlib import Path

import pytest

from sim.catalogue import bot_for
from sim.files.save import read_save, write_save
from sim.files.scenario import load_scenario
from sim.lessons.course import Course
from sim.lessons.progress import finished_lessons, note_finished
from sim.lessons.reading import load_lesson, shipped_lessons
from tests.files.accounts import save_account, scenario_account

RELEASED = Path(__file__).parent / "fixtures" / "released"
BOT_COMMANDS = 3
NEVER_WRITTEN = {
    "choose-aim",  # only the base of two other steps
    "massed.state",  # a state is written as changes, which have no tag
    "unseen",  # this step always runs before the next event, so no saved stack holds it
}


def each_of(pattern):
    paths = sorted(RELEASED.glob(pattern))
    assert paths
    return pytest.mark.parametrize("path", paths, ids=lambda path: path.stem)


def account_beside(path):
    return path.with_suffix(".txt").read_text("utf-8")


def test_every_tag_of_format_1_is_in_a_save():
    text = "".join(path.read_text("utf-8") for path in RELEASED.glob("saves/*.hotlz"))
    tags = set((RELEASED / "tags.txt").read_text("utf-8").split())
    assert tags - set(re.findall(r'"is":"([^"]+)"', text)) == NEVER_WRITTEN


@each_of("saves/*.hotlz")
def test_a_save_opens_to_its_account_and_is_the_same_when_saved_again(path, tmp_path):
    save, again = read_save(path), tmp_path / path.name
    assert save_account(save) == account_beside(path)

    save.history.undo()
    undone = save_account(save)
    commands, _, _ = undone.partition("Now: ")
    assert undone != account_beside(path)
    assert account_beside(path).startswith(commands)
    write_save(again, save)
    assert save_account(read_save(again)) == undone

    save.history.redo()
    write_save(again, save)
    assert save_account(read_save(again)) == account_beside(path)


@each_of("saves/*.hotlz")
def test_bots_play_on_from_a_save(path):
    history = read_save(path).history
    if history.state.result:
        history.undo()
    bot, saved = bot_for(history.state.scenario, "steady"), len(history.entries)
    while len(history.entries) < saved + BOT_COMMANDS and not history.state.result:
        before = history.state
        assert history.play(bot.decide(before).command, human=False).state != before
    assert len(history.entries) > saved


@each_of("scenarios/*.toml")
def test_a_scenario_opens_to_its_account(path):
    assert scenario_account(load_scenario(path)) == account_beside(path)


@each_of("lessons/*.toml")
def test_a_lesson_opens_and_its_examples_finish_it(path):
    lesson, text = load_lesson(path), path.read_text("utf-8")
    assert len(lesson.steps) == text.count("[[step]]")
    course = Course(lesson)
    for _ in lesson.steps:
        course.next()
    assert course.step is None
    assert len(course.finished) == text.count("\nexample = ")


def test_finished_lessons_stay_finished(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))
    shutil.copy(RELEASED / "lessons-finished.txt", tmp_path)
    note_finished("fleet")
    assert finished_lessons() == ["landing", "suppression", "prize", "fleet"]
    assert set(finished_lessons()) <= shipped_lessons().keys()
