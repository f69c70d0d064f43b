"""The window at 1600×900 on a table of 60 pieces. Run it under Xvfb for the true cost of a frame."""

import compileall
import itertools
import math
import subprocess
import sys
from pathlib import Path

import pytest

import sim
from sim.files.scenario import load_scenario
from sim.scenes.reading import load_scene
from tests.player import Player

FIRST_FRAME = """
import sys
from sim.cli import main
from sim.window.shell import Shell

draw = Shell.draw
def once(shell):
    draw(shell)
    print("drawn", flush=True)
    shell.quit()
Shell.draw = once
main(sys.argv[1:])
"""


@pytest.fixture
def sixty(tmp_path):
    """The first scenario, with crates added along its edges."""
    scenario = load_scenario("cinder-wells")
    crates = (
        f"[[terrain]]\nrect = [[{3 + 3.5 * n}, 0.1], [{4.5 + 3.5 * n}, 1.1]]\ntop = 1.5\n"
        for n in range(60 - len(scenario.table.pieces))
    )
    (tmp_path / "sixty.toml").write_text(scenario.source + "".join(crates), "utf-8")
    return tmp_path / "sixty.toml"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOTLZ_HOME", str(tmp_path))


@pytest.mark.parametrize("aiming", ["landing", "strike"])
def test_a_frame_with_the_map_following_the_mouse(benchmark, sixty, aiming):
    """Target: 12 ms, and 300 MB."""
    resource = pytest.importorskip("resource")
    player = Player().start(sixty)
    player.press("2")
    if aiming == "strike":
        player.point((24, 16))
        player.press("return", "return", "c", "2")
    # A new legal point for every frame, so that no odds are found in a cache.
    points = ((24 + 3 * math.sin(step / 7), 18 + 3 * math.cos(step / 11)) for step in itertools.count())
    benchmark.pedantic(lambda: player.point(next(points)), rounds=400, warmup_rounds=5)
    assert player.tool.odds and not player.tool.refusal
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"\n{len(player.state.table.pieces)} pieces; {megabytes:.0f} MB at most, pytest included")
    player.close()


def test_a_frame_of_aiming_a_barrage(benchmark):
    """Target: 12 ms."""
    player = Player().start("kessel-orchards", **{"side-1.ship": "on"})
    player.skip_to(lambda state: state.phase == "barrage")
    points = ((60 + 40 * math.sin(step / 37), 70 + 15 * math.cos(step / 11)) for step in itertools.count())
    benchmark.pedantic(lambda: player.point(next(points)), rounds=400, warmup_rounds=5)
    assert player.tool.odds.any_enemy
    player.close()


@pytest.mark.parametrize("command", ["menu", "play"])
def test_the_first_frame(benchmark, sixty, command):
    """Target: 1.5 s from starting Python, with the source compiled as pip compiles it."""
    compileall.compile_dir(Path(sim.__file__).parent, quiet=1)
    games, words = [], ["play", sixty] if command == "play" else []

    def start():
        games.append(subprocess.Popen([sys.executable, "-c", FIRST_FRAME, *words], stdout=subprocess.PIPE))
        return next(line for line in games[-1].stdout if line.startswith(b"drawn"))

    assert benchmark.pedantic(start, teardown=lambda: games[-1].wait(), rounds=5)
    assert games[-1].wait() == 0


def on_the_projector(name):
    """At the first roll of a scene, at the usual speed."""
    player = Player(speed=1)
    screen = player.app.show_scenes([load_scene(name)])
    player.press("page up")
    while not (screen.slide.event and screen.slide.event.roll):
        player.press("page down")
    return player, screen


@pytest.mark.parametrize("name", ["crash", "three-platoons", "ram"])
def test_a_frame_of_a_scene_while_it_plays(benchmark, name):
    """Target: 12 ms. The scene's steps are played in turn, over and over."""
    player, screen = on_the_projector(name)

    def find_action():
        while not screen.projector.busy or screen.projector.glide:
            player.frame(0.1) if screen.projector.busy else player.press("page down", wait=False)

    benchmark.pedantic(player.frame, setup=find_action, rounds=400)
    player.close()


@pytest.mark.parametrize("name", ["crash", "three-platoons", "ram"])
def test_a_frame_of_a_scene_while_the_camera_moves(benchmark, name):
    """Target: 16 ms. The press that starts a move paints its last picture, and is not counted."""
    player, screen = on_the_projector(name)

    def find_move():
        while not screen.projector.glide:
            player.press("page down", wait=False)

    benchmark.pedantic(player.frame, setup=find_move, rounds=150)
    player.close()
