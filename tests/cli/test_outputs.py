"""No output takes the place of something else, and none is left half written."""

import os
from pathlib import Path

import pytest

import sim
from sim.errors import BadInput
from sim.files import atomic

TOWER = '[table]\nwidth = 24\ndepth = 24\npicture = "tower.jpg"\n'
SAVE = '{"hotlz":"save","format":99}'
STRIKE = "odds strike yard.toml --at 24,24"
PLAYTEST = "playtest the-hangar --games 1"


@pytest.fixture
def folder(hotlz, tmp_path):
    files = {
        "tower.toml": TOWER,
        "tower.jpg": "a photo",
        "broken.TOML": "table = { Picture = 'art\\moor.png' }\nwidth = = 3",
        "art/moor.png": "a photo",
        "far/keep.txt": '[table]\npicture = "../keep.png"',
        "keep.png": "a photo",
        "game.hotlz": SAVE,
        "game.bak": SAVE,
        "game.csv": SAVE,
    }
    for name, text in files.items():
        Path(name).parent.mkdir(exist_ok=True)
        Path(name).write_text(text)
    Path("table.csv").write_text(f"# My table\n\n{TOWER}", "utf-16")
    Path("link.png").symlink_to("tower.jpg")
    Path("link.csv").symlink_to("new.png")
    os.link("tower.jpg", "twin.jpg")
    return tmp_path


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("render tower.toml -o tower.jpg", "picture of the table in tower.toml"),
        ("render yard.toml -o Tower.JPG", "picture of the table in tower.toml"),
        ("render the-stacks -o link.png", "picture of the table in tower.toml"),
        ("render yard.toml -o twin.jpg", "picture of the table in tower.toml"),
        ("render yard.toml -o art/moor.png", "picture of the table in broken.TOML"),
        ("render far/keep.txt -o keep.png", "picture of the table in keep.txt"),
        ("render yard.toml -o new.toml", "is for a scenario"),
        ("render yard.toml -o game.bak", "is a saved game"),
        (f"{STRIKE} --png new.png --csv bare.toml", "is a scenario"),
        (f"{STRIKE} --png new.png --csv table.csv", "is a scenario"),
        (f"{STRIKE} --png new.png --csv no/new.csv --force", "no folder"),
        (f"{STRIKE} --png new.png --csv link.csv", "Two outputs"),
        (f"{STRIKE} --png out --csv OUT", "Two outputs"),
        (f"{STRIKE} --csv link.csv", "is for a picture"),
        (f"{STRIKE} --csv new.HTML", "is for a report"),
        ("odds landing yard.toml --at 24,24 --csv game.csv", "is a saved game"),
        ("odds best-lz yard.toml --png tower.jpg", "picture of the table"),
        ("odds best-strike yard.toml --csv bare.toml", "is a scenario"),
        (f"{PLAYTEST} --replay 1 --save game.hotlz", "is a saved game"),
        (f"{PLAYTEST} --report out --csv out", "Two outputs"),
        (f"{PLAYTEST} --report tower.toml", "is a scenario"),
    ],
)
def test_an_output_is_refused_before_anything_is_written(hotlz, folder, line, cause):
    before = contents(folder)
    result = hotlz(line)
    assert result.exit_code == 2
    assert cause in result.stderr
    assert contents(folder) == before


def test_a_script_is_refused_in_the_same_way(folder):
    with pytest.raises(BadInput, match=r"is a scenario.*force=True"):
        sim.run_playtest(sim.load("the-hangar"), 1, csv="table.csv")


def test_force_replaces_a_picture(hotlz, folder):
    assert hotlz("render yard.toml -o tower.jpg --force").exit_code == 0
    assert Path("tower.jpg").read_bytes().startswith(b"\xff\xd8")


@pytest.mark.parametrize("name", ["odds.csv", "odds.txt"])
def test_an_output_replaces_its_own_kind_and_keeps_the_mode(hotlz, name):
    hotlz(f"{STRIKE} --csv {name}")
    path = Path(name)
    path.chmod(0o600)
    first, mode = path.read_bytes(), path.stat().st_mode
    assert hotlz(f"{STRIKE} --deviation 2 --csv {name}").exit_code == 0
    assert path.read_bytes() != first
    assert path.stat().st_mode == mode


@pytest.mark.parametrize("line", [f"{STRIKE} --csv old", "render bare.toml -o old"])
def test_a_full_disk_leaves_the_old_file_whole(hotlz, tmp_path, monkeypatch, line):
    def full(file):
        raise OSError(28, "No space left on device")

    Path("old").write_text("yesterday's")
    before = contents(tmp_path)
    monkeypatch.setattr(os, "fsync", full)
    assert "No space left" in hotlz(line).stderr
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("winerror", "refusals", "left"),
    [(5, 3, "new"), (32, 3, "new"), (33, 1, "new"), (32, 99, "old"), (19, 1, "old"), (None, 1, "old")],
)
def test_a_file_that_windows_holds_for_a_moment_is_replaced(tmp_path, monkeypatch, winerror, refusals, left):
    refusal = PermissionError(13, "Access is denied")
    refusal.winerror = winerror
    waiting, replace = [refusal] * refusals, Path.replace

    def busy(part, target):
        if waiting:
            raise waiting.pop()
        replace(part, target)

    path = tmp_path / "file"
    path.write_text("old")
    monkeypatch.setattr(Path, "replace", busy)
    monkeypatch.setattr(atomic.time, "sleep", lambda seconds: None)
    if left == "new":
        atomic.write_whole(path, b"new")
    else:
        with pytest.raises(BadInput, match="Access is denied"):
            atomic.write_whole(path, b"new")
    assert contents(tmp_path) == {path: left.encode()}
