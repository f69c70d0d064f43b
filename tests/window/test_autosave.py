"""No game, and no die typed in one, is lost between sittings."""

import os
import shutil

import pygame
import pytest
from PIL import Image

import sim
from sim.errors import BadInput
from sim.files import autosaves as on_disk
from sim.files.autosaves import AutosaveFile, autosaves
from sim.files.folders import data_folder
from sim.files.save import Save, describe, read_save
from sim.window.app import App
from tests.files.old_saves import format_1_naming
from tests.playtest.games import FIXTURES, new_game, play_on

YARD = """
[table]
width = 24
depth = 24
[[side]]
name = "Raiders"
[[side.fighter]]
name = "Vex"
aboard = "Kestrel"
[[side.ship]]
name = "Kestrel"
start = "arriving"
[[side]]
name = "Garrison"
[[side.fighter]]
name = "Orla"
at = [22, 22]
"""


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path / "home"))
    data_folder().mkdir(exist_ok=True)


@pytest.fixture
def yard(tmp_path):
    (tmp_path / "yard.toml").write_text(YARD)
    return tmp_path / "yard.toml"


def lengths():
    return sorted(len(read_save(each).history.entries) for each in autosaves())


def go_to_menu(player):
    player.app.go_home()
    player.wait()


def drop(player, path):
    player.post(pygame.DROPFILE, file=str(path))
    player.wait()


def test_two_windows_that_continue_one_game_both_keep_theirs():
    AutosaveFile().write(Save(new_game()))
    (old,) = autosaves()
    one, other = AutosaveFile(old), AutosaveFile(old)
    for commands in (1, 2):
        one.write(Save(play_on(new_game(), commands)))
        other.write(Save(play_on(new_game(), commands + 3)))
    assert lengths() == [3, 6]


def test_a_file_that_another_window_has_written_since_is_not_removed():
    one = AutosaveFile()
    one.write(Save(new_game()))
    other = AutosaveFile(one.path)
    one.write(Save(play_on(new_game(), 4)))
    other.write(Save(play_on(new_game(), 1)))
    assert lengths() == [2, 5]


def test_only_old_finished_games_are_pruned(monkeypatch):
    monkeypatch.setattr(on_disk, "FINISHED_KEPT", 2)
    finished = Save(play_on(new_game(**{"victory.turns": 1})))
    newer = data_folder() / "autosave.hotlz"
    newer.write_text('{"hotlz":"save","format":99}')
    files = [AutosaveFile() for _ in range(5)]
    for age, file in enumerate(files):
        file.write(finished if age else Save(new_game()))
        os.utime(file.path, (age, age))
        if age == 1:
            own_copy = shutil.copy2(file.path, data_folder() / "autosave - Copy.hotlz")
    assert set(data_folder().iterdir()) == {newer, own_copy, files[0].path, files[3].path, files[4].path}


def test_the_released_autosave_is_continued_past_one_that_cannot_be_read(player):
    shutil.copy2(FIXTURES / "save-1.hotlz", data_folder() / "autosave.hotlz")
    newer = data_folder() / "autosave Later 0123abcd.hotlz"
    newer.write_text('{"hotlz":"save","format":99}')
    os.utime(data_folder() / "autosave.hotlz", (0, 0))
    go_to_menu(player)
    player.press("c", "ctrl z")
    go_to_menu(player)
    assert newer.read_text() == '{"hotlz":"save","format":99}'
    (continued,) = set(autosaves()) - {newer}
    assert describe(continued).name == "Søren’s yard"
    player.press("l")
    player.click(f"Discard {continued.stem}")
    player.click("Discard it")
    assert autosaves() == [newer]
    assert player.shell.screen.last_game is None


