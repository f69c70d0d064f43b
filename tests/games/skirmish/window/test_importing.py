"""Rosters, maps, photos and seeds, brought into the editor by a player's own input."""

import json
from pathlib import Path

import pygame
import pytest

from sim.files.folders import own_gangs
from sim.files.scenario import load_scenario
from sim.games.skirmish.window.importing import import_gang
from sim.images import open_picture
from sim.window.editor import canvas
from tests.maps import BLUE, CORNERS, GREEN, RED, WHITE, corner_colours, hut, save_photo


@pytest.fixture
def editor(player, tmp_path, monkeypatch):
    monkeypatch.setattr(canvas, "painting", lambda *_: pygame.Surface((8, 8)))  # slow, and tested elsewhere
    player.shell.window.size = 960, 540
    path = tmp_path / "small.toml"
    path.write_text(
        '[table]\nwidth = 18\ndepth = 18\n[[side]]\nname = "Raiders"\n[[side]]\nname = "Wardens"\n'
    )
    player.app.edit(path)
    player.wait()
    yield player
    player.shell.running = False  # with no question about unsaved work


def drop(player, path, content=None):
    if content:
        path.write_text(content, "utf-8")
    player.post(pygame.DROPFILE, file=str(path))
    player.wait()


def retype(player, box, text):
    player.click(box)
    player.type(text)
    player.wait()


def work(player):
    return player.shell.screen.work


def test_a_roster_joins_the_chosen_side_with_its_misspelt_weapon_put_right(editor, tmp_path):
    drop(editor, tmp_path / "gang.csv", "Name,Weapons\nSøren,Lazgun\n")
    editor.click("Side: Wardens")
    editor.click("Lazgun: lasgun")
    editor.press("return")
    (fighter,) = work(editor).scenario.fighters
    assert (fighter.name, fighter.side, fighter.weapons[0].name) == ("Søren", 1, "lasgun")


def test_a_gang_with_nothing_in_doubt_goes_to_the_library_in_one_click(player):
    taken = []
    player.app.show_menu()
    import_gang(player.shell, Path(__file__).parents[1] / "files/rosters/sump-dogs.xlsx", taken.append)
    player.wait()
    player.click("Use this gang")
    player.wait()
    assert [(gang.name, gang.path.parent) for gang in taken] == [("Sump Dogs", own_gangs())]


def test_a_gang_is_not_taken_until_its_only_gun_is_answered_for(player, tmp_path):
    taken = []
    (tmp_path / "gang.csv").write_text("Name,Weapons\nVex,Musket\n")
    player.app.show_menu()
    import_gang(player.shell, tmp_path / "gang.csv", taken.append)
    player.wait()
    player.press("return")
    player.wait()
    assert (taken, list(own_gangs().glob("*"))) == ([], [])
    assert "Musket" in player.notice
    assert "Musket" in next(spot.tip for spot in player.ui.spots if spot.name == "Use this gang")
    player.click("Musket: Add as a new weapon")
    player.press("return")
    player.wait()
    assert taken[0].fighters[0].weapons[0].name == "Musket"


def test_a_gang_is_replaced_only_on_the_side_for_which_that_was_asked(editor, tmp_path):
    sides = [("Raiders", "Vex", 3), ("Wardens", "Orla", 9)]
    gangs = "".join(
        f'[[side]]\nname = "{s}"\n[[side.fighter]]\nname = "{n}"\nat = [{x}, 3]\n' for s, n, x in sides
    )
    work(editor).rewrite("[table]\nwidth = 18\ndepth = 18\n" + gangs)
    drop(editor, tmp_path / "gang.csv", "Name\nAnn\n")
    editor.click("Replace its 1 fighter")
    editor.click("Side: Wardens")
    assert not editor.shell.dialog.replace
    editor.click("Replace its 1 fighter")
    editor.press("return")
    fighters = work(editor).scenario.fighters
    assert [(each.name, each.at) for each in fighters] == [("Vex", (3, 3, 0)), ("Ann", (9, 3, 0))]


@pytest.mark.parametrize(
    "name, advice", [("table.heic", "JPEG or PNG"), ("gang.docx", "CSV"), ("x.bin", "CSV")]
)
def test_a_dropped_file_that_cannot_be_read_is_told_what_would_work(player, tmp_path, name, advice):
    player.app.show_menu()
    drop(player, tmp_path / name, "\0\1\2\3")
    assert advice in (player.notice or player.shell.dialog.text)


def test_a_roster_at_fault_says_where_and_changes_nothing(editor, tmp_path):
    before = work(editor).draft.text
    drop(editor, tmp_path / "gang.csv", "Name,WS\nVex,3+\n")
    assert "row 2: WS" in editor.shell.dialog.text
    assert work(editor).draft.text == before


def test_a_map_is_scaled_and_its_picture_is_saved_beside_it(editor, tmp_path):
    drop(editor, tmp_path / "hut.dd2vtt", json.dumps(hut()))
    retype(editor, "One cell is", "50")
    editor.press("return")
    assert "Choose another scale" in (editor.notice or editor.shell.dialog.text)
    drop(editor, tmp_path / "hut.dd2vtt")
    retype(editor, "One cell is", "2,5")
    retype(editor, "Wall height", "2")
    editor.press("return", "ctrl s")
    table = load_scenario(tmp_path / "small.toml").table
    assert (table.width, table.pieces[0].top, table.picture) == (30, 2, str(tmp_path / "small.jpg"))


def test_a_photo_is_straightened_from_four_clicks_and_a_drag(editor, tmp_path):
    drop(editor, save_photo(tmp_path / "table.jpg"))
    editor.press("return")
    assert "four corners" in editor.notice
    editor.click("Whole photo")
    (left, top), (right, _) = editor.pixels("Corner 1"), editor.pixels("Corner 2")
    editor.click("Clear")

    def mouse(kind, x, y):
        gain = (right - left) / 400
        editor.post(kind, pos=(left + x * gain, top + y * gain), button=1)

    for corner in CORNERS[2], CORNERS[0], CORNERS[3], (360, 20):
        mouse(pygame.MOUSEBUTTONDOWN, *corner)
        mouse(pygame.MOUSEBUTTONUP, *corner)
    mouse(pygame.MOUSEBUTTONDOWN, 360, 20)
    mouse(pygame.MOUSEMOTION, *CORNERS[1])
    mouse(pygame.MOUSEBUTTONUP, *CORNERS[1])
    editor.wait()
    retype(editor, "Width", "36")
    editor.click("Turn")
    editor.press("return")
    table = work(editor).table
    assert (table.width, table.depth) == (18, 36)
    assert corner_colours(open_picture(Path(table.picture), "")) == [WHITE, RED, GREEN, BLUE]


def test_a_seed_can_be_gone_back_to_and_gives_a_table_ready_to_play(editor):
    editor.click("Generate a table")
    retype(editor, "Seed", "7")
    editor.click("Another")
    editor.press("left", "return")
    assert "seed 7, at density 0.6" in work(editor).draft.text
    assert (len(work(editor).scenario.fighters), work(editor).review.faults) == (12, ())
    editor.press("ctrl z")
    assert work(editor).table.pieces == ()
