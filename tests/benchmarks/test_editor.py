"""The editor at 1600×900 on tables of 60 and 600 pieces. Run it under Xvfb for the true cost of a frame."""

import itertools
import math

import pygame
import pytest
import shapely

from sim.files.editing.statements import written
from sim.files.scenario import load_scenario
from tests.player import Player
from tests.tables import busy_table


def scenario_file(folder, pieces):
    table = busy_table(pieces)
    text = f"[table]\nwidth = {table.width}\ndepth = {table.depth}\n"
    for piece in table.pieces:
        keys = {key: getattr(piece, key) for key in ("name", "kind", "base", "top", "walkable")}
        text += "[[terrain]]\n" + written(keys | {"outline": shapely.get_coordinates(piece.shape).tolist()})
    (path := folder / f"{pieces}.toml").write_text(text, "utf-8")
    return path


@pytest.fixture
def player(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))
    player = Player()
    yield player
    player.app.editor = None
    player.close()


def opened(player, path):
    """Until the terrain is painted and the clear LZs are found."""
    editor = player.app.edit(path)
    while player.frame(0.3):
        player.shell.finish_jobs()
    assert editor.table.survey.value
    return editor


def test_a_frame_of_dragging_a_piece_among_600(benchmark, player, tmp_path):
    """Target: 16 ms."""
    editor = opened(player, scenario_file(tmp_path, 600))
    work = editor.work
    tank = next(each for each in work.things if each.entry.get("kind") == "tank")
    x, y = work.view.camera.to_screen(tank.shape.centroid.coords[0])
    player.post(pygame.MOUSEMOTION, pos=(x, y))
    player.post(pygame.MOUSEBUTTONDOWN, pos=(x, y), button=1)
    points = (
        (800 + 300 * math.sin(step / 37), 450 + 300 * math.cos(step / 53)) for step in itertools.count()
    )

    def frame():
        player.post(pygame.MOUSEMOTION, pos=next(points))
        player.frame()

    benchmark.pedantic(frame, rounds=400, warmup_rounds=5)
    assert editor.table.gesture.lifted == [tank]
    player.post(pygame.MOUSEBUTTONUP, pos=next(points), button=1)
    player.frame()
    assert work.at[tank.address].entry != tank.entry


@pytest.mark.parametrize("pieces", [60, 600])
@pytest.mark.parametrize("into", ["a scenario", "the editor"])
def test_loading(benchmark, player, tmp_path, pieces, into):
    """Target: 600 pieces in at most 15 times the time of 60, and 500 MB."""
    resource = pytest.importorskip("resource")
    path = scenario_file(tmp_path, pieces)
    load = (lambda: load_scenario(path)) if into == "a scenario" else (lambda: opened(player, path).work)
    assert len(benchmark.pedantic(load, rounds=3, warmup_rounds=1).table.pieces) == pieces
    print(f"\n{resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024:.0f} MB at most, pytest included")
