"""Files that cannot be loaded, and writes that fail."""

import errno
import json
import os
import subprocess
import sys
from dataclasses import dataclass, replace

import pytest

from sim.errors import BadInput, BrokenFile
from sim.files.save import Save, describe, is_save, read_save, write_save
from sim.files.saves import envelope
from sim.files.saves import history as saving
from sim.games.skirmish.rules.movement.movement import Face
from sim.games.skirmish.rules.state import Command
from tests.playtest.games import new_game, play_on


@pytest.fixture(scope="module")
def history():
    return play_on(new_game(), 8)


@pytest.fixture
def path(tmp_path, history):
    write_save(tmp_path / "game.hotlz", Save(history))
    return tmp_path / "game.hotlz"


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda data: b"", "is empty"),
        (lambda data: b"name = 'A scenario'", "not a Hot LZ save"),
        (lambda data: b'{"format": 1}', "not a Hot LZ save"),
        (lambda data: b"[1]", "not a Hot LZ save"),
        (lambda data: b"\x80\x04\x95 a pickle", "not a Hot LZ save"),
        (lambda data: data.replace(b'"format":2', b'"format":3'), "format 3, which is newer.*Update"),
        (lambda data: data.replace(b'"format":2', b'"format":"2"'), "no format number"),
        (lambda data: data.replace(b'"seed":1', b'"seed":2'), "damaged: its checksum"),
        (lambda data: data.replace(b'"seed":1', b'"seed":NaN'), "damaged: its checksum"),
        (lambda data: data.replace(b'"seed":1', b'"seed";1'), "damaged at line 6, column 7"),
        (lambda data: data.replace(b'"seed":1', b'"seed":' + b"1" * 5000), "damaged"),
        (lambda data: data.replace(b"Vex", b"V\xffx"), "damaged"),
        (lambda data: data[:4096] + bytes(4096) + data[8192:], "damaged"),
        (lambda data: data.replace(b'"seed":1', b'"seed":' + b"[" * 40 + b"]" * 40), "more than 32 deep"),
        (lambda data: b"[" * 1_000_000, "more than 32 deep"),
    ],
)
def test_a_bad_file_is_refused_with_the_cause(path, spoil, cause):
    path.write_bytes(spoil(path.read_bytes()))
    for reader in (read_save, describe):
        with pytest.raises(BrokenFile, match=f"game.hotlz: .*{cause}"):
            reader(path)


def test_a_file_beyond_the_limit_is_refused_unread(path, monkeypatch):
    os.truncate(path, envelope.MOST_BYTES + 1)
    monkeypatch.delattr(envelope, "read_bytes")
    with pytest.raises(BrokenFile, match="larger than 500 MB"):
        read_save(path)


def test_a_save_cut_anywhere_is_said_to_be_cut_short(path):
    data = path.read_bytes()
    for length in [*range(20, 300), *range(300, len(data) - 1, 97), len(data) - 2]:
        path.write_bytes(data[:length])
        with pytest.raises(BrokenFile, match="cut short"):
            read_save(path)


def test_a_missing_file_and_a_folder(tmp_path):
    with pytest.raises(BrokenFile, match="No such file"):
        read_save(tmp_path / "gone.hotlz")
    with pytest.raises(BrokenFile, match="is a folder"):
        read_save(tmp_path)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_an_editor_may_lay_a_save_out_again(path, history, encoding):
    text = json.dumps(json.loads(path.read_bytes()), indent=4, ensure_ascii=False)
    copy = path.with_suffix(".txt")
    copy.write_text(text, encoding, newline="\r\n")
    assert is_save(copy)
    assert read_save(copy).history.events == history.events


def test_a_formatter_may_drop_the_point_from_whole_numbers(path):
    history = new_game()
    history.entries = (replace(history.entries[0], command=Face("Vex", -0.0)),)
    write_save(path, Save(history))
    data = json.loads(
        path.read_bytes(), parse_float=lambda text: float(text) if float(text) % 1 else int(float(text))
    )
    path.write_text(json.dumps(data))
    assert play_on(read_save(path).history, 10).events == play_on(history, 10).events


