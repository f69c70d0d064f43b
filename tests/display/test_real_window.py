"""Opens the real window on an X display, and lands a ship with xdotool."""

import os
import subprocess
import sys
import time

from sim.files.save import read_save
from sim.games.skirmish.rules.events.support import CameDown

PATIENCE = 60  # seconds


def xdotool(*words):
    return subprocess.run(["xdotool", *map(str, words)], check=True, capture_output=True, text=True).stdout


def test_the_menu_opens_and_a_ship_lands(tmp_path):
    env = os.environ | {"HOTLZ_HOME": str(tmp_path), "SDL_VIDEODRIVER": "x11"}
    width, height = map(int, xdotool("getdisplaygeometry").split())
    game = subprocess.Popen([sys.executable, "-m", "sim"], env=env, stderr=subprocess.PIPE, text=True)
    try:
        deadline = time.monotonic() + PATIENCE
        # Enter lists the battles, starts the first, and then lands its ship where the mouse is.
        while not (saves := list(tmp_path.glob("*.hotlz"))):
            assert game.poll() is None, game.stderr.read()
            assert time.monotonic() < deadline, "No landing was autosaved"
            xdotool("mousemove", int(width * 0.47), int(height * 0.6), "key", "Return")
            time.sleep(0.5)
    finally:
        game.terminate()
        complaints = game.communicate(timeout=PATIENCE)[1]
    landing = next(each for each in read_save(saves[0]).history.events if isinstance(each, CameDown))
    assert landing.actor == "Petrel"
    assert "Traceback" not in complaints
    assert game.returncode == 0