def test_typed_dice_outlast_a_replay_and_continue(player, yard):
    player.start(yard)
    player.press("g")
    player.click("Real dice")
    player.press("escape")
    player.point((10, 10))
    player.press("return", "6", "6", "5", "4")
    typed = player.match.pending
    assert (list(typed.typed.values()), typed.faces) == ([(6, 6)], (5, 4))
    assert read_save(autosaves()[0]).pending.faces == (5, 4)
    player.press("escape")
    player.click("Replay")
    player.press("escape")
    go_to_menu(player)
    left = shutil.copy(autosaves()[0], yard.with_suffix(".hotlz"))
    player.press("c")
    assert player.match.real_dice
    assert player.match.pending.entry.beats[0].event == typed.entry.beats[0].event
    player.press("2")
    assert player.match.pending.faces == (5, 4, 2)
    player.click("Stop using real dice")
    assert player.said("landing.check")[0].roll.faces == (6, 6)
    assert len(autosaves()) == 1

    sim.Game.load(left).save(left)
    rolls = [event.roll.faces for event in sim.Game.load(left).land((10, 10)) if event.roll]
    assert (rolls[0], rolls[1][:2]) == ((6, 6), (5, 4))


def test_the_speed_is_remembered_by_the_next_run(player, yard):
    player.start(yard)
    player.press("escape")
    player.click("Animation: Fastest")
    later = App((960, 540))
    later.shell.running = False
    later.shell.run()
    assert later.shell.speed == 4


@pytest.mark.parametrize("fault", [BadInput("The disk is full."), MemoryError("The disk is full.")])
def test_failures_stay_in_sight_and_quitting_waits_for_the_disk(player, yard, monkeypatch, fault):
    def fail(*_):
        raise fault

    def strip():
        x, y = player.shell.screen.area.move(4, 4).topleft
        return player.ui.pen.surface.get_at((int(x), int(y)))

    player.start(yard)
    calm = strip()
    with monkeypatch.context() as patch:
        patch.setattr(on_disk, "write_save", fail)
        player.point((10, 10))
        player.press("return")
        assert "disk is full" in player.shell.dialog.text
        player.press("escape", "ctrl z", "ctrl y")
        assert player.shell.dialog is None
        assert strip().r > calm.r + 50
        player.post(pygame.QUIT)
        player.wait()
        assert (player.shell.running, player.shell.dialog.title) == (True, "The game is not saved")
    player.click("Try again")
    assert not player.shell.running
    assert lengths() == [2]


def test_a_game_with_swapped_rules_waits_for_an_answer(player, yard, tmp_path):
    house = sim.swap_rule(sim.load(yard), "landing.mishap", lambda usual, cup, total: None)
    game = sim.Game(house, seed=1)
    game._players = "steady", "human"
    game.save(tmp_path / "house.hotlz")
    drop(player, tmp_path / "house.hotlz")
    assert "landing.mishap" in player.shell.dialog.text
    player.click("Only watch")
    for way_out in ("Leave the replay", "Play on from here"):
        assert len(player.match.history.entries) == 1
        player.click(way_out)
        assert player.shell.dialog.title == "Play on under the stock rules?"
        player.press("escape")
    player.click("Leave the replay")
    player.click("Use the stock rules")
    history = read_save(autosaves()[0]).history
    assert len(history.entries) > 1
    assert (history.missing_rules, history.dropped_rules) == ((), ("landing.mishap",))


def test_an_older_saves_picture_is_carried_if_the_player_says_so(player, tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "photo.png")
    drop(player, format_1_naming(tmp_path / "photo.png", tmp_path))
    assert "photo.png" in player.shell.dialog.text
    player.click("Carry it")
    player.press("ctrl z")
    assert read_save(autosaves()[0]).history.state.scenario.table.picture


def test_the_report_does_not_run_a_sim_py_in_the_working_folder(player, yard, tmp_path, monkeypatch):
    (tmp_path / "sim.py").write_text("open('ran', 'w')")
    monkeypatch.chdir(tmp_path)
    player.start(yard)
    player.press("escape")
    player.click("Battle report", wait=False)
    player.shell.finish_jobs()
    assert len(list(data_folder().glob("saves/*.html"))) == 1
    assert not (tmp_path / "ran").exists()