@pytest.mark.parametrize(
    ("keys", "value", "cause"),
    [
        ("game", "chess", "the game 'chess' is not in this version"),
        ("seed", "1", "seed: '1' does not belong"),
        ("summary players", ["human"], "players: .* does not belong"),
        ("summary saved", "yesterday", "not a date"),
        ("entries", [], "from 1 to 250,000 commands"),
        ("entries", [{}] * 250_001, "from 1 to 250,000 commands"),
        ("entries 1", {}, "entry 2: 'beats' is missing"),
        ("entries 1 command", {"is": "os.system"}, "entry 2: command: nothing is called 'os.system'"),
        ("entries 1 command", {"is": "stir"}, "command: .* does not belong"),
        ("entries 1 command", {}, "command: {} does not belong"),
        ("entries 1 command", {"is": "hide"}, "'fighter' is missing"),
        ("entries 1 command", {"is": "done", "twice": True}, "there is no field 'twice'"),
        ("entries 1 state", {"fighters": {"Vex": {"at": [1, 2]}}}, "fighters: Vex: at: .* does not belong"),
        ("entries 1 state", {"fighters": {"Vex": {"place": "pub"}}}, "place: 'pub' does not belong"),
        ("entries 1 state", {"fighters": {"Nobody": {"pinned": True}}}, "Nobody: .* does not belong"),
        ("entries 1 state", {"stack": {"head": [], "keep": 99}}, "stack: .* does not belong"),
        ("scenario table picture", "/photos/me.jpg", "may not name a file"),
        ("start scenario", {"table": {"picture": "/photos/me.jpg"}}, "may not name a file"),
        ("pending", {"ask": ["a", "b", 0, "1.0", 1, 2, 6], "faces": [1, 2]}, "do not fit their roll"),
        ("scenario rules storm", "hail", "rules: storm: 'hail' does not belong"),
        ("scenario table pieces 0 shape", [[[0, 0]]], "shape: .* does not belong"),
    ],
)
def test_content_of_the_wrong_shape_is_refused_though_its_checksum_holds(path, keys, value, cause):
    content = place = json.loads(path.read_bytes())["content"]
    *outer, last = (int(key) if key.isdigit() else key for key in keys.split())
    for key in outer:
        place = place[key]
    place[last] = value
    path.write_bytes(envelope.seal(envelope.compact(content)))
    with pytest.raises(BrokenFile, match=cause):
        read_save(path)


def refused(path, save, cause):
    before = path.read_bytes()
    with pytest.raises(BadInput, match=cause):
        write_save(path, save)
    return path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_a_full_disk_leaves_the_old_save_and_no_litter(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    assert refused(path, Save(new_game()), "cannot be written: No space left")


def test_a_missing_folder_and_a_folder_in_the_way(tmp_path, history):
    with pytest.raises(BadInput, match="there is no folder"):
        write_save(tmp_path / "gone" / "game.hotlz", Save(history))
    with pytest.raises(BadInput, match="is a folder"):
        write_save(tmp_path, Save(history))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(("module", "limit"), [(envelope, "MOST_BYTES"), (saving, "MOST_COMMANDS")])
def test_a_game_too_large_to_load_is_not_written(path, history, monkeypatch, module, limit):
    monkeypatch.setattr(module, limit, 5)
    assert refused(path, Save(history), "which is the limit")


@dataclass(frozen=True)
class HomeMade(Command):
    pass


@pytest.mark.parametrize(
    ("command", "cause"), [(HomeMade(), "no place for a HomeMade"), (Face("Vex", float("nan")), "not finite")]
)
def test_what_could_not_be_loaded_is_not_written(path, command, cause):
    history = new_game()
    history.entries = (replace(history.entries[0], command=command),)
    assert refused(path, Save(history), cause)


STALLS = """
import os, sys
from sim.files.save import Save, read_save, write_save
os.fsync = lambda _: (print("writing", flush=True), input())
write_save(sys.argv[1], Save(read_save(sys.argv[1]).history, ("steady", "steady")))
"""


def test_a_killed_process_leaves_the_old_save_and_a_later_write_tidies_up(path, history):
    before, pipe = path.read_bytes(), subprocess.PIPE
    with subprocess.Popen([sys.executable, "-c", STALLS, path], stdin=pipe, stdout=pipe, text=True) as child:
        assert child.stdout.readline() == "writing\n"
        child.kill()
        child.wait()
    assert path.read_bytes() == before
    (litter,) = path.parent.glob(".*.part")
    write_save(path, Save(history))
    assert litter.exists(), "it might still be another window's"
    os.utime(litter, (0, 0))
    write_save(path, Save(history))
    assert list(path.parent.iterdir()) == [path]
