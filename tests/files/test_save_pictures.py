"""A save carries its table's picture, and nothing else of the computer that it was made on."""

import base64

import pytest
from PIL import Image

from sim.draw.terrain.backdrop import backdrop
from sim.engine.history import History
from sim.files.save import Save, read_save, write_save
from sim.files.scenario import load_scenario, parse_scenario
from sim.games.skirmish.game import SKIRMISH, set_up
from sim.playtest.report import write_report
from sim.table.table import CARRIED
from tests.files.old_saves import format_1_naming

SIDES = """
[[side]]
fighter = [{ name = "Vex", at = [2, 2] }]
[[side]]
fighter = [{ name = "Orla", at = [9, 9] }]
"""


@pytest.fixture
def photo(tmp_path):
    path = tmp_path / "secret folder" / "art" / "yard.jpg"
    path.parent.mkdir(parents=True)
    tags = Image.Exif()
    tags[0x010E] = "my street"
    Image.new("RGB", (40, 40), "red").save(path, exif=tags, comment="my street")
    return path


def scenario_naming(name, photo, comment=""):
    path = photo.parents[1] / "yard.toml"
    path.write_text(f"{comment}\n[table]\nwidth = 12\ndepth = 12\nPicture = '{name}'\n{SIDES}")
    return path


def is_red(history):
    ground = backdrop(history.state.scenario.table.picture)
    return ground is not None and ground.get_at((5, 5)).r > 2 * ground.get_at((5, 5)).g


def saved_again(history, tmp_path):
    write_save(tmp_path / "again.hotlz", Save(history))
    return read_save(tmp_path / "again.hotlz").history


@pytest.mark.parametrize("full", [True, False])
def test_the_picture_travels_and_no_path_or_tag_does(photo, tmp_path, full):
    comment = f"# was {photo}\n# or C:\\Users\\secret\\a.jpg\n# 1/2/3 a turn, see https://example.org/a/b"
    scenario = load_scenario(scenario_naming(photo if full else "art/yard.jpg", photo, comment))
    history = saved_again(History(SKIRMISH, set_up(scenario), 1), tmp_path)
    photo.unlink()
    twice = saved_again(history, tmp_path)
    write_report(twice, tmp_path / "report.html")
    assert is_red(twice)
    picture = twice.start.scenario.table.picture
    assert picture == history.start.scenario.table.picture
    assert b"my street" not in base64.b64decode(picture.removeprefix(CARRIED))
    for name in ("again.hotlz", "report.html"):
        assert "secret" not in (tmp_path / name).read_text("utf-8")
    source = twice.start.scenario.source
    assert "1/2/3 a turn, see https://example.org/a/b" in source
    assert parse_scenario(source).table.width == 12


def test_a_game_whose_picture_has_gone_is_still_saved(photo, tmp_path):
    scenario = load_scenario(scenario_naming("gone.png", photo))
    assert saved_again(History(SKIRMISH, set_up(scenario), 1), tmp_path).state.scenario.table.picture == ""


def test_a_format_1_save_brings_the_picture_of_its_scenario_along(photo, tmp_path):
    scenario_naming("art/yard.jpg", photo)
    history = read_save(format_1_naming(photo, tmp_path)).history
    assert is_red(history)
    assert is_red(saved_again(history, tmp_path))


def test_a_photo_that_no_scenario_uses_is_shown_but_never_passed_on(photo, tmp_path, monkeypatch):
    history = read_save(format_1_naming(photo, tmp_path)).history
    assert is_red(history)
    assert saved_again(history, tmp_path).state.scenario.table.picture == ""
    assert "secret" not in (tmp_path / "again.hotlz").read_text()
    history.rewind(1)
    monkeypatch.setattr("sim.playtest.report.PICTURE", 200)
    write_report(history, tmp_path / "with.html")
    write_report(saved_again(history, tmp_path), tmp_path / "without.html")
    assert (tmp_path / "with.html").read_bytes() == (tmp_path / "without.html").read_bytes()


@pytest.mark.parametrize("name", ["gone.png", "notes.txt", "notes.png", "x" * 300 + ".png", "a\0.png"])
def test_a_format_1_save_opens_without_what_is_not_a_picture(tmp_path, name):
    for each in ("notes.txt", "notes.png"):
        (tmp_path / each).write_text("my password")
    history = read_save(format_1_naming(tmp_path / name, tmp_path)).history
    assert history.state.scenario.table.picture == ""


@pytest.mark.parametrize("data", ["", "a", "é", "bm90IGEgcGljdHVyZQ=="])
def test_a_carried_picture_that_is_damaged_is_left_off(data):
    assert backdrop(CARRIED + data) is None
